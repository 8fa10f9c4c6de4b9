// From the symptoms in a game's log to their causes and cures.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "run/task.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// What `diagnose` does for a scene. The rows settle what they can. For the faults that are left it fits a scene to the
/// agent, diagnoses that, and puts the answer in the game's words: a suggestion has `game_values` and no edits.
///
/// It reads the trace only in its slices, so it must be advanced on the trace's own thread.
Task<std::vector<Finding>> diagnose_log(std::shared_ptr<const Trace> trace, std::vector<Finding> findings);

}  // namespace feelforce
