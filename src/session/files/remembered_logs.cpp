#include "session/files/remembered_logs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/atomic_save.hpp"
#include "base/text.hpp"
#include "scene/catalogue.hpp"
#include "scene/load/toml.hpp"
#include "scene/save/save.hpp"
#include "trace/level.hpp"
#include "trace/option_tables.hpp"
#include "trace/preview.hpp"

namespace feelforce {
namespace {

std::string absolute_log_path(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::absolute(name, ignored).lexically_normal().string();
}

std::string header_of_log(const std::string& name) {
  const TracePreview preview = preview_trace(name, {});
  return preview.has_header ? printable(fmt::format("{}", fmt::join(preview.columns, ","))) : "";
}

}  // namespace

TraceSettings RememberedLog::settings(std::shared_ptr<const Registry> registry) const {
  TraceSettings loaded = level.empty() ? TraceSettings{} : settings_of_level(level, std::move(registry));
  read_options(options, {}, loaded);
  return loaded;
}

RememberedLogs::RememberedLogs(const std::filesystem::path& folder)
    : file_(folder.empty() ? folder : folder / "logs.toml") {}

std::vector<RememberedLog> RememberedLogs::read() const {
  Value document;
  try {
    if (!file_.empty()) document = parse_toml(as_utf8(read_text_file(file_)));
  } catch (const InputError&) {
    return {};
  }
  std::vector<RememberedLog> logs;
  if (const Value* list = document.find("log")) {
    for (const Value& table : list->items) {
      const Value* options = table.find("trace");
      logs.push_back({std::string(table.text_at("file")), std::string(table.text_at("header")),
                      std::string(table.text_at("level")), options != nullptr ? *options : Value::of_table()});
    }
  }
  return logs;
}

std::optional<RememberedLog> RememberedLogs::of_file(const std::string& name) const {
  const std::vector<RememberedLog> logs = read();
  const auto found = std::ranges::find(logs, absolute_log_path(name), &RememberedLog::file);
  return found == logs.end() ? std::nullopt : std::optional(*found);
}

std::optional<RememberedLog> RememberedLogs::like(const std::string& name) const {
  const std::vector<RememberedLog> logs = read();
  const auto found = std::ranges::find(logs, header_of_log(name), &RememberedLog::header);
  return found == logs.end() || found->header.empty() ? std::nullopt : std::optional(*found);
}

void RememberedLogs::remember(const std::string& name, const TraceSettings& settings,
                              const TraceSettings& level_settings) const {
  if (file_.empty()) return;
  const RememberedLog latest{absolute_log_path(name), header_of_log(name),
                             settings.level ? absolute_log_path(settings.level->name()) : "",
                             options_table(settings, level_settings)};
  std::vector<RememberedLog> logs = read();
  std::erase_if(logs, [&](const RememberedLog& log) { return log.file == latest.file; });
  if (settings.level || !latest.options.items.empty()) logs.insert(logs.begin(), latest);
  logs.resize(std::min(logs.size(), most_kept));

  Value document = Value::of_table();
  Value& list = document.set("log", Value::of_list());
  for (const RememberedLog& log : logs) {
    Value& table = list.items.emplace_back(Value::of_table());
    table.set("file", Value::of_text(log.file));
    table.set("header", Value::of_text(log.header));
    table.set("level", Value::of_text(log.level));
    table.set("trace", log.options);
  }
  std::error_code ignored;
  std::filesystem::create_directories(file_.parent_path(), ignored);
  write_atomically(file_, document_text(document));
}

}  // namespace feelforce
