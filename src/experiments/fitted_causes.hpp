// The causes that only a model of the game can show.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "run/task.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// For each fault that may lie in a controller's values, fits a scene to the agent, diagnoses that, and puts the answer
/// in the game's words. One model must fit the whole trace.
Task<> name_causes_from_fits(const Trace& trace, std::vector<Finding>& findings);

}  // namespace feelforce
