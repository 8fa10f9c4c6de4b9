#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_table.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/search_options.hpp"
#include "cli/terminal.hpp"
#include "draw/comparison_charts.hpp"
#include "draw/svg.hpp"
#include "experiments/sweep/results_file.hpp"
#include "experiments/tune/tune.hpp"

namespace feelforce {
namespace {

class SweepCommand {
 public:
  Options options() {
    return search_.options({"--vary", "PATH=FROM:TO:COUNT",
                            "Values to try: a range (add :log for equal ratios) or A,B,C (repeatable)", &varied_}) +
           Options{
               {"--shard", "I/N", "Run only the Ith of N shares. I may count from 0 or from 1", &shard_},
               {"--out", "FILE", "Write each run as CSV, or resume that file (- is standard output)", &csv_name_},
               {"--plot", "FILE", "Write a curve or a heat map as SVG", &svg_name_},
           };
  }

  int run() {
    const sweep::Plan plan = read_plan();
    std::vector<std::int64_t> runs = runs_of_shard(plan);
    const int threads = search_.threads();
    check_outputs({csv_name_, svg_name_}, inputs_of(plan.scene));
    check_picture(svg_name_);
    if (csv_name_) file_.emplace(plan, *csv_name_);
    if (std::erase_if(runs, [&](std::int64_t run) { return evaluations().contains(run); }) > 0) {
      tell(fmt::format("resuming: {} run(s) done, {} to go", evaluations().size(), runs.size()));
    }
    Job job(threads, sweep::run_all, plan, std::move(runs), [&](std::int64_t run, const Evaluation& evaluation) {
      if (file_) return file_->add(run, evaluation);
      unwritten_[run] = evaluation;
    });
    if (!run_with_progress(job)) {
      tell(fmt::format("interrupted after {} run(s){}", evaluations().size(),
                       file_ && csv_name_ != "-" ? "; the same command resumes" : ""));
      return exit_interrupted;
    }
    // Other shards may still be writing to the same file.
    if (file_ && !shard_) file_->sort();
    report(plan);
    // To a script, a search in which nothing ever settled or happened must not look like one that found a setting.
    const auto has_score = [](const auto& entry) { return entry.second.is_ok(); };
    const bool is_fruitless =
        !shard_ && Expression(plan.score).has_measures() && std::ranges::none_of(evaluations(), has_score);
    return is_fruitless ? exit_fault : exit_done;
  }

 private:
  const sweep::Evaluations& evaluations() const { return file_ ? file_->evaluations() : unwritten_; }

  sweep::Plan read_plan() const {
    sweep::Plan plan = search_.plan("sweep");
    for (const std::string& text : varied_) SearchOptions::add_axis(plan, sweep::parse_axis(text));
    if (plan.axes.empty() && !search_.has_seeds())
      throw InputError(
          "give something to sweep: --vary PATH=FROM:TO:COUNT or --seeds N. For one value, use run --score");
    plan.check();
    return plan;
  }

  /// Every Nth run, so that each shard gets its share of the slow corners.
  std::vector<std::int64_t> runs_of_shard(const sweep::Plan& plan) const {
    const std::string text = shard_.value_or("1/1");
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw InputError("--shard must be I/N, such as 2/8");
    const std::int64_t shards = count_option("--shard's N", text.substr(slash + 1), 1, sweep::most_runs);
    const std::int64_t mine = count_option("--shard's I", text.substr(0, slash), 0, shards);
    std::vector<std::int64_t> runs;
    for (std::int64_t run = mine % shards; run < plan.run_count(); run += shards) runs.push_back(run);
    return runs;
  }

  /// A sweep ranks by score alone. This is a line of warning if the setting fails what the scene expects.
  std::string broken_expectation(const sweep::Plan& plan, std::int64_t setting) const {
    if (plan.scene.checks().expectations.empty()) return "";
    tune::Trial trial{plan.edits_of(setting)};
    Job job(search_.threads(), tune::run_trials, plan, std::vector{&trial}, 1.0);
    if (!run_with_progress(job) || trial.is_acceptable()) return "";
    return "\nThat setting fails an expectation, which `feelforce tune` would keep: " + trial.flaw;
  }

  std::string summary(const sweep::Plan& plan) const {
    constexpr std::size_t most_listed = 5;
    std::string text = fmt::format("{} of {} run(s)", evaluations().size(), plan.run_count());
    if (const std::string failures = sweep::failure_summary(evaluations()); !failures.empty()) text += "; " + failures;
    TextTable best{fmt::format("\n{} scores", plan.lowest_is_best ? "Lowest" : "Highest"), {"score", "settings"}, 2};
    if (plan.seeds > 1) best.title += fmt::format(": mean ± standard deviation over {} seeds", plan.seeds);
    const std::vector<sweep::SettingScore> ranked = sweep::ranking(plan, evaluations());
    for (const sweep::SettingScore& each : ranked) {
      if (each.failed > 0 || best.rows.size() == most_listed) break;
      const std::string spread =
          each.scores.weight() > 1 ? fmt::format(" ± {:.2g}", each.scores.sample_deviation()) : "";
      best.rows.push_back(
          {fmt::format("{:.6g}{}", each.scores.mean(), spread), set_flags(plan.edits_of(each.setting))});
    }
    if (best.rows.empty()) return text + "\nNo setting has a score from every one of its runs.";
    text += "\n" + best.text();
    if (ranked.size() > 1 && ranked.back().failed == 0 && ranked.back().scores.mean() == ranked.front().scores.mean()) {
      return text + "\nEvery setting scores the same." +
             (search_.has_score() ? "" : " Say what to measure with --score.");
    }
    if (!plan.axes.empty()) text += "\nBest: " + best.rows.front().back() + broken_expectation(plan, ranked[0].setting);
    const std::string lead = sweep::lead_summary(ranked);
    return lead.empty() ? text : text + "\n" + lead;
  }

  void report(const sweep::Plan& plan) const {
    if (svg_name_) write_output(*svg_name_, draw::svg_of(draw::sweep_chart(plan, evaluations()).chart));
    print_summary({csv_name_, svg_name_}, summary(plan));
  }

  SearchOptions search_;
  std::vector<std::string> varied_;
  std::optional<std::string> shard_, csv_name_, svg_name_;
  std::optional<sweep::ResultsFile> file_;
  sweep::Evaluations unwritten_;
};

}  // namespace

Command sweep_command() {
  return make_command<SweepCommand>("sweep",
                                    "Run a scene over ranges of values and seeds, and print the best settings");
}

}  // namespace feelforce
