// Causes of swinging past a goal or a heading.
//
// Within its slow radius R, an arrive of gain k and top speed s is a damped spring: m·x″ = −k·(s/R)·x − k·x′. Its
// damping ratio is ζ = ½·√(k·R / (m·s)), so it swings unless k·R ≥ 4·m·s. Following it from a speed v takes a force of
// m·v·s/R.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/causes/hypothesis.hpp"

namespace feelforce {
namespace {

/// The force to blame, if it declares a damper, as a spring or a turn-to does. Where none is named, the first that
/// does.
int damped_row(const Inquiry& inquiry) {
  for (int row = 0; row < inquiry.traits().force_count(); ++row) {
    const bool is_in_question = inquiry.seen.subject < 0 ? inquiry.seen.carrier < 0 : row == inquiry.seen.subject;
    if (is_in_question && !inquiry.levers.in_role(row, ParamRole::damping, Levers::up).controls.empty()) return row;
  }
  return -1;
}

/// The least damping at which a spring or a turning controller does not swing.
double critical_damping_of(const Inquiry& inquiry, int row) {
  const Force& force = inquiry.force(row);
  const double turning = force.turning_response(inquiry.traits()).stiffness * inquiry.seen.inertia;
  return 2 * std::sqrt(turning > 0 ? turning : force.response(inquiry.traits()).stiffness * inquiry.seen.mass);
}

/// A damping ratio of 0.8 overshoots by 1.5%, which is inside the tighter settling band.
constexpr double least_calm_ratio = 0.8;
/// Of the present top speed. A cure that needs more makes another critter of it.
constexpr double most_speed_for_braking = 1.25;

/// Raises the gain and draws the slow radius in, so that the arrival stays critically damped and gets quicker.
std::vector<RemedyTier> tuned_arrivals(const Inquiry& inquiry, const std::vector<Adjustment>& fixed, const Dial& gain,
                                       const Dial& radius, double least_gain) {
  const ForceEvidence& seen = inquiry.seen;
  const double critical = 4 * seen.mass * seen.top_speed;
  const double calm = inquiry.highest_calm_gain();
  const double first_gain = std::min(calm, std::max(least_gain, 2 * critical / std::max(seen.trip, seen.extent)));
  // Braking at its limit all the way, it needs half of the force above. The rest is room for the controller to lag.
  const double braking_radius = 0.65 * seen.mass * seen.fastest * seen.top_speed / inquiry.traits().blend.max_force;
  const Dial stronger = gain.from(first_gain).within(0, calm);
  const Dial tighter = radius.from(critical / first_gain).within(critical / calm, unlimited);
  const Dial within_limit = tighter.within(std::max(tighter.least, braking_radius), unlimited);
  // More gain may overpower the critter's avoidance. The time that braking costs is then made up on the way.
  const Dial faster = inquiry.levers.trait("max_speed", Levers::up).within(0, most_speed_for_braking * seen.top_speed);
  return {{Remedy(fixed, {stronger, within_limit})},
          {Remedy(fixed, {stronger, tighter, inquiry.levers.budget(seen.carrier)})},
          {Remedy(fixed, {gain.from(first_gain).within(0, first_gain), within_limit, faster})}};
}

/// A force that brakes needs a top speed to slow down from. Empty if the critter has one.
std::vector<Adjustment> needed_top_speed(const Inquiry& inquiry) {
  if (inquiry.traits().max_speed != unlimited) return {};
  return inquiry.levers.set_trait("max_speed", Value::of_number(rounded_up(inquiry.seen.top_speed)));
}

/// Puts a force that brakes in the place of each of these rows, which do not.
std::vector<RemedyTier> braking_replacements(const Inquiry& inquiry, const std::vector<int>& rows) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  const std::string_view name = inquiry.abilities(seen.carrier).braking_type;
  const ForceType& braking = *std::ranges::find(levers.scene().registry().forces, name, &ForceType::name);
  const auto dial = [&](ParamRole role, double power) {
    Dial all{.power = power};
    for (const int row : rows)
      std::ranges::move(levers.of_replacement(row, braking, role, power).controls, std::back_inserter(all.controls));
    return all;
  };
  std::vector<Adjustment> replaced;
  for (const int row : rows) replaced = replaced + levers.replace(row, braking);
  replaced = replaced + needed_top_speed(inquiry);
  // A gain that is a share of the error leaves no lag to tune. A radius of over a step's travel cannot be stepped over.
  const Dial gain = levers.in_role(seen.carrier, ParamRole::gain, Levers::up);
  if (!gain.controls.empty() && gain.controls[0].info.bound == Bound::fraction)
    return {{Remedy(replaced, {dial(ParamRole::slow_radius, Levers::up).from(1.5 * seen.top_speed * seen.think)})}};
  return tuned_arrivals(inquiry, replaced, dial(ParamRole::gain, Levers::up),
                        dial(ParamRole::slow_radius, Levers::down),
                        inquiry.force(seen.carrier).response(inquiry.traits()).damping);
}

/// The rows that are of the same type as the one that carries the critter, and are switched on.
std::vector<int> rows_like_carrier(const Inquiry& inquiry) {
  const Traits& traits = inquiry.traits();
  std::vector<int> rows;
  for (int row = 0; row < traits.force_count(); ++row) {
    if (traits.info(row).type == traits.info(inquiry.seen.carrier).type && traits.force(row).enabled)
      rows.push_back(row);
  }
  return rows;
}

Hypothesis suspect_missing_damper(const Inquiry& inquiry, int row) {
  const Levers& levers = inquiry.levers;
  if (inquiry.abilities(row).ignores_circling) {
    const Remedy sideways(
        set_controls(levers.in_role(row, ParamRole::damps_sideways, 0).controls, Value::of_flag(true)));
    return {Cause::no_braking,
            true,
            fmt::format("The damper of {} resists only a change of length, so nothing slows it as it circles at {}.",
                        inquiry.name(row), inquiry.amount(inquiry.finding.symptom.speed, "m/s")),
            {{sideways}, {Remedy(sideways.fixed, {levers.in_role(row, ParamRole::damping, Levers::up)})}}};
  }
  const Dial damping = levers.in_role(row, ParamRole::damping, Levers::up);
  const double critical = critical_damping_of(inquiry, row);
  return {Cause::no_braking,
          damping.value() == 0,
          fmt::format("{} has no damping, and needs {} not to swing.", inquiry.name(row),
                      inquiry.amount(critical, damping.controls[0].info.unit)),
          {{damping.from(critical)}, {{damping.from(critical), levers.in_role(row, ParamRole::limit, Levers::up)}}}};
}

/// Some libraries' arrive stops steering inside its stop radius, and leaves it to the game to brake.
Hypothesis suspect_coasting(const Inquiry& inquiry) {
  const ForceEvidence& seen = inquiry.seen;
  const Dial smaller = inquiry.levers.in_role(seen.carrier, ParamRole::stop_radius, Levers::down);
  if (smaller.value() == 0 || !inquiry.abilities(seen.carrier).brakes_at_target) return {.cause = Cause::no_braking};
  return {Cause::no_braking,
          inquiry.swings() && seen.coasting_speed > 0,
          fmt::format("Inside its {} of {}, {} asks for nothing, so it coasts through at {}.",
                      inquiry.terms.word(smaller.controls[0].info.name), inquiry.amount(smaller.value(), "m"),
                      inquiry.name(seen.carrier), inquiry.amount(seen.coasting_speed, "m/s")),
          {{smaller}}};
}

}  // namespace

std::vector<RemedyTier> braking_remedies(const Inquiry& inquiry) {
  const int row = inquiry.seen.carrier;
  if (inquiry.abilities(row).braking_type == nullptr || inquiry.traits().turning.min_speed > 0) return {};
  std::vector<RemedyTier> tiers = braking_replacements(inquiry, {row});
  if (const std::vector<int> alike = rows_like_carrier(inquiry); alike.size() > 1)
    std::ranges::move(braking_replacements(inquiry, alike), std::back_inserter(tiers));
  return tiers;
}

Hypothesis suspect_no_braking(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  if (inquiry.abilities(seen.subject).ignores_circling) return suspect_missing_damper(inquiry, seen.subject);
  if (const int damped = damped_row(inquiry); damped >= 0) return suspect_missing_damper(inquiry, damped);
  Hypothesis hypothesis{.cause = Cause::no_braking};
  const int row = seen.carrier;
  if (row < 0 || inquiry.traits().turning.min_speed > 0) return hypothesis;

  if (Hypothesis coasts = suspect_coasting(inquiry); coasts.is_suspected) return coasts;
  const Abilities abilities = inquiry.abilities(row);
  const Dial gain = levers.in_role(row, ParamRole::gain, Levers::up);
  const Dial style = levers.in_role(row, ParamRole::style, 0);
  if (abilities.feedback != Feedback::velocity && !style.controls.empty()) {
    const std::vector<Adjustment> restyled =
        set_controls(style.controls, Value::of_text(style.controls[0].info.choices[0])) + needed_top_speed(inquiry);
    hypothesis.is_suspected = inquiry.swings() || abilities.feedback == Feedback::velocity_sign;
    hypothesis.evidence =
        fmt::format("In the style {}, {} pushes with {} however near it is to the velocity that it wants.",
                    style.controls[0].value.text, inquiry.name(row), inquiry.mean_force(seen.span.of(row).asked));
    hypothesis.remedies =
        tuned_arrivals(inquiry, restyled, gain, levers.in_role(row, ParamRole::slow_radius, Levers::down), 0);
    hypothesis.remedies.insert(hypothesis.remedies.begin(),
                               {Remedy(restyled), Remedy(restyled, {gain.within(0, inquiry.highest_calm_gain())})});
  }
  if (abilities.braking_type == nullptr || !inquiry.swings()) return hypothesis;

  return {Cause::no_braking, true,
          fmt::format("{} does not ease off near its target, so it gets there at up to {}.", inquiry.name(row),
                      inquiry.amount(seen.fastest, "m/s")),
          braking_remedies(inquiry)};
}

Hypothesis suspect_force_limit(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  if (const Dial torque = levers.in_role(damped_row(inquiry), ParamRole::limit, Levers::up); torque.value() > 0) {
    return {Cause::force_limit,
            seen.spin_braking.was_limited(),
            fmt::format("Its torque was at its limit of {} for {} of the {} in which it slowed its spin.",
                        inquiry.amount(seen.spin_braking.limit, "N·m"), inquiry.amount(seen.spin_braking.at_limit, "s"),
                        inquiry.amount(seen.spin_braking.seconds, "s")),
            {{torque}}};
  }
  const BrakingRecord& braking = seen.braking;
  const std::string asked = braking.most_asked > 1.05 * braking.limit
                                ? fmt::format(", and it asked for up to {}", inquiry.amount(braking.most_asked, "N"))
                                : "";
  Hypothesis hypothesis{
      Cause::force_limit,
      braking.was_limited() && !inquiry.is_kept_away(),
      fmt::format("Its steering was at its limit of {} for {} of the {} in which it braked or turned{}.",
                  inquiry.amount(braking.limit, "N"), inquiry.amount(braking.at_limit, "s"),
                  inquiry.amount(braking.seconds, "s"), asked),
      {{levers.budget(inquiry.suspect())}}};
  if (!hypothesis.remedies[0][0].is_possible() && inquiry.has_purpose(seen.carrier, {Purpose::unknown})) {
    for (const Dial& dial : levers.other_numbers(seen.carrier, Levers::up)) hypothesis.remedies[0].emplace_back(dial);
  }
  return hypothesis;
}

Hypothesis suspect_underdamping(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  if (const int row = damped_row(inquiry); row >= 0) {
    const Dial present = levers.in_role(row, ParamRole::damping, Levers::up);
    const double ratio = present.value() / critical_damping_of(inquiry, row);
    const Dial damping = present.from(std::max(present.value(), least_calm_ratio * critical_damping_of(inquiry, row)));
    return {
        Cause::underdamped,
        ratio < 1,
        fmt::format("{} has a damping ratio of {}, and swings below 1.", inquiry.name(row), inquiry.amount(ratio, "")),
        {{damping},
         {{damping, levers.in_role(row, ParamRole::limit, Levers::up)}},
         {levers.in_role(row, ParamRole::gain, Levers::down)}}};
  }
  const int row =
      inquiry.has_purpose(seen.subject, purposes::physical) || seen.carrier < 0 ? seen.subject : seen.carrier;
  if (row < 0) return {.cause = Cause::underdamped};
  const Dial gain = inquiry.stronger(row);
  const Dial wider = inquiry.wider_slow_radius(row);
  const Dial budget = levers.budget(row);
  const bool strays_from_path = inquiry.has_purpose(seen.subject, {Purpose::travel}) &&
                                inquiry.finding.symptom.shortfall == Shortfall::none && !inquiry.is_kept_away();
  Hypothesis hypothesis{Cause::underdamped,
                        inquiry.swings() || strays_from_path,
                        fmt::format("{} corrects its motion too gently for {} at {}.", inquiry.name(row),
                                    inquiry.amount(seen.mass, "kg"), inquiry.amount(seen.fastest, "m/s")),
                        {{gain, wider},
                         inquiry.other_numbers(row),
                         {{gain, wider}, {gain, budget}},
                         {levers.in_role(row, ParamRole::look_ahead, Levers::up), Remedy({}, {gain, wider, budget})}}};
  const Response response = inquiry.force(row).response(inquiry.traits());
  if (response.stiffness <= 0 || wider.value() == 0) return hypothesis;
  const double ratio = response.damping / (2 * std::sqrt(response.stiffness * seen.mass));
  if (ratio < 1 && seen.swings) {
    hypothesis.evidence = fmt::format(
        "Inside its {} of {}, {} is a spring with a damping ratio of {} for {} at {}. It swings below 1.",
        inquiry.terms.word(wider.controls[0].info.name), inquiry.amount(wider.value(), "m"), inquiry.name(row),
        inquiry.amount(ratio, ""), inquiry.amount(seen.mass, "kg"), inquiry.amount(seen.top_speed, "m/s"));
  }
  std::ranges::move(
      tuned_arrivals(inquiry, {}, gain, levers.in_role(row, ParamRole::slow_radius, Levers::down), response.damping),
      std::back_inserter(hypothesis.remedies));
  return hypothesis;
}

}  // namespace feelforce
