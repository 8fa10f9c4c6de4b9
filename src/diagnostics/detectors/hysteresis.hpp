// Reads the conditions behind a flapping in a scene, and writes them again with a gap between two thresholds.
#pragma once

#include <deque>

#include "diagnostics/findings/finding_set.hpp"
#include "sim/model/force.hpp"

namespace feelforce {

/// A decision that is taken back and taken again within this many seconds looks like a twitch.
inline constexpr double longest_flap = 1;
/// Four times there and back. A critter that crosses a threshold with some speed may well swing once or twice.
inline constexpr std::size_t least_switches = 8;

/// Whether a clock takes the critter from one of two states to the other, so that its author has chosen their pace.
bool is_timed(const StateMachine& machine, int one, int other);
/// Likewise for a force's `if`.
bool is_timed(const Force& force);

/// These fill in the cause, the evidence and the candidates. The critter has only just switched.
void explain_flapping(const Critter& critter, int one, int other, Diagnosis& diagnosis);
void explain_flapping(const Critter& critter, const Force& force, Diagnosis& diagnosis);

/// Counts one critter's switches in a run, to judge a cure of its flapping.
class SwitchTally {
 public:
  /// Of the `if` of the finding's force, or else of the state. It counts nothing unless the finding is a flapping.
  explicit SwitchTally(const Finding& finding) : is_wanted_(finding.name == "flapping"), force_(finding.force) {}

  /// Call it in every step.
  void see(const Critter& critter);
  int count() const { return count_; }
  /// In seconds, as a mean over `least_switches` switches in a row that no clock paced. Unlimited without so many.
  double quickest_round_trip() const { return quickest_round_trip_; }

 private:
  int value_of(const Critter& critter) const;

  bool is_wanted_;
  std::string force_;
  int value_ = -1;
  int count_ = 0;
  std::deque<double> times_;  ///< Of the latest switches.
  double quickest_round_trip_ = unlimited;
};

}  // namespace feelforce
