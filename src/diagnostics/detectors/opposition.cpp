#include "diagnostics/detectors/opposition.hpp"

#include <fmt/format.h>

namespace feelforce {

Opposition::Opposition(const AgentSample& agent, const Stretch& stretch, int goal_force)
    : agent_(agent),
      stretch_(stretch),
      goal_force_(goal_force),
      way_(unit(agent.goal->is_direct ? agent.goal->offset : stretch.asked)) {
  for (int row = 0; row < agent.row_count(); ++row) {
    if (row == goal_force || agent.info(row).is_group()) continue;
    push_back_ -= towards_goal(row);
    if (towards_goal(row) < towards_goal(rival_)) rival_ = row;
  }
}

bool Opposition::holds_back() const {
  constexpr double most_of_it = 0.5;
  const double pull = towards_goal(goal_force_);
  return rival_ >= 0 && pull > 0 && push_back_ > most_of_it * pull;
}

bool Opposition::is_starved() const {
  constexpr double crumbs = 0.05;  // Of what it asked for.
  return rival_ >= 0 && agent_.is_among(rival_, purposes::steering) && glm::dot(stretch_.asked, way_) > 0 &&
         length(stretch_.force(goal_force_)) * stretch_.streak.seconds < crumbs * length(stretch_.asked);
}

bool Opposition::explain(Diagnosis& found) const {
  if (stretch_.is_against_scenery()) {
    found.cause = Cause::blocked;
    found.evidence = "It is against the scenery. Steering does not plan a route round what is in the way.";
    return true;
  }
  if ((!holds_back() && !is_starved()) || agent_.is_among(rival_, purposes::aimless)) return false;
  found.symptom.rival = agent_.label(rival_);
  const std::string& own = agent_.label(goal_force_);
  const std::string push = agent_.shown(-towards_goal(rival_), "N");
  if (is_starved()) {
    found.cause = Cause::starved;
    found.evidence =
        fmt::format("'{}' asks for {} and gets next to nothing, while '{}' pushes it back with {}.", own,
                    agent_.shown(length(stretch_.asked) / stretch_.streak.seconds, "N"), found.symptom.rival, push);
  } else {
    found.cause = agent_.info(rival_).purpose == Purpose::avoid ? Cause::blocked : Cause::opposed_forces;
    found.evidence = fmt::format("'{}' pulls it towards its goal with {}, and '{}' pushes it back with {}.", own,
                                 agent_.shown(towards_goal(goal_force_), "N"), found.symptom.rival, push);
  }
  return true;
}

}  // namespace feelforce
