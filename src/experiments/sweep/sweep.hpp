// Running a sweep, and ranking what it found.
#pragma once

#include <map>

#include "base/running_stats.hpp"
#include "experiments/sweep/plan.hpp"
#include "run/job.hpp"

namespace feelforce::sweep {

/// By the run's number.
using Evaluations = std::map<std::int64_t, Evaluation>;

using RunFinished = std::function<void(std::int64_t run, const Evaluation& evaluation)>;

/// The work of a Job. Calls `finished` as each run does, from one thread at a time.
Task<> run_all(Job& job, const Plan& plan, std::vector<std::int64_t> runs, RunFinished finished);

/// One setting, over those of its seeds that have been run.
struct SettingScore {
  std::int64_t setting = 0;
  RunningStats scores;
  int failed = 0;  ///< How many of its runs have no score.
};

/// The best first. A setting with a failed run comes after all those without.
std::vector<SettingScore> ranking(const Plan& plan, const Evaluations& runs);

/// A sentence on how far the best setting leads the next, and whether that is noise. Empty unless two have a score.
std::string lead_summary(const std::vector<SettingScore>& ranked);

/// How many runs have no score, and why the first has none. Empty if all have one.
std::string failure_summary(const Evaluations& runs);

}  // namespace feelforce::sweep
