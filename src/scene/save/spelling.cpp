#include "scene/save/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/load/angles.hpp"
#include "scene/save/compare.hpp"

namespace feelforce {
namespace {

std::string tidy_table(const KeyPath& path, const Value& table, bool is_item) {
  std::string statements;
  std::string sections;
  for (const Value& entry : table.items) {
    if (deserves_section(path, entry)) {
      sections += tidy_sections(path + entry.key, entry);
    } else {
      statements += key_text(entry.key) + " = " + tidy_value(entry) + "\n";
    }
  }
  if (!is_item && statements.empty() && !sections.empty()) return sections;
  return fmt::format("\n{}{}{}\n{}{}", is_item ? "[[" : "[", dotted_text(path), is_item ? "]]" : "]", statements,
                     sections);
}

std::optional<std::string> first_exact(const std::vector<std::string>& spellings, double number) {
  const auto found = std::ranges::find_if(spellings, [&](const auto& text) { return spelt_number(text) == number; });
  return found == spellings.end() ? std::nullopt : std::optional(*found);
}

/// `suffix` is what follows the digits, such as " deg".
std::optional<std::string> as_angle(double radians, std::string_view suffix) {
  const double amount = lower_case(suffix).find("rad") == std::string::npos ? radians / pi * 180 : radians;
  // Converting there and back rounds twice, so a neighbour may be the one that is exact.
  const double below = std::nextafter(amount, -unlimited);
  const double above = std::nextafter(amount, unlimited);
  std::vector<std::string> spellings{fmt::format("{:.12g}{}", amount, suffix)};
  for (const double each :
       {amount, below, above, std::nextafter(below, -unlimited), std::nextafter(above, unlimited)}) {
    spellings.push_back(fmt::format("{}{}", each, suffix));
  }
  return first_exact(spellings, radians);
}

std::optional<std::string> as_fraction(double number, std::string_view old_fraction) {
  if (number == std::floor(number)) return std::nullopt;
  const char* slash = old_fraction.find(" / ") == std::string_view::npos ? "/" : " / ";
  std::vector<double> denominators{std::abs(std::round(1 / number))};
  // A fraction with longer terms than these is harder to read than the decimal.
  constexpr int largest_tried = 1000;
  constexpr double largest_term = 1e7;
  for (int below = 2; below <= largest_tried; ++below) denominators.push_back(below);
  for (const double below : denominators) {
    const double above = std::round(number * below);
    const bool is_short = below < largest_term && std::abs(above) < largest_term;
    if (is_short && above / below == number) return fmt::format("{}{}{}", above, slash, below);
  }
  return std::nullopt;
}

/// A number in the form of the angle or fraction that it replaces, if that can be exact.
std::optional<std::string> number_as_text(double number, std::string_view old_text) {
  if (!std::isfinite(number) || !spelt_number(old_text)) return std::nullopt;
  const std::string_view suffix = old_text.substr(old_text.find_last_of("0123456789.") + 1);
  // A large number may itself be in degrees, and must then stay as it is.
  if (!trimmed(suffix).empty()) return is_always_radians(number) ? as_angle(number, suffix) : std::nullopt;
  return old_text.find('/') == std::string_view::npos ? std::nullopt : as_fraction(number, old_text);
}

std::string quoted_like(std::string_view old_text, const std::string& text) {
  const std::string basic = to_text(Value::of_text(text));
  const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f; };
  if (old_text.starts_with("\"\"\"") || old_text.starts_with("'''")) {
    std::string lines;
    for (std::size_t at = 1; at + 1 < basic.size(); ++at) {
      const std::string piece = basic[at] == '\\' ? basic.substr(at++, 2) : basic.substr(at, 1);
      lines += piece == "\\n" ? "\n" : piece;
    }
    return "\"\"\"\n" + lines + "\"\"\"";
  }
  const bool can_be_literal = text.find('\'') == std::string::npos && std::ranges::none_of(text, is_control);
  const bool wants_literal = old_text.starts_with('\'') || text.find('"') != std::string::npos;
  return wants_literal && can_be_literal ? "'" + text + "'" : basic;
}

}  // namespace

KeyPath operator+(KeyPath path, const std::string& key) {
  path.push_back(key);
  return path;
}

std::string dotted_text(const KeyPath& path) {
  std::string text;
  for (const std::string& key : path) text += (text.empty() ? "" : ".") + key_text(key);
  return text;
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string out;
  for (const char& letter : text) out += letter == '\n' ? line_end : std::string_view(&letter, 1);
  return out;
}

bool is_list_of_tables(const Value& value) {
  return value.is(Value::Type::list) && !value.items.empty() &&
         std::ranges::all_of(value.items, [](const Value& item) { return item.is(Value::Type::table); });
}

bool deserves_section(const KeyPath& path, const Value& entry) {
  if (path.empty()) return entry.is(Value::Type::table) || is_list_of_tables(entry);
  return path == KeyPath{"kind"} && entry.is(Value::Type::table);
}

std::string inline_text(const Value& value) {
  if (value.is(Value::Type::text)) return quoted_like("", value.text);
  if (value.items.empty()) return to_text(value);
  const bool is_table = value.is(Value::Type::table);
  std::string text;
  for (const Value& item : value.items)
    text += (text.empty() ? "" : ", ") + (is_table ? key_text(item.key) + " = " : "") + inline_text(item);
  return is_table ? "{ " + text + " }" : "[" + text + "]";
}

std::string tidy_value(const Value& value) {
  if (!is_list_of_tables(value) || value.items.size() == 1) return inline_text(value);
  std::string text = "[\n";
  for (const Value& item : value.items) text += "  " + inline_text(item) + ",\n";
  return text + "]";
}

std::string tidy_sections(const KeyPath& path, const Value& value) {
  if (value.is(Value::Type::table)) return tidy_table(path, value, false);
  std::string text;
  for (const Value& item : value.items) text += tidy_item(path, item);
  return text;
}

std::string tidy_item(const KeyPath& path, const Value& table) { return tidy_table(path, table, true); }

std::string respelt(std::string_view old_text, const Value& old_value, const Value& wanted) {
  if (old_value.is(Value::Type::text) && wanted.is(Value::Type::text)) return quoted_like(old_text, wanted.text);
  if (old_value.is(Value::Type::text) && wanted.is(Value::Type::number)) {
    if (const auto text = number_as_text(wanted.number, old_value.text)) return quoted_like(old_text, *text);
  }
  const std::string text = inline_text(wanted);
  const bool had_point = old_value.is(Value::Type::number) && old_text.ends_with(".0");
  const bool is_whole = wanted.is(Value::Type::number) && text.find_first_not_of("-0123456789") == std::string::npos;
  return had_point && is_whole ? text + ".0" : text;
}

}  // namespace feelforce
