// Both searches add the most violated half-plane to a set of active ones, until none is violated. The best velocity
// for the larger set lies on the new boundary, so each round has one dimension fewer. Two rounds usually do.
#include "sim/neighbours/half_planes.hpp"

#include <algorithm>
#include <span>

namespace feelforce {
namespace {

/// Of the top speed. A violation this small is rounding.
constexpr double allowed_violation = 1e-12;

/// The point of `line`'s boundary that is nearest to `wanted`, within the other half-planes and the top speed.
std::optional<Vec2> nearest_on_boundary(const HalfPlane& line, std::span<const HalfPlane> others, double max_speed,
                                        const Vec2& wanted) {
  if (std::abs(line.offset) > max_speed) return std::nullopt;
  const Vec2 foot = line.normal * line.offset;
  const Vec2 along = left_normal(line.normal);
  double high = std::sqrt(max_speed * max_speed - line.offset * line.offset);
  double low = -high;
  for (const HalfPlane& other : others) {
    const double slope = glm::dot(other.normal, along);
    const double violation = other.violation(foot) - allowed_violation * max_speed / 2;
    if (slope == 0 && violation > 0) return std::nullopt;
    low = slope > 0 ? std::max(low, violation / slope) : low;
    high = slope < 0 ? std::min(high, violation / slope) : high;
  }
  if (low > high) return std::nullopt;
  return foot + along * std::clamp(glm::dot(wanted, along), low, high);
}

}  // namespace

std::optional<Vec2> HalfPlanes::nearest_in_first(const PlaneTable& table, int count, const Vec2& wanted,
                                                 double max_speed) {
  std::optional<Vec2> best = cut(wanted, max_speed);
  active_.clear();
  while (best && std::ssize(active_) < count) {
    const int worst = most_violated(table, 0, count, *best, allowed_violation * max_speed);
    if (worst < 0) break;
    best = nearest_on_boundary(plane_at(table, worst), active_, max_speed, wanted);
    active_.push_back(plane_at(table, worst));
  }
  return best;
}

/// The paper's linear program in three dimensions. With the newest half-plane as the worst, the velocity goes as far
/// into it as it can while no earlier one is violated by more.
Vec2 HalfPlanes::least_violating(const Vec2& wanted, double max_speed) {
  // The nearest point to one this many top speeds away is the furthest point in its direction.
  constexpr double far_away = 1e6;
  Vec2 best = nearest_strictly_allowed(wanted, max_speed);
  double violation = 0;
  worst_so_far_.clear();
  while (std::ssize(worst_so_far_) < size() - strict_count_) {
    const int worst = most_violated(table_, strict_count_, size(), best, violation + tiny * max_speed);
    if (worst < 0) break;
    const HalfPlane newest = (*this)[worst];
    bounds_.resize(0);
    for (int row = 0; row < strict_count_; ++row) bounds_.add(table_[row]);
    for (const HalfPlane& earlier : worst_so_far_) {
      const Vec2 normal = earlier.normal - newest.normal;
      const double span = glm::length(normal);
      if (span >= tiny) bounds_.add({normal.x / span, normal.y / span, (earlier.offset - newest.offset) / span});
    }
    const Vec2 far_inside = wanted + newest.normal * (far_away * max_speed);
    best = nearest_in_first(bounds_, bounds_.size(), far_inside, max_speed).value_or(best);
    violation = newest.violation(best);
    worst_so_far_.push_back(newest);
  }
  return best;
}

Vec2 HalfPlanes::nearest_allowed(const Vec2& wanted, double max_speed) {
  const std::optional<Vec2> nearest = nearest_in_first(table_, size(), wanted, max_speed);
  return nearest ? *nearest : least_violating(wanted, max_speed);
}

Vec2 HalfPlanes::nearest_strictly_allowed(const Vec2& wanted, double max_speed) {
  return nearest_in_first(table_, strict_count_, wanted, max_speed).value_or(Vec2{});
}

}  // namespace feelforce
