// From the symptoms in a game's log to their causes and cures.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "run/task.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// What `diagnose` does for a scene. The rows settle what they can, and a fitted scene is diagnosed for the rest. A
/// suggestion has `game_values` and no edits. No one model fits a game across a restart or a change of a tuned value,
/// so each cause is sought between two of those.
///
/// It reads the trace only in its slices, so it must be advanced on the trace's own thread.
Task<std::vector<Finding>> diagnose_log(std::shared_ptr<const Trace> trace, std::vector<Finding> findings);

struct FrameRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// The frames, of those `within`, from which to seek the cause of a finding. None once they are forgotten.
FrameRange frames_round(const Finding& finding, const Trace& trace, FrameRange within);

/// Diagnoses `findings[asked]`, and those others that became certain in the same frames. A running game may be hours of
/// a crowd, so this works on a copy of those frames and of the agents round the fault. Ids and steps are kept.
Task<std::vector<Finding>> diagnose_frames(std::shared_ptr<const Trace> trace, FrameRange frames,
                                           std::vector<Finding> findings, std::size_t asked);

}  // namespace feelforce
