#pragma once

#include "diagnostics/run_checker.hpp"
#include "experiments/twins/run_diff.hpp"
#include "session/live_diagnostics.hpp"

namespace feelforce {

/// A game's log or another scene that is laid over the open run, with the gap between the two and their findings.
class LaidOverRun {
 public:
  LaidOverRun(OpenRun& run, PlotLog& plots, const LiveDiagnostics& diagnostics);

  // Both throw InputError, and then nothing has changed.
  void open(const std::string& trace_name, const TraceSettings& settings = {});
  void open(std::unique_ptr<FileFeed> opened);
  void open(const Simulation& start);
  /// A log that has no file to follow.
  void open(std::shared_ptr<const Trace> trace);
  void close();
  /// Once a frame: reads the rows that the game has added, and takes the other run as far as the open one has been.
  void catch_up(HasTime has_time);
  bool is_behind() const { return is_behind_; }

  /// Empty if nothing is laid over the run.
  const std::string& name() const { return name_; }
  /// Null unless a log is laid over the run.
  const TraceFeed* feed() const { return feed_.get(); }
  /// Null also while the log has no row, or the scene has not yet been simulated as far as the open run.
  const RunOverlay* overlay() const { return gaps_ ? overlay_.get() : nullptr; }
  /// Over as much of the open run as has been recorded. Null whenever `overlay` is.
  const GapMeter* gaps() const { return gaps_ ? &*gaps_ : nullptr; }
  FindingChanges finding_changes() const;

  /// Whoever plays or replays the open run shows it to this.
  DerivedView& gap_view() { return gaps_in_order_; }

 private:
  /// Closes what was laid over the last run, and opens the log that the scene's [view.over] names.
  void open_scenes_own();
  void poll_log();
  void lay_over(std::unique_ptr<RunSource> other);
  void hide();
  void measure_again();
  void catch_up_overlay(HasTime has_time);
  double latest_time() const;

  OpenRun& run_;
  PlotLog& plots_;
  const LiveDiagnostics& diagnostics_;
  std::string name_;
  std::unique_ptr<TraceFeed> feed_;
  std::unique_ptr<RunOverlay> overlay_;
  std::unique_ptr<RunChecker> checker_;
  std::optional<GapMeter> gaps_;
  InOrder gaps_in_order_;
  bool is_behind_ = false;
  bool has_finished_ = false;
};

}  // namespace feelforce
