#include "trace/read/json_scanner.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "trace/read/cells.hpp"

namespace feelforce {
namespace {

/// Python prints a dict with single quotes, and tuples in it.
bool is_json_quote(char letter) { return letter == '"' || letter == '\''; }

std::string json_unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\') {
      plain += text[at];
    } else if (text[++at] != 'u') {
      const std::size_t known = std::string_view("bfnrt").find(text[at]);
      plain += known == std::string_view::npos ? text[at] : std::string_view("\b\f\n\r\t")[known];
    } else {
      // A character beyond U+FFFF takes two escapes, so a run of them is converted together.
      std::u16string units;
      for (--at; at < text.size() && text.substr(at, 2) == "\\u"; at += 6) {
        const std::string_view digits = text.substr(at + 2, 4);
        std::uint16_t unit = 0xfffd;
        std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16);
        units += static_cast<char16_t>(unit);
      }
      plain += from_utf16(units);
      --at;
    }
  }
  return plain;
}

}  // namespace

std::vector<std::string_view> json_items(std::string_view array) {
  std::vector<std::string_view> items;
  if (!array.starts_with('[')) return items;
  int depth = 0;
  bool is_in_quotes = false;
  for (std::size_t at = 1, from = 1; at < array.size(); ++at) {
    if (array[at] == '"' && array[at - 1] != '\\') is_in_quotes = !is_in_quotes;
    if (is_in_quotes) continue;
    depth += (array[at] == '[' ? 1 : 0) - (array[at] == ']' ? 1 : 0);
    if (depth > 0 || (depth == 0 && array[at] != ',')) continue;
    const std::string_view item = trimmed(array.substr(from, at - from));
    items.push_back(item.size() >= 2 && item[0] == '"' ? item.substr(1, item.size() - 2) : item);
    from = at + 1;
  }
  return items;
}

void JsonScanner::clear_cells() {
  std::ranges::fill(cells, std::string_view());
  if (!unescaped_.empty()) unescaped_.clear();
}

void JsonScanner::keep_keys(std::size_t count) {
  keys.resize(count);
  cells.resize(count);
}

std::string_view JsonScanner::cell_of(std::string_view key) const {
  const auto found = std::ranges::find(keys, key);
  return found == keys.end() ? "" : cell(static_cast<int>(found - keys.begin()));
}

void JsonScanner::put(std::string_view key, std::string_view value) {
  path_ = key;
  put_at_path(unescaped_.emplace_back(value));
}

void JsonScanner::read_object(int depth, std::vector<JsonList>& lists) {
  path_.clear();
  read_members(depth, lists);
}

void JsonScanner::expect(char wanted, const char* what) {
  if (next_token() != wanted) {
    const std::string_view rest = text.substr(at, 20);
    throw NotJson(std::string("this is not JSON: expected ") + what + " at " +
                      in_quotes(rest.substr(0, rest.find_first_of("\r\n"))),
                  line);
  }
  ++at;
}

bool JsonScanner::is_whole_object(std::size_t start, std::size_t line_end) {
  const std::string_view all = std::exchange(text, text.substr(0, line_end));
  bool is_whole = true;
  std::vector<JsonList> lists;
  try {
    at = start;
    read_object(0, lists);
  } catch (const JsonRanOut&) {
    is_whole = false;
  } catch (const ValueError&) {
    is_whole = false;
  }
  text = all;
  at = start;
  return is_whole;
}

void JsonScanner::read_members(int depth, std::vector<JsonList>& lists) {
  if (depth > max_nesting) throw past_limit(max_nesting, "objects one inside another", line);
  expect('{', "an object");
  const std::size_t stem = path_.size();
  while (next_token() != '}') {
    path_.append(stem == 0 ? "" : ".").append(read_string());
    expect(':', "a colon");
    read_value(depth, lists);
    path_.resize(stem);
    if (next_token() != '}') expect(',', "a comma or }");
  }
  ++at;
}

void JsonScanner::read_value(int depth, std::vector<JsonList>& lists) {
  const char first = next_token();
  const std::size_t from = at;
  if (first == '{') return read_members(depth + 1, lists);
  if (is_json_quote(first)) return put_at_path(read_string());
  if (first == '(') {
    for (int open = 0; open > 0 || at == from; ++at) open += (peek() == '(' ? 1 : 0) - (peek() == ')' ? 1 : 0);
    return put_at_path(text.substr(from, at - from));
  }
  if (first == '[') {
    ++at;
    const bool has_objects = next_token() == '{';
    if (has_objects) lists.push_back({at, line, is_list_of_rows()});
    skip_array();
    if (!has_objects) put_at_path(text.substr(from, at - from));
    return;
  }
  while (peek() != ',' && peek() != '}' && static_cast<unsigned char>(peek()) > ' ') ++at;
  const std::string_view word = text.substr(from, at - from);
  put_at_path(word == "null" ? std::string_view(json_null.data(), json_null.size()) : word);
}

void JsonScanner::skip_array() {
  for (int open = 1; open > 0;) {
    const char token = next_token();
    if (is_json_quote(token)) {
      read_string();
      continue;
    }
    open += (token == '[' ? 1 : 0) - (token == ']' ? 1 : 0);
    ++at;
  }
}

std::string_view JsonScanner::read_string() {
  const char quote = next_token() == '\'' ? '\'' : '"';
  expect(quote, "a name in double quotes");
  const std::size_t from = at;
  bool has_escapes = false;
  for (; peek() != quote; ++at) {
    if (peek() == '\n' && at + 1 < text.size()) throw NotJson("this is not JSON: a quote is never closed", line);
    if (peek() != '\\') continue;
    has_escapes = true;
    ++at;
  }
  const std::string_view inside = text.substr(from, at++ - from);
  return has_escapes ? unescaped_.emplace_back(json_unescaped(inside)) : inside;
}

void JsonScanner::put_at_path(std::string_view value) {
  // Lines nearly always have their keys in the same order.
  if (next_key_ >= keys.size()) next_key_ = 0;
  if (keys.empty() || keys[next_key_] != path_) {
    next_key_ = static_cast<std::size_t>(std::ranges::find(keys, path_) - keys.begin());
  }
  if (next_key_ == keys.size()) {
    if (path_.size() > limits_.name_bytes) throw past_limit(limits_.name_bytes, "bytes in a key", line);
    // A game whose rows have used up the keys can still make its statements.
    if (keys.size() >= limits_.keys && !is_listed("param value min max set dropped time_offset engine", path_)) {
      throw past_limit(limits_.keys, "different keys (write an object for each agent)", line);
    }
    keys.push_back(path_);
    cells.emplace_back();
  }
  cells[next_key_++] = value;
}

/// Other lists of objects are rows only in an object that is none itself: an agent's neighbours are passed over.
bool JsonScanner::is_list_of_rows() const {
  constexpr std::array<std::string_view, 13> of_rows{"agents", "critters", "entities", "units",   "actors",
                                                     "boids",  "npcs",     "enemies",  "objects", "frames",
                                                     "rows",   "records",  "data"};
  return std::ranges::find(of_rows, lower_case(path_)) != of_rows.end();
}

}  // namespace feelforce
