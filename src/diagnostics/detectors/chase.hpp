// Tells a hunter that will never catch its quarry from a follower, and from a chase that is meant to go on.
#pragma once

#include "diagnostics/detectors/shortfall_verdict.hpp"

namespace feelforce {

/// For a critter whose goal is on the move. Empty if there is nothing to say.
std::optional<ShortfallVerdict> judge_chase(const AgentSample& agent, const Progress& progress);

}  // namespace feelforce
