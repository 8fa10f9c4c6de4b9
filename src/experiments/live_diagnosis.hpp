// The causes of a running game's faults. A whole run may be hours of a crowd, so each search is on a copy of the frames
// and agents round a fault.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "run/task.hpp"
#include "trace/trace.hpp"

namespace feelforce {

struct FrameRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// The frames, of those `within`, from which to seek the cause of a finding. None once they are forgotten.
FrameRange frames_round(const Finding& finding, const Trace& trace, FrameRange within);

/// `diagnose_log` for some frames of a trace that goes on growing. The findings keep their ids and steps.
Task<std::vector<Finding>> diagnose_frames(std::shared_ptr<const Trace> trace, FrameRange frames,
                                           std::vector<Finding> findings);

/// `diagnose_log` for a whole trace. No one model fits a game across a restart or a change of a tuned value, so each
/// cause is sought between two of those.
Task<std::vector<Finding>> diagnose_stretches(std::shared_ptr<const Trace> trace, std::vector<Finding> findings);

}  // namespace feelforce
