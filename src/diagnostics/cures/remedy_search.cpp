#include "diagnostics/cures/remedy_search.hpp"

#include <algorithm>

namespace feelforce {
namespace {

/// Only a range of values cures, such as the gains between too soft and unstable. Doubling lands in any range that a
/// game could be tuned to; the last rungs are for a slip of a unit.
constexpr std::array<double, 10> strength_ladder{1, 2, 4, 8, 16, 32, 64, 256, 1024, 8192};
/// A cure that is not yet clean is made up to four times as strong, to see whether it becomes so.
constexpr int rungs_past_a_cure = 2;
/// The search for the least strength ends once it is known to within this ratio, which also leaves a cure some margin.
constexpr double strength_precision = 1.2;

}  // namespace

Task<TriedChange> RemedySearch::best_of(const std::vector<RemedyTier>& tiers) {
  TriedChange best;
  for (const RemedyTier& tier : tiers) {
    TriedChange smallest;
    for (const Remedy& remedy : tier) {
      if (!remedy.is_possible()) continue;
      TriedChange change = co_await least_strength(remedy);
      if (std::pair(change.grade(), -change.size) > std::pair(smallest.grade(), -smallest.size))
        smallest = std::move(change);
      if (!trials_.is_spent()) continue;
      for (const std::string& key : remedy.keys()) untried_.insert(key);
    }
    if (smallest.grade() > best.grade()) best = std::move(smallest);
    if (best.grade() >= Grade::complete) break;
  }
  co_return best;
}

Task<TriedChange> RemedySearch::least_strength(const Remedy& remedy) {
  TriedChange best;
  std::size_t best_rung = 0;
  for (std::size_t rung = 0; rung < strength_ladder.size() && best.grade() != Grade::clean; ++rung) {
    if (best.grade() >= Grade::whole && rung > best_rung + rungs_past_a_cure) break;
    const std::vector<double> strengths(remedy.dials.size(), strength_ladder[rung]);
    TriedChange change = co_await attempt_at(remedy, strengths);
    if (change.grade() <= best.grade()) continue;
    best = std::move(change);
    best_rung = rung;
  }
  if (best.grade() == Grade::fails || best_rung == 0) co_return best;

  // Turns each dial back by bisection. Of several, one may not be needed at all.
  std::vector<double> strengths(remedy.dials.size(), strength_ladder[best_rung]);
  for (std::size_t dial = 0; dial < strengths.size(); ++dial) {
    double too_weak = strengths.size() == 1 ? strength_ladder[best_rung - 1] : 1;
    for (bool is_first = strengths.size() > 1; strengths[dial] > strength_precision * too_weak; is_first = false) {
      std::vector<double> weaker = strengths;
      weaker[dial] = is_first ? 1 : std::sqrt(too_weak * strengths[dial]);
      TriedChange change = co_await attempt_at(remedy, weaker);
      if (change.grade() < best.grade()) {
        too_weak = weaker[dial];
      } else {
        best = std::move(change);
        strengths = weaker;
      }
    }
  }
  co_return best;
}

Task<TriedChange> RemedySearch::attempt_at(const Remedy& remedy, std::vector<double> strengths) {
  std::vector<Adjustment> adjustments = remedy.at(strengths, terms_);
  TriedChange change = co_await attempt(std::move(adjustments));
  for (const double strength : strengths) change.size += std::log(strength);
  co_return change;
}

Task<TriedChange> RemedySearch::attempt(std::vector<Adjustment> adjustments) {
  TriedChange change{std::move(adjustments)};
  const Suggestion suggestion = suggestion_from(change.adjustments, trials_.scene(), time_);
  if (!suggestion.edits.empty()) change.trial = co_await trials_.attempt(suggestion.edits);
  co_return change;
}

Suggestion RemedySearch::suggestion_of(const TriedChange& change) const {
  Suggestion suggestion = suggestion_from(change.adjustments, trials_.scene(), time_);
  suggestion.is_proved = change.grade() >= Grade::proved;
  suggestion.figures = trials_.figures(*change.trial, terms_);
  if (!suggestion.is_proved) suggestion.caveat = "This removes the fault, but " + change.trial->flaw + ".";
  return suggestion;
}

}  // namespace feelforce
