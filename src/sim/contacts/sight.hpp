#pragma once

#include "sim/model/world_view.hpp"

namespace feelforce {

/// Whether the straight line from `from` along `offset` is clear of walls and fixed critters. A critter that has either
/// end of the line inside it does not count: it is the one who looks, or the thing looked at.
bool has_line_of_sight(const WorldView& view, const Vec& from, const Vec& offset);

}  // namespace feelforce
