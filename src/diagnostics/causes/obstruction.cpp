// Causes that lie in what else acts on the critter: other forces, scenery and its fellows.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/causes/hypothesis.hpp"
#include "sim/model/force_selection.hpp"

namespace feelforce {
namespace {

/// The row, other than `except` and the groups, for which `merit` is greatest and positive; -1 if there is none.
int row_with_most(const Inquiry& inquiry, int except, FunctionRef<double(int row)> merit) {
  int found = -1;
  double most = 0;
  for (int row = 0; row < inquiry.traits().force_count(); ++row) {
    if (row == except || inquiry.has_purpose(row, {Purpose::group}) || merit(row) <= most) continue;
    most = merit(row);
    found = row;
  }
  return found;
}

int leading_row(const Inquiry& inquiry) {
  return inquiry.seen.carrier >= 0 ? inquiry.seen.carrier : inquiry.seen.subject;
}

/// The force that did most to keep the critter from its goal.
int chief_opponent(const Inquiry& inquiry) {
  const int named = row_with_most(inquiry, leading_row(inquiry), [&](int row) {
    return inquiry.force(row).label == inquiry.finding.symptom.rival ? 1.0 : 0.0;
  });
  return named >= 0
             ? named
             : row_with_most(inquiry, leading_row(inquiry), [&](int row) { return -inquiry.seen.span.of(row).along; });
}

/// Whether it closed on its goal at under half of its top speed. One that was quicker was not being held back.
bool lacks_headway(const ForceEvidence& seen) { return seen.span.closed < seen.top_speed * seen.span.seconds / 2; }

/// Whether the force undid a good part of the pull towards the goal. A third allows for several that share the work.
bool holds_back(const Inquiry& inquiry, int rival) {
  const int lead = leading_row(inquiry);
  const FaultSpan& span = inquiry.seen.span;
  // Avoidance that let the critter in was not too strong, though switching it off would end that finding.
  const bool was_too_weak = rival == inquiry.seen.subject && (inquiry.finding.cause == Cause::weak_avoidance ||
                                                              inquiry.finding.cause == Cause::weak_separation);
  return lead >= 0 && rival >= 0 && !was_too_weak && lacks_headway(inquiry.seen) &&
         -span.of(rival).along > std::max(0.0, span.of(lead).along) / 3;
}

/// The type that would give a route to a force that heads straight for the goal. Null if there is no such force.
const ForceType* route_planner_for(const Inquiry& inquiry) {
  const int row = inquiry.seen.carrier;
  if (!inquiry.has_purpose(row, {Purpose::reach}) || inquiry.abilities(row).plans_route) return nullptr;
  const auto types = inquiry.levers.types_that([](const Abilities& each) { return each.plans_route; });
  return types.empty() ? nullptr : types.front();
}

/// Gives the critter a route, and then the gain and the force to follow it. Empty if it cannot have one.
std::vector<RemedyTier> routed_remedies(const Inquiry& inquiry) {
  const ForceType* planner = route_planner_for(inquiry);
  if (planner == nullptr) return {};
  const Levers& levers = inquiry.levers;
  const int row = inquiry.seen.carrier;
  const std::vector<Adjustment> routed = levers.replace(row, *planner);
  const Dial gain = levers.of_replacement(row, *planner, ParamRole::gain, Levers::up).from(2).within(0, 16);
  return {{Remedy(routed)},
          {Remedy(routed, {gain}), Remedy(routed, {levers.budget(row)})},
          {Remedy(routed, {gain, levers.budget(row)})}};
}

/// The physical force that carries a critter round its goal, as a whirlpool does, or -1.
int chief_deflector(const Inquiry& inquiry) {
  const int lead = leading_row(inquiry);
  if (lead < 0 || inquiry.finding.symptom.shortfall != Shortfall::circles) return -1;
  const FaultSpan& span = inquiry.seen.span;
  return row_with_most(inquiry, lead, [&](int row) {
    return inquiry.has_purpose(row, purposes::physical) ? span.of(row).applied - span.of(lead).applied / 3 : 0;
  });
}

/// Switches off `rival`, and whatever else works against the goal, since the next in line would take its place.
std::vector<Adjustment> without_opponents(const Inquiry& inquiry, int rival) {
  std::vector<Adjustment> all;
  for (int row = 0; row < inquiry.traits().force_count(); ++row) {
    if (row == leading_row(inquiry) || inquiry.has_purpose(row, {Purpose::group})) continue;
    const bool opposes = inquiry.has_purpose(row, {Purpose::avoid, Purpose::crowd})
                             ? holds_back(inquiry, row)
                             : inquiry.seen.span.of(row).along < 0;
    if (row == rival || opposes) all = all + inquiry.levers.switch_off(row);
  }
  return all;
}

std::vector<RemedyTier> ways_to_overcome(const Inquiry& inquiry, int rival) {
  // The critter's own steering is the user's to tune. A wind or a slope is the world that it must cope with.
  const Levers& levers = inquiry.levers;
  const int lead = leading_row(inquiry);
  const Dial gain = inquiry.stronger(lead);
  const Dial budget = levers.budget(lead);
  const Dial weaker = levers.in_role(rival, ParamRole::gain, Levers::down);
  const Dial tighter = levers.in_role(lead, ParamRole::slow_radius, Levers::down);
  const Dial faster = levers.trait("max_speed", Levers::up);
  std::vector<RemedyTier> tiers{
      {gain, budget}, {{gain, budget}, {gain, tighter}, faster}, {Remedy({}, {gain, budget, tighter})}};
  // Once it makes headway, it may swing past its goal, or find scenery in its way.
  std::ranges::move(braking_remedies(inquiry), std::back_inserter(tiers));
  if (inquiry.traits().solid) std::ranges::move(routed_remedies(inquiry), std::back_inserter(tiers));
  if (inquiry.has_purpose(rival, {Purpose::avoid})) return tiers;
  if (inquiry.force(rival).steers()) {
    tiers[0].emplace_back(weaker);
    for (const Dial& reach : levers.other_numbers(rival, Levers::down)) tiers[0].emplace_back(reach);
  }
  tiers.push_back({weaker});
  tiers.push_back({{gain, weaker}});
  if (!inquiry.has_purpose(rival, {Purpose::reach, Purpose::travel, Purpose::unknown}))
    tiers.push_back({Remedy(levers.switch_off(rival))});
  return tiers;
}

std::vector<const ForceType*> reciprocal_avoiders(const Levers& levers) {
  return levers.types_that([](const Abilities& each) { return each.avoids_reciprocally; });
}

/// Whether it is held up by a force that only ever gives way to other critters. No stronger pull overcomes that.
bool is_left_giving_way(const Inquiry& inquiry) {
  const int rival = chief_opponent(inquiry);
  return inquiry.finding.symptom.shortfall == Shortfall::held_up && inquiry.finding.cause != Cause::shared_goal &&
         inquiry.abilities(rival).avoids_reciprocally && holds_back(inquiry, rival);
}

/// More of whichever forces keep the critter clear of what it ran into.
Hypothesis suspect_weak_shunning(const Inquiry& inquiry, Cause cause, FunctionRef<bool(Shuns)> is_meant) {
  const Levers& levers = inquiry.levers;
  const auto shuns_it = [&](int row) { return row >= 0 && is_meant(inquiry.abilities(row).shuns); };
  const int row = shuns_it(inquiry.seen.subject) ? inquiry.seen.subject : row_with_most(inquiry, -1, [&](int each) {
    return shuns_it(each) ? inquiry.seen.span.of(each).asked : 0;
  });
  if (row < 0) return {.cause = cause};
  const Dial gain = inquiry.stronger(row);
  const Dial sooner = levers.in_role(row, ParamRole::look_ahead, Levers::up);
  const Dial budget = levers.budget(row);
  RemedyTier last = inquiry.other_numbers(row);
  last.emplace_back(levers.in_role(inquiry.seen.carrier, ParamRole::gain, Levers::down));
  // A limit that allows a tight turn leaves it to the force to start that turn in time.
  const ForceEvidence& seen = inquiry.seen;
  const double turning_radius = seen.mass * seen.fastest * seen.fastest / inquiry.traits().blend.max_force;
  const bool could_have_turned = !seen.braking.was_limited() || !seen.has_goal || turning_radius < seen.trip / 2;
  // A failed expectation does not say what went wrong, so there the run has to. Any change to a force that also leads
  // the way may meet it, and proves nothing about avoidance.
  const bool may_have_run_in =
      (!inquiry.finding.expression.empty() && row != seen.carrier) || (row == seen.subject && !lacks_headway(seen));
  Hypothesis hypothesis{
      cause,
      may_have_run_in && could_have_turned,
      fmt::format("{} asked for a mean of {}, which was too little or too late at {}.", inquiry.name(row),
                  inquiry.mean_force(seen.span.of(row).asked), inquiry.amount(seen.fastest, "m/s")),
      {{gain, sooner, levers.in_role(row, ParamRole::margin, Levers::up)},
       {budget, {gain, sooner}, {gain, budget}, {sooner, budget}},
       last}};
  if (const ForceType* planner = route_planner_for(inquiry); planner != nullptr && cause == Cause::weak_avoidance)
    hypothesis.remedies.push_back({Remedy(levers.replace(seen.carrier, *planner))});
  return hypothesis;
}

}  // namespace

Hypothesis suspect_starving(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const FaultSpan& span = inquiry.seen.span;
  const auto granted = [&](int row) { return span.of(row).asked > 0 ? span.of(row).applied / span.of(row).asked : 1; };
  const auto steers = [&](int row) { return inquiry.has_purpose(row, purposes::steering); };
  const int suspect = inquiry.suspect();
  const int row = steers(suspect) && (granted(suspect) < 1 || inquiry.finding.cause == Cause::starved)
                      ? suspect
                      : inquiry.seen.carrier;
  const int winner = row_with_most(inquiry, row, [&](int each) { return steers(each) ? span.of(each).applied : 0; });
  if (row < 0 || winner < 0) return {.cause = Cause::starved};

  const Policy& policy = *blend_of(inquiry.traits(), inquiry.force(row)).policy;
  const std::vector<Adjustment> shared = levers.share_budget(row);
  // What keeps a critter from running into things rightly comes first.
  const bool may_go_first = winner < row && policy.is_ranked && !inquiry.has_purpose(winner, {Purpose::avoid});
  const Remedy first(levers.set_key(may_go_first ? row : -1, "before", Value::of_text(inquiry.force(winner).name),
                                    fmt::format("put {} before {}", inquiry.name(row), inquiry.name(winner))));
  const bool is_winner_needed = winner == inquiry.seen.carrier || inquiry.has_purpose(winner, {Purpose::avoid});
  const Dial weaker = levers.in_role(is_winner_needed ? -1 : winner, ParamRole::gain, Levers::down);
  return {
      Cause::starved,
      !shared.empty() && winner < row && granted(row) < 0.9 && span.of(winner).applied > 0.1 * span.of(row).applied,
      fmt::format("Under the policy {}, {} asked for a mean of {} and got {}, while {} took {}.", policy.name,
                  inquiry.name(row), inquiry.mean_force(span.of(row).asked), inquiry.mean_force(span.of(row).applied),
                  inquiry.name(winner), inquiry.mean_force(span.of(winner).applied)),
      {{first},
       {Remedy(shared)},
       {levers.budget(row), weaker},
       {Remedy(first.fixed, {inquiry.stronger(row)})},
       {Remedy(shared, {inquiry.stronger(row)})},
       {Remedy(shared, {weaker})}},
      shared + first.fixed};
}

Hypothesis suspect_opposition(const Inquiry& inquiry) {
  const int lead = leading_row(inquiry);
  const int deflector = chief_deflector(inquiry);
  const int rival = deflector >= 0 ? deflector : chief_opponent(inquiry);
  if (lead < 0 || rival < 0 || is_left_giving_way(inquiry)) return {.cause = Cause::opposed_forces};
  const FaultSpan& span = inquiry.seen.span;
  return {Cause::opposed_forces, deflector >= 0 || holds_back(inquiry, rival),
          fmt::format("{} pulls it on with a mean of {}, and {} {} with {}.", inquiry.name(lead),
                      inquiry.mean_force(span.of(lead).along), inquiry.name(rival),
                      deflector >= 0 ? "carries it round" : "holds it back",
                      inquiry.mean_force(deflector >= 0 ? span.of(rival).applied : -span.of(rival).along)),
          ways_to_overcome(inquiry, rival), without_opponents(inquiry, rival)};
}

Hypothesis suspect_blocking(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const ForceEvidence& seen = inquiry.seen;
  const int rival = chief_opponent(inquiry);
  const bool is_turned_away = inquiry.has_purpose(rival, {Purpose::avoid}) &&
                              inquiry.abilities(rival).shuns != Shuns::fellows && holds_back(inquiry, rival);
  // An elastic critter that never arrives is on the wall for only a step in each bounce.
  const double least_contact = inquiry.finding.symptom.shortfall == Shortfall::none ? seen.span.seconds / 4 : 0;
  Hypothesis hypothesis{Cause::blocked, seen.has_goal && lacks_headway(seen) &&
                                            (is_turned_away || seen.span.against_scenery > least_contact)};
  hypothesis.evidence =
      is_turned_away ? fmt::format("{} turns it back with a mean of {}, with {} still to go.", inquiry.name(rival),
                                   inquiry.mean_force(-seen.span.of(rival).along), inquiry.amount(seen.distance, "m"))
                     : fmt::format("It was against scenery for {} of {}, with {} still to go.",
                                   inquiry.amount(seen.span.against_scenery, "s"),
                                   inquiry.amount(seen.span.seconds, "s"), inquiry.amount(seen.distance, "m"));
  hypothesis.probe = levers.set_trait("solid", Value::of_flag(false)) + levers.switch_off(is_turned_away ? rival : -1);
  hypothesis.remedies = routed_remedies(inquiry);
  if (inquiry.abilities(seen.carrier).plans_route) return hypothesis;
  hypothesis.evidence += " It needs a route round what is in its way.";
  // A follower of a path can be given no other route, but it can be made to swerve.
  const auto swerves = [](const Abilities& each) {
    return !each.plans_route && (each.shuns == Shuns::obstacles || each.shuns == Shuns::walls);
  };
  for (const ForceType* type : levers.types_that(swerves)) hypothesis.remedies.push_back({Remedy(levers.add(*type))});
  return hypothesis;
}

Hypothesis suspect_deadlock(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  Hypothesis hypothesis{.cause = Cause::deadlock};
  if (inquiry.finding.cause != Cause::deadlock) {
    if (!is_left_giving_way(inquiry)) return hypothesis;
    hypothesis.is_suspected = hypothesis.is_settled = true;
    hypothesis.evidence =
        inquiry.name(chief_opponent(inquiry)) + " holds it back for others, who do not clear its way.";
  }
  const ForceType* planner = route_planner_for(inquiry);
  for (const ForceType* type : reciprocal_avoiders(levers)) {
    hypothesis.remedies.push_back({Remedy(levers.add(*type))});
    // One that gives way may be left behind a wall.
    if (planner != nullptr)
      hypothesis.remedies.push_back({Remedy(levers.add(*type) + levers.replace(inquiry.seen.carrier, *planner))});
  }
  if (const int rival = chief_opponent(inquiry); inquiry.abilities(rival).shuns == Shuns::fellows) {
    hypothesis.remedies.push_back(inquiry.other_numbers(rival));
    hypothesis.remedies.push_back(
        {levers.in_role(rival, ParamRole::gain, Levers::down), levers.in_role(rival, ParamRole::margin, Levers::down)});
  }
  return hypothesis;
}

Hypothesis suspect_shared_goal(const Inquiry& inquiry) {
  const ForceEvidence& seen = inquiry.seen;
  // Discs of radius r that are packed n together fill a circle of about r·√n.
  const Dial accepts = inquiry.levers.in_role(seen.carrier, ParamRole::stop_radius, Levers::up);
  const double crowd = seen.extent * std::sqrt(inquiry.finding.count);
  const Dial wider = accepts.from(std::max(accepts.value(), crowd)).within(0, std::max(seen.trip / 2, 2 * crowd));
  Hypothesis hypothesis{.cause = Cause::shared_goal, .remedies = {{wider}}};
  if (inquiry.finding.cause != Cause::shared_goal) return hypothesis;
  // Those that keep their distance stand round the goal, and do not press.
  for (const ForceType* type : reciprocal_avoiders(inquiry.levers)) {
    hypothesis.remedies.push_back({Remedy(inquiry.levers.add(*type))});
    hypothesis.remedies.push_back({Remedy(inquiry.levers.add(*type), {wider})});
  }
  return hypothesis;
}

Hypothesis suspect_weak_avoidance(const Inquiry& inquiry) {
  return suspect_weak_shunning(inquiry, Cause::weak_avoidance,
                               [](Shuns what) { return what == Shuns::walls || what == Shuns::obstacles; });
}

Hypothesis suspect_weak_separation(const Inquiry& inquiry) {
  return suspect_weak_shunning(inquiry, Cause::weak_separation, [](Shuns what) { return what == Shuns::fellows; });
}

}  // namespace feelforce
