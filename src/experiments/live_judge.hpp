// The findings of a game that is still running. Each change of a tuned value, and each restart, begins a stretch that
// is judged afresh, so a fault that has been cured is no longer listed.
#pragma once

#include "diagnostics/fault_monitor.hpp"
#include "run/trace_player.hpp"

namespace feelforce {

class LiveJudge {
 public:
  struct Stretch {
    int number = 0;  ///< Counts up from one to the next.
    std::int64_t first_frame = 0;
    std::int64_t last_frame = 0;  ///< That has been judged.
    std::vector<Finding> findings;
  };

  explicit LiveJudge(std::shared_ptr<const Trace> trace);

  /// Judges the new frames for as long as there is time, and returns whether nothing is left to do for now.
  bool advance(HasTime has_time);

  /// The latest few that have findings, and last the present one, whether it has any or not.
  const std::deque<Stretch>& stretches() const { return stretches_; }

 private:
  bool watch_new_frames(HasTime has_time);
  std::optional<std::int64_t> last_frame_of_stretch() const;
  void start_stretch(std::int64_t frame);

  std::shared_ptr<const Trace> trace_;
  TracePlayer player_;
  std::optional<FaultMonitor> monitor_;
  std::optional<Runner> runner_;
  double stretch_began_ = 0;
  std::deque<Stretch> stretches_;
};

}  // namespace feelforce
