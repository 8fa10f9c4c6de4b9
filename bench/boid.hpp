#pragma once

namespace feelforce {

/// Reynolds' weights and radii.
inline constexpr const char* boid = R"(
[kind.boid]
mass = 1
max_speed = 9
max_force = 27
forces = [
  { type = "separation", radius = 5, fov = "270 deg", intensity = 12 },
  { type = "alignment", radius = 7.5, fov = "90 deg", intensity = 8 },
  { type = "cohesion", radius = 9, fov = "200 deg", intensity = 8 },
]
)";

}  // namespace feelforce
