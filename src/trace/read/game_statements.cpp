#include "trace/read/game_statements.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/value.hpp"

namespace feelforce {
namespace {

std::optional<double> finite_number_at(const JsonScanner& object, std::string_view key) {
  const std::optional<double> number = parse_number(object.cell_of(key));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

void take_declaration(const JsonScanner& object, RowReader& reader, int line) {
  const std::string name(object.cell_of("param"));
  const std::optional<double> value = finite_number_at(object, "value");
  if (!value || name.size() > reader.limits().name_bytes)
    return reader.warn("a declared value that is not a finite number, or has too long a name, is passed over", line);
  if (!reader.notes().declare(name, *value, finite_number_at(object, "min"), finite_number_at(object, "max")))
    reader.warn(
        fmt::format("the game declares more than {} values, and the rest are passed over", GameNotes::most_values),
        line);
}

/// TOML quotes a text as JSON does.
std::string json_string(std::string_view text) { return to_text(Value::of_text(std::string(text))); }

}  // namespace

bool take_game_statement(const JsonScanner& object, RowReader& reader, int line) {
  if (!object.cell_of("param").empty()) {
    take_declaration(object, reader, line);
  } else if (const auto value = finite_number_at(object, "value"); value && !object.cell_of("set").empty()) {
    reader.notes().set(std::string(object.cell_of("set")), *value);
  } else if (const auto dropped = finite_number_at(object, "dropped"); dropped && *dropped >= 0) {
    reader.notes().count_dropped(*dropped);
  } else if (const auto offset = finite_number_at(object, "time_offset")) {
    reader.restart_clock(*offset);
  } else {
    return false;
  }
  return true;
}

std::string param_line(const DeclaredValue& value) {
  std::string line = fmt::format(R"({{"param":{},"value":{})", json_string(value.name), value.declared);
  if (value.min) line += fmt::format(R"(,"min":{})", *value.min);
  if (value.max) line += fmt::format(R"(,"max":{})", *value.max);
  return line + "}\n";
}

std::string set_line(const std::string& name, double value) {
  return fmt::format(R"({{"set":{},"value":{}}})", json_string(name), value) + '\n';
}

std::string time_offset_line(double offset) { return fmt::format(R"({{"time_offset":{}}})", offset) + '\n'; }

std::string text_line(std::string_view key, std::string_view text) {
  return fmt::format("{{{}:{}}}\n", json_string(key), json_string(text));
}

}  // namespace feelforce
