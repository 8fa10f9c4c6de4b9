#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/numbers.hpp"
#include "base/platform.hpp"
#include "base/utf8.hpp"

namespace feelforce {
namespace {

/// In bytes. A message with more of a user's text than this is no longer one line.
constexpr std::size_t longest_quoted = 100;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t replaced = diagonal + (letter == b[k - 1] ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({replaced, row[k] + 1, row[k - 1] + 1});
    }
  }
  return row.back();
}

std::optional<double> plain_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  return parse_exactly(text);
}

/// Whether a terminal would act on a code point and not show it. The last ranges reverse the text that follows them.
bool is_control(unsigned code) {
  return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
         (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return plain_number(text);
  const auto above = plain_number(text.substr(0, slash));
  const auto below = plain_number(text.substr(slash + 1));
  return above && below ? std::optional(*above / *below) : std::nullopt;
}

double to_digits(double value, int digits) {
  return parse_exactly(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const Letter letter = take_letter(text);
    if (letter.is_valid && !is_control(letter.code)) {
      append_utf8(out, letter.code);
    } else {
      out += letter.code > 0xff ? fmt::format("\\u{:04x}", letter.code) : fmt::format("\\x{:02x}", letter.code);
    }
  }
  return out;
}

std::string in_quotes(std::string_view text) {
  const std::size_t shown = utf8_prefix(text, longest_quoted).size();
  std::string quoted = "'";
  for (const char letter : printable(text.substr(0, shown))) quoted += letter == '\n' ? "\\n" : std::string(1, letter);
  return quoted + (shown < text.size() ? "...'" : "'");
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  // Windows' cmd knows only double quotes.
  constexpr bool is_for_cmd = platform::build_name == "Windows";
  constexpr char quote = is_for_cmd ? '"' : '\'';
  const std::string inner_quote = is_for_cmd ? R"(\")" : R"('\'')";
  std::string quoted(1, quote);
  for (const char letter : word) quoted += letter == quote ? inner_quote : std::string(1, letter);
  return quoted + quote;
}

std::string suggestion(std::string_view given, std::span<const std::string> valid) {
  if (valid.empty()) return "; there are none";
  const std::string lower = lower_case(given.substr(0, longest_quoted));
  const auto distance = [&](const std::string& name) {
    return edit_distance(lower, lower_case(name.substr(0, 2 * longest_quoted)));
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  // A slip of the fingers changes a letter or two, or up to a third of a long name.
  if (distance(nearest) <= std::max<std::size_t>(2, lower.size() / 3))
    return "; did you mean " + in_quotes(nearest) + "?";
  constexpr std::size_t most = 40;  // Enough for every force type.
  return fmt::format("; choose from {}{}", fmt::join(valid.first(std::min(most, valid.size())), ", "),
                     valid.size() > most ? ", ..." : "");
}

}  // namespace feelforce
