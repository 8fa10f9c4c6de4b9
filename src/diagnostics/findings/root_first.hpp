// The order in which findings are shown.
#pragma once

#include "diagnostics/findings/finding.hpp"

namespace feelforce {

/// Puts faults before notes, the faults of a game's loop and flapping states before other causes, and those before
/// unknown ones; otherwise the earliest comes first. Each root is followed by its consequences: those that are marked
/// so already, and whatever else its critters show that has the same cause or comes of a fault in the loop.
void put_roots_first(std::vector<Finding>& findings);

}  // namespace feelforce
