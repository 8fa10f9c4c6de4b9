// Work made of many runs, such as a sweep. It needs no thread of its own, and uses as many as it is given.
#pragma once

#include <atomic>

#include "base/workers.hpp"
#include "run/task.hpp"

namespace feelforce {

/// Its result depends neither on the number of threads nor on how it is cut into slices.
class Job {
 public:
  /// The work is the Task that `start(*this, arguments...)` returns. 0 threads means one for each core.
  template <class Start, class... Arguments>
  Job(int threads, const Start& start, Arguments&&... arguments)
      : workers_(threads), task_(start(*this, std::forward<Arguments>(arguments)...)) {}

  /// Works until the job is done, is cancelled or is out of time, and returns whether it is done. Each of the job's
  /// threads asks `has_time` before each step. Throws what the work throws, and the job is then over.
  bool advance(HasTime has_time = no_deadline);

  // Any thread may call these two, at any time.
  void cancel() { is_cancelled_ = true; }
  /// From 0 to 1.
  double progress() const { return std::min(progress_.load(), 1.0); }

  // For the work itself.
  int thread_count() const { return workers_.count(); }
  void add_progress(double share) { progress_ += share; }
  /// Awaits `start(0)` to `start(count - 1)`, begun in order, one on each thread at a time. Together they add `share`
  /// to the progress. If one throws, the others are abandoned.
  Task<> in_parallel(std::size_t count, double share, FunctionRef<Task<>(std::size_t index)> start);

 private:
  Workers workers_;
  std::atomic<bool> is_cancelled_ = false;
  std::atomic<double> progress_ = 0;
  Task<> task_;
};

}  // namespace feelforce
