// From the mesh's corridor to a route that a critter can steer along.
#pragma once

#include "sim/navigation/nav_cache.hpp"

namespace feelforce {

/// Plans one critter's route in one step. Its points lie in the xy plane.
class RoutePlanner {
 public:
  struct Plan {
    std::vector<Vec> corners;  ///< Between the start and the goal. With no way, the last is where to stop instead.
    bool has_way = true;
  };

  /// The obstacles are the walls and the fixed members of `crowd`. `margin` is the gap to leave where there is room.
  /// `target` is the index of the critter at the goal, which is no obstacle, or -1.
  RoutePlanner(const Critter& self, int crowd, double margin, int target);

  /// Differs whenever the obstacles or the critter's size do, and so the route may.
  std::uint64_t fingerprint() const;
  /// Whether the critter's body fits along a straight line.
  bool fits(const Vec& from, const Vec& to) const { return obstacles_->is_clear(from, to, radius_, target_); }
  /// Whether the line also leaves half of the margin. A line between two corners cannot leave all of it.
  bool is_roomy(const Vec& from, const Vec& to) const {
    return obstacles_->is_clear(from, to, radius_ + margin_ / 2, target_);
  }
  /// Whether it can go straight there and stand there, so that no mesh is needed.
  bool is_direct(const Vec& from, const Vec& to) const;

  Plan plan(const Vec& from, const Vec& to) const;

 private:
  Vec spaced(Vec corner) const;
  std::vector<Vec> shortcut(const Vec& from, const std::vector<Vec>& points) const;

  NavCache& cache_;
  std::uint64_t scenery_;
  std::shared_ptr<const Obstacles> obstacles_;
  double radius_;
  double mesh_radius_;
  double margin_;
  Id target_ = nobody;
  double target_extent_ = 0;
};

}  // namespace feelforce
