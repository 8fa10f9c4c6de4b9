// A k-d tree needs no cell size, so clumps, outliers and empty space cost what they should.
#include "sim/neighbours/neighbours.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <nanoflann.hpp>
#include <numeric>

namespace feelforce {
namespace {

/// Below this many members, looking at each is quicker than a tree.
constexpr std::size_t fewest_for_tree = 32;

/// The members' positions, under the names that nanoflann asks for.
struct TreePoints {
  std::vector<Vec> points;

  std::size_t kdtree_get_point_count() const { return points.size(); }
  double kdtree_get_pt(std::size_t index, std::size_t axis) const { return points[index][static_cast<int>(axis)]; }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

/// Offers each point within reach to a callback, which may shorten the reach.
template <class Offer>
struct TreeVisitor {
  const double& reach_squared;
  const Offer& offer;

  // The tree rounds differently from the exact test that follows, so it looks a little further.
  double worstDist() const { return reach_squared * (1 + 1e-6) + 1e-300; }
  static bool full() { return true; }
  bool addPoint(double /*distance*/, std::uint32_t member) const {
    offer(member);
    return true;
  }
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, TreePoints>, TreePoints, 3>;

/// Runs `build` once, however many threads ask, until it is reset.
class Once {
 public:
  void reset() { done_.store(false, std::memory_order_relaxed); }
  void call(FunctionRef<void()> build) {
    if (done_.load(std::memory_order_acquire)) return;
    const std::scoped_lock lock(mutex_);
    if (!done_.load(std::memory_order_relaxed)) build();
    done_.store(true, std::memory_order_release);
  }

 private:
  std::atomic<bool> done_ = false;
  std::mutex mutex_;
};

}  // namespace

class Neighbours::Search {
 public:
  void list(const WorldView& view, const Crowd& crowd) {
    members.clear();
    measured.reset();
    const State& state = view.state;
    for (int first = 0, last = 0; first < state.count(); first = last) {
      const int group = state.group[first];
      while (last < state.count() && state.group[last] == group) ++last;
      if (!crowd.has_group[static_cast<std::size_t>(group)]) continue;
      members.resize(members.size() + static_cast<std::size_t>(last - first));
      std::iota(members.end() - (last - first), members.end(), first);
    }
  }

  /// Offers at least every member within reach of `point`, each once, with the offset to it.
  template <class Offer>
  void scan(const WorldView& view, const Vec& point, const double& reach_squared, const Offer& offer) {
    const Bounds& world = view.model.world;
    if (members.size() < fewest_for_tree || !is_finite(point)) {
      for (const int i : members) offer(i, world.offset(point, view.motion.position[i]));
      return;
    }
    tree_built.call([&] { build_tree(view); });
    // In a wrapped world, search again from each image of the point beyond the nearer edges.
    const Vec home = world.wraps() ? world.wrapped(point) : point;
    const unsigned images = world.wraps() ? 1U << static_cast<unsigned>(world.dimensions()) : 1U;
    for (unsigned image = 0; image < images; ++image) {
      Vec from = home;
      double gap_squared = 0;
      for (int axis = 0; axis < 3; ++axis) {
        if ((image >> static_cast<unsigned>(axis) & 1U) == 0) continue;
        from[axis] -= std::copysign(world.size[axis], home[axis]);
        gap_squared += std::pow(world.size[axis] / 2 - std::abs(home[axis]), 2);
      }
      if (gap_squared > reach_squared * (1 + 1e-6)) continue;
      const auto offer_member = [&](std::uint32_t member) {
        if (world.wraps() && image_facing(world, home, cloud_.points[member]) != image) return;
        offer(members[member], world.offset(point, view.motion.position[members[member]]));
      };
      TreeVisitor<decltype(offer_member)> visitor{reach_squared, offer_member};
      tree_->findNeighbors(visitor, &from.x, {});
    }
  }

  std::vector<int> members;
  double largest_extent = 0;
  Once listed;
  Once measured;
  Once tree_built;
  Once courses_sorted;
  CourseSearch courses;

 private:
  /// Which image of `home` is the nearest to `other`.
  static unsigned image_facing(const Bounds& world, const Vec& home, const Vec& other) {
    unsigned image = 0;
    for (int axis = 0; axis < world.dimensions(); ++axis) {
      if (std::abs(other[axis] - home[axis]) > world.size[axis] / 2) image |= 1U << static_cast<unsigned>(axis);
    }
    return image;
  }

  void build_tree(const WorldView& view) {
    const Bounds& world = view.model.world;
    cloud_.points.clear();
    for (const int i : members) {
      const Vec& position = view.motion.position[i];
      const Vec point = world.wraps() ? world.wrapped(position) : position;
      // A step that is blowing up must still reach its end, to be reported.
      cloud_.points.push_back(is_finite(point) ? glm::clamp(point, -1e150, 1e150) : Vec{});
    }
    tree_ = std::make_unique<Tree>(3, cloud_);
  }

  TreePoints cloud_;
  std::unique_ptr<Tree> tree_;
};

Neighbours::Neighbours() = default;
Neighbours::~Neighbours() = default;

void Neighbours::forget_members(const Model& model) {
  while (searches_.size() < model.crowds.size()) searches_.push_back(std::make_unique<Search>());
  for (const auto& search : searches_) search->listed.reset();
  forget_positions();
  flocking_.begin_step();
}

void Neighbours::forget_positions() {
  for (const auto& search : searches_) {
    search->tree_built.reset();
    search->courses_sorted.reset();
  }
}

Neighbours::Search& Neighbours::listed(const WorldView& view, int crowd) {
  const auto index = static_cast<std::size_t>(crowd);
  Search& search = *searches_[index];
  search.listed.call([&] { search.list(view, view.model.crowds[index]); });
  return search;
}

void Neighbours::find_on_course(const WorldView& view, int crowd, const CourseQuery& query, std::vector<int>& found) {
  Search& search = listed(view, crowd);
  // The grid is made for whoever asks first. Others fall back on the tree, and the caller gets the same in the end.
  search.courses_sorted.call([&] { search.courses.build(view, search.members, query); });
  if (search.courses.serves(view, query)) return search.courses.find(view.model.world, query, found);
  view.each_within(crowd, query.position, query.radius,
                   [&](int index, const Vec& /*offset*/) { found.push_back(index); });
}

void Neighbours::put_in_search_order(const WorldView& view, int crowd, const Vec& point, std::span<int> critters) {
  // The search need reach only those that are left, and can stop before the last of them.
  const auto reach_squared_for_rest = [&] {
    double most = -1;
    if (critters.size() < 2) return most;
    for (const int i : critters)
      most = std::max(most, squared(view.model.world.offset(point, view.motion.position[i])));
    return most;
  };
  double reach_squared = reach_squared_for_rest();
  listed(view, crowd).scan(view, point, reach_squared, [&](int index, const Vec& /*offset*/) {
    const auto found = std::ranges::find(critters, index);
    if (found == critters.end()) return;
    std::swap(*found, critters.front());
    critters = critters.subspan(1);
    reach_squared = reach_squared_for_rest();
  });
}

std::span<const int> WorldView::members(int crowd) const {
  return crowd < 0 ? std::span<const int>() : neighbours->listed(*this, crowd).members;
}

double WorldView::largest_extent(int crowd) const {
  if (crowd < 0) return 0;
  Neighbours::Search& search = neighbours->listed(*this, crowd);
  search.measured.call([&] {
    search.largest_extent = 0;
    for (const int i : search.members) search.largest_extent = std::max(search.largest_extent, critter(i).extent());
  });
  return search.largest_extent;
}

int WorldView::nearest(int crowd, const Vec& point, int except) const {
  if (crowd < 0) return -1;
  int best = -1;
  double best_squared = std::numeric_limits<double>::max() / 2;
  neighbours->listed(*this, crowd).scan(*this, point, best_squared, [&](int index, const Vec& offset) {
    const double distance = squared(offset);
    if (index == except || !(distance < best_squared || (distance == best_squared && index < best))) return;
    best = index;
    best_squared = distance;
  });
  return best;
}

void WorldView::each_within(int crowd, const Vec& point, double radius,
                            FunctionRef<void(int index, const Vec& offset)> visit) const {
  if (crowd < 0) return;
  const double reach_squared = radius * radius;
  neighbours->listed(*this, crowd).scan(*this, point, reach_squared, [&](int index, const Vec& offset) {
    if (squared(offset) <= reach_squared) visit(index, offset);
  });
}

}  // namespace feelforce
