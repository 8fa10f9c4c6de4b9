// The geometry of boxes, cylinders and walls in 3D.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "sim/contacts/solver_body.hpp"

namespace feelforce {

/// How far apart two shapes are along one axis.
struct Gap {
  double width = -unlimited;  ///< Negative where the shapes overlap.
  Vec normal{};               ///< The axis, from b towards a.
};

/// The corners of a flat convex patch, in order round it.
class Patch {
 public:
  void add(const Vec& corner) {
    if (count_ < corners_.size()) corners_[count_++] = corner;
  }
  void remove(std::size_t index) { std::shift_left(corners_.data() + index, corners_.data() + count_--, 1); }
  void clear() { count_ = 0; }
  std::span<Vec> corners() { return {corners_.data(), count_}; }
  std::span<const Vec> corners() const { return {corners_.data(), count_}; }

 private:
  std::array<Vec, 16> corners_;  ///< Enough for what two octagons have in common.
  std::size_t count_ = 0;
};

/// A rectangle with corners rounded by `radius`, extruded along its third axis. That one form is a box (no radius), a
/// cylinder (no rectangle) and a wall (no width, and no end to the extrusion).
struct Prism {
  /// A box or a cylinder as it is turned at time `t`, with its centre put at `at`.
  Prism(const SolverBody& body, const Vec& at, double t);
  /// The part of a wall that is within `height` of z = 0, with its centre put at `at`.
  static Prism of_wall(const SolverBody& wall, const Vec& at, double height);

  bool is_cylinder() const { return radius > 0 && !is_wall; }
  /// Whether it has flat faces across one of its axes.
  bool has_faces(int axis) const { return axis == 2 ? !is_wall : half[1 - axis] > 0; }
  double inner_radius() const { return std::min(std::min(half.x, half.y) + radius, half.z); }

  /// How far it reaches from its centre along a unit vector.
  double reach(const Vec& direction) const;
  /// From its centre to its farthest point in a direction: the support mapping.
  Vec support(const Vec& direction) const;
  /// The signed distance of a point from its surface, and the outward normal there.
  Gap gap_to(const Vec& point) const;
  /// The face that looks most nearly in a direction. A cylinder's side is a line. Its cap is an octagon, with one
  /// corner on the part of the rim that is farthest along `rim_direction`.
  Patch face(const Vec& direction, const Vec& rim_direction) const;
  /// The ends of the straight edge through its farthest point in a direction that lies most nearly across it.
  std::array<Vec, 2> edge(const Vec& direction) const;

  Vec centre{};
  glm::dmat3 axes{1};
  Vec half{};  ///< Half the rectangle's sides, and half the extrusion.
  double radius = 0;
  bool is_wall = false;

 private:
  Prism() = default;
  /// The part of a support point, in its own axes, that the rounding gives.
  Vec rounding(const Vec& local) const;
};

}  // namespace feelforce
