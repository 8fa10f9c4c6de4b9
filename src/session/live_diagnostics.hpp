// The findings and failed expectations of a run that is being watched, rewound and edited.
#pragma once

#include "diagnostics/expectations.hpp"
#include "diagnostics/fault_monitor.hpp"
#include "experiments/live_judge.hpp"
#include "session/in_order.hpp"

namespace feelforce {

/// Expectations cannot be rewound, so when the future is dropped, or they change, they are tested again from step 0.
class LiveExpectations final : public InOrder {
 public:
  explicit LiveExpectations(OpenRun& run);

  /// Null if the scene has none, or one does not parse.
  const Expectations* tested() const { return expectations_ ? &*expectations_ : nullptr; }
  void see_state(const RunSource& run) override;

 private:
  /// From just after the edits of a step; -1 is from the very start.
  void start_again(std::int64_t from = -1);
  void settle(const RunSource& run);
  void complain(const std::string& why);

  OpenRun& run_;
  Scene stated_in_;
  std::optional<Expectations> expectations_;
  std::int64_t from_ = -1;
  bool has_finished_ = false;
  std::string last_complaint_;
};

class LiveDiagnostics {
 public:
  explicit LiveDiagnostics(OpenRun& run);

  /// Whoever plays or replays the run shows it to these.
  DerivedView& faults() { return faults_; }
  LiveExpectations expectations;

  /// In order of time, or for a live game with the roots first. Good until the run next moves or changes.
  std::vector<const Finding*> findings() const;
  /// How many with this name were certain by `time`. An empty name counts all.
  int count_by(double time, std::string_view name) const;

  /// Whether some critters of a crowd have gone unwatched, to keep the window quick.
  bool has_sampled() const { return monitor_.has_sampled(); }
  /// Examines the run again from its start, watching every critter, until another scene is opened.
  void check_all();
  bool is_catching_up() const { return faults_.wanted_step() || expectations.wanted_step(); }

  /// Null unless a game is live. It then takes the monitor's place, and its findings come with their causes.
  const LiveJudge* judge() const { return judge_ ? &*judge_ : nullptr; }
  /// Works for `budget` seconds, or longer in a slow window, since the game's frames come no slower for that.
  void judge_live_game(double budget);

 private:
  void start_again();

  const OpenRun& run_;
  bool watches_all_ = false;
  FaultMonitor monitor_;
  InOrder faults_;
  std::optional<LiveJudge> judge_;
  double judged_at_ = unlimited;
};

}  // namespace feelforce
