// Both searches add the most violated half-plane to a set of active ones, until none is violated. The best velocity
// for the larger set lies on the new boundary, so each round has one dimension fewer. Two rounds usually do.
#include "sim/neighbours/half_planes.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace feelforce {
namespace {

/// Of the top speed. A violation this small is rounding.
constexpr double allowed_violation = 1e-12;

/// Moves the half-plane that `velocity` violates most to the front, if that is by more than `least`.
bool bring_worst_forward(std::span<HalfPlane> planes, const Vec2& velocity, double least) {
  std::size_t worst = planes.size();
  for (std::size_t k = 0; k < planes.size(); ++k) {
    const double violation = planes[k].violation(velocity);
    worst = violation > least ? k : worst;
    least = std::max(least, violation);
  }
  if (worst == planes.size()) return false;
  std::swap(planes.front(), planes[worst]);
  return true;
}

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

std::optional<Vec2> nearest_in_all(std::span<HalfPlane> planes, double max_speed, const Vec2& wanted) {
  std::optional<Vec2> best = cut(wanted, max_speed);
  for (std::size_t active = 0;
       best && bring_worst_forward(planes.subspan(active), *best, allowed_violation * max_speed); ++active) {
    best = nearest_on_boundary(planes[active], planes.first(active), max_speed, wanted);
  }
  return best;
}

/// The linear program in three dimensions of the paper's section 5.3. With the newest half-plane as the worst, the
/// velocity goes as far into it as it can while no earlier one is violated by more.
Vec2 least_violating(std::span<HalfPlane> planes, double max_speed, const Vec2& wanted) {
  // The nearest point to one this many top speeds away is the furthest point in its direction.
  constexpr double far_away = 1e6;
  const auto first_soft = std::stable_partition(planes.begin(), planes.end(), std::mem_fn(&HalfPlane::is_strict));
  const std::span<HalfPlane> strict(planes.begin(), first_soft);
  const std::span<HalfPlane> soft(first_soft, planes.end());
  Vec2 best = nearest_in_all(strict, max_speed, wanted).value_or(Vec2{});
  double worst = 0;
  std::vector<HalfPlane> bounds;
  bounds.reserve(planes.size());
  for (std::size_t active = 0; bring_worst_forward(soft.subspan(active), best, worst); ++active) {
    const HalfPlane& newest = soft[active];
    bounds.assign(strict.begin(), strict.end());
    for (const HalfPlane& earlier : soft.first(active)) {
      const Vec2 normal = earlier.normal - newest.normal;
      const double size = glm::length(normal);
      if (size >= tiny) bounds.push_back({normal / size, (earlier.offset - newest.offset) / size});
    }
    best = nearest_in_all(bounds, max_speed, wanted + newest.normal * (far_away * max_speed)).value_or(best);
    worst = newest.violation(best);
  }
  return best;
}

}  // namespace

Vec2 nearest_allowed(std::span<HalfPlane> planes, double max_speed, const Vec2& wanted) {
  const std::optional<Vec2> nearest = nearest_in_all(planes, max_speed, wanted);
  return nearest ? *nearest : least_violating(planes, max_speed, wanted);
}

}  // namespace feelforce
