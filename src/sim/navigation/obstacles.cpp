#include "sim/navigation/obstacles.hpp"

#include <bit>

namespace feelforce {

void add_outline(const Critter& critter, const Vec& centre, std::vector<Capsule>& capsules) {
  const std::vector<Vec>& outline = critter.traits().shape.outline;
  if (outline.empty()) return capsules.push_back({in_plane(centre), in_plane(centre), critter.extent()});
  const auto corner = [&](std::size_t at) {
    return in_plane(centre + critter.orientation() * outline[at % outline.size()] * critter.scale());
  };
  for (std::size_t at = 0; at < outline.size(); ++at) capsules.push_back({corner(at), corner(at + 1), 0});
}

Obstacles::Obstacles(const WorldView& world, int crowd) {
  const Bounds& edges = world.model.world;
  if (edges.edges != Bounds::Edges::open) world_ = {-edges.size / 2.0, edges.size / 2.0};
  for (const Wall& wall : world.model.walls) {
    capsules_.push_back({in_plane(wall.from), in_plane(wall.to), wall.thickness / 2});
  }
  owners_.resize(capsules_.size(), nobody);
  for (const int index : world.members(crowd)) {
    const Critter critter = world.critter(index);
    if (!critter.traits().fixed) continue;
    add_outline(critter, critter.position(), capsules_);
    owners_.resize(capsules_.size(), critter.id());
  }
  Column<Aabb> boxes;
  for (const Capsule& capsule : capsules_) boxes.push_back(capsule.bounds());
  if (!boxes.empty()) tree_.build(boxes);
}

std::uint64_t Obstacles::fingerprint(const WorldView& world, int crowd) {
  std::uint64_t hash = world.model.wall_index->fingerprint();
  const auto include = [&](auto... numbers) { ((hash = mix(hash, std::bit_cast<std::uint64_t>(numbers))), ...); };
  for (const int index : world.members(crowd)) {
    const Critter critter = world.critter(index);
    if (!critter.traits().fixed) continue;
    include(std::uint64_t{critter.id()}, critter.position().x, critter.position().y, critter.extent());
    for (const Vec& corner : critter.traits().shape.outline) {
      include(corner.x, corner.y, critter.heading().x, critter.heading().y);
    }
  }
  return hash;
}

void Obstacles::each_overlapping(const Aabb& box, FunctionRef<void(const Capsule&)> visit) const {
  tree_.each_overlapping(box, 0, [&](int item) { visit(capsules_[item]); });
}

bool Obstacles::is_within(const Vec& point, double room, Id ignored) const {
  const Aabb around = Aabb{point, point}.grown(room);
  return tree_.any_of([&](const Aabb& box) { return box.overlaps(around); },
                      [&](int item) { return counts(item, ignored) && capsules_[item].distance(point) < room; });
}

Obstacles::Clearance Obstacles::clearance(const Vec& point, double reach, Id ignored) const {
  Clearance nearest{reach};
  int nearest_item = -1;
  tree_.each_overlapping(Aabb{point, point}.grown(reach), 0, [&](int item) {
    const double distance = capsules_[item].distance(point);
    // A tie goes by number, since the tree's order depends on the standard library.
    if (!counts(item, ignored) || std::pair(distance, item) >= std::pair(nearest.distance, nearest_item)) return;
    nearest = {distance, unit(point - capsules_[item].nearest(point))};
    nearest_item = item;
  });
  for (const Vec& axis : {x_axis, y_axis}) {
    const double inside = glm::dot(point, axis);
    const double distance = world_.high.x == unlimited ? unlimited : glm::dot(world_.high, axis) - std::abs(inside);
    if (distance < nearest.distance) nearest = {distance, inside < 0 ? axis : -axis};
  }
  return nearest;
}

bool Obstacles::is_clear(const Vec& from, const Vec& to, double room, Id ignored) const {
  const Aabb swept = Aabb::between(from, to).grown(room);
  const Vec side = in_plane(left_of(unit(to - from)));
  const auto may_block = [&](const Aabb& box) {
    const double half_width = glm::dot(box.high - box.low, glm::abs(side)) / 2;
    return box.overlaps(swept) && std::abs(glm::dot((box.low + box.high) / 2.0 - from, side)) <= half_width + room;
  };
  return !tree_.any_of(may_block, [&](int item) {
    const Capsule& capsule = capsules_[item];
    const double gap = segment_distance(from, to, capsule.from, capsule.to) - capsule.radius;
    return gap < room && counts(item, ignored) && gap < std::min(capsule.distance(from), capsule.distance(to)) - tiny;
  });
}

}  // namespace feelforce
