// Keeps a live game's rows in order of time. A file's rows can be sorted once they are all there; here, frames have
// been shown and judged, and no later row may change them.
#pragma once

#include <map>

#include "trace/link/notices.hpp"
#include "trace/read/row_reader.hpp"

namespace feelforce {

class RowQueue {
 public:
  /// Takes the rows that `reader` reads from now on, and appends them to `rows`.
  RowQueue(RowReader& reader, RowLog& rows, Notices& notices);
  RowQueue(const RowQueue&) = delete;
  RowQueue& operator=(const RowQueue&) = delete;

  /// Appends the rows that are waiting for late ones.
  void flush() { release(unlimited); }

 private:
  struct HeldRow {
    RowStamp stamp;
    RowValues values;
    std::vector<LoggedForce> forces;
    std::vector<double> numbers;
  };

  struct LastRow {
    double time = -unlimited;
    Vec position{};
  };

  void take(RowStamp stamp, RowValues& values, std::span<const LoggedForce> forces, std::span<const double> numbers);
  bool is_repeat(const RowStamp& stamp, const Vec& position) const;
  double go_on_after_restart(const RowStamp& stamp);
  void release(double up_to);

  RowReader& reader_;
  RowLog& rows_;
  Notices& notices_;
  Column<LastRow> last_rows_;  ///< Of each agent.
  std::multimap<double, HeldRow> held_;
  double newest_ = -unlimited;    ///< Of all the rows' times.
  double appended_ = -unlimited;  ///< The time of the log's last row.
  double frame_time_ = 1.0 / 60;  ///< The latest gap between two rows of an agent.
  double patience_ = 0;           ///< How far behind the newest a row may come. It grows once one has.
};

}  // namespace feelforce
