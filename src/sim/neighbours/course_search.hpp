// Finds the few members of a crowd that a critter is near or on course to hit. A grid that holds their velocities rules
// the rest out several times quicker than a tree can list them.
#pragma once

#include "sim/neighbours/grid.hpp"

namespace feelforce {

struct CourseQuery {
  Vec position;
  Vec velocity;
  double room;        ///< The distance to keep from another's surface.
  double prediction;  ///< In s.
  double radius;      ///< Those whose centres are further away do not count.
};

class CourseSearch {
 public:
  /// For queries with a radius of up to `reach`.
  void build(const WorldView& view, std::span<const int> members, double reach);
  /// Whether it was built from this view's velocities, and reaches far enough.
  bool serves(const WorldView& view, double radius) const { return motion_ == &view.motion && radius <= reach_; }

  /// Appends at least every member that is within the room, or would come within it in the prediction time.
  void find(const Bounds& world, const CourseQuery& query, std::vector<int>& found) const;

 private:
  struct alignas(64) Mover {
    Vec position;
    Vec velocity;
    double extent;
    int critter;
  };

  const Motion* motion_ = nullptr;
  double reach_ = 0;
  GridLayout layout_;
  Grid<Mover> grid_;
};

}  // namespace feelforce
