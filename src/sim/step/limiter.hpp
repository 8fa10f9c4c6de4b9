// The phase after the policy, which turns the change of velocity that the forces want into one that is allowed.
//
// It works twice. At every evaluation it limits the acceleration, so that the integrator follows the right curve.
// Then it limits the velocity itself, which takes out the integrator's error and covers behaviours that set a velocity.
#pragma once

#include "sim/model/force.hpp"
#include "sim/step/context.hpp"

namespace feelforce {

/// Where a critter's steering is trying to take it. A force that points backwards does not tell that: it may be a
/// brake, or a call to turn round.
struct Intent {
  Vec velocity{};     ///< Zero if it wants to stop, or nothing steers.
  double effort = 0;  ///< The acceleration that the steering spends on that, in m/s².
};

/// The intent of a steering force that is granted `applied`, going by what it would ask for if the world stood still.
/// `at_rest` is the critter in such a world.
Intent intent_of(const Critter& at_rest, const Force& force, const Vec& applied);

/// The nearest acceleration to `wanted` that keeps the critter within its TurnLimits and its top speed.
Vec allowed_acceleration(const Critter& critter, const Vec& wanted, const Intent& intent);

/// Keeps velocities within one step's turn of those with which the step began, and at or above `min_speed`.
class VelocityLimiter {
 public:
  /// Notes how the critters with limits are moving, before Decide.
  void begin(const StepContext& step);
  /// Limits their velocities in `motion`, and records the change.
  void limit(const StepContext& step, Motion& motion) const;
  /// The nearest velocity to this one that the limits of critter `index` allow.
  Vec allowed(int index, const Traits& traits, const Vec& velocity, double dt) const;

 private:
  struct Course {
    Vec direction{};
    double speed = 0;
  };

  Column<Course> courses_;  ///< Empty if no critter has limits.
};

/// Whether any critter of the step has TurnLimits.
bool has_turn_limits(const StepContext& step);

}  // namespace feelforce
