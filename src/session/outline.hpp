// Everything in a scene as a list that can be searched.
#pragma once

#include <string>
#include <vector>

#include "sim/model/world_view.hpp"

namespace feelforce {

struct OutlineRow {
  std::string thing;  ///< The path of its table. For one member of a spawn, that of the spawn.
  std::string name;
  std::string detail;  ///< Its sort, or for a critter its kind and state.
  int depth = 0;
  std::vector<Id> critters;  ///< The living critters that choosing the row selects.
};

/// Each kind with its critters and spawns beneath it, and then the scenery. A search keeps the rows that have all of
/// its words in their name, sort, kind, state or forces, in any letter case. It also finds members of spawns, by their
/// names or states.
std::vector<OutlineRow> outline_of(const WorldView& view, std::string_view search);

}  // namespace feelforce
