#include "sim/contacts/sight.hpp"

#include <algorithm>

#include "sim/contacts/prism.hpp"

namespace feelforce {
namespace {

/// Positive if the point is to the left of the line from `a` to `b`, seen from +z.
double side_of_line(const Vec& a, const Vec& b, const Vec& point) { return glm::cross(b - a, point - a).z; }

/// The distance between two segments in the plane z = 0.
double gap_between_segments(const Vec& a, const Vec& b, const Vec& c, const Vec& d) {
  if (side_of_line(a, b, c) * side_of_line(a, b, d) < 0 && side_of_line(c, d, a) * side_of_line(c, d, b) < 0) return 0;
  const auto gap = [](const Vec& end, const Vec& from, const Vec& to) {
    return length(end - closest_on_segment(end, from, to));
  };
  return std::min({gap(a, c, d), gap(b, c, d), gap(c, a, b), gap(d, a, b)});
}

bool wall_hides(const Wall& wall, const Vec& from, const Vec& to) {
  const auto flat = [&](const Vec& place) { return Vec{place.x, wall.stands_along_y ? place.z : place.y, 0}; };
  return gap_between_segments(flat(from), flat(to), flat(wall.from), flat(wall.to)) <= wall.thickness / 2;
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
    meets_edge = meets_edge || gap_between_segments(from, to, corners[k], next) == 0;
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
  if (std::ranges::any_of(view.model.walls, [&](const Wall& wall) { return wall_hides(wall, from, from + offset); }))
    return false;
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
