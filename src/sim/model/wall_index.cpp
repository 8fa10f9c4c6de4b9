#include "sim/model/wall_index.hpp"

#include <algorithm>
#include <bit>

#include "base/random.hpp"
#include "sim/model/terrain.hpp"

namespace feelforce {

double segment_distance(const Vec& a, const Vec& b, const Vec& c, const Vec& d) {
  const auto straddles = [](const Vec& from, const Vec& to, const Vec& one, const Vec& other) {
    return glm::cross(to - from, one - from).z * glm::cross(to - from, other - from).z < 0;
  };
  if (straddles(a, b, c, d) && straddles(c, d, a, b)) return 0;
  return std::sqrt(std::min({squared(closest_on_segment(a, c, d) - a), squared(closest_on_segment(b, c, d) - b),
                             squared(closest_on_segment(c, a, b) - c), squared(closest_on_segment(d, a, b) - d)}));
}

WallIndex::WallIndex(const std::vector<Wall>& walls, const Bounds& world) : world_(world) {
  const auto include = [&](auto... numbers) {
    ((fingerprint_ = mix(fingerprint_, std::bit_cast<std::uint64_t>(numbers))), ...);
  };
  include(world.size.x, world.size.y, static_cast<double>(world.edges));
  if (walls.empty()) return;
  if (walls.front().stands_along_y) plane_ = {1, 0, 1};
  Column<Aabb> boxes;
  for (const Wall& wall : walls) {
    const Vec middle = (wall.from + wall.to) / 2.0;
    const Vec shift = world.wraps() ? world.wrapped(middle) - middle : Vec{};
    capsules_.push_back({(wall.from + shift) * plane_, (wall.to + shift) * plane_, wall.thickness / 2});
    boxes.push_back(capsules_.back().bounds());
    include(wall.from.x, wall.from.y, wall.to.x, wall.to.y, wall.thickness);
  }
  tree_.build(boxes);
}

void WallIndex::each_image(const Vec& point, FunctionRef<void(const Vec&)> visit) const {
  if (!world_.wraps()) return visit(point * plane_);
  const Vec home = world_.wrapped(point) * plane_;
  for (int x = -1; x <= 1; ++x) {
    for (int y = -1; y <= 1; ++y) visit(home + Vec(x, y, 0) * world_.size);
  }
}

void WallIndex::gather(const Vec& image, double reach, std::vector<int>& numbers) const {
  tree_.each_overlapping(Aabb{image, image}.grown(reach), 0, [&](int number) {
    if (capsules_[number].distance(image) <= reach) numbers.push_back(number);
  });
  // The tree's order depends on the standard library, and a sum over the walls must not.
  std::ranges::sort(numbers);
}

void WallIndex::find(const Vec& point, double reach, std::vector<Capsule>& found) const {
  each_image(point, [&](const Vec& image) {
    std::vector<int> numbers;
    gather(image, reach, numbers);
    for (const int number : numbers) {
      found.push_back({capsules_[number].from - image, capsules_[number].to - image, capsules_[number].radius});
    }
  });
}

std::vector<int> WallIndex::numbers_within(const Vec& point, double reach) const {
  std::vector<int> numbers;
  each_image(point, [&](const Vec& image) { gather(image, reach, numbers); });
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::vector<Capsule> walls_within(const Model& model, const Vec& point, double reach) {
  std::vector<Capsule> found;
  if (!model.walls.empty()) model.wall_index->find(point, reach, found);
  if (!model.terrain) return found;
  const double span = reach + model.terrain->thickness;
  for (const Wall& wall : walls_near(model, point.x - span, point.x + span)) {
    const Capsule piece{in_plane(wall.from - point), in_plane(wall.to - point), wall.thickness / 2};
    if (piece.distance() <= reach) found.push_back(piece);
  }
  return found;
}

}  // namespace feelforce
