// The velocities that a critter may take, as half-planes, and the choice among them. After van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-body collision avoidance" (2011), which calls the method ORCA.
#pragma once

#include <optional>

#include "sim/neighbours/orca_kernel.hpp"

namespace feelforce {

inline Vec2 left_normal(const Vec2& v) { return {-v.y, v.x}; }
inline double squared(const Vec2& v) { return glm::dot(v, v); }
/// `v`, shortened to `limit` if it is longer.
inline Vec2 cut(const Vec2& v, double limit) { return squared(v) <= limit * limit ? v : v * (limit / glm::length(v)); }

/// The velocities v with normal · v ≥ offset.
struct HalfPlane {
  Vec2 normal;  ///< Of unit length.
  double offset;

  /// How far outside a velocity is. It is negative inside.
  double violation(const Vec2& velocity) const { return offset - glm::dot(normal, velocity); }
};

class HalfPlanes {
 public:
  void clear() {
    table_.resize(0);
    strict_count_ = 0;
  }
  /// A strict half-plane holds even where the others leave no velocity. It must allow standing still, and be added
  /// before those others.
  void add_strict(const HalfPlane& plane) {
    add(plane);
    ++strict_count_;
  }
  void add(const HalfPlane& plane) { table_.add({plane.normal.x, plane.normal.y, plane.offset}); }
  void add(const Encounters& encounters, const Vec2& velocity, double horizon) {
    add_orca_planes(encounters, velocity, horizon, table_);
  }

  int size() const { return table_.size(); }
  HalfPlane operator[](int index) const { return plane_at(table_, index); }
  bool allow(const Vec2& velocity) const { return size() == 0 || most_violated(table_, 0, size(), velocity, 0) < 0; }

  /// The velocity nearest to `wanted` that is in every half-plane and no faster than `max_speed`. If there is none, it
  /// is the one within the strict half-planes whose worst violation of the others is least.
  Vec2 nearest_allowed(const Vec2& wanted, double max_speed);
  /// The same, heeding only the strict ones.
  Vec2 nearest_strictly_allowed(const Vec2& wanted, double max_speed);

 private:
  static HalfPlane plane_at(const PlaneTable& table, int row) {
    return {{table.column(0)[row], table.column(1)[row]}, table.column(2)[row]};
  }
  std::optional<Vec2> nearest_in_first(const PlaneTable& table, int count, const Vec2& wanted, double max_speed);
  Vec2 least_violating(const Vec2& wanted, double max_speed);

  PlaneTable table_;
  int strict_count_ = 0;

  // Working space.
  std::vector<HalfPlane> active_;
  std::vector<HalfPlane> worst_so_far_;
  PlaneTable bounds_;
};

}  // namespace feelforce
