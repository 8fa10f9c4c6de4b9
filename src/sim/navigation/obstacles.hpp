// The scenery that a route must go round, as exact shapes in the xy plane.
#pragma once

#include "sim/model/wall_index.hpp"
#include "sim/model/world_view.hpp"

namespace feelforce {

/// Appends the outline of a critter whose centre is at `centre`: a capsule for each side of a flat box or polygon, or
/// else one disc that holds it.
void add_outline(const Critter& critter, const Vec& centre, std::vector<Capsule>& capsules);

/// The walls, the fixed members of one crowd, and the edges of a world that is not open.
class Obstacles {
 public:
  /// The nearest surface to a point.
  struct Clearance {
    double distance = unlimited;  ///< Negative inside an obstacle.
    Vec away{};                   ///< The direction in which the distance grows.
  };

  Obstacles(const WorldView& world, int crowd);
  /// Equal for worlds that have the same obstacles.
  static std::uint64_t fingerprint(const WorldView& world, int crowd);

  /// Holds every obstacle. It is empty if there are none.
  Aabb bounds() const { return capsules_.empty() ? Aabb{} : tree_.bounds(); }
  /// Where a route may lead. It has no limit in an open world.
  const Aabb& world() const { return world_; }
  void each_overlapping(const Aabb& box, FunctionRef<void(const Capsule&)> visit) const;

  /// Whether an obstacle is nearer than `room`. `ignored` is a critter that does not count, or `nobody`.
  bool is_within(const Vec& point, double room, Id ignored) const;
  /// Looks no further than `reach`. The world's edges count here too.
  Clearance clearance(const Vec& point, double reach, Id ignored) const;
  /// Whether a straight line keeps `room` from every obstacle. From one that is closer than that to either end, it
  /// need only keep as far as that end does.
  bool is_clear(const Vec& from, const Vec& to, double room, Id ignored) const;

 private:
  bool counts(int item, Id ignored) const { return ignored == nobody || owners_[item] != ignored; }

  Aabb world_{Vec(-unlimited), Vec(unlimited)};
  Column<Capsule> capsules_;
  Column<Id> owners_;  ///< For each capsule; `nobody` for a wall.
  AabbTree tree_;
};

}  // namespace feelforce
