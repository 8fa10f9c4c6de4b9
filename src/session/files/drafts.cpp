#include "session/files/drafts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "base/atomic_save.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "scene/catalogue.hpp"
#include "scene/load/toml.hpp"
#include "scene/save/save.hpp"

namespace feelforce {
namespace {

std::filesystem::path lock_of_draft(std::filesystem::path draft) { return draft.replace_extension(".lock"); }

void write_draft(const Draft& draft) {
  Value table = Value::of_table();
  table.set("name", Value::of_text(draft.source.name));
  table.set("file", Value::of_text(draft.source.file.string()));
  table.set("set_aside", Value::of_flag(draft.was_set_aside));
  table.set("before", Value::of_text(draft.source.text));
  table.set("edited", Value::of_text(document_text(draft.document)));
  write_atomically(draft.kept_in, document_text(table));
}

std::optional<Draft> read_draft(const std::filesystem::path& file) {
  try {
    const Value table = parse_toml(as_utf8(read_text_file(file)));
    const Value* set_aside = table.find("set_aside");
    if (set_aside == nullptr) return std::nullopt;
    return Draft{{std::string(table.text_at("name")), table.text_at("file"), std::string(table.text_at("before"))},
                 parse_toml(table.text_at("edited")),
                 set_aside->number != 0,
                 file};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void Drafts::keep(const Source& source, const Value& document) {
  if (folder_.empty()) return;
  std::filesystem::path file = own_ ? own_->kept_in : "";
  if (!own_) {
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    // Names sort by age.
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
    file = folder_ / fmt::format("{:020}-{:08x}.toml", now, std::random_device()());
    claim_ = std::make_shared<platform::FileLock>(lock_of_draft(file));
  }
  own_ = Draft{source, document, false, file};
  write_draft(*own_);
}

void Drafts::drop() {
  claim_.reset();  // First, since Windows does not remove a file that is open.
  if (own_) remove(*own_);
  own_.reset();
}

void Drafts::set_aside() {
  if (!own_) return;
  Draft draft = *std::exchange(own_, std::nullopt);
  claim_.reset();
  draft.was_set_aside = true;
  write_draft(draft);
}

std::vector<Draft> Drafts::waiting() const {
  std::vector<Draft> drafts;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() != ".toml" || (own_ && own_->kept_in == entry->path())) continue;
    if (platform::FileLock(lock_of_draft(entry->path())).is_refused()) continue;
    if (auto draft = read_draft(entry->path())) drafts.push_back(std::move(*draft));
  }
  std::ranges::sort(drafts, std::greater(), &Draft::kept_in);
  return drafts;
}

void Drafts::remove(const Draft& draft) {
  std::error_code ignored;
  std::filesystem::remove(draft.kept_in, ignored);
  std::filesystem::remove(lock_of_draft(draft.kept_in), ignored);
}

}  // namespace feelforce
