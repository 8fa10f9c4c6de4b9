#include "diagnostics/causes/intervention.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "diagnostics/causes/hypothesis.hpp"
#include "diagnostics/cures/remedy_search.hpp"
#include "diagnostics/detectors/hysteresis.hpp"

namespace feelforce {
namespace {

struct Conclusion {
  const Hypothesis* cause = nullptr;
  TriedChange cure;
};

void keep_better_cure(Conclusion& conclusion, const TriedChange& change) {
  if (change.grade() > conclusion.cure.grade()) conclusion.cure = change;
}

/// Tests the hypotheses in order. The first that is borne out is the cause, but any of them may give the cure.
Task<Conclusion> test_hypotheses(const std::vector<Hypothesis>& hypotheses, RemedySearch& search) {
  Conclusion conclusion;
  std::vector<const Hypothesis*> refuted;
  for (const Hypothesis& hypothesis : hypotheses) {
    if (conclusion.cause == nullptr && !hypothesis.is_settled && !hypothesis.probe.empty()) {
      const TriedChange probed = co_await search.attempt(hypothesis.probe);
      if (probed.grade() == Grade::fails) {
        refuted.push_back(&hypothesis);
        continue;
      }
      conclusion.cause = &hypothesis;
    }
    const TriedChange change = co_await search.best_of(hypothesis.remedies);
    if (conclusion.cause == nullptr && (hypothesis.is_settled || change.grade() >= Grade::costly))
      conclusion.cause = &hypothesis;
    keep_better_cure(conclusion, change);
    // Tuning a force could hide the integrator's error, so whatever else is wrong then gets a cure of its own.
    const bool is_of_method = conclusion.cause != nullptr && conclusion.cause->cause == Cause::integrator;
    if (conclusion.cure.grade() >= (is_of_method ? Grade::proved : Grade::whole)) co_return conclusion;
  }
  for (const Hypothesis* hypothesis : refuted) {
    if (conclusion.cure.grade() >= Grade::proved) break;
    const TriedChange change = co_await search.best_of(hypothesis->remedies);
    keep_better_cure(conclusion, change);
  }
  co_return conclusion;
}

/// Turning knobs blindly cannot take a critter round a wall or out of a crowd, except by luck.
bool needs_more_than_tuning(Cause cause) {
  return cause == Cause::blocked || cause == Cause::deadlock || cause == Cause::shared_goal;
}

std::string search_caveat(const Trials& trials, const RemedySearch& search) {
  if (trials.count() == 0 && search.untried().empty()) return "No change of a value is known to cure it.";
  if (search.untried().empty()) return fmt::format("None of the {} changes that were run cured it.", trials.count());
  return fmt::format("The search reached its limit of work, and did not try all the changes of {}.",
                     fmt::join(search.untried(), ", "));
}

/// How often the critter of a flapping switches in the original length of the run, with the change that is suggested.
Task<int> switches_when_cured(Scene scene, Finding finding, CureSearch search) {
  search.setup.insert(search.setup.end(), finding.suggestion.edits.begin(), finding.suggestion.edits.end());
  std::int64_t budget = search.budget;
  Trials cured(scene, finding, search, budget);
  SwitchTally switches(finding);
  const Trials::Watcher watcher = [&](const AgentSample& agent, const Scene& /*in_force*/) {
    if (critter_name_of(agent) == cured.critter() && agent.time() <= search.duration) switches.see(agent);
  };
  co_await cured.run_unchanged(watcher);
  co_return switches.count();
}

}  // namespace

Task<InterventionResult> intervene(Scene scene, Finding finding, CureSearch search, std::int64_t& budget) {
  Trials trials(scene, finding, search, budget);
  ForceEvidence seen(finding);
  SwitchTally switches(finding);
  const Trials::Watcher watcher = [&](const AgentSample& agent, const Scene& in_force) {
    if (critter_name_of(agent) != trials.critter()) return;
    seen.see(agent, in_force);
    if (agent.time() <= search.duration) switches.see(agent);
  };
  const bool shows_fault = co_await trials.run_unchanged(watcher);
  InterventionResult result{finding};
  if (!shows_fault || !seen.scene || seen.span.seconds == 0) {
    if (trials.is_spent())
      result.finding.suggestion.caveat =
          "No change was tried, as the scene is too large to run again many times. Try fewer critters, or a shorter "
          "run.";
    co_return result;
  }

  std::vector<int> groups = finding.symptom.groups;
  std::stable_partition(groups.begin(), groups.end(), [&](int group) { return group == trials.critter().group; });
  const Terms terms = search.terms.value_or(scene.model().terms);
  const Levers levers(*seen.scene, groups);
  const Inquiry inquiry{finding, seen, levers, terms};
  const std::vector<Hypothesis> hypotheses = hypotheses_for(inquiry);
  RemedySearch remedies(trials, terms, finding.certain_at);
  Conclusion conclusion = co_await test_hypotheses(hypotheses, remedies);
  if (conclusion.cause != nullptr) {
    result.finding.cause = conclusion.cause->cause;
    result.finding.evidence = conclusion.cause->evidence.empty() ? finding.evidence : conclusion.cause->evidence;
  }
  if (conclusion.cure.grade() < Grade::proved && !needs_more_than_tuning(result.finding.cause)) {
    const std::vector<RemedyTier> blind = blind_remedies(inquiry);
    const TriedChange change = co_await remedies.best_of(blind);
    if (change.grade() >= Grade::proved) conclusion.cure = change;
  }

  result.grade = conclusion.cure.grade();
  Suggestion& suggestion = result.finding.suggestion;
  if (result.grade >= Grade::costly) {
    suggestion = remedies.suggestion_of(conclusion.cure);
    result.left = conclusion.cure.trial->findings;
  }
  if (result.grade >= Grade::costly && switches.count() > 0) {
    const int after = co_await switches_when_cured(scene, result.finding, search);
    suggestion.figures.insert(suggestion.figures.begin(),
                              BeforeAndAfter{"Switches", std::to_string(switches.count()), std::to_string(after)});
  }
  if (result.grade < Grade::costly || (result.grade == Grade::costly && trials.is_spent()))
    suggestion.caveat += (suggestion.caveat.empty() ? "" : " ") + search_caveat(trials, remedies);
  co_return result;
}

}  // namespace feelforce
