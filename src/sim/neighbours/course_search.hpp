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
  /// For queries like this one.
  void build(const WorldView& view, std::span<const int> members, const CourseQuery& typical);
  /// Whether it was built from this view's velocities, and reaches far enough.
  bool serves(const WorldView& view, const CourseQuery& query) const {
    const Ball ball = ball_for(query);
    return motion_ == &view.motion && ball.radius <= reach_ && is_finite(ball.centre);
  }

  /// Appends at least every member that is within the room, or would come within it in the prediction time.
  void find(const Bounds& world, const CourseQuery& query, std::vector<int>& found) const;

 private:
  struct alignas(64) Mover {
    Vec position;
    Vec velocity;
    double extent;
    int critter;
  };

  struct Ball {
    Vec centre;
    double radius;
  };

  /// Holds all who can come within the room in time.
  Ball ball_for(const CourseQuery& query) const;

  const Motion* motion_ = nullptr;
  double largest_ = 0;
  double fastest_ = 0;
  double reach_ = 0;
  GridLayout layout_;
  Grid<Mover> grid_;
};

}  // namespace feelforce
