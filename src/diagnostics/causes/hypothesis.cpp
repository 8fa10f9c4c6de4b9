#include "diagnostics/causes/hypothesis.hpp"

#include <algorithm>

#include "diagnostics/findings/quantity.hpp"
#include "script/expression_form.hpp"

namespace feelforce {
namespace {

/// From the most particular sign to the most general. More gain, for one, overcomes most things, so it says little
/// until the things that it could be overcoming are ruled out.
constexpr std::array every_hypothesis{suspect_integrator,      suspect_deadlock,        suspect_shared_goal,
                                      suspect_over_prediction, suspect_wrong_direction, suspect_long_step,
                                      suspect_starving,        suspect_turning_circle,  suspect_blocking,
                                      suspect_arrival_radius,  suspect_weak_avoidance,  suspect_weak_separation,
                                      suspect_opposition,      suspect_no_braking,      suspect_force_limit,
                                      suspect_underdamping,    suspect_slowness};

/// Some causes that a detector names only describe the motion, and a run may find what lies behind them.
bool may_have_deeper_cause(Cause cause) {
  constexpr std::array descriptive{Cause::wrong_direction, Cause::too_slow,        Cause::opposed_forces,
                                   Cause::weak_avoidance,  Cause::weak_separation, Cause::underdamped,
                                   Cause::no_braking,      Cause::force_limit};
  return std::ranges::count(descriptive, cause) > 0;
}

/// The changes that the detector spelt out.
Hypothesis detectors_hypothesis(const Finding& finding) {
  Hypothesis hypothesis{.cause = finding.cause, .is_suspected = true, .is_settled = finding.cause != Cause::unknown};
  for (const Suggestion& candidate : finding.candidates) {
    std::vector<Adjustment> adjustments;
    for (const Edit& edit : candidate.edits) adjustments.push_back({edit, {}, candidate.label});
    hypothesis.remedies.push_back({Remedy(adjustments)});
  }
  return hypothesis;
}

}  // namespace

std::string Inquiry::amount(double value, std::string_view unit) const { return quantity(value, terms.unit(unit)); }

Dial Inquiry::stronger(int row) const {
  const Dial gain = levers.in_role(row, ParamRole::gain, Levers::up);
  const double damping = row < 0 ? 0 : force(row).response(traits()).damping;
  return damping > 0 && force(row).steers() ? gain.within(0, gain.value() * highest_calm_gain() / damping) : gain;
}

Dial Inquiry::wider_slow_radius(int row) const {
  const Dial radius = levers.in_role(row, ParamRole::slow_radius, Levers::up);
  return seen.has_goal ? radius.within(0, seen.trip) : radius;
}

bool Inquiry::is_kept_away() const {
  constexpr std::array ways{Shortfall::stalls, Shortfall::blown_away, Shortfall::crawls, Shortfall::held_up};
  return std::ranges::count(ways, finding.symptom.shortfall) > 0 || finding.cause == Cause::opposed_forces ||
         finding.cause == Cause::blocked;
}

RemedyTier Inquiry::other_numbers(int row) const {
  RemedyTier tier;
  for (const double power : {Levers::up, Levers::down}) {
    for (const Dial& dial : levers.other_numbers(row, power)) tier.emplace_back(dial);
  }
  return tier;
}

bool is_about_states(const Finding& finding) { return !states_compared(finding.expression).empty(); }

std::vector<Hypothesis> hypotheses_for(const Inquiry& inquiry) {
  const Finding& finding = inquiry.finding;
  std::vector<Hypothesis> all;
  if (!finding.candidates.empty()) all.push_back(detectors_hypothesis(finding));
  if (is_about_states(finding)) return all;
  for (const auto form : every_hypothesis) {
    Hypothesis hypothesis = form(inquiry);
    if (hypothesis.cause == finding.cause) {
      hypothesis.is_settled = hypothesis.is_settled || !may_have_deeper_cause(finding.cause);
      // The detector's own evidence is the closer to what it saw, where it has figures and they are in the game's
      // units.
      const bool has_figures = finding.evidence.find_first_of("0123456789") != std::string::npos;
      const bool has_units = inquiry.terms.length_unit == inquiry.levers.scene().model().terms.length_unit;
      if ((has_figures && has_units) || !hypothesis.is_suspected) hypothesis.evidence = finding.evidence;
      hypothesis.is_suspected = true;
    }
    if (hypothesis.is_suspected) all.push_back(std::move(hypothesis));
  }
  std::stable_partition(all.begin(), all.end(), [](const Hypothesis& each) { return each.is_settled; });
  return all;
}

std::vector<RemedyTier> blind_remedies(const Inquiry& inquiry) {
  if (is_about_states(inquiry.finding)) return {};
  const Levers& levers = inquiry.levers;
  constexpr double most_speed_up = 4;  // A critter that is faster still cures a fault only by flying past it.
  const Dial faster = levers.trait("max_speed", Levers::up);
  RemedyTier steering{levers.budget(inquiry.seen.carrier), faster.within(0, most_speed_up * faster.value()),
                      levers.trait("max_speed", Levers::down)};
  RemedyTier physical;
  for (int row = 0; row < inquiry.traits().force_count(); ++row) {
    if (!inquiry.force(row).enabled || inquiry.has_purpose(row, {Purpose::player})) continue;
    RemedyTier& tier = inquiry.force(row).steers() ? steering : physical;
    tier.emplace_back(inquiry.stronger(row));
    // Weakened without end, a force is as good as switched off.
    const Dial weaker = levers.in_role(row, ParamRole::gain, Levers::down);
    const bool is_needed = row == inquiry.seen.carrier || inquiry.has_purpose(row, {Purpose::avoid});
    tier.emplace_back(is_needed ? weaker.within(std::abs(weaker.value()) / 10, unlimited) : weaker);
    tier.emplace_back(inquiry.wider_slow_radius(row));
    tier.emplace_back(levers.in_role(row, ParamRole::slow_radius, Levers::down));
    for (const ParamRole role :
         {ParamRole::stop_radius, ParamRole::look_ahead, ParamRole::margin, ParamRole::damping, ParamRole::limit}) {
      for (const double power : {Levers::up, Levers::down}) tier.emplace_back(levers.in_role(row, role, power));
    }
    std::ranges::move(inquiry.other_numbers(row), std::back_inserter(tier));
  }
  return {steering, physical};
}

}  // namespace feelforce
