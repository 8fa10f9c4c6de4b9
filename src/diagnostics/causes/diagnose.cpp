#include "diagnostics/causes/diagnose.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/clauses.hpp"
#include "diagnostics/causes/hypothesis.hpp"
#include "diagnostics/causes/intervention.hpp"
#include "diagnostics/findings/root_first.hpp"
#include "script/expression.hpp"

namespace feelforce {
namespace {

/// The tables whose forces could make a failed expectation hold: those that it names, or else any.
std::vector<int> groups_to_blame(const Model& model, const Finding& failure) {
  constexpr std::size_t most_tried = 4;
  std::vector<int> groups;
  const auto take = [&](int group) {
    const Traits& traits = model.traits(group);
    if (traits.is_free() && traits.force_count() > 0 && groups.size() < most_tried &&
        std::ranges::count(groups, group) == 0)
      groups.push_back(group);
  };
  const std::vector<std::string> names = Expression(failure.expression).names();
  for (const std::string& name : names) std::ranges::for_each(groups_named(model, name), take);
  for (int group = static_cast<int>(model.groups.size()) - 1; names.empty() && group >= 0; --group) take(group);
  return groups;
}

/// Each threshold of each transition, moved by a factor of two and then of four. No rule says which way is right.
std::vector<Suggestion> threshold_changes(const Traits& traits) {
  std::vector<Suggestion> changes;
  for (const double factor : {0.5, 2.0, 0.25, 4.0}) {
    for (const Transition& transition : traits.machine.transitions) {
      int number = 0;
      for (const Threshold& threshold : thresholds_in(transition.gate.condition)) {
        const double value = threshold.value * factor;
        const std::string path = fmt::format("{}.if.{}", transition.gate.place, number++);
        changes.push_back({fmt::format("Go to {} at `{}` {} {:g}, not {:g}", transition.to, threshold.quantity,
                                       threshold.is_upper ? "under" : "over", value, threshold.value),
                           {{path, Value::of_number(value)}}});
      }
    }
  }
  return changes;
}

Task<InterventionResult> cure_expectation(Scene scene, Finding failure, CureSearch search, std::int64_t& budget) {
  InterventionResult best{failure};
  for (const int group : groups_to_blame(scene.model(), failure)) {
    Finding pinned = failure;
    pinned.critter = scene.model().group(group).member_name(0);
    pinned.symptom.groups = {group};
    if (is_about_states(failure)) pinned.candidates = threshold_changes(scene.model().traits(group));
    InterventionResult result = co_await intervene(scene, pinned, search, budget);
    if (result.grade > best.grade || best.finding.suggestion.caveat.empty()) best = std::move(result);
    if (best.grade >= Grade::proved) break;
  }
  best.finding.critter.clear();
  co_return best;
}

/// Adds a cure that was proved with `all` already made.
void append_cure(Suggestion& all, const Suggestion& more) {
  for (std::size_t k = 0; k < more.edits.size(); ++k) {
    const auto same = std::ranges::find(all.edits, more.edits[k].path, &Edit::path);
    if (same != all.edits.end()) {
      same->value = more.edits[k].value;
    } else {
      all.edits.push_back(more.edits[k]);
      all.replaced.push_back(more.replaced[k]);
    }
  }
}

/// For critters of several tables that no one change cures: each table gets its own, on top of those before.
Task<InterventionResult> cure_table_by_table(Scene scene, Finding finding, CureSearch search, std::int64_t& budget) {
  std::optional<InterventionResult> all;
  int others = 0;
  for (Finding next = finding;; ++others) {
    next.symptom.groups = groups_named(scene.model(), next.critter);
    const Scene so_far = all ? scene.edited(all->finding.suggestion.edits) : scene;
    InterventionResult result = co_await intervene(so_far, next, search, budget);
    if (!all) {
      all = result;
      all->finding.symptom = finding.symptom;
    }
    Suggestion& cure = all->finding.suggestion;
    if (result.grade < Grade::proved || others > std::ssize(finding.symptom.groups)) {
      cure.is_proved = false;
      if (others > 0) cure.caveat = fmt::format("This cures {}, but not {}.", finding.critter, next.critter);
      all->grade = std::min(result.grade, Grade::trades);
      break;
    }
    append_cure(cure, result.finding.suggestion);
    all->left = result.left;
    const auto rest = std::ranges::find_if(all->left, [&](const Finding& each) {
      return each.is_fault() && each.name == finding.name &&
             std::ranges::count(finding.symptom.groups, groups_named(scene.model(), each.critter).at(0)) > 0;
    });
    if (rest == all->left.end()) {
      if (others > 0) cure.label += fmt::format(", with changes of their own for {} more", others);
      cure.figures.back().after = result.finding.suggestion.figures.back().after;
      break;
    }
    next = *rest;
  }
  co_return *all;
}

Task<InterventionResult> cure_finding(Scene scene, Finding finding, CureSearch search, std::int64_t& budget) {
  if (!finding.expression.empty()) co_return co_await cure_expectation(scene, finding, search, budget);
  if (finding.symptom.groups.size() < 2) co_return co_await intervene(scene, finding, search, budget);
  // Critters that hold each other up cannot be cured one at a time.
  if (finding.symptom.shortfall == Shortfall::held_up) co_return co_await intervene(scene, finding, search, budget);
  // One change for them all is best. Half of the work is kept back for when there is none.
  std::int64_t share = budget / 2;
  budget -= share;
  const InterventionResult together = co_await intervene(scene, finding, search, share);
  budget += share;
  if (together.grade >= Grade::proved) co_return together;
  const InterventionResult apart = co_await cure_table_by_table(scene, finding, search, budget);
  const bool knows_more = apart.finding.cause != Cause::unknown && together.finding.cause == Cause::unknown;
  co_return apart.grade > together.grade || knows_more ? apart : together;
}

/// Whether the root's cure removed `other` too, and the two are not just alike by the chance of sharing a kind.
bool is_cured_with(const InterventionResult& root, const Finding& other) {
  if (root.grade < Grade::costly) return false;
  const FaultKeys keys = fault_keys(other);
  for (const Finding& left : root.left) {
    if (left.is_fault() && std::ranges::any_of(fault_keys(left), [&](const auto& key) { return keys.contains(key); }))
      return false;
  }
  const Finding& cured = root.finding;
  return cured.cause == Cause::step_too_long || cured.cause == Cause::integrator || !other.expression.empty() ||
         std::ranges::find_first_of(other.symptom.groups, cured.symptom.groups) != other.symptom.groups.end();
}

/// A fault whose detector saw its cause is the likeliest root, and a failed expectation the least likely.
auto likelihood_as_root(const Finding& finding) {
  return std::tuple(!finding.is_fault(), !finding.expression.empty(), finding.is_failure,
                    finding.cause != Cause::no_hysteresis,
                    finding.cause == Cause::unknown || finding.symptom.shortfall != Shortfall::none, finding.time);
}

}  // namespace

Task<std::vector<Finding>> diagnose(Scene scene, std::vector<Finding> findings, CureSearch search) {
  std::ranges::stable_sort(findings, {}, likelihood_as_root);
  std::vector<Finding> diagnosed;
  std::int64_t budget = search.budget;
  while (!findings.empty() && findings.front().is_fault()) {
    const Finding first = findings.front();
    findings.erase(findings.begin());
    // One stubborn fault must leave some work for the others.
    std::int64_t share = std::ranges::any_of(findings, &Finding::is_fault) ? budget * 2 / 3 : budget;
    budget -= share;
    const InterventionResult root = co_await cure_finding(scene, first, search, share);
    budget += share;
    diagnosed.push_back(root.finding);
    std::vector<Finding> waiting;
    for (Finding& other : findings) {
      if (!other.is_fault() || !is_cured_with(root, other)) {
        waiting.push_back(std::move(other));
        continue;
      }
      other.is_consequence = true;
      other.cause = root.finding.cause;
      other.evidence = root.finding.evidence;
      other.suggestion = root.finding.suggestion;
      diagnosed.push_back(std::move(other));
    }
    findings = std::move(waiting);
  }
  diagnosed.insert(diagnosed.end(), findings.begin(), findings.end());
  put_roots_first(diagnosed);
  co_return diagnosed;
}

}  // namespace feelforce
