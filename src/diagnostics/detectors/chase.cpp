#include "diagnostics/detectors/chase.hpp"

#include <fmt/format.h>

namespace feelforce {
namespace {

constexpr double most_of_its_travel = 0.75;

/// Whether it has made off from the start, from a quarry that is not coming after it.
bool runs_from_quarry(const AgentSample& agent, const Stretch& chase) {
  return -chase.closed > most_of_its_travel * chase.path && agent.goal->distance >= agent.furthest &&
         -glm::dot(chase.goal_travel, unit(agent.goal->offset)) < most_of_its_travel * chase.goal_path;
}

bool keeps_station(const Stretch& stretch) {
  constexpr double steady_share = 0.85;  // A follower's least distance is within this share of its greatest.
  return stretch.nearest > steady_share * stretch.furthest;
}

/// Heading straight for a quarry closes the gap by at least the difference of the speeds, whatever the quarry does.
bool should_have_gained(const AgentSample& agent, const Progress& progress) {
  constexpr double clear_lead = 1.15;  // Of the quarry's speed. A follower on the outside of a bend has less.
  constexpr double clear_loss = 0.25;  // Of the trip.
  constexpr double near_miss = 4;      // Of the distance at which they touch.
  const Stretch& chase = progress.whole();
  const double assured = chase.path - chase.goal_path;
  const double gained = progress.first_distance() - agent.goal->distance;
  return chase.path > clear_lead * chase.goal_path && assured - gained > clear_loss * agent.furthest &&
         agent.nearest > near_miss * agent.goal_reach();
}

/// To meet its quarry it need only match the quarry's speed across the line between them.
bool leads_too_far(const Stretch& chase) {
  constexpr double clear_excess = 1.2;
  return chase.ahead > clear_excess * chase.goal_aside && chase.ahead > most_of_its_travel * chase.aside;
}

}  // namespace

std::optional<ShortfallVerdict> judge_chase(const AgentSample& agent, const Progress& progress) {
  constexpr double flat_out = 0.75;       // Of the fastest that it has gone.
  constexpr double close_quarters = 0.2;  // Of the trip. From there on, a miss is a part of the chase.
  const Stretch& chase = progress.whole();
  const Stretch lately = progress.lately();
  if (chase.speed() <= flat_out * agent.fastest || !agent.goal->is_direct || agent.count(purposes::aimless) > 0) {
    return std::nullopt;
  }
  if (agent.is_logged() && runs_from_quarry(agent, chase)) return goes_wrong_way(agent, progress, chase);
  if (agent.nearest < close_quarters * agent.furthest ||
      (keeps_station(lately) && keeps_station(progress.fruitless()))) {
    return std::nullopt;
  }
  const auto pace = [&](double distance) { return agent.shown(distance / chase.streak.seconds, "m/s"); };
  ShortfallVerdict found(
      agent, Shortfall::never_gains, chase,
      fmt::format("It has chased its quarry for {} at {} against {}, and has come no nearer than {}.",
                  quantity(chase.streak.seconds, "s"), pace(chase.path), pace(chase.goal_path),
                  agent.shown(agent.nearest, "m")));
  if (!should_have_gained(agent, progress)) {
    found.is_fault = false;
    const bool is_outrun = chase.goal_path > chase.path && progress.fruitless().streak.steps >= lately.streak.steps;
    return is_outrun ? std::optional(found) : std::nullopt;
  }
  // One that avoids things may be going round them, and a game's log does not show its walls.
  const bool has_free_way = !agent.is_logged() && agent.count({Purpose::crowd, Purpose::avoid}) == 0;
  found.is_fault = !is_intent_unknown(agent, progress) && (has_free_way || leads_too_far(chase));
  if (leads_too_far(chase)) {
    found.diagnosis.cause = Cause::over_prediction;
    found.diagnosis.evidence =
        fmt::format("It aims so far ahead that it moves across the line to its quarry at {}, where {} would meet it.",
                    pace(chase.ahead), pace(chase.goal_aside));
  }
  return found;
}

}  // namespace feelforce
