// CSV as RFC 4180 has it, and as games bend it: spaces round a cell are dropped, and a vector may have no
// quotes.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace feelforce {

/// Splits one record into cells.
class CsvSplitter {
 public:
  explicit CsvSplitter(char delimiter) : delimiter_(delimiter) {}

  /// The record's length with its line end, or 0 if the text stops first. The cells are good until the next call.
  std::size_t split(std::string_view text);
  /// Makes one cell again of each vector that was split, such as (1, 2) or V(X=1, Y=2).
  void join_vectors();
  char delimiter() const { return delimiter_; }

  std::vector<std::string_view> cells;
  int lines = 1;  ///< That the record spans; a quoted cell may hold line breaks.

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\n'; }
  /// Where spaces separate the cells, so do tabs.
  bool is_delimiter(char letter) const { return letter == delimiter_ || (letter == '\t' && delimiter_ == ' '); }
  bool is_cell_end(char letter) const { return is_delimiter(letter) || letter == '\n' || letter == '\r'; }
  bool is_padding(char letter) const { return letter == ' ' || (letter == '\t' && delimiter_ != '\t'); }
  void skip_padding();
  std::size_t take_plain_cells();
  void take_bare_cell();
  void take_quoted_cell();
  bool is_bare(std::string_view cell) const;
  std::size_t end_of_labels(std::size_t first) const;
  std::size_t end_of_brackets(std::size_t first) const;

  char delimiter_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::deque<std::string> unquoted_;
};

}  // namespace feelforce
