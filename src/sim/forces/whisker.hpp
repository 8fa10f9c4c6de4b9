// Casting a line at a wall, in the xy plane.
#pragma once

#include <algorithm>

#include "base/math.hpp"

namespace feelforce {

/// Where a whisker meets a wall.
struct WhiskerHit {
  double share = unlimited;  ///< Of the whisker's length.
  Vec normal{};
};

/// Where a whisker from outside enters a circle; `start` is measured from its centre.
inline WhiskerHit cast_at_circle(const Vec& start, const Vec& whisker, double radius) {
  const double closing = -glm::dot(start, whisker);
  const double outside = squared(start) - radius * radius;
  const double discriminant = closing * closing - squared(whisker) * outside;
  if (closing <= 0 || discriminant <= 0) return {};
  const double share = outside / (closing + std::sqrt(discriminant));
  return {share, unit(start + whisker * share)};
}

/// Where a whisker enters a capsule that runs `half` either way from its centre.
inline WhiskerHit cast_at_capsule(const Vec& start, const Vec& whisker, const Vec& half, double radius) {
  const Vec out = start - closest_on_segment(start, -half, half);
  if (length(out) <= radius) return {0, unit(out)};
  const Vec left = left_of(unit(half));
  const Vec normal = glm::dot(start, left) < 0 ? -left : left;
  const double height = glm::dot(start, normal) - radius;
  const double closing = -glm::dot(whisker, normal);
  if (height > 0 && closing > 0 && std::abs(glm::dot(start + whisker * (height / closing), half)) <= squared(half)) {
    return {height / closing, normal};
  }
  return std::ranges::min(cast_at_circle(start + half, whisker, radius), cast_at_circle(start - half, whisker, radius),
                          {}, &WhiskerHit::share);
}

}  // namespace feelforce
