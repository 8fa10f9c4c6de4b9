#include "trace/option_tables.hpp"

#include <algorithm>

#include "base/atomic_save.hpp"
#include "base/text.hpp"
#include "scene/catalogue.hpp"
#include "scene/load/toml.hpp"
#include "scene/save/save.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

/// Appends a value's texts as the command line lists them. A table gives KEY=TEXT, with dots between nested keys.
void append_option_items(const Value& value, const std::string& key, std::string& list) {
  for (const Value& item : value.items) {
    append_option_items(item, value.is(Value::Type::list) ? key : key + (key.empty() ? "" : ".") + item.key, list);
  }
  if (value.is(Value::Type::list) || value.is(Value::Type::table)) return;
  list += (list.empty() ? "" : ",") + (key.empty() ? "" : key + "=");
  list += value.is(Value::Type::text) ? value.text : to_text(value);
}

/// A value as it would follow the option's flag.
std::string option_text(const ReadingOption& option, const Value& value, const std::filesystem::path& folder) {
  const bool is_list = option.type == ReadingOption::Type::list;
  if (!is_list && !value.is(Value::Type::text) && !value.is(Value::Type::number)) {
    throw InputError("it must be " + std::string(option.type == ReadingOption::Type::number ? "a number" : "a text"));
  }
  std::string text;
  append_option_items(value, "", text);
  return option.type == ReadingOption::Type::file && !text.empty() ? (folder / text).string() : text;
}

/// A path as `toml_file` should name it, so that it can be moved with the files beside it.
std::string path_beside(const std::filesystem::path& toml_file, const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::absolute(toml_file, ignored).parent_path();
  return std::filesystem::proximate(std::filesystem::absolute(path, ignored), folder, ignored).generic_string();
}

Value options_beside(const std::filesystem::path& toml_file, const TraceSettings& settings) {
  Value table = options_table(settings);
  for (const ReadingOption& option : reading_options()) {
    Value* path = option.type == ReadingOption::Type::file ? table.find(option.key) : nullptr;
    if (path != nullptr) path->text = path_beside(toml_file, path->text);
  }
  return table;
}

}  // namespace

void read_options(const Value& table, const std::filesystem::path& folder, TraceSettings& settings) {
  for (const Value& entry : table.items) {
    const auto option = std::ranges::find(reading_options(), entry.key, &ReadingOption::key);
    if (option == reading_options().end()) {
      std::vector<std::string> keys;
      for (const ReadingOption& each : reading_options()) keys.push_back(each.key);
      throw ValueError("trace: unknown key " + in_quotes(entry.key) + suggestion(entry.key, keys), entry.line);
    }
    try {
      option->set(settings, option_text(*option, entry, folder));
    } catch (const InputError& error) {
      throw ValueError("trace." + entry.key + ": " + error.what(), entry.line);
    }
  }
}

Value options_table(const TraceSettings& settings, const TraceSettings& base) {
  Value table = Value::of_table();
  for (const ReadingOption& option : reading_options()) {
    std::string text = option.get(settings);
    if (text == option.get(base)) continue;
    std::error_code ignored;
    if (option.type == ReadingOption::Type::file && !text.empty())
      text = std::filesystem::absolute(text, ignored).string();
    const auto number = option.type == ReadingOption::Type::number ? parse_number(text) : std::nullopt;
    table.set(option.key, number ? Value::of_number(*number) : Value::of_text(text));
  }
  return table;
}

TraceSettings settings_of_level(const std::string& file, std::shared_ptr<const Registry> registry) {
  TraceSettings settings;
  settings.level = std::make_shared<const Level>(file, std::move(registry));
  settings.level->scene().locating_errors(
      [&] { read_options(settings.level->reading_options(), std::filesystem::path(file).parent_path(), settings); });
  return settings;
}

void save_options_in_level(const std::filesystem::path& file, const TraceSettings& settings) {
  std::error_code ignored;
  const std::string text = std::filesystem::exists(file, ignored) ? read_text_file(file) : "";
  Value document = parse_toml(as_utf8(text));
  document.set("trace", options_beside(file, settings));
  write_atomically(file, text.empty() ? document_text(document) : patched_text(text, document));
}

Value ghost_table(const std::filesystem::path& scene_file, const std::string& log, const TraceSettings& settings) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(log, ignored)) return {};
  const bool has_folder = !scene_file.empty();
  Value table = Value::of_table();
  table.set("file", Value::of_text(has_folder ? path_beside(scene_file, log)
                                              : std::filesystem::absolute(log, ignored).string()));
  const Value options = has_folder ? options_beside(scene_file, settings) : options_table(settings);
  for (const Value& option : options.items) table.set(option.key, option);
  return table;
}

}  // namespace feelforce
