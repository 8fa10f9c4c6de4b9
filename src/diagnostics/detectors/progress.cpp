#include "diagnostics/detectors/progress.hpp"

#include <algorithm>
#include <utility>

#include "sim/forces/geometry.hpp"

namespace feelforce {

void Stretch::join(const Stretch& later) {
  if (streak.steps == 0) streak.onset = later.streak.onset;
  streak.steps += later.streak.steps;
  streak.seconds += later.streak.seconds;
  streak.game_seconds += later.streak.game_seconds;
  travel += later.travel;
  goal_travel += later.goal_travel;
  path += later.path;
  goal_path += later.goal_path;
  closed += later.closed;
  swept += later.swept;
  aside += later.aside;
  ahead += later.ahead;
  goal_aside += later.goal_aside;
  nearest = std::min(nearest, later.nearest);
  furthest = std::max(furthest, later.furthest);
  steps_on_scenery += later.steps_on_scenery;
  steps_on_critters += later.steps_on_critters;
  asked += later.asked;
  impulses.resize(std::max(impulses.size(), later.impulses.size()));
  for (std::size_t row = 0; row < later.impulses.size(); ++row) impulses[row] += later.impulses[row];
}

bool Progress::add(const AgentSample& agent) {
  const Goal& goal = *agent.goal;
  const Vec direction = goal.is_direct ? unit(goal.offset, goal.distance) : unit(goal.offset);
  const double gained = seconds_ > 0 ? last_distance_ - goal.distance : 0;
  if (seconds_ == 0) first_distance_ = goal.distance;
  seconds_ += agent.dt;
  present_.streak.extend(agent);
  present_.travel += agent.moved;
  present_.goal_travel += goal.velocity * agent.dt;
  present_.closed += goal.is_direct ? glm::dot(agent.moved, direction) : gained;
  present_.swept += glm::cross(last_direction_, direction);
  present_.nearest = std::min(present_.nearest, goal.distance);
  present_.furthest = std::max(present_.furthest, goal.distance);
  present_.steps_on_scenery += agent.touching == Touching::scenery ? 1 : 0;
  present_.steps_on_critters += agent.touching == Touching::critter ? 1 : 0;
  last_direction_ = direction;
  last_distance_ = goal.distance;
  if (!agent.has_derived_forces()) {
    if (goal.force >= 0) {
      goal_force_ = goal.force;
      present_.asked += agent.row(goal.force).asked * agent.dt;
    }
    present_.impulses.resize(agent.rows.size());
    for (std::size_t row = 0; row < agent.rows.size(); ++row)
      present_.impulses[row] += agent.rows[row].applied * agent.dt;
  }

  // A slow trip is judged over longer stretches, as far as the time so far allows.
  constexpr double share_of_time = 0.1;
  constexpr double share_of_trip = 0.25;
  if (!present_.streak.has_lasted(1) ||
      present_.streak.seconds < std::min(share_of_time * seconds_, share_of_trip * quickest_trip(agent))) {
    return false;
  }
  end_stretch(agent);
  return true;
}

void Progress::end_stretch(const AgentSample& agent) {
  constexpr double fair_share_of_speed = 0.15;  // A crowd that flows at all is quicker than this.
  constexpr double clear_gain = 0.9;
  present_.path = length(present_.travel);
  present_.goal_path = length(present_.goal_travel);
  const Vec midway = unit(agent.goal->offset + (present_.travel - present_.goal_travel) / 2.0);
  const Vec aside = across(present_.travel, midway);
  const Vec goal_aside = across(present_.goal_travel, midway);
  present_.aside = length(aside);
  present_.ahead = glm::dot(aside, unit(goal_aside));
  present_.goal_aside = length(goal_aside);
  // A planned route may lead away from the goal, so any travel counts as progress unless it is against the steering.
  const bool is_carried_off = present_.closed < 0 && glm::dot(present_.asked, present_.travel) < 0 &&
                              glm::dot(agent.applied(purposes::physical), present_.travel) > 0;
  if (agent.follows_route() && !is_carried_off) present_.closed = present_.path;

  if (present_.closing_speed() > fair_share_of_speed * agent.top_speed) {
    slow_ = {};
  } else {
    slow_.join(present_);
  }
  if (present_.nearest < clear_gain * nearest_gained_) {
    nearest_gained_ = present_.nearest;
    fruitless_ = {};
  } else {
    fruitless_.join(present_);
  }
  whole_.join(present_);
  last_ = {std::move(last_[1]), std::move(last_[2]), std::exchange(present_, {})};
}

Stretch Progress::lately() const {
  Stretch all;
  for (const Stretch& each : last_) all.join(each);
  return all;
}

}  // namespace feelforce
