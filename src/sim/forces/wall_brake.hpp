#pragma once

#include "sim/forces/braking.hpp"

namespace feelforce {

/// Keeps a critter's speed towards each wall low enough to stop from, whatever its other forces ask for.
class WallBrake {
 public:
  /// `limit` is the most acceleration that it can have, and is positive.
  WallBrake(const Critter& self, double limit);

  /// What must be added to `acceleration`. It is zero until the critter is near to being unable to stop.
  Vec added_to(const Vec& acceleration) const;

 private:
  double most_towards(const Vec& towards, double gap, const Braking& braking) const;

  const Critter& self_;
  double limit_;
  double think_time_;
  double rate_;
  double cushion_;  ///< The gap at which it stops. It is small, so that it closes no door.
};

}  // namespace feelforce
