// Tells a critter that will not get to its goal from one that has only not got there yet.
#pragma once

#include "diagnostics/detectors/progress.hpp"
#include "diagnostics/detectors/traffic.hpp"

namespace feelforce {

struct ShortfallVerdict {
  Severity severity = Severity::fault;
  Onset onset;  ///< The middle of the three stretches, by which the trend had set in.
  Diagnosis diagnosis;
};

/// Empty if the critter is on its way, or it is too soon to say. `progress` must have a trend.
std::optional<ShortfallVerdict> judge_shortfall(const AgentSample& agent, const Progress& progress, Traffic& traffic);

}  // namespace feelforce
