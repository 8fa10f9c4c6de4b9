#include "sim/navigation/planner.hpp"

namespace feelforce {
namespace {

/// A critter that grows would need a new mesh at every step, so its scale is rounded up to a whole sixteenth.
double mesh_radius_of(const Critter& self) { return self.traits().shape.extent * std::ceil(16 * self.scale()) / 16; }

}  // namespace

RoutePlanner::RoutePlanner(const Critter& self, int crowd, double margin, int target)
    : cache_(*self.world().model.nav_cache),
      scenery_(Obstacles::fingerprint(self.world(), crowd)),
      obstacles_(cache_.obstacles(scenery_, self.world(), crowd)),
      radius_(self.extent()),
      mesh_radius_(mesh_radius_of(self)),
      margin_(margin) {
  if (target < 0) return;
  const Critter critter = self.world().critter(target);
  target_ = critter.id();
  if (critter.traits().fixed) target_extent_ = critter.extent();
}

std::uint64_t RoutePlanner::fingerprint() const {
  return mix(mix(scenery_, std::bit_cast<std::uint64_t>(mesh_radius_)), std::bit_cast<std::uint64_t>(margin_));
}

bool RoutePlanner::is_direct(const Vec& from, const Vec& to) const {
  return is_roomy(from, to) && !obstacles_->is_within(to, radius_, target_);
}

RoutePlanner::Plan RoutePlanner::plan(const Vec& from, const Vec& to) const {
  if (is_direct(from, to)) return {};
  const std::shared_ptr<const NavMesh> mesh = cache_.mesh(scenery_, *obstacles_, mesh_radius_);
  const NavMesh::Way way = mesh->find(*obstacles_, from, to, target_);
  if (way.points.empty()) return fits(from, to) ? Plan{} : Plan{{from}, false};

  // A goal that is too near a wall to stand on counts as reached from beside it. In the corner of a room, that is
  // √2 radii away. A fixed target is a hole in the mesh, and may itself be what cuts a corridor in two.
  const Vec& end = way.points.back();
  const double near_enough = std::sqrt(2.0) * mesh_radius_ + target_extent_ + 2 * mesh->cell();
  const bool is_beside = length(mesh->covered(to) - end) <= near_enough;
  const bool has_way = is_beside && (!way.is_partial || (target_extent_ > 0 && fits(end, to)));
  // A gap may be too tight for the mesh's cells, and still be seen to fit.
  if (!has_way && fits(from, to) && !obstacles_->is_within(to, radius_, target_)) return {};

  std::vector<Vec> points;
  for (const Vec& point : way.points) points.push_back(spaced(point));
  if (has_way) points.push_back(to);
  Plan plan{shortcut(from, points), has_way};
  if (has_way) plan.corners.pop_back();
  return plan;
}

/// Moves a corner of the mesh away from the obstacles until it has the margin, or is midway between two of them.
Vec RoutePlanner::spaced(Vec corner) const {
  constexpr int tries = 8;
  const double wanted = radius_ + margin_;
  Obstacles::Clearance here = obstacles_->clearance(corner, wanted, target_);
  double stride = unlimited;
  for (int tried = 0; tried < tries && here.distance < wanted - tiny; ++tried) {
    // A stride no longer than the clearance cannot cross a wall.
    stride = std::min({stride, wanted - here.distance, std::abs(here.distance)});
    const Obstacles::Clearance there = obstacles_->clearance(corner + here.away * stride, wanted, target_);
    if (there.distance > here.distance) {
      corner += here.away * stride;
      here = there;
    } else {
      stride /= 2;
    }
  }
  return corner;
}

/// Leaves out the points that a straight line can pass by. A corridor of tiles bends where nothing is in the way.
std::vector<Vec> RoutePlanner::shortcut(const Vec& from, const std::vector<Vec>& points) const {
  constexpr std::size_t furthest_skip = 8;  // Keeps the work in proportion to the route's length.
  std::vector<Vec> kept;
  for (std::size_t next = 0; next < points.size();) {
    const Vec anchor = kept.empty() ? from : kept.back();
    std::size_t seen = std::min(next + furthest_skip, points.size() - 1);
    while (seen > next && !is_roomy(anchor, points[seen])) --seen;
    kept.push_back(points[seen]);
    next = seen + 1;
  }
  return kept;
}

}  // namespace feelforce
