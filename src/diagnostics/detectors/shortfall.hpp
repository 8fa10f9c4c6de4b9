// Tells a critter that will not get to its goal from one that has only not got there yet.
#pragma once

#include "diagnostics/detectors/shortfall_verdict.hpp"
#include "diagnostics/detectors/traffic.hpp"

namespace feelforce {

/// Empty if the critter is on its way, or it is too soon to say. `progress` must have a trend.
std::optional<ShortfallVerdict> judge_shortfall(const AgentSample& agent, const Progress& progress, Traffic& traffic);

}  // namespace feelforce
