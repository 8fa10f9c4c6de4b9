#include <fmt/format.h>

#include "cli/progress.hpp"
#include "cli/search_options.hpp"
#include "diagnostics/run_checker.hpp"
#include "experiments/tune/report.hpp"
#include "run/variant.hpp"

namespace feelforce {
namespace {

class TuneCommand {
 public:
  Options options() {
    return search_.options({"--vary", "PATH=FROM:TO",
                            "A range to search (add :log for equal ratios), or A,B,C (repeatable)", &varied_}) +
           Options{{"--settings", "N", "Try at most this many (default: 400 for three values)", &budget_}};
  }

  int run() const {
    const sweep::Plan plan = read_plan();
    const int budget =
        budget_ ? static_cast<int>(count_option("--settings", *budget_, 2, 10'000)) : tune::usual_budget(plan);
    if (budget * plan.seeds > sweep::most_runs)
      throw InputError(fmt::format("{} settings of {} seeds are more than {} runs, which is the limit", budget,
                                   plan.seeds, sweep::most_runs));
    std::optional<tune::Tuning> newest;
    Job job(search_.threads(), tune::search, plan, budget, [&](const tune::Tuning& tuning) { newest = tuning; });
    const bool has_finished = run_with_progress(job);
    if (!has_finished) tell(newest ? "interrupted; this is the best so far" : "interrupted");
    if (!newest) return exit_interrupted;

    const tune::Report report = tune::report_of(plan, *newest);
    std::string text = report.verdict + "\n";
    if (!report.values.rows.empty()) text += report.values.text() + "\n";
    for (const std::string& note : report.notes) text += note + "\n";
    if (!report.edits.empty()) text += "Best: " + set_flags(report.edits) + "\n";
    print_result(text);
    if (!has_finished) return exit_interrupted;
    return report.edits.empty() ? exit_fault : exit_done;
  }

 private:
  sweep::Plan read_plan() const {
    sweep::Plan plan = search_.plan("tune");
    if (varied_.empty()) throw InputError("give something to tune: --vary PATH=FROM:TO");
    constexpr std::size_t most_paths = 32;  // Nelder-Mead makes little headway in more dimensions.
    if (varied_.size() > most_paths)
      throw InputError(fmt::format("more than {} paths to tune, which is the limit", most_paths));
    for (const std::string& text : varied_) SearchOptions::add_axis(plan, tune::parse_range(plan.scene, text));
    // An expectation may name a time after the scene's duration, and would then fail in every run.
    const StopRule end = natural_end(plan.scene);
    if (!plan.stop && !end.step && end.time > plan.scene.model().settings.duration) plan.stop = end;
    tune::check(plan);
    return plan;
  }

  SearchOptions search_;
  std::vector<std::string> varied_;
  std::optional<std::string> budget_;
};

}  // namespace

Command tune_command() {
  return make_command<TuneCommand>("tune", "Search ranges of values for the best score that keeps every expectation");
}

}  // namespace feelforce
