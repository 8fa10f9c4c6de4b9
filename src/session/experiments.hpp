// The lab and sweeps as the window runs them: in the background, with what they have found so far.
#pragma once

#include <future>
#include <memory>
#include <mutex>

#include "base/text_table.hpp"
#include "draw/comparison_charts.hpp"
#include "experiments/lab/frame_rates.hpp"
#include "experiments/tune/report.hpp"

namespace feelforce {

/// Drives one Job while the window goes on. The job is cancelled when this is destroyed.
class BackgroundJob {
 public:
  enum class Drive {
    on_thread,
    in_updates,  ///< For a platform that has no threads: the job works only inside `update`.
  };

  /// `on_thread`, where the platform has threads.
  static Drive usual_drive();

  explicit BackgroundJob(Drive drive) : drive_(drive) {}
  ~BackgroundJob() { cancel(); }

  /// Takes the arguments of a Job, less its threads. The last job must have ended or been cancelled.
  template <class... Arguments>
  void start(Arguments&&... arguments) {
    launch(std::make_unique<Job>(thread_count(), std::forward<Arguments>(arguments)...));
  }
  /// Waits for the job to stop, which takes one step of a simulation.
  void cancel();
  /// Call it every frame. Returns true once, when the job has finished its work.
  bool update(HasTime has_time);

  bool is_running() const { return job_ != nullptr; }
  double progress() const { return job_ ? job_->progress() : 0; }
  /// Why the last job failed; empty if it did not, or has been cancelled since.
  const std::string& error() const { return error_; }

 private:
  int thread_count() const;
  void launch(std::unique_ptr<Job> job);

  Drive drive_;
  std::unique_ptr<Job> job_;
  std::future<bool> thread_;
  std::string error_;
};

/// A finished comparison, ready to show and to save.
struct LabReport {
  std::string heading;
  std::string verdict;
  std::vector<std::string> notes;
  std::vector<TextTable> tables;
  std::vector<draw::Chart> charts;
  std::string csv;
  std::vector<Edit> cheapest;  ///< The edits that take up the verdict's method; empty if there is none.
  std::string stability;
};

class BackgroundLab {
 public:
  explicit BackgroundLab(BackgroundJob::Drive drive = BackgroundJob::usual_drive()) : job_(drive) {}

  /// The last report stays until the new one is ready. Throws InputError if the plan is refused.
  void start(lab::Plan plan);
  void update(HasTime has_time);
  /// Cancels the job, and forgets the report.
  void clear();

  BackgroundJob& job() { return job_; }
  const std::optional<LabReport>& report() const { return report_; }

 private:
  std::optional<LabReport> report_;
  std::optional<lab::Comparison> comparison_;  ///< The job's, while it runs.
  BackgroundJob job_;                          ///< Last, so that it stops before what it writes to is destroyed.
};

class BackgroundFrameRates {
 public:
  explicit BackgroundFrameRates(BackgroundJob::Drive drive = BackgroundJob::usual_drive()) : job_(drive) {}

  /// Throws InputError if the plan is refused.
  void start(const lab::FrameRatePlan& plan);
  void update(HasTime has_time);
  /// Cancels the job, and forgets the report.
  void clear();

  BackgroundJob& job() { return job_; }
  const std::optional<lab::FrameRateReport>& report() const { return report_; }
  bool has_something_to_show() const { return report_ || job_.is_running() || !job_.error().empty(); }

 private:
  std::optional<lab::FrameRateReport> report_;
  std::optional<lab::FrameRateComparison> comparison_;  ///< The job's, while it runs.
  BackgroundJob job_;  ///< Last, so that it stops before what it writes to is destroyed.
};

/// Adds a twin from the start for each rate that neither the main world nor a twin has, as far as there is room.
void add_frame_rate_twins(Twins& twins, const Timeline& main, const std::vector<double>& rates);

/// A sweep's runs so far, charted and ranked.
struct SweepReport {
  sweep::Plan plan;
  sweep::Evaluations runs;
  draw::SweepChart chart;
  std::int64_t best = -1;  ///< The best setting; -1 while none has a score.
  std::string lead;        ///< How far it leads the next.
};

class BackgroundSweep {
 public:
  explicit BackgroundSweep(BackgroundJob::Drive drive = BackgroundJob::usual_drive()) : job_(drive) {}

  /// Throws InputError if the plan is refused.
  void start(const sweep::Plan& plan);
  void update(HasTime has_time);
  /// Cancels the job, and forgets the report.
  void clear();

  BackgroundJob& job() { return job_; }
  const std::optional<SweepReport>& report() const { return report_; }

 private:
  std::optional<SweepReport> report_;
  std::mutex new_runs_mutex_;
  sweep::Evaluations new_runs_;  ///< What the job has finished since the last update.
  BackgroundJob job_;            ///< Last, so that it stops before what it writes to is destroyed.
};

class BackgroundTuning {
 public:
  explicit BackgroundTuning(BackgroundJob::Drive drive = BackgroundJob::usual_drive()) : job_(drive) {}

  /// Throws InputError if the plan is refused.
  void start(const sweep::Plan& plan);
  void update(HasTime has_time);
  /// Cancels the job, and forgets the report.
  void clear();

  BackgroundJob& job() { return job_; }
  /// The best so far, while the job runs or if it was cancelled.
  const std::optional<tune::Report>& report() const { return report_; }

 private:
  std::optional<sweep::Plan> plan_;
  std::optional<tune::Report> report_;
  std::mutex newest_mutex_;
  std::optional<tune::Tuning> newest_;  ///< What the job has found since the last update.
  BackgroundJob job_;                   ///< Last, so that it stops before what it writes to is destroyed.
};

}  // namespace feelforce
