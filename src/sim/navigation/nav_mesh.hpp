// A navigation mesh, which Recast builds and Detour searches (Mononen, github.com/recastnavigation).
#pragma once

#include <memory>
#include <vector>

#include "sim/navigation/obstacles.hpp"

class dtNavMesh;

namespace feelforce {

/// The places where the centre of a disc of one radius can be. It never changes, so threads may search it at once.
class NavMesh {
 public:
  struct Way {
    /// The corners of a shortest line through the mesh's corridor. The first and last are the points of the mesh that
    /// stand for the start and the goal. Empty if the start is nowhere near the mesh.
    std::vector<Vec> points;
    bool is_partial = true;  ///< The goal is cut off, so it ends as near to the goal as it can.
  };

  NavMesh(const Obstacles& obstacles, double radius);
  NavMesh(const NavMesh&) = delete;
  NavMesh& operator=(const NavMesh&) = delete;
  ~NavMesh();

  /// The mesh covers only the surroundings of the obstacles. This is the point of that area nearest to `point`.
  Vec covered(const Vec& point) const { return in_plane(glm::clamp(point, area_.low, area_.high)); }
  /// The width of the cells that it was built from. Its boundary is within about one cell of the true one.
  double cell() const { return cell_; }
  /// `obstacles` are those that it was built from. `target` is the critter at the goal, or `nobody`.
  Way find(const Obstacles& obstacles, const Vec& from, const Vec& to, Id target) const;

 private:
  class Search;

  Aabb area_;
  double cell_ = 0;
  /// Detour computes in floats and has tolerances of its own, so its unit is the cell and its origin is this corner.
  Vec origin_{};
  int polygon_count_ = 0;
  std::unique_ptr<dtNavMesh> detour_;
};

}  // namespace feelforce
