// Reciprocal collision avoidance, as a phase after the integrator. It works once a step, on the velocity that the
// forces have led to, so it costs and does the same under every integrator.
#pragma once

#include "sim/step/limiter.hpp"
#include "sim/step/orca_solver.hpp"

namespace feelforce {

class OrcaPhase {
 public:
  /// Whether some critter of the step has an `orca` force.
  static bool is_needed(const StepContext& step);

  /// Changes the velocities in `end` that would lead to a collision, with the positions that follow, and records that.
  void avoid(const StepContext& step, const VelocityLimiter& limiter, Motion& end);
  /// Writes the critters' memories of jams, once the step can no longer fail.
  void remember(const StepContext& step) const;

 private:
  void plan(const StepContext& step, const WorldView& view);
  /// Lists the crowd's members and those who avoid them, and returns how far any of those looks.
  double list_critters(const StepContext& step, const WorldView& view, int crowd);
  void solve_crowd(const StepContext& step, const WorldView& view, const Motion& end, int crowd);
  void apply(const StepContext& step, const VelocityLimiter& limiter, Motion& end) const;

  Column<OrcaPlan> plans_;   ///< One for each chunk.
  std::vector<int> crowds_;  ///< Those that somebody avoids.
  std::vector<int> critters_;
  std::vector<std::uint32_t> tags_;  ///< For each of those, as in OrcaEntry.
  Grid<OrcaEntry> grid_;
  PlaceTable places_;
  // One for each critter.
  Column<OrcaAgent> agents_;
  Column<OrcaOutcome> outcomes_;

  Column<OrcaSolver> solvers_;
};

}  // namespace feelforce
