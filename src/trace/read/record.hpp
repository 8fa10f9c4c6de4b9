// The record in hand, and its cells as numbers, vectors and names.
#pragma once

#include <map>

#include "trace/read/columns.hpp"
#include "trace/read/limits.hpp"
#include "trace/read/vector_cell.hpp"
#include "trace/store/row_log.hpp"

namespace feelforce {

using Cells = std::span<const std::string_view>;
/// Each cause's first line and count.
using WarningCounts = std::map<std::string, std::pair<int, int>>;

/// A column of -1 has an empty cell. Whatever reads a value returns whether the row has one, and leaves zero if not.
class Record {
 public:
  std::string_view cell(int column) const {
    return column < 0 ? std::string_view() : cells[static_cast<std::size_t>(column)];
  }
  /// Empty for JSON's null.
  std::string_view name(int column) const;
  const std::string& column_name(int column) const { return layout.header[static_cast<std::size_t>(column)]; }

  /// Throws ValueError if the cell holds something else.
  bool number(int column, double& value) {
    const std::string_view text = cell(column);
    value = 0;
    // In a 2D world half the cells are 0, and converting is the slow part of reading.
    if (text.empty() || (text.size() == 1 && text[0] == '0')) return !text.empty();
    if (numbers.number(text, line, value)) return true;
    if (!says_no_value(text)) refuse(column, "a number");
    return false;
  }
  /// Passes over a cell that holds something else.
  bool number_if_any(int column, double& value) {
    return !cell(column).empty() && numbers.number(cell(column), line, value);
  }
  /// From a cell for each axis.
  bool vector_by_axis(const VectorColumns& columns, Vec& value);
  std::optional<VectorCell> whole_vector(int column);
  /// A name's number in a table, which gains it if it is new. Throws ValueError past the limits, naming the `things`.
  int numbered(NameTable& table, std::string_view text, const char* things) const;

  /// Throws ValueError, which says what the cell has and what it needs.
  [[noreturn]] void refuse(int column, const char* expected) const;
  /// Warnings with the same cause are counted, and told once.
  void warn(const std::string& cause, int at_line) { ++warnings.try_emplace(cause, at_line, 0).first->second.second; }
  void warn(const std::string& cause) { warn(cause, line); }

  Layout layout;
  Cells cells;
  int line = 0;
  ReadingLimits limits;
  NumberReader numbers;
  WarningCounts warnings;
};

}  // namespace feelforce
