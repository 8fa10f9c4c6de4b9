#pragma once

#include <algorithm>
#include <bit>
#include <list>
#include <memory>
#include <mutex>

#include "sim/navigation/nav_mesh.hpp"

namespace feelforce {

/// Each radius needs a mesh of its own. With more than the cache holds, they would all be built again at every step.
inline constexpr std::size_t max_navigating_radii = 64;

/// Keeps the obstacles and meshes that were used last, so that every critter of one radius shares one mesh. Each is
/// built by the first thread that needs it, and depends only on its key, so what is kept never changes a result.
class NavCache {
 public:
  /// `fingerprint` is `Obstacles::fingerprint` of the other two.
  std::shared_ptr<const Obstacles> obstacles(std::uint64_t fingerprint, const WorldView& world, int crowd) {
    return obstacles_.get(fingerprint, world, crowd);
  }
  std::shared_ptr<const NavMesh> mesh(std::uint64_t fingerprint, const Obstacles& obstacles, double radius) {
    return meshes_.get(mix(fingerprint, std::bit_cast<std::uint64_t>(radius)), obstacles, radius);
  }

 private:
  /// Drops the least recently used.
  template <class Built>
  class Shelf {
   public:
    template <class... Inputs>
    std::shared_ptr<const Built> get(std::uint64_t key, const Inputs&... inputs) {
      constexpr std::size_t capacity = max_navigating_radii + 16;  // The rest are for twins.
      const std::scoped_lock lock(mutex_);
      const auto found = std::ranges::find(entries_, key, &Entry::first);
      if (found == entries_.end()) {
        entries_.emplace_front(key, std::make_shared<const Built>(inputs...));
      } else {
        entries_.splice(entries_.begin(), entries_, found);
      }
      if (entries_.size() > capacity) entries_.pop_back();
      return entries_.front().second;
    }

   private:
    using Entry = std::pair<std::uint64_t, std::shared_ptr<const Built>>;

    std::mutex mutex_;
    std::list<Entry> entries_;
  };

  Shelf<Obstacles> obstacles_;
  Shelf<NavMesh> meshes_;
};

}  // namespace feelforce
