// The velocities that a critter may take, as half-planes, and the choice among them. After van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-body collision avoidance" (2011), which calls the method ORCA.
#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "base/math.hpp"

namespace feelforce {

using Vec2 = glm::dvec2;

inline Vec2 left_normal(const Vec2& v) { return {-v.y, v.x}; }
inline double squared(const Vec2& v) { return glm::dot(v, v); }
/// `v`, shortened to `limit` if it is longer.
inline Vec2 cut(const Vec2& v, double limit) { return squared(v) <= limit * limit ? v : v * (limit / glm::length(v)); }

/// The velocities v with normal · v ≥ offset.
struct HalfPlane {
  Vec2 normal;  ///< Of unit length.
  double offset;
  /// It holds even where the half-planes leave no velocity. A strict one must allow standing still.
  bool is_strict = false;

  /// How far outside a velocity is. It is negative inside.
  double violation(const Vec2& velocity) const { return offset - glm::dot(normal, velocity); }
};

/// Another disc, as a critter sees it.
struct Encounter {
  Vec2 offset;   ///< To its centre. Not zero.
  Vec2 closing;  ///< The critter's velocity less its own.
  double room;   ///< The distance to keep between the centres.
  double share;  ///< How much of the avoiding falls to the critter: a half if the other avoids it too, and else all.
};

/// The half-plane that keeps a critter with this velocity out of another's room for `horizon` seconds.
///
/// The velocity obstacle holds the closing velocities that enter the room in that time. It is a cone, cut off by the
/// disc about offset / horizon. Its tangent with the outward normal n lies at (n · offset + room) / horizon, which is
/// zero along the cone's legs. The nearest tangent is the one whose normal points from the disc's centre to the closing
/// velocity, or the leg if that comes first. The critter makes its share of the change that reaches this tangent.
inline HalfPlane orca_half_plane(const Encounter& other, const Vec2& velocity, double horizon) {
  // Exactly head on, the nearest way out is to slow down, and the two would end face to face. So the tangent is chosen
  // for a closing velocity that is turned to the right by this angle. Both make the same choice, so they stay safe.
  constexpr double keep_right = 0.01;
  const double distance = glm::length(other.offset);
  const Vec2 towards = other.offset * (1 / distance);
  const Vec2 left = left_normal(towards);
  const double approach = glm::dot(other.closing, towards);
  const double drift = glm::dot(other.closing, left);

  // In the axes (towards, left). A critter that is inside the room already has no cone, and backs straight out.
  const double sine = std::min(other.room / distance, 1.0);
  const Vec2 outward(approach - distance / horizon, drift - keep_right * std::max(approach, 0.0));
  const double size = glm::length(outward);
  const bool is_leg = outward.x >= -sine * size;
  const double along = is_leg ? -sine : outward.x / size;
  const double across = std::copysign(std::sqrt(std::max(0.0, 1 - along * along)), outward.y);

  const double tangent = (along * distance + other.room) / horizon;
  const Vec2 normal = towards * along + left * across;
  return {normal, glm::dot(normal, velocity) + other.share * (tangent - along * approach - across * drift)};
}

/// The velocity nearest to `wanted` that is in every half-plane and no faster than `max_speed`. If there is none, it is
/// the one within the strict half-planes whose worst violation of the others is least. Reorders `planes`.
Vec2 nearest_allowed(std::span<HalfPlane> planes, double max_speed, const Vec2& wanted);

}  // namespace feelforce
