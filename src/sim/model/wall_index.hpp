// Finds the walls near a point without looking at them all.
#pragma once

#include <vector>

#include "base/function_ref.hpp"
#include "sim/model/aabb_tree.hpp"

namespace feelforce {

/// All that lies within `radius` of a segment: a wall, or with both ends together a disc.
struct Capsule {
  Vec from{};
  Vec to{};
  double radius = 0;

  /// The point of the centre line that is nearest to `point`.
  Vec nearest(const Vec& point = {}) const { return closest_on_segment(point, from, to); }
  /// From the surface to `point`. It is negative inside.
  double distance(const Vec& point = {}) const { return length(nearest(point) - point) - radius; }
  Aabb bounds() const { return Aabb::between(from, to).grown(radius); }
};

/// `v` without its z, along which a scene's walls are unbounded.
inline Vec in_plane(const Vec& v) { return {v.x, v.y, 0}; }

/// The distance between the segments ab and cd, which lie in the xy plane. It is 0 if they cross.
double segment_distance(const Vec& a, const Vec& b, const Vec& c, const Vec& d);

class WallIndex {
 public:
  WallIndex(const std::vector<Wall>& walls, const Bounds& world);

  /// Appends what `walls_within` returns, without the terrain.
  void find(const Vec& point, double reach, std::vector<Capsule>& found) const;
  /// The places in the model's list of those walls, in order and each once.
  std::vector<int> numbers_within(const Vec& point, double reach) const;
  /// Differs between layouts of the walls and the world's edges.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  /// Visits the image of `point` beside the walls, and in a wrapped world the eight round it.
  void each_image(const Vec& point, FunctionRef<void(const Vec& image)> visit) const;
  /// Appends the walls within reach, in order.
  void gather(const Vec& image, double reach, std::vector<int>& numbers) const;

  Bounds world_;
  Vec plane_{1, 1, 0};  ///< Multiplying by it drops the axis along which the walls are unbounded.
  Column<Capsule> capsules_;
  AabbTree tree_;
  std::uint64_t fingerprint_ = 0;
};

/// The walls whose surface is within `reach` of `point`, in the model's order, and then such pieces of the terrain.
/// Each is measured from `point`, in the plane across the walls, and is seen over the edges of a wrapped world too.
std::vector<Capsule> walls_within(const Model& model, const Vec& point, double reach);

}  // namespace feelforce
