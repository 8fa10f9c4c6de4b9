// A scene in motion: the one engine that the window, the commands and the tests all run.
#pragma once

#include <span>

#include "scene/scene.hpp"
#include "sim/stage.hpp"
#include "sim/stepper.hpp"

namespace feelforce {

/// A run at one moment, whole. Restoring it and stepping gives the same bits again.
struct Snapshot {
  Scene scene;
  State state;
  std::size_t events_done = 0;
};

class Simulation {
 public:
  /// At step 0. 0 threads means one for each core. Throws InputError if the critters cannot be placed.
  explicit Simulation(const Scene& scene, int threads = 0);
  explicit Simulation(Snapshot snapshot, int threads = 0);

  const Scene& scene() const { return now_.scene; }
  const Model& model() const { return now_.scene.model(); }
  const State& state() const { return now_.state; }
  /// A view for reading critters, good until the next change.
  Stage stage() const { return {model(), state()}; }

  const Snapshot& snapshot() const { return now_; }
  void restore(Snapshot snapshot) { now_ = std::move(snapshot); }

  /// Changes the running world, with no reset. Throws InputError, and then nothing has changed.
  void apply(std::span<const Edit> edits);
  void apply(const Edit& edit) { apply({&edit, 1}); }
  /// Carries the running world over to another version of the scene. Throws InputError, as `apply` does.
  void adopt(const Scene& scene);

  /// Applies the scene's events that are due. `step` does this first; call it sooner to see their effect.
  void apply_due_events();
  /// How many more steps of the present dt end nearest to `time`.
  std::int64_t steps_until(double time) const;

  /// After a blow-up, the state is the last good one.
  StepReport step(Recorder* recorder = nullptr, Profile* profile = nullptr);
  /// Applies the events that are due, and records what the next step would without taking it.
  void explain(Recorder& recorder, bool with_stages = false);

 private:
  Snapshot now_;
  Stepper stepper_;
};

}  // namespace feelforce
