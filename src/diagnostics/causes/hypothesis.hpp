// A cause that a fault may have: the sign of it in what the forces did, and the changes that would remove it.
#pragma once

#include "diagnostics/causes/force_evidence.hpp"
#include "diagnostics/cures/levers.hpp"

namespace feelforce {

struct Hypothesis {
  Cause cause = Cause::unknown;
  bool is_suspected = false;  ///< The evidence has its sign. It is named only if a run then bears it out.
  std::string evidence;
  std::vector<RemedyTier> remedies;  ///< The most welcome first.
  /// Takes the suspect away altogether, for a cause whose remedies would cure other faults too. It is never offered.
  std::vector<Adjustment> probe;
  bool is_settled = false;  ///< The evidence leaves no doubt, so it needs no run.
};

/// What every hypothesis is formed from.
struct Inquiry {
  const Finding& finding;
  const ForceEvidence& seen;
  const Levers& levers;
  const Terms& terms;

  const Traits& traits() const { return levers.traits(); }
  const Force& force(int row) const { return traits().force(row); }
  /// The force that the finding names, or else the one that carries the critter; -1 if there is neither.
  int suspect() const { return seen.subject >= 0 ? seen.subject : seen.carrier; }
  Abilities abilities(int row) const { return row < 0 ? Abilities{} : traits().info(row).abilities; }
  bool has_purpose(int row, Purposes wanted) const { return row >= 0 && wanted.has(traits().info(row).purpose); }
  /// The label in quotes.
  std::string name(int row) const { return row < 0 ? "its steering" : "'" + force(row).label + "'"; }
  /// A value in the game's units.
  std::string amount(double value, std::string_view unit) const;
  /// The mean force that gave an impulse while the fault showed.
  std::string mean_force(double impulse) const { return amount(impulse / seen.span.seconds, "N"); }

  /// The highest gain, in kg/s, at which one think still leaves some of an error in the velocity, and so cannot reverse
  /// it.
  double highest_calm_gain() const { return 0.8 * seen.mass / seen.think; }
  /// The force's gain, raised no further than is calm.
  Dial stronger(int row) const;
  /// The force's slow radius, widened to no more than the trip. Beyond that it only slows the whole trip down.
  Dial wider_slow_radius(int row) const;
  /// Whether the fault is that the critter is kept from its goal. Any swing that it has made is then beside the point.
  bool is_kept_away() const;
  /// Whether the fault may lie in its going past or round its goal.
  bool swings() const { return seen.swings && !is_kept_away(); }
  /// A remedy for each of the force's numbers that has no role, turned each way.
  RemedyTier other_numbers(int row) const;
};

/// Whether it is a failed expectation of a state. Only transitions answer for that: a force that is made weak enough
/// would meet it too, by spoiling the critter.
bool is_about_states(const Finding& finding);

/// Those whose sign the evidence has, and the one that the detector named. Where several changes would remove a fault,
/// the cause is the earliest of these.
std::vector<Hypothesis> hypotheses_for(const Inquiry& inquiry);
/// Every declared number of the critter and its forces, turned each way, for a fault that no hypothesis cures.
std::vector<RemedyTier> blind_remedies(const Inquiry& inquiry);
/// Replaces a force that carries the critter and never brakes with one that does. Empty if it has no such force.
std::vector<RemedyTier> braking_remedies(const Inquiry& inquiry);

// The hypotheses, by the file that has them.
// stepping.cpp
Hypothesis suspect_integrator(const Inquiry& inquiry);
Hypothesis suspect_long_step(const Inquiry& inquiry);
// obstruction.cpp
Hypothesis suspect_starving(const Inquiry& inquiry);
Hypothesis suspect_opposition(const Inquiry& inquiry);
Hypothesis suspect_blocking(const Inquiry& inquiry);
Hypothesis suspect_deadlock(const Inquiry& inquiry);
Hypothesis suspect_shared_goal(const Inquiry& inquiry);
Hypothesis suspect_weak_avoidance(const Inquiry& inquiry);
Hypothesis suspect_weak_separation(const Inquiry& inquiry);
// aiming.cpp
Hypothesis suspect_wrong_direction(const Inquiry& inquiry);
Hypothesis suspect_over_prediction(const Inquiry& inquiry);
Hypothesis suspect_turning_circle(const Inquiry& inquiry);
Hypothesis suspect_arrival_radius(const Inquiry& inquiry);
Hypothesis suspect_slowness(const Inquiry& inquiry);
// braking.cpp
Hypothesis suspect_no_braking(const Inquiry& inquiry);
Hypothesis suspect_force_limit(const Inquiry& inquiry);
Hypothesis suspect_underdamping(const Inquiry& inquiry);

}  // namespace feelforce
