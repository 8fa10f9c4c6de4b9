#include "diagnostics/cures/arrivals.hpp"

#include <algorithm>

namespace feelforce {
namespace {

/// An event makes every goal look new, though it has not moved.
bool has_other_goal(const AgentSample& agent, const Goal& goal, const Approach& approach) {
  if (approach.goals == 0) return true;
  const Vec jump = agent.world().model.world.offset(approach.goal_place, agent.position() + goal.offset);
  return agent.has_new_goal && length(jump) > 2 * length(goal.velocity) * agent.dt + 1e-6 * approach.trip;
}

/// The least distance that the two can be apart.
double contact_distance(const AgentSample& agent, const Goal& goal) {
  constexpr double contact_slack = 1.1;  // Solid critters rest a little apart.
  if (!agent.traits().solid || goal.index < 0) return 0;
  const Critter other = agent.world().critter(goal.index);
  return other.traits().solid ? contact_slack * (agent.extent() + other.extent()) : 0;
}

}  // namespace

std::optional<Goal> goal_served_by(const AgentSample& agent, const std::string& label) {
  if (agent.count({Purpose::reach}) < 2) return agent.goal;
  for (int row = 0; row < agent.row_count(); ++row) {
    if (agent.purpose(row) != Purpose::reach || agent.label(row) != label) continue;
    if ((agent.goal && agent.goal->force == row) || agent.row(row).status == Status::off) break;
    const std::vector<const Target*>& targets = agent.force(row)->targets;
    if (const auto target = targets.empty() ? std::nullopt : aim(agent, *targets.front()))
      return Goal{*target, row, length(target->offset)};
  }
  return agent.goal;
}

void Arrivals::see(const AgentSample& agent) {
  constexpr double close_share = 0.25;  // Of the trip. Further out, going off again is a detour.
  constexpr double still_share = 0.01;  // Of its top speed: the speed of a goal that keeps still.
  constexpr double late_share = 0.75;   // Of the horizon.
  const CritterName name = critter_name_of(agent);
  Approach& approach = approaches_[{name.group, name.number}];
  approach.top_speed = std::max(approach.top_speed, length(agent.velocity()));
  const std::optional<Goal> goal = goal_served_by(agent, force_);
  if (!goal) return;
  if (has_other_goal(agent, *goal, approach)) {
    approach = {.goals = approach.goals + 1,
                .trip = goal->distance > 0 ? goal->distance : agent.extent(),
                .set_off_at = agent.time(),
                .top_speed = approach.top_speed};
  }
  approach.goal_place = agent.position() + goal->offset;
  approach.seen_at = agent.time();
  approach.distance = goal->distance;
  approach.nearest = std::min(approach.nearest, goal->distance);
  if (approach.nearest < close_share * approach.trip)
    approach.rebound = std::max(approach.rebound, goal->distance - approach.nearest);
  if (agent.time() > late_share * horizon_) approach.late_distance = std::max(approach.late_distance, goal->distance);
  approach.touch = agent.extent() + (goal->index < 0 ? 0 : agent.world().critter(goal->index).extent()) +
                   length(agent.velocity() - goal->velocity) * agent.dt;
  approach.can_stay = agent.traits().turning.min_speed == 0 && length(goal->velocity) <= still_share * agent.top_speed;
  for (std::size_t band = 0; band < Approach::bands.size(); ++band) {
    const double near = std::max(Approach::bands[band] * approach.trip, contact_distance(agent, *goal));
    double& since = approach.settled_at[band];
    since = goal->distance <= near ? std::min(since, agent.time()) : unlimited;
  }
}

void Arrivals::note_departures(const WorldView& view) {
  for (auto& [name, approach] : approaches_) {
    if (approach.goals == 0 || approach.seen_at > view.time - 1.5 * view.dt() || approach.distance > approach.touch)
      continue;
    for (double& since : approach.settled_at) since = std::min(since, approach.seen_at);
  }
}

const Approach& Arrivals::of(CritterName critter) const {
  static const Approach unseen;
  const auto found = approaches_.find({critter.group, critter.number});
  return found == approaches_.end() ? unseen : found->second;
}

double Arrivals::last_settled_at(std::size_t band) const {
  double last = -1;
  for (const auto& [name, approach] : approaches_) {
    if (approach.goals > 0) last = std::max(last, approach.settled_at[band]);
  }
  return last < 0 ? unlimited : last;
}

}  // namespace feelforce
