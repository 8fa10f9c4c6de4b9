// A trace's times, as numbers in any unit or as a clock shows them.
#pragma once

#include <cstdint>

#include "trace/read/cells.hpp"

namespace feelforce {

struct TimeUnit {
  std::string_view names;  ///< With spaces between. The first is the one that --time-unit takes.
  std::string_view in_words;
  // So many of the unit make so many seconds. With whole numbers, 500 ms is exactly 0.5 s.
  double count = 1;
  double seconds = 1;
};

/// By any of its names, in lower case; null if there is none.
const TimeUnit* find_time_unit(std::string_view name);
/// Whether a cell is a number, or what a clock shows.
bool is_time_cell(std::string_view cell);

/// Reads the times of one column, in the order of the rows.
class TimeReader {
 public:
  /// In seconds; none if the cell is no time. Throws ValueError if it is ambiguous.
  std::optional<double> read(std::string_view cell, NumberReader& numbers, int line);
  /// Warns, or throws ValueError, if the times so far do not look like seconds and nothing says what they are.
  void check_unit();

  const TimeUnit* unit = nullptr;  ///< Of a bare number. Null if nothing has said, and then it is seconds.
  bool is_timestamp = false;       ///< The column's name says that it may count from 1970.
  /// What was taken for granted in reading the last time, if anything was.
  std::string warning;

 private:
  void start_counting(std::string_view cell, double count, int line);
  std::optional<double> read_clock(std::string_view cell, int line);
  void check_summer_time(double before, double now, int line);

  bool has_started_ = false;
  double first_count_ = 0, last_count_ = 0, latest_count_ = 0, least_advance_ = unlimited;
  int advances_ = 0;                    ///< How often a bare number with no unit was the latest so far.
  std::optional<std::int64_t> origin_;  ///< In `unit`, for counts too large to divide as they are.
  std::optional<double> first_day_;
  std::optional<double> last_clock_;
  double turns_ = 0;  ///< The seconds that a clock with no date has lost by coming round to zero.
};

}  // namespace feelforce
