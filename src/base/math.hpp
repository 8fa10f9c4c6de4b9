// Vectors and rotations. Everything is three-dimensional; a 2D world keeps z at zero.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

namespace feelforce {

using Vec = glm::dvec3;
using Quat = glm::dquat;
using Mat = glm::dmat3;

inline constexpr double pi = std::numbers::pi;
/// The value of a limit that is not set.
inline constexpr double unlimited = std::numeric_limits<double>::infinity();
/// A vector shorter than this has no direction.
inline constexpr double tiny = 1e-9;

inline constexpr Vec x_axis{1, 0, 0};
inline constexpr Vec y_axis{0, 1, 0};
inline constexpr Vec z_axis{0, 0, 1};
inline constexpr Quat no_rotation{1, 0, 0, 0};

inline double squared(const Vec& v) { return glm::dot(v, v); }

/// Apart from `length`, so that it is small enough to be inlined.
double length_of_huge(const Vec& v);

inline double length(const Vec& v) {
  const double square = squared(v);
  // Squaring overflows long before the length does, and would make a huge vector look like none.
  if (square == unlimited) [[unlikely]] {
    return length_of_huge(v);
  }
  return std::sqrt(square);
}

inline bool is_zero(const Vec& v) { return v.x == 0 && v.y == 0 && v.z == 0; }
inline bool is_finite(const Vec& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// The direction of `v`, whose length the caller already knows.
inline Vec unit(const Vec& v, double size) { return size < tiny ? Vec{} : v * (1 / size); }
inline Vec unit(const Vec& v) { return unit(v, length(v)); }

/// `v`, shortened to `limit` if it is longer.
inline Vec cut(const Vec& v, double limit) {
  return limit == unlimited || squared(v) <= limit * limit ? v : v * (limit / length(v));
}

/// `v` turned anticlockwise about z.
inline Vec turned(const Vec& v, double angle) {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  return {c * v.x - s * v.y, s * v.x + c * v.y, v.z};
}

/// `direction` turned a quarter anticlockwise about z, or about x if it lies along z.
inline Vec left_of(const Vec& direction) {
  if (std::abs(direction.x) < tiny && std::abs(direction.y) < tiny) return {0, -direction.z, 0};
  return {-direction.y, direction.x, direction.z};
}

/// The rotation about the direction of `turn`, by its length in radians.
inline Quat rotation(const Vec& turn) {
  const double angle = length(turn);
  if (angle == 0) return no_rotation;
  return {std::cos(angle / 2), turn * (std::sin(angle / 2) / angle)};
}

/// The shortest rotation that takes +x to the unit vector `heading`.
inline Quat facing(const Vec& heading) {
  const double across = heading.y * heading.y + heading.z * heading.z;
  if (across == 0) return heading.x < 0 ? Quat{0, 0, 0, 1} : no_rotation;
  // 1 + x cancels to noise near a half turn; the second form is equal and does not.
  const double w = heading.x >= 0 ? 1 + heading.x : across / (1 - heading.x);
  return glm::normalize(Quat{w, 0, -heading.z, heading.y});
}

/// The point of the segment from `a` to `b` that is closest to `point`.
inline Vec closest_on_segment(const Vec& point, const Vec& a, const Vec& b) {
  const double span = squared(b - a);
  if (span == 0) return a;
  return a + (b - a) * glm::clamp(glm::dot(point - a, b - a) / span, 0.0, 1.0);
}

}  // namespace feelforce
