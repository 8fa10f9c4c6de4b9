#include "sim/contacts/sight.hpp"

#include <algorithm>

#include "sim/contacts/prism.hpp"
#include "sim/model/wall_index.hpp"

namespace feelforce {
namespace {

/// Positive if the point is to the left of the line from `a` to `b`, seen from +z.
double side_of_line(const Vec& a, const Vec& b, const Vec& point) { return glm::cross(b - a, point - a).z; }

/// The terrain counts as walls.
bool walls_hide(const Model& model, const Vec& from, const Vec& offset) {
  const bool is_upright = !model.walls.empty() && model.walls.front().stands_along_y;
  const auto flat = [&](const Vec& point) { return Vec{point.x, is_upright ? point.z : point.y, 0}; };
  const Vec half = flat(offset) / 2.0;
  return std::ranges::any_of(walls_within(model, from + offset / 2.0, length(half)), [&](const Capsule& wall) {
    return segment_distance(-half, half, flat(wall.from), flat(wall.to)) <= wall.radius;
  });
}

/// The ends of the line are in the polygon's own axes. With neither inside, a line that enters it meets an edge.
bool outline_hides(const std::vector<Vec>& corners, const Vec& from, const Vec& to) {
  bool holds_from = true;
  bool holds_to = true;
  bool meets_edge = false;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Vec& next = corners[(k + 1) % corners.size()];
    holds_from = holds_from && side_of_line(corners[k], next, from) >= 0;
    holds_to = holds_to && side_of_line(corners[k], next, to) >= 0;
    meets_edge = meets_edge || segment_distance(from, to, corners[k], next) == 0;
  }
  return meets_edge && !holds_from && !holds_to;
}

/// The distance from a convex shape has one minimum along a line, which a ternary search finds.
bool prism_hides(const Prism& prism, const Vec& from, const Vec& to) {
  constexpr int rounds = 40;  // Narrows the line to a ten-millionth of its length.
  const auto gap = [&](double share) { return prism.gap_to(glm::mix(from, to, share)).width; };
  double low = 0;
  double high = 1;
  for (int round = 0; round < rounds; ++round) {
    const double third = (high - low) / 3;
    if (gap(low + third) < gap(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return gap(0) > 0 && gap(1) > 0 && gap(low) <= 0;
}

/// The ends of the line are measured from the critter's centre.
bool critter_hides(const Critter& critter, const Vec& from, const Vec& to) {
  if (length(closest_on_segment({}, from, to)) > critter.extent()) return false;
  const Shape& shape = critter.traits().shape;
  if (shape.is_ball()) return length(from) > critter.radius() && length(to) > critter.radius();
  if (shape.is_prism()) return prism_hides(Prism(still_body(critter), {}, 1), from, to);
  const Quat undo = glm::conjugate(critter.orientation());
  return outline_hides(shape.outline, undo * from / critter.scale(), undo * to / critter.scale());
}

}  // namespace

bool has_line_of_sight(const WorldView& view, const Vec& from, const Vec& offset) {
  if (!is_finite(from) || !is_finite(offset) || walls_hide(view.model, from, offset)) return false;
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    if (!critter.traits().fixed) continue;
    // By way of the middle, so that in a world that wraps it is the copy of the critter nearest to the line.
    const Vec middle = critter.offset_to(from + offset / 2.0);
    if (critter_hides(critter, middle - offset / 2.0, middle + offset / 2.0)) return false;
  }
  return true;
}

}  // namespace feelforce
