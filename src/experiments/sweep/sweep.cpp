#include "experiments/sweep/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "experiments/noise.hpp"
#include "experiments/sweep/monitored_score.hpp"

namespace feelforce::sweep {

Task<> run_all(Job& job, const Plan& plan, std::vector<std::int64_t> runs, RunFinished finished) {
  std::mutex reporting;
  const auto run_one = [&](std::size_t k) -> Task<> {
    MonitoredScore objective(plan);
    const std::vector<Edit> edits = plan.edits_of_run(runs[k]);
    const Evaluation evaluation = co_await evaluate(plan.scene, edits, objective, plan.stop);
    const std::scoped_lock lock(reporting);
    finished(runs[k], evaluation);
  };
  co_await job.in_parallel(runs.size(), 1, run_one);
}

std::vector<SettingScore> ranking(const Plan& plan, const Evaluations& runs) {
  std::vector<SettingScore> all;
  for (const auto& [run, evaluation] : runs) {
    if (all.empty() || all.back().setting != run / plan.seeds) all.push_back({run / plan.seeds});
    if (evaluation.is_ok()) {
      all.back().scores.add(evaluation.score);
    } else {
      ++all.back().failed;
    }
  }
  std::ranges::stable_sort(all, {}, [&](const SettingScore& each) {
    return std::pair(each.failed, plan.lowest_is_best ? each.scores.mean() : -each.scores.mean());
  });
  return all;
}

std::string lead_summary(const std::vector<SettingScore>& ranked) {
  if (ranked.size() < 2 || ranked[1].failed > 0) return "";
  const MeanGap gap(ranked[0].scores, ranked[1].scores);
  if (gap.size == 0) return "The next setting scores the same.";
  return fmt::format("It leads the next {}.{}", gap.text(),
                     gap.is_clear() ? "" : " Either may be the better; more seeds would tell.");
}

std::string failure_summary(const Evaluations& runs) {
  const auto has_failed = [](const auto& entry) { return !entry.second.is_ok(); };
  const auto first = std::ranges::find_if(runs, has_failed);
  if (first == runs.end()) return "";
  return fmt::format("{} without a score. The first was run {}: {}", std::ranges::count_if(runs, has_failed),
                     first->first, first->second.message);
}

}  // namespace feelforce::sweep
