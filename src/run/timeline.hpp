// A run that remembers itself: keyframes and a log of edits, from which any past moment is stepped to again.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/notice.hpp"
#include "run/simulation.hpp"

namespace feelforce {

/// What the user did to a running world before one of its steps.
struct Change {
  std::vector<Edit> edits;
  /// In place of edits: a whole other version of the scene, as from reloading its file.
  std::optional<Scene> scene;
  /// The edits, already built. A world that runs the version they were made on takes the result as it is.
  std::optional<Transaction> built;
  bool continues_drag = false;  ///< It is one more value from the slider that made the last change.
};

struct TimedChange {
  std::int64_t step = 0;  ///< The step that it comes before.
  double time = 0;
  Change change;
};

/// The user or an event has changed the integrator, dt or a policy.
struct TimedSwitch {
  std::int64_t step = 0;
  std::int64_t began = 0;  ///< The first step of the drag of dt that it is part of; else `step`.
  Scene before;            ///< As it was before that drag.
  Scene after;
};

class Timeline final : public RunSource {
 public:
  static constexpr std::size_t default_budget = std::size_t{512} << 20U;

  /// The simulation's present is the timeline's start. Keyframes are kept within `budget` bytes.
  explicit Timeline(Simulation simulation, std::size_t budget = default_budget);

  /// The world at the moment in view. Change it only through the functions below.
  const Simulation& now() const { return simulation_; }
  const std::string& name() const override { return simulation_.name(); }
  const Model& model() const override { return simulation_.model(); }
  const State& state() const override { return simulation_.state(); }
  const Presentation& presentation() const override { return simulation_.presentation(); }
  const Checks& checks() const override { return simulation_.checks(); }
  const Simulation* simulation() const override { return &simulation_; }
  std::int64_t steps_until(double time) const override { return simulation_.steps_until(time); }
  SceneChanges take_changes() override { return simulation_.take_changes(); }

  std::int64_t first_step() const override { return keyframes_.begin()->first; }
  /// The furthest that the run has been.
  std::int64_t last_step() const override { return last_step_; }
  double time_at(std::int64_t step) const override;
  /// The recorded step nearest to a time.
  std::int64_t step_at(double time) const override;

  /// In the past, a step replays what was done then, to the bit.
  StepReport step(Recorder* recorder, Profile* profile, WhenTaken when_taken) override;
  std::optional<StepFailure> explain(Recorder& recorder) override { return simulation_.explain(recorder); }

  /// Changes the world now. In the past, that drops the recorded future. If it throws, nothing has changed.
  void apply(const Change& change);
  void apply(std::span<const Edit> edits) { apply(Change{{edits.begin(), edits.end()}}); }
  /// Makes the moment in view the furthest that the run has been.
  void drop_future();

  /// Moves towards a recorded step while `has_time` says so, and returns whether it got there. Call it again to go on.
  bool seek(std::int64_t step, HasTime has_time) override;
  void seek(std::int64_t step) { seek(step, no_deadline); }

  /// Another timeline of the same past, in view at `step` or the keyframe before it: for work in the background,
  /// such as plotting a critter that was selected after the fact. It shares the keyframes and makes no more.
  Timeline replay_from(std::int64_t step) const;
  std::unique_ptr<RunSource> fork(std::int64_t step) const override {
    return std::make_unique<Timeline>(replay_from(step));
  }
  /// Something to tell the user, once: an event could not be applied, or a recording has ended. Else no text.
  Notice take_notice() { return std::exchange(notice_, {}); }

  /// In the order in which they were made.
  const std::vector<TimedChange>& changes() const { return changes_; }
  const std::vector<TimedSwitch>& switches() const { return switches_; }
  /// How many changes had been made when the run left this step.
  std::size_t changes_by(std::int64_t step) const;
  const Snapshot& start() const { return *keyframes_.begin()->second; }
  /// Keyframes that a smaller budget has no room for go at once.
  void set_budget(std::size_t budget);
  std::size_t budget() const { return budget_; }
  std::size_t bytes() const { return bytes_; }
  std::size_t keyframe_count() const { return keyframes_.size(); }

 private:
  using Keyframes = std::map<std::int64_t, std::shared_ptr<const Snapshot>>;

  void arrive();
  void note_clock();
  void note_switch(const Scene& before, bool continues_drag);
  void restore_before(std::int64_t step);
  void perform(const Change& change);
  void keep_keyframe();
  void thin_keyframes();
  Keyframes::iterator drop_keyframe(Keyframes::iterator keyframe);

  Simulation simulation_;
  std::size_t budget_;
  std::size_t bytes_ = 0;
  Keyframes keyframes_;  ///< Each as the world was before its step's events and changes.
  std::int64_t spacing_ = 16;
  std::vector<TimedChange> changes_;
  std::vector<TimedSwitch> switches_;
  std::map<std::int64_t, Clock> clocks_;  ///< From each step at which dt changed.
  std::int64_t last_step_;
  Notice notice_;
};

}  // namespace feelforce
