#include "trace/read/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

constexpr std::size_t not_in_cell = std::string_view::npos;

/// A number such as 1,5. It is the commonest that is not in C's notation, so it is read without allocating.
std::optional<double> with_decimal_comma(std::string_view cell) {
  std::array<char, 32> text{};
  const std::size_t comma = cell.find(',');
  if (comma == not_in_cell || cell.size() > text.size()) return std::nullopt;
  std::ranges::copy(cell, text.begin());
  text.at(comma) = '.';
  return parse_exactly({text.data(), cell.size()});
}

/// Whether the text is like 1,234 or -12,345,678, with `mark` for the comma.
bool is_grouped(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.size() < 5 || text.size() % 4 == 0 || text[0] == '0') return false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((text.size() - at) % 4 == 0 ? text[at] != mark : !is_digit(text[at])) return false;
  }
  return true;
}

void replace_each(std::string& text, std::string_view from, std::string_view to) {
  std::string changed;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != not_in_cell; at = text.find(from, done)) {
    changed.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done > 0) text = changed.append(text, done);
}

/// What run-time libraries and spreadsheets print for NaN and infinity, besides what C does.
bool is_spelling_of_nan(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  // Old Microsoft C has 1.#IND, 1.#QNAN and 1.#INF, which fewer decimals turn into such as 1.#J and 1.$.
  if (text.starts_with("1.#") || text.starts_with("1,#") || text == "1.$") return true;
  // The last are .NET's, in German, French, Spanish and Russian.
  constexpr std::array<std::string_view, 15> words{"nanq",   "nans",    "qnan",     "snan",      "nanf",
                                                   "#num!",  "#div/0!", "n. def.",  "unendlich", "non numérique",
                                                   "infini", "neun",    "infinito", "не число",  "бесконечность"};
  return std::ranges::find(words, lower_case(text)) != words.end();
}

/// A number with typographic signs and spaces, or another run-time library's spelling, brought nearer to C's notation.
std::string plain_spelling(std::string_view cell) {
  std::string text(trimmed(cell));
  if (text.find_first_not_of("0123456789,.-") == not_in_cell) return text;
  replace_each(text, "\u2212", "-");
  replace_each(text, "\u221e", "inf");
  replace_each(text, "\u00a0", " ");
  replace_each(text, "\u202f", " ");
  replace_each(text, "\u2019", "'");
  text = std::string(trimmed(text));
  if (text.starts_with('+') || text.starts_with('\'')) text.erase(0, 1);
  if (text.size() > 1 && text.back() == 'f' && is_digit(text[text.size() - 2])) text.pop_back();
  if (text.starts_with("np.float") && text.ends_with(')'))
    text = text.substr(text.find('(') + 1, text.size() - text.find('(') - 2);
  if (is_spelling_of_nan(text)) return "nan";
  for (const char mark : {' ', '\''}) {
    if (is_grouped(text.substr(0, text.find_first_of(".,")), mark)) std::erase(text, mark);
  }
  return text;
}

bool is_formula(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of("' "), name.size()));
  return !name.empty() && std::string_view("=+-@\t\r").find(name[0]) != not_in_cell &&
         !std::isfinite(parse_exactly(name).value_or(NAN));
}

}  // namespace

bool NumberReader::number(std::string_view cell, int line, double& value) {
  const auto [end, error] = from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error == std::errc::result_out_of_range && end == cell.data() + cell.size()) {
    // Godot writes infinity in JSON as 1e99999.
    value = cell.find('-', 1) == not_in_cell ? unlimited : 0;
    return true;
  }
  if (error != std::errc() || end != cell.data() + cell.size()) {
    const auto found = unusual_number(cell, line);
    value = found.value_or(0);
    return found.has_value();
  }
  const bool needs_noting = !point_.is_seen || (point_.doubtful_line == 0 && cell.size() > 4 && cell.end()[-4] == '.');
  if (needs_noting && cell.find('.') != not_in_cell) note_mark('.', cell, line);
  return true;
}

std::optional<double> NumberReader::unusual_number(std::string_view cell, int line) {
  if (const auto found = with_decimal_comma(cell)) {
    note_mark(',', cell, line);
    return found;
  }
  std::string text = plain_spelling(cell);
  const std::size_t last = text.find_last_of(".,");
  if (last == not_in_cell) return parse_exactly(text);
  const char mark = text[last];
  if (text.find(mark) != last) {
    if (!is_grouped(text, mark)) return std::nullopt;
    std::erase(text, mark);
    return parse_exactly(text);
  }
  const std::string written = text;
  const char other = mark == '.' ? ',' : '.';
  if (is_grouped(std::string_view(text).substr(0, last), other)) std::erase(text, other);
  text[text.rfind(mark)] = '.';
  const auto found = parse_exactly(text);
  if (found) note_mark(mark, written, line);
  return found;
}

void NumberReader::note_mark(char mark, std::string_view cell, int line) {
  Mark& own = mark == '.' ? point_ : comma_;
  own.is_seen = true;
  if (own.doubtful_line == 0 && is_grouped(cell, mark)) own = {true, line, std::string(cell)};
  const Mark& doubted = comma_.doubtful_line > 0 ? comma_ : point_;
  if (point_.is_seen && comma_.is_seen && doubted.doubtful_line > 0) {
    throw ValueError(fmt::format("{} could be a fraction or thousands, as this file's numbers have both points and "
                                 "commas. Write them with no thousands separator",
                                 in_quotes(doubted.doubtful)),
                     doubted.doubtful_line);
  }
}

std::optional<double> NumberReader::frame(std::string_view cell) const {
  if (std::ranges::all_of(cell, is_digit)) return parse_exactly(cell);
  std::string text = plain_spelling(cell);
  const char decimal_mark = comma_.is_seen ? ',' : '.';
  for (const char mark : {',', '.'}) {
    if (is_grouped(text, mark) && !(mark == decimal_mark && text.ends_with("000"))) std::erase(text, mark);
  }
  std::ranges::replace(text, ',', '.');
  return parse_exactly(text);
}

std::optional<double> NumberReader::aside(std::string_view cell) const {
  if (!comma_.is_seen) {
    if (const auto plain = parse_exactly(cell)) return plain;
  }
  std::string text = plain_spelling(cell);
  const char decimal_mark = comma_.is_seen ? ',' : '.';
  const char grouping = comma_.is_seen ? '.' : ',';
  if (is_grouped(std::string_view(text).substr(0, text.find(decimal_mark)), grouping)) {
    // With no other number to go by, 1,234 could be either.
    if (!comma_.is_seen && !point_.is_seen && text.find('.') == not_in_cell) return std::nullopt;
    std::erase(text, grouping);
  }
  std::ranges::replace(text, ',', '.');
  return parse_exactly(text);
}

bool is_listed(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word); at != not_in_cell && !word.empty(); at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
      return word.find(' ') == not_in_cell;
  }
  return false;
}

bool says_null(std::string_view cell) {
  constexpr std::size_t longest = 9;
  return cell.size() <= longest && !cell.empty() && is_letter(cell[0]) &&
         is_listed("null none nil undefined", lower_case(cell));
}

bool says_no_value(std::string_view cell) {
  return cell.empty() || says_null(cell) || (cell.size() <= 4 && is_listed("na n/a #n/a -", lower_case(cell)));
}

std::string name_cell(std::string_view name) {
  std::string cell = (is_formula(name) ? "'" : "") + std::string(name);
  if (cell.find_first_of(",;\t\"\r\n([") == not_in_cell && trimmed(cell) == cell && !cell.starts_with('#')) return cell;
  replace_each(cell, "\"", "\"\"");
  return '"' + cell + '"';
}

std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && is_formula(cell) ? cell.substr(1) : cell;
}

std::string without_spaces(std::string name) {
  for (const std::string_view space : {" ", "\t", "\u00a0", "\u202f", "\u200b"}) replace_each(name, space, "");
  return name;
}

}  // namespace feelforce
