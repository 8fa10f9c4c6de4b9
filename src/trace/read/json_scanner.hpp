// JSON objects, flattened into cells: {"pos": {"x": 1}} has a key pos.x. The scanner is our own because it must take
// NaN, which Python and printf write just when a trace matters most, and for speed: see bench/trace.cpp.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "trace/read/limits.hpp"

namespace feelforce {

/// The text stopped in the middle of an object.
struct JsonRanOut : std::exception {};

struct NotJson : ValueError {
  using ValueError::ValueError;
};

/// Where a list of objects starts, which may be rows.
struct JsonList {
  std::size_t at = 0;
  int line = 0;
  bool is_of_rows = false;  ///< Its key says that they are.
};

/// Whatever moves through the text throws JsonRanOut at its end, and ValueError at a fault.
class JsonScanner {
 public:
  explicit JsonScanner(const ReadingLimits& limits) : limits_(limits) {}

  char peek() const {
    if (at >= text.size()) throw JsonRanOut();
    return text[at];
  }
  /// Moves past white space, and peeks.
  char next_token() {
    for (; static_cast<unsigned char>(peek()) <= ' '; ++at) line += peek() == '\n' ? 1 : 0;
    return peek();
  }
  /// Lays the next object's values over the cells. Its lists of objects are not entered, but added to `lists`.
  void read_object(int depth, std::vector<JsonList>& lists);
  /// Whether a line of a console has JSON from `start` on, and not just something like it. It moves to `start`.
  bool is_whole_object(std::size_t start, std::size_t line_end);

  /// Empty for a column of -1.
  std::string_view cell(int column) const { return column < 0 ? "" : cells[static_cast<std::size_t>(column)]; }
  std::string_view cell_of(std::string_view key) const;
  /// Fills a cell with a copy of the value, as if an object had it.
  void put(std::string_view key, std::string_view value);
  void clear_cells();
  /// Forgets all but the first keys.
  void keep_keys(std::size_t count);

  std::string_view text;
  std::size_t at = 0;
  int line = 1;
  std::vector<std::string> keys;        ///< All that have come, in that order.
  std::vector<std::string_view> cells;  ///< One for each key. They are good until `clear_cells`, while the text is.

 private:
  void expect(char wanted, const char* what);
  void read_members(int depth, std::vector<JsonList>& lists);
  void read_value(int depth, std::vector<JsonList>& lists);
  bool is_list_of_rows() const;
  void skip_array();
  std::string_view read_string();
  void put_at_path(std::string_view value);

  ReadingLimits limits_;
  std::string path_;
  std::size_t next_key_ = 0;
  std::deque<std::string> unescaped_;
};

/// The items of an array's text, with no quotes; none if it is not an array.
std::vector<std::string_view> json_items(std::string_view array);

}  // namespace feelforce
