// The last step's contacts, as one critter sees them.
#pragma once

#include <vector>

#include "sim/model/state.hpp"

namespace feelforce {

struct Touch {
  int other = -1;  ///< A critter's index, or -1 for a wall, the terrain or an edge of the world.
  Vec point{};
  Vec normal{};  ///< Towards this critter.
  double impulse = 0;
  bool is_new = true;
  double friction_impulse = 0;  ///< Given to this critter along `left_of(normal)`; in 3D, its size.
};

/// One for each living critter and each wall that the critter at `index` touched in the last step. The terrain's
/// floor is one wall, and so is its ceiling.
std::vector<Touch> touches_of(const State& state, int index);
/// Whether the critter touched anything in the last step, even a critter that has since been removed.
bool has_contact(const State& state, Id id);

}  // namespace feelforce
