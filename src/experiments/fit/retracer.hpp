// Runs a controller in the engine, and measures how far it strays from a track.
#pragma once

#include "experiments/fit/controller.hpp"
#include "experiments/fit/track.hpp"
#include "scene/scene.hpp"
#include "sim/step/stepper.hpp"

namespace feelforce::fit {

enum class Span {
  steps,  ///< From each of many logged rows to the next. Errors cannot pile up, so a poor guess still shows the way.
  run,    ///< From the start to the end, with only the target taken from the log.
};

struct Misfit {
  std::vector<Vec> errors;  ///< Of velocities after steps; of positions through a run.
  /// The size of a typical error: the root mean square for a run, and nearly the mean for steps, so that a few rows
  /// which the controller cannot explain do not bend the values that explain the rest.
  double cost = unlimited;
  double soft_scale = unlimited;  ///< Errors below this count by their squares, and larger ones by their lengths.
  double worst = 0;               ///< Of a run, over all rows.
  std::size_t worst_row = 0;

  /// The part of a run's `cost` that is not noise: what each error shares with the next but one.
  double systematic() const;
};

/// It steps the engine itself and not through a Runner, since it sets the state and dt anew before each step.
class Retracer {
 public:
  /// The track must outlive it.
  Retracer(const Track& track, std::shared_ptr<const Registry> registry);

  const Track& track() const { return track_; }
  Misfit misfit(const Controller& controller, Span span);
  /// A cost of steps that cannot be told from none.
  double step_floor() const { return step_floor_; }
  /// The cost of steps for a controller that did nothing.
  double idle_cost() const { return idle_cost_; }
  std::int64_t steps_taken() const { return steps_taken_; }

  /// Whether steps are also judged by the track's `asked` forces, which show what a limit hides from the motion.
  bool counts_asked = false;

 private:
  Model model_of(const Controller& controller) const;
  void put_agent(State& state, std::size_t row, const Vec& velocity) const;
  /// Returns false if the step failed.
  bool step_from(std::size_t row, std::size_t target_lead, Model& model, State& state, Recorder* recorder = nullptr);
  /// As the change of velocity that it would make in a step.
  Vec asked_error(std::size_t row) const;
  Misfit misfit_of_steps(const Controller& controller);
  Misfit misfit_of_run(const Controller& controller);

  const Track& track_;
  Scene stage_;
  Stepper stepper_{1};
  Recorder recorder_;
  std::int64_t steps_taken_ = 0;
  std::size_t horizon_;            ///< How many steps are taken from each sampled row.
  std::vector<std::size_t> rows_;  ///< The sampled ones.
  double idle_cost_ = 0;
  double step_floor_ = 0;
};

}  // namespace feelforce::fit
