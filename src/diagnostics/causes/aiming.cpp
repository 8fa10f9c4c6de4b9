// Causes that lie in where the critter is sent, and in whether it is able to get there.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/causes/hypothesis.hpp"
#include "diagnostics/cures/arrivals.hpp"

namespace feelforce {
namespace {

/// Whether a path's follower aims further ahead than its velocity lags, by mass / gain seconds. It then cuts the
/// corners, and otherwise it runs wide of them.
bool cuts_corners(const Inquiry& inquiry, const Dial& lead) {
  const ForceEvidence& seen = inquiry.seen;
  const double gain = inquiry.force(seen.carrier).response(inquiry.traits()).damping;
  const double seconds_ahead = lead.value() / (lead.controls[0].info.unit == "s" ? 1 : seen.fastest);
  return gain == 0 || seconds_ahead > seen.mass / gain;
}

/// Whether the finding is that something which was expected did not happen in time.
bool is_missed_deadline(const Inquiry& inquiry) {
  return std::ranges::any_of(inquiry.levers.scene().checks().expectations, [&](const Expectation& stated) {
    return stated.expression == inquiry.finding.expression && stated.when == Expectation::When::eventually;
  });
}

}  // namespace

Hypothesis suspect_wrong_direction(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  for (const int row : {seen.subject, seen.carrier}) {
    const Dial gain = levers.in_role(row, ParamRole::gain, Levers::up);
    if (gain.value() >= 0) continue;
    return {.cause = Cause::wrong_direction,
            .is_suspected = true,
            .evidence = fmt::format("The {} of {} is {}, so it pushes the wrong way.", gain.controls[0].info.name,
                                    inquiry.name(row), inquiry.amount(gain.value(), "")),
            .remedies = {{Remedy(negated(gain))}},
            .is_settled = true};
  }
  if (seen.carrier < 0 || !seen.has_goal) return {.cause = Cause::wrong_direction};
  Hypothesis hypothesis{Cause::wrong_direction,
                        !seen.swings && seen.span.closed < 0 && seen.span.of(seen.carrier).asked_along < 0,
                        fmt::format("{} asks for a mean of {} away from its goal.", inquiry.name(seen.carrier),
                                    inquiry.mean_force(-seen.span.of(seen.carrier).asked_along)),
                        {{}}};
  if (!inquiry.has_purpose(seen.carrier, {Purpose::unknown})) return hypothesis;
  for (const Dial& dial : levers.other_numbers(seen.carrier, Levers::up))
    hypothesis.remedies[0].emplace_back(negated(dial));
  hypothesis.remedies.push_back({Remedy(negated(levers.in_role(seen.carrier, ParamRole::gain, Levers::up)))});
  return hypothesis;
}

Hypothesis suspect_over_prediction(const Inquiry& inquiry) {
  const ForceEvidence& seen = inquiry.seen;
  const Dial lead = inquiry.levers.in_role(seen.carrier, ParamRole::look_ahead, Levers::down);
  if (lead.controls.empty()) return {.cause = Cause::over_prediction};
  const ParamInfo& info = lead.controls[0].info;
  const std::string looks = fmt::format("{} aims ahead, with {} at {}", inquiry.name(seen.carrier),
                                        inquiry.terms.word(info.name), inquiry.amount(lead.value(), info.unit));
  if (!inquiry.abilities(seen.carrier).leads_target) {
    const bool is_about_path = seen.subject == seen.carrier || !inquiry.finding.expression.empty();
    const bool may_cut = is_about_path && inquiry.finding.symptom.shortfall == Shortfall::none && !seen.swings &&
                         !inquiry.is_kept_away() && !seen.braking.was_limited() && cuts_corners(inquiry, lead);
    return {Cause::over_prediction, may_cut, looks + ".", {{lead}}};
  }
  // The least change that lets it catch its quarry may do so by luck. A factor of 1 aims at where the two can meet.
  const bool is_factor = info.unit.empty() && lead.value() > 1;
  return {Cause::over_prediction,
          seen.span.goal_travel > 0,
          fmt::format("{}, of a quarry that moves at {}.", looks,
                      inquiry.amount(seen.span.goal_travel / seen.span.seconds, "m/s")),
          {{is_factor ? lead.from(1) : lead}, {lead}}};
}

Hypothesis suspect_turning_circle(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  const Dial quicker = levers.trait("max_turn_rate", Levers::up);
  const Dial tighter = levers.trait("min_turn_radius", Levers::down);
  const Dial slower = levers.trait("min_speed", Levers::down);
  const Dial gain = inquiry.stronger(seen.carrier);
  return {
      Cause::turning_circle,
      seen.seconds_in_turning_circle > seen.span.seconds / 4,
      fmt::format("For {} its goal was inside the tightest circle that it can turn, which at {} has a radius of {}.",
                  inquiry.amount(seen.seconds_in_turning_circle, "s"), inquiry.amount(seen.fastest, "m/s"),
                  inquiry.amount(inquiry.traits().turning.radius_at(seen.fastest), "m")),
      {{quicker, tighter},
       {{quicker, tighter}},
       {{quicker, gain}, {tighter, gain}, Remedy({}, {quicker, tighter, gain})},
       {slower, {slower, levers.trait("max_speed", Levers::down)}}}};
}

Hypothesis suspect_arrival_radius(const Inquiry& inquiry) {
  const ForceEvidence& seen = inquiry.seen;
  const Dial smaller = inquiry.levers.in_role(seen.carrier, ParamRole::stop_radius, Levers::down);
  const Dial larger = inquiry.levers.in_role(seen.carrier, ParamRole::stop_radius, Levers::up);
  if (smaller.value() == 0) return {.cause = Cause::arrival_radius};
  const std::string radius = fmt::format("The {} of {} is {}", inquiry.terms.word(smaller.controls[0].info.name),
                                         inquiry.name(seen.carrier), inquiry.amount(smaller.value(), "m"));
  // Inside the radius it has stopped trying, whether it rests there or coasts on through.
  if (seen.has_goal && seen.distance <= 1.05 * smaller.value() && !seen.swings) {
    return {Cause::arrival_radius,
            true,
            fmt::format("{}, and it gives up {} from its goal.", radius, inquiry.amount(seen.distance, "m")),
            {{smaller}}};
  }
  const bool has_waypoints = inquiry.has_purpose(seen.carrier, {Purpose::travel});
  return {Cause::arrival_radius,
          has_waypoints,
          fmt::format("{}, and it moves {} in a step.", radius, inquiry.amount(seen.fastest * seen.think, "m")),
          {{larger.within(0, seen.trip / 2), smaller}}};
}

Hypothesis suspect_slowness(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  if (seen.carrier < 0) return {.cause = Cause::too_slow};
  const double speed = seen.span.closed / seen.span.seconds;
  const Dial gain = inquiry.stronger(seen.carrier);
  const Dial limit = levers.budget(seen.carrier);
  // Nothing multiplies a limit of zero, so that starts from what the force asks for.
  const Dial budget = limit.value() == 0 ? limit.from(seen.span.of(seen.carrier).asked / seen.span.seconds) : limit;
  const Dial tighter = levers.in_role(seen.carrier, ParamRole::slow_radius, Levers::down);
  const Dial faster = levers.trait("max_speed", Levers::up);
  const double goal_speed = seen.span.goal_travel / seen.span.seconds;
  const bool is_outrun = goal_speed > 0.9 * seen.top_speed;
  const bool is_held = seen.span.against_scenery > 0 || inquiry.finding.symptom.shortfall == Shortfall::held_up ||
                       inquiry.finding.cause == Cause::opposed_forces;
  // The mean speed of one that has long been at its goal is low too.
  const bool is_there = seen.has_goal && seen.distance < Approach::tight_band * seen.trip;
  const bool is_slow = speed < seen.top_speed / 2 || is_outrun || (seen.has_goal && is_missed_deadline(inquiry));
  return {Cause::too_slow,
          !seen.swings && !is_held && !is_there && speed >= 0 && is_slow,
          is_outrun ? fmt::format("Its quarry moves at {}, and its own top speed is {}.",
                                  inquiry.amount(goal_speed, "m/s"), inquiry.amount(seen.top_speed, "m/s"))
                    : fmt::format("It closes in at {}, of a top speed of {}, under a mean pull of {} from {}.",
                                  inquiry.amount(speed, "m/s"), inquiry.amount(seen.top_speed, "m/s"),
                                  inquiry.mean_force(seen.span.of(seen.carrier).along), inquiry.name(seen.carrier)),
          {{gain, budget, tighter},
           inquiry.other_numbers(seen.carrier),
           {faster},
           {{gain, budget}, {gain, tighter}, {gain, faster}},
           {Remedy({}, {gain, budget, tighter})}}};
}

}  // namespace feelforce
