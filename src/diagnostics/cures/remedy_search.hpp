// Finds the least strength at which a remedy cures.
#pragma once

#include "diagnostics/cures/remedy.hpp"
#include "diagnostics/cures/trials.hpp"

namespace feelforce {

/// A change that has been run.
struct TriedChange {
  std::vector<Adjustment> adjustments;
  const Trial* trial = nullptr;
  double size = 0;  ///< The sum of the logarithms of the dials' strengths.

  Grade grade() const { return trial == nullptr ? Grade::fails : trial->grade; }
};

class RemedySearch {
 public:
  /// `trials` must outlive it. `time` is when the fault was certain.
  RemedySearch(Trials& trials, Terms terms, double time) : trials_(trials), terms_(terms), time_(time) {}

  /// Goes through the tiers until one cures the critter completely. Of two changes with the same grade, the earlier
  /// tier's is kept.
  Task<TriedChange> best_of(const std::vector<RemedyTier>& tiers);
  Task<TriedChange> attempt(std::vector<Adjustment> adjustments);

  Suggestion suggestion_of(const TriedChange& change) const;
  /// The names of the values that there was no budget left for.
  const std::set<std::string>& untried() const { return untried_; }

 private:
  Task<TriedChange> least_strength(const Remedy& remedy);
  Task<TriedChange> attempt_at(const Remedy& remedy, std::vector<double> strengths);

  Trials& trials_;
  Terms terms_;
  double time_;
  std::set<std::string> untried_;
};

}  // namespace feelforce
