// Who is near whom, in a scene or a log alike. A log has none of the engine's own neighbour searches.
#pragma once

#include <optional>

#include "sim/model/aabb_tree.hpp"
#include "sim/model/world_view.hpp"

namespace feelforce {

/// Finds the critters that are free to move. It does nothing until it is first asked.
class NearbyCritters {
 public:
  /// It sorts the critters again once its last look at them is this many steps old.
  explicit NearbyCritters(int steps_kept) : steps_kept_(steps_kept) {}

  /// The index of a critter that `is_wanted`, among those whose extent may come within `range` of `point`; or -1.
  int find(const WorldView& view, const Vec& point, double range, FunctionRef<bool(const Critter&)> is_wanted);

 private:
  void look(const WorldView& view);

  int steps_kept_;
  std::optional<std::int64_t> step_;  ///< Of the last look.
  Column<Id> ids_;                    ///< For each item of the tree.
  AabbTree tree_;
};

}  // namespace feelforce
