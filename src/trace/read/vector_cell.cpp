#include "trace/read/vector_cell.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

/// Whether the bracket at `open` is closed by the text's last letter.
bool encloses_the_rest(std::string_view text, std::size_t open) {
  const char close = closing_bracket(text[open]);
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += (text[at] == text[open] ? 1 : 0) - (text[at] == close ? 1 : 0);
    if (depth == 0) return at + 1 == text.size();
  }
  return false;
}

/// A cell without its brackets and the name of its type, which may nest: <Vector2(1, 2)>, array([1, 2]).
struct BareVector {
  explicit BareVector(std::string_view cell) : inside(cell) {
    constexpr int most_layers = 3;
    for (int layer = 0; layer < most_layers && !inside.empty() && !is_digit(inside[0]); ++layer) {
      const auto is_of_name = [](char each) {
        return is_letter(each) || is_digit(each) || each == '_' || each == '.' || each == ':' || each == ' ';
      };
      const auto open = static_cast<std::size_t>(std::ranges::find_if_not(inside, is_of_name) - inside.begin());
      if (open == inside.size() || closing_bracket(inside[open]) == 0 || !encloses_the_rest(inside, open)) return;
      // Microsoft's C library prints nan(ind).
      if (inside.substr(0, open).ends_with("nan")) return;
      type = inside.substr(0, open);
      bracket = inside[open];
      inside = trimmed(inside.substr(open + 1, inside.size() - open - 2));
    }
  }

  std::string_view inside;
  std::string_view type;
  char bracket = 0;
};

bool read_vector_part(std::string_view text, NumberReader& numbers, int line, double& value) {
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  if (numbers.number(text, line, value)) return true;
  value = NAN;
  return says_null(trimmed(text));
}

std::string_view separator_in(const BareVector& bare) {
  const auto has = [&](std::string_view text) { return bare.inside.find(text) != std::string_view::npos; };
  if (has(";")) return ";";
  // In a JSON array, a comma is never a decimal one.
  if (bare.bracket == '[' && has(",")) return ",";
  // .NET puts the culture's thousands separator between the numbers: <1,5. 2,5> in German.
  for (const std::string_view grouping : {". ", "\u00a0 ", "\u202f "}) {
    if (bare.bracket == '<' && has(grouping)) return grouping;
  }
  // A comma with no space after it may be a decimal one, so it is the last resort.
  for (const std::string_view each : {"|", ", ", " "}) {
    if (has(each)) return each;
  }
  return ",";
}

std::optional<VectorCell> parts_in_order(const BareVector& bare, NumberReader& numbers, int line) {
  const std::string_view separator = separator_in(bare);
  VectorCell found;
  for (std::string_view rest = bare.inside; !rest.empty(); ++found.count) {
    const std::size_t end = std::min(rest.find(separator), rest.size());
    if (found.count == 4 ||
        !read_vector_part(rest.substr(0, end), numbers, line, found.parts.at(static_cast<std::size_t>(found.count)))) {
      return std::nullopt;
    }
    rest = trimmed(rest.substr(std::min(rest.size(), end + separator.size())));
  }
  return found.count >= 2 ? std::optional(found) : std::nullopt;
}

/// Takes the last "label = value" off a text. The label is in lower case.
std::pair<std::string, std::string_view> take_last_labelled(std::string_view& text) {
  const std::size_t mark = text.find_last_of("=:");
  if (mark == std::string_view::npos) return {"", std::exchange(text, {})};
  const std::string_view value = trimmed(text.substr(mark + 1));
  text = text.substr(0, mark);
  const auto drop_any = [&](std::string_view letters) { text = text.substr(0, text.find_last_not_of(letters) + 1); };
  drop_any(" \"'");
  const std::string_view label = text.substr(text.find_last_of(" ,;|\"'_") + 1);
  text.remove_suffix(label.size());
  drop_any(" ,;|\"'_");
  return {lower_case(label), value};
}

std::optional<VectorCell> parts_by_label(const BareVector& bare, NumberReader& numbers, int line) {
  constexpr std::array<std::string_view, 4> labels{"x p pitch", "y yaw", "z r roll", "w"};
  VectorCell found{.count = 3, .is_pitch_yaw_roll = bare.type == "R"};
  std::array<bool, 4> is_given{};
  for (std::string_view rest = bare.inside; !rest.empty();) {
    const auto labelled = take_last_labelled(rest);
    const auto known = std::ranges::find_if(labels, [&](auto each) { return is_listed(each, labelled.first); });
    const auto part = static_cast<std::size_t>(known - labels.begin());
    if (known == labels.end() || std::exchange(is_given.at(part), true)) return std::nullopt;
    if (!read_vector_part(labelled.second, numbers, line, found.parts.at(part))) return std::nullopt;
    found.is_pitch_yaw_roll = found.is_pitch_yaw_roll || !is_listed("x y z w", labelled.first);
  }
  if (is_given[3]) found.count = 4;
  // Only Unreal's compact form, V(X=1), leaves out so much.
  return std::ranges::count(is_given, true) >= 2 || !bare.type.empty() ? std::optional(found) : std::nullopt;
}

}  // namespace

char closing_bracket(char letter) {
  switch (letter) {
    case '(':
      return ')';
    case '[':
      return ']';
    case '{':
      return '}';
    case '<':
      return '>';
    default:
      return 0;
  }
}

std::optional<VectorCell> vector_in_cell(std::string_view cell, NumberReader& numbers, int line) {
  const BareVector bare(cell);
  if (bare.inside.empty()) return std::nullopt;
  // Unreal's compact form of a zero vector or rotator.
  if (cell == "V(0)" || cell == "R(0)") return VectorCell{.count = 3, .is_pitch_yaw_roll = bare.type == "R"};
  const bool has_labels =
      !is_digit(bare.inside[0]) && bare.inside[0] != '-' && bare.inside.find_first_of("=:") != std::string_view::npos;
  return has_labels ? parts_by_label(bare, numbers, line) : parts_in_order(bare, numbers, line);
}

std::optional<VectorCell> marked_vector(std::string_view cell) {
  // Without brackets or labels, two numbers may as well be a date or an address.
  if (cell.find_first_of(")]}>=") == std::string_view::npos) return std::nullopt;
  try {
    NumberReader numbers;
    return vector_in_cell(cell, numbers, 0);
  } catch (const ValueError&) {
    return std::nullopt;
  }
}

}  // namespace feelforce
