// Searches a sweep's axes for the best score that keeps every expectation, without running every setting.
#pragma once

#include "base/running_stats.hpp"
#include "experiments/sweep/plan.hpp"
#include "run/job.hpp"

namespace feelforce::tune {

/// Reads "PATH=FROM:TO", with ":log" for equal ratios, as an axis with some ten thousand round numbers on it, or the
/// whole numbers for a count. A sweep's COUNT is passed over, and a list stays as it is. Throws InputError.
sweep::Axis parse_range(const Scene& scene, std::string_view text);

/// How many settings to try.
int usual_budget(const sweep::Plan& plan);
/// Throws InputError for a mistake that would spoil every run.
void check(const sweep::Plan& plan);

/// One setting, over all its seeds.
struct Trial {
  std::vector<Edit> edits;
  RunningStats scores;  ///< Of the runs that have one.
  double violation =
      0;             ///< The mean over the seeds. It is 0 only if every run has a score and keeps every expectation.
  std::string flaw;  ///< The first thing that went wrong.

  bool is_acceptable() const { return violation == 0; }
};

/// Runs each setting with each of the plan's seeds, in parallel, and fills in its trial.
Task<> run_trials(Job& job, const sweep::Plan& plan, std::vector<Trial*> trials, double share_of_progress);
/// Lower is better. Any acceptable trial comes before any other, and the others are in order of how near they came.
double rank_of(const sweep::Plan& plan, const Trial& trial);

struct Tuning {
  Trial untouched;  ///< The scene as it is.
  Trial best;
  int settings = 0;       ///< How many it has tried.
  bool is_level = false;  ///< Several settings of the first, even sample were acceptable, and none scored worse.
};

using Improved = std::function<void(const Tuning&)>;

/// The work of a Job. It calls `improved` with the best so far after each batch of runs, and last with the result.
Task<> search(Job& job, const sweep::Plan& plan, int budget, Improved improved);

}  // namespace feelforce::tune
