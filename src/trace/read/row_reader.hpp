#pragma once

#include <functional>

#include "base/function_ref.hpp"
#include "trace/read/doubts.hpp"
#include "trace/read/row_clock.hpp"
#include "trace/read/value_reader.hpp"

namespace feelforce {

/// Turns the cells of CSV or JSON records into rows, and appends them to a log.
class RowReader {
 public:
  RowReader(RowLog& rows, const TraceSettings& settings);

  void set_layout(Layout layout);
  const Layout& layout() const { return record_.layout; }
  /// Why no row can be read with this layout; empty if one can.
  std::string lack() const;
  /// Throws that as a ValueError.
  void require_columns(int line) const;

  /// Takes the frame rate and the engine from a remark or a title, if it gives them.
  void take_remark(std::string_view remark, int line);
  /// The game's clock has started again, and this many seconds are to be added to its later times.
  void restart_clock(double offset);
  double time_offset() const { return time_offset_; }
  GameNotes& notes() { return rows_.notes; }
  const ReadingLimits& limits() const { return record_.limits; }
  /// Takes the units from a row under the header. False if it is no such row.
  bool take_units(Cells cells);

  /// There is a cell for each column. Throws ValueError.
  void add(Cells cells, int line);
  int row_count() const { return rows_.count(); }
  /// How many times `add` was called.
  std::int64_t record_count() const { return record_count_; }
  /// Throws ValueError if the whole file's rows prove to be ambiguous.
  void finish();

  /// Warnings with the same cause are counted, and told once.
  void warn(const std::string& cause, int line) { record_.warn(cause, line); }
  /// Each with its first line.
  std::vector<std::pair<int, std::string>> warnings() const;
  WarningCounts& warning_counts() { return record_.warnings; }

  /// The rows look as recorder.hpp writes them, whose times are seconds. Other writers can look the same, so a doubt
  /// about the times is still told, but as a warning.
  bool may_be_recorders = false;
  /// If set, it is shown the records in place of their being read, whatever their columns.
  std::function<void(Cells)> onlooker;
  /// If set, it is given each row in the log's place, and answers for the order of their times.
  std::function<void(RowStamp, RowValues&, std::span<const LoggedForce>, std::span<const double> numbers)> take_row;

 private:
  void take_engine(const std::string& name, int line);
  bool chooses(const std::string& role) const;
  void adopt_length_units(std::span<const std::string> labels);
  void adopt_axes();
  void doubt_times(FunctionRef<void()> check);
  std::string_view agent_name(const Roles& roles) const;
  void add_agent(Roles& roles);
  bool read_position(const Roles& roles, Vec& position);
  bool has_become_null(const Roles& roles) const;
  void note_blow_up(const Roles& roles, double time, const std::string& what);
  int read_agent(const Roles& roles);

  RowLog& rows_;
  TraceSettings settings_;
  Record record_;
  RowClock clock_;
  RotationReader rotations_;
  LengthUnits lengths_;
  ValueReader values_{record_, rows_, lengths_, rotations_};
  AgentDoubts doubts_;
  bool has_lone_r_ = false;
  bool is_our_export_ = false;
  std::unordered_set<std::string> despaced_ids_;  ///< The ids that have spaces, without them.
  NameTable blown_up_;
  double blown_up_since_ = -unlimited;
  Column<char> has_had_z_;  ///< For each agent.
  int last_agent_ = 0;
  std::int64_t record_count_ = 0;
  double time_offset_ = 0;
};

}  // namespace feelforce
