#include "session/files/preferences.hpp"

#include <cstdlib>

#include "base/atomic_save.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/platform.hpp"
#include "scene/catalogue.hpp"
#include "scene/load/toml.hpp"
#include "scene/save/save.hpp"

namespace feelforce {

std::filesystem::path user_config_folder() {
  const std::filesystem::path named = platform::folder_from_environment("FEELFORCE_CONFIG");
  const std::filesystem::path usual = platform::settings_folder();
  return !named.empty() || usual.empty() ? named : usual / "feelforce";
}

Preferences::Preferences(const std::filesystem::path& folder)
    : file_(folder.empty() ? folder : folder / "window.toml") {
  read();
}

void Preferences::read() {
  if (file_.empty()) return;
  Value document;
  try {
    document = parse_toml(as_utf8(read_text_file(file_)));
  } catch (const InputError&) {
    return;
  }
  if (const Value* recent = document.find("recent")) {
    recent_.clear();
    for (const Value& file : recent->items) {
      if (!file.text.empty() && recent_.size() < most_recent) recent_.push_back(file.text);
    }
  }
  if (const Value* layout = document.find("layout")) {
    for (const Value& size : layout->items) {
      if (size.is(Value::Type::number) && std::isfinite(size.number)) layout_[size.key] = size.number;
    }
  }
}

void Preferences::write() const {
  if (file_.empty()) return;
  Value document = Value::of_table();
  Value& recent = document.set("recent", Value::of_list());
  for (const std::string& file : recent_) recent.items.push_back(Value::of_text(file));
  Value& layout = document.set("layout", Value::of_table());
  for (const auto& [name, size] : layout_) layout.set(name, Value::of_number(size));
  std::error_code ignored;
  std::filesystem::create_directories(file_.parent_path(), ignored);
  write_atomically(file_, document_text(document));
}

void Preferences::add_recent(const std::filesystem::path& file) {
  read();
  std::erase(recent_, file.string());
  recent_.insert(recent_.begin(), file.string());
  if (recent_.size() > most_recent) recent_.pop_back();
  write();
}

void Preferences::set_layout(const std::map<std::string, double>& layout) {
  read();
  layout_ = layout;
  write();
}

}  // namespace feelforce
