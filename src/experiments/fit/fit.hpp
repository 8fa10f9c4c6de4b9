// From a game's log to a scene that retraces it.
#pragma once

#include "experiments/fit/scene_text.hpp"
#include "run/job.hpp"

namespace feelforce::fit {

/// More agents than this would take minutes. Each can still be asked for.
inline constexpr std::size_t most_agents = 16;

/// A log's rows, copied so that the fit may run on another thread than the trace's.
struct LogCopy {
  std::vector<Track> tracks;
  Origin origin;
  std::size_t agents_left_out = 0;
};

/// With no `agents`, the first `most_agents`.
Task<LogCopy> copy_log(const Trace& trace, std::vector<Id> agents = {});

struct LogFit {
  std::vector<AgentFit> agents;
  std::string scene;   ///< The text of its file. Empty if nothing fits.
  std::string report;  ///< What fits each agent, how well, and which values the log pins down.
};

/// The work of a Job.
Task<> fit_log(Job& job, LogCopy log, LogFit& result);

}  // namespace feelforce::fit
