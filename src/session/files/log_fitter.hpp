// Fits a scene to the open log in the background, and then opens that scene with the log as its ghost.
// Nothing here throws: a failure is the `refusal`.
#pragma once

#include "experiments/fit/fit.hpp"
#include "session/experiments.hpp"
#include "session/session.hpp"

namespace feelforce {

class LogFitter {
 public:
  explicit LogFitter(Session& session, BackgroundJob::Drive drive = BackgroundJob::usual_drive());

  /// Does nothing unless a log is open. Of a crowd, it fits the selected agent, if there is one.
  void start();
  void cancel();
  /// Once a frame.
  void update(HasTime has_time);

  bool is_running() const { return trace_ != nullptr; }
  double progress() const { return job_.progress(); }
  /// Why the last fit of the open log gave no scene; empty if there was none.
  const std::string& refusal() const { return refusal_; }

 private:
  void open_result(const std::shared_ptr<const Trace>& trace);

  Session& session_;
  std::shared_ptr<const Trace> trace_;
  /// A trace is for one thread, so its rows are copied in the updates before the job starts.
  std::optional<Task<fit::LogCopy>> copying_;
  fit::LogFit result_;
  std::string refusal_;
  BackgroundJob job_;  ///< Last, so that it stops before what it writes to is destroyed.
};

}  // namespace feelforce
