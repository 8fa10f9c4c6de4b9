// Long work at a terminal: its progress, Ctrl+C, and the exit status that its end deserves.
#pragma once

#include <atomic>
#include <chrono>

#include "run/job.hpp"
#include "run/runner.hpp"

namespace feelforce {

/// Reports on long work. While one exists, Ctrl+C asks the work to stop, so that it can keep what it has.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Says nothing for the first second, and little after that. Returns false once the user has interrupted. Any
  /// thread may call it.
  bool update(double fraction_done);
  bool update(const RunSource& run, const StopRule& stop);

 private:
  std::chrono::steady_clock::time_point began_;
  bool rewrites_line_;
  std::atomic<double> next_report_ = 1;
};

/// Prints the first warning that a step gives. Later steps would repeat it.
class FirstWarning final : public Observer {
 public:
  void see_step(const RunSource& run, const StepReport& report) override;

 private:
  bool has_warned_ = false;
};

/// Runs to `stop`, showing progress and warnings. A run that the user interrupts ends as `out_of_time`.
RunResult run_with_progress(RunSource& run, const StopRule& stop, std::vector<Observer*> observers = {});

/// Takes the job to its end, showing progress. Returns false if the user interrupts it.
bool run_with_progress(Job& job);

/// Prints why a step of the scene called `name` failed, and returns the exit status for it.
int report_failure(const std::string& name, const StepFailure& failure);

}  // namespace feelforce
