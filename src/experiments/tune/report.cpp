#include "experiments/tune/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "run/variant.hpp"

namespace feelforce::tune {
namespace {

std::string mean_score_text(const Trial& trial) {
  const RunningStats& scores = trial.scores;
  return fmt::format("{:.6g}", scores.mean()) +
         (scores.weight() > 1 ? fmt::format(" ± {:.2g}", scores.sample_deviation()) : "");
}

bool is_numeric(const sweep::Axis& axis) {
  return std::ranges::all_of(axis.values, [](const Value& value) { return value.is(Value::Type::number); });
}

TextTable table_of_values(const sweep::Plan& plan, const Trial& trial) {
  TextTable table{"", {"path", "searched", trial.is_acceptable() ? "best" : "nearest"}, 2};
  for (std::size_t at = 0; at < plan.axes.size(); ++at) {
    const sweep::Axis& axis = plan.axes[at];
    const std::vector<Value>& values = axis.values_to_set();
    const std::string searched = is_numeric(axis) ? bare_text(values.front()) + " to " + bare_text(values.back())
                                                  : fmt::format("{} choices", values.size());
    table.rows.push_back({axis.path, searched, bare_text(trial.edits[at].value)});
  }
  return table;
}

std::string about_untouched(const sweep::Plan& plan, const Tuning& tuning) {
  const Trial& untouched = tuning.untouched;
  if (!untouched.is_acceptable()) return "The scene's own values fail: " + untouched.flaw;
  const bool is_better = rank_of(plan, untouched) < rank_of(plan, tuning.best);
  return fmt::format("The scene's own values score {}{}.", mean_score_text(untouched),
                     is_better ? ", and are better than any that were found" : "");
}

void note_range_ends(const sweep::Plan& plan, const Trial& best, std::vector<std::string>& notes) {
  for (std::size_t at = 0; at < plan.axes.size(); ++at) {
    const sweep::Axis& axis = plan.axes[at];
    const auto is_at = [&](const Value& end) { return to_text(end) == to_text(best.edits[at].value); };
    if (axis.values.size() < 3 || !is_numeric(axis)) continue;
    if (is_at(axis.values_to_set().front()) || is_at(axis.values_to_set().back())) {
      notes.push_back(axis.path + " is at the end of its range, so a wider range may do better.");
    }
  }
}

}  // namespace

Report report_of(const sweep::Plan& plan, const Tuning& tuning) {
  const Trial& best = tuning.best;
  const bool has_expectations = !plan.scene.checks().expectations.empty();
  const std::string tried =
      fmt::format("{} tries{}", tuning.settings, plan.seeds > 1 ? fmt::format(" of {} seeds each", plan.seeds) : "");
  Report report{.values = table_of_values(plan, best)};
  if (best.is_acceptable()) {
    report.verdict = fmt::format("The {} score in {} is {}{}.", plan.lowest_is_best ? "lowest" : "highest", tried,
                                 mean_score_text(best), has_expectations ? ", with every expectation kept" : "");
    report.edits = best.edits;
    if (tuning.is_level) {
      report.notes.emplace_back("The score hardly depends on these values, so many other settings are as good.");
    } else {
      note_range_ends(plan, best, report.notes);
    }
  } else {
    const bool has_score = best.scores.weight() == static_cast<double>(plan.seeds);
    const char* wanted = !has_expectations ? "give" : "keep every expectation and give";
    report.verdict = has_score ? fmt::format("No values were found that keep every expectation, in {}.", tried)
                               : fmt::format("No values were found that {} a score, in {}.", wanted, tried);
    report.notes.push_back("The nearest miss: " + best.flaw);
  }
  if (best.is_acceptable() || tuning.untouched.is_acceptable()) report.notes.push_back(about_untouched(plan, tuning));
  return report;
}

}  // namespace feelforce::tune
