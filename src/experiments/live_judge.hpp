// The findings of a game that is still running. Each change of a tuned value, and each restart, begins a stretch that
// is judged afresh, so a fault that has been cured is no longer listed.
#pragma once

#include "diagnostics/fault_monitor.hpp"
#include "diagnostics/findings/known_causes.hpp"
#include "experiments/diagnose_log.hpp"
#include "run/trace_player.hpp"
#include "trace/link/tuned_values.hpp"

namespace feelforce {

class LiveJudge {
 public:
  struct Stretch {
    int number = 0;     ///< Counts up from one to the next.
    FrameRange frames;  ///< That have been judged.
    /// With whatever is known of their causes, each root before its consequences.
    std::vector<Finding> findings;
    std::vector<Finding> diagnosed;
    /// For each finding whose cause has been sought, by `fault_key`: the last frame that the search had.
    std::map<std::string, std::int64_t> searched_to;
  };

  explicit LiveJudge(std::shared_ptr<const Trace> trace);

  /// Judges the new frames, and seeks the causes of their faults, for as long as there is time, and returns whether
  /// nothing is left to do for now.
  bool advance(HasTime has_time);

  /// The latest few that have findings, and last the present one, whether it has any or not.
  const std::deque<Stretch>& stretches() const { return stretches_; }
  bool is_searching() const { return search_.has_value(); }

 private:
  struct Search {
    int stretch = 0;
    std::int64_t last_frame = 0;
    Task<std::vector<Finding>> task;
  };

  bool watch_new_frames(HasTime has_time);
  std::optional<std::int64_t> last_frame_of_stretch() const;
  void start_stretch(std::int64_t frame);
  bool wants_search(const Stretch& stretch, const Finding& finding) const;
  void start_search_if_due();
  void end_search();

  std::shared_ptr<const Trace> trace_;
  TracePlayer player_;
  std::optional<FaultMonitor> monitor_;
  std::optional<Runner> runner_;
  double stretch_began_ = 0;
  std::deque<Stretch> stretches_;
  std::optional<Search> search_;
};

/// A finding's proved cure, under the game's own names. Empty unless the game has declared all that it changes.
std::vector<TunedValues::Setting> cure_to_send(const Finding& finding, const GameNotes& notes);

}  // namespace feelforce
