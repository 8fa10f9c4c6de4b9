#pragma once

#include "sim/model/model.hpp"

namespace feelforce {

/// The longest step that a critter's drags, springs and steering gains allow under the scene's integrator.
struct SafeStep {
  double dt = unlimited;
  int force = -1;           ///< The one that alone would allow the least.
  bool is_turning = false;  ///< The limit is on a torque, and not on a force.
  /// The stiffness and damping of the quickest swing of its physical forces, for each unit of mass. Only known under
  /// an integrator that feeds springs.
  Response swing;
};

/// From the forces' own account of their response, and that of the critters at the other ends of its springs.
SafeStep safe_step(const Model& model, const Traits& traits);

/// Whether the response of the force that sets a safe step must grow without bound at the scene's dt. Short of that, a
/// step may overcorrect and yet settle: under Euler, a damping reverses an error from c·dt/m = 1, and makes it grow
/// only from 2.
bool is_surely_unstable(const Model& model, const Traits& traits, const SafeStep& safe);

/// The rate, in 1/s, at which the integrator makes that swing grow with steps of `dt`. Zero unless it feeds springs
/// faster than the damping drains them. If that is so even at `safe.dt`, a shorter step is the wrong cure.
double swing_growth_rate(const Model& model, const SafeStep& safe, double dt);

}  // namespace feelforce
