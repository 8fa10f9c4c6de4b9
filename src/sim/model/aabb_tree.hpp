// A bounding-volume hierarchy. Unlike a grid it has no cell size to get wrong, so mixed
// sizes and far outliers cost no more than an even crowd.
#pragma once

#include <array>
#include <glm/common.hpp>

#include "sim/model/state.hpp"

namespace feelforce {

/// An axis-aligned bounding box.
struct Aabb {
  Vec low{unlimited};
  Vec high{-unlimited};

  static Aabb between(const Vec& a, const Vec& b) { return {glm::min(a, b), glm::max(a, b)}; }
  Aabb grown(double by) const { return {low - by, high + by}; }
  Aabb moved(const Vec& by) const { return {low + by, high + by}; }
  Aabb with(const Aabb& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
  bool contains(const Aabb& other) const {
    return glm::min(low, other.low) == low && glm::max(high, other.high) == high;
  }
  bool overlaps(const Aabb& other) const {
    const Vec apart = glm::max(low - other.high, other.low - high);
    return std::max({apart.x, apart.y, apart.z}) <= 0;
  }
};

class AabbTree {
 public:
  /// An item is known by its index in `boxes`.
  void build(const Column<Aabb>& boxes);
  /// Makes an item's box larger.
  void grow(int item, const Aabb& box);
  const Aabb& bounds() const { return nodes_[0].box; }

  /// Visits the items from `least` up whose boxes meet `box`.
  template <class Visit>
  void each_overlapping(const Aabb& box, int least, const Visit& visit) const {
    for (int at = 0; at < nodes_.count();) {
      const Node& node = nodes_[at];
      const bool is_wanted = node.greatest >= least && node.box.overlaps(box);
      if (is_wanted && node.skip == at + 1) visit(node.greatest);
      at = is_wanted ? at + 1 : node.skip;
    }
  }

  /// Whether any item passes `test`, among those whose boxes pass `may_hold`. A box that holds one that passes must
  /// too.
  template <class MayHold, class Test>
  bool any_of(const MayHold& may_hold, const Test& test) const {
    for (int at = 0; at < nodes_.count();) {
      const Node& node = nodes_[at];
      const bool is_wanted = may_hold(node.box);
      if (is_wanted && node.skip == at + 1 && test(node.greatest)) return true;
      at = is_wanted ? at + 1 : node.skip;
    }
    return false;
  }

 private:
  /// Stored depth first, so that a search needs no stack.
  struct Node {
    Aabb box;
    int skip = 0;      ///< The first node that is not below this one.
    int greatest = 0;  ///< The greatest item below this node. For a leaf, its item.
  };
  struct Centre {
    std::array<float, 3> at;
    int item;
  };

  void split(const Column<Aabb>& boxes, std::span<Centre> centres, int at);

  Column<Node> nodes_;
  Column<int> leaf_of_;
  Column<Centre> centres_;
};

}  // namespace feelforce
