// How hard the behaviours that avoid a collision try.
#pragma once

#include "sim/forces/style.hpp"

namespace feelforce {

/// The rate, in 1/s, at which to take on a safe velocity, when `share` of the time `prediction` is left. A dodge needs
/// a rate of about 1 / time left. This one also fades to nothing at the limit of sight and is finite at contact, since
/// a force that switches on at full strength chatters.
inline double urgency(double share, double prediction) {
  const double left = std::clamp(share, 0.0, 1.0);
  return 4 / prediction * (1 - left) / (left + 0.1);
}

inline Param urgency_param(double& intensity) {
  return param::number("intensity", intensity, "", {0, 5}, "Multiplies how quickly it swerves.").non_negative();
}

inline Param clearance_param(double& margin) {
  return param::number("margin", margin, "m", {0, 3}, "The gap that it tries to leave.").non_negative();
}

}  // namespace feelforce
