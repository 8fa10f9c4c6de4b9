// How fast a critter may close on something that it must stop short of.
#pragma once

#include "sim/forces/style.hpp"

namespace feelforce {

/// The most acceleration that the policies round a steering force can give it.
inline double steering_limit(const Critter& self, const Force& force) {
  const Traits& traits = self.traits();
  double max_force = traits.blend.max_force;
  for (int group = force.parent; group >= 0; group = traits.force(group).parent) {
    max_force = std::min(max_force, traits.force(group).blend()->max_force);
  }
  return max_force / self.mass();
}

/// A stop from the speed v takes the distance v·lag + v² / (2·deceleration). The first term rules near the end, and
/// makes the last approach a smooth decay.
struct Braking {
  /// For a critter that takes on a wanted velocity at `rate`. A lag of 4 / rate is critical damping, and a part of the
  /// acceleration is held back for turning and for errors.
  static Braking critical(double rate, double acceleration) { return {4 / rate, 0.7 * acceleration}; }

  double distance_from(double speed) const { return speed * lag + speed * speed / (2 * deceleration); }
  /// The speed from which it can stop within `distance`. Past the stop, it is the speed at which to come back.
  double speed_within(double distance) const {
    if (distance <= 0) return distance / lag;
    // This root of the quadratic does not cancel, and holds for a deceleration with no limit too.
    return 2 * distance / (lag + std::sqrt(lag * lag + 2 * distance / deceleration));
  }

  double lag = 0;                   ///< s
  double deceleration = unlimited;  ///< m/s²
};

}  // namespace feelforce
