// Finds a whole run's faults and failed expectations, in slices.
#pragma once

#include "diagnostics/expectations.hpp"
#include "diagnostics/fault_monitor.hpp"

namespace feelforce {

/// The scene's duration, or longer if an expectation speaks of a later time or the scene is a longer recording.
StopRule natural_end(const Scene& scene);

class RunChecker {
 public:
  /// `run` is at its start. `companion`, if given, watches it too. Throws InputError if an expectation does not parse.
  explicit RunChecker(std::unique_ptr<RunSource> run, Observer* companion = nullptr);

  /// Returns whether it got there, or as far as the run goes. Call it again to go on, with the same rule or a later
  /// one.
  bool advance(const StopRule& stop, HasTime has_time);
  /// Judges the expectations that wait for the end. Throws InputError if one could not be evaluated.
  void finish(Expectations::Ending ending);

  RunSource& run() const { return *run_; }
  const std::optional<StepFailure>& failure() const { return failure_; }
  Expectations& expectations() { return expectations_; }
  FaultMonitor& monitor() { return monitor_; }
  /// In order of time, with the notes.
  std::vector<Finding> findings() const;

 private:
  std::unique_ptr<RunSource> run_;
  FaultMonitor monitor_{FaultMonitor::all};
  Expectations expectations_;
  Runner runner_;
  std::optional<StepFailure> failure_;
  std::int64_t explained_frame_ = -1;
};

}  // namespace feelforce
