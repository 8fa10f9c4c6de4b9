#pragma once

#include "diagnostics/detectors/progress.hpp"

namespace feelforce {

/// That a critter is not going to get to its goal, and in what way.
struct ShortfallVerdict {
  /// A fault, with the speeds that were measured `over` a stretch.
  ShortfallVerdict(const AgentSample& agent, Shortfall shortfall, const Stretch& over, std::string message)
      : diagnosis{.message = std::move(message), .symptom = symptom_of(agent, agent.goal->distance, over.speed())} {
    diagnosis.symptom.shortfall = shortfall;
    diagnosis.symptom.closing_speed = over.closing_speed();
  }

  Diagnosis diagnosis;
  bool is_fault = true;
};

/// Whether the critter may not mean to go to its goal at all. A script's target may be something to keep watch on, and
/// so may that of a logged agent that only flees.
inline bool is_intent_unknown(const AgentSample& agent, const Progress& progress) {
  if (agent.is_logged()) return progress.goal_force() < 0 && agent.strongest({Purpose::other}) >= 0;
  return agent.purpose(progress.goal_force()) == Purpose::unknown;
}

/// The verdict on one that has taken itself away from its goal.
inline ShortfallVerdict goes_wrong_way(const AgentSample& agent, const Progress& progress, const Stretch& over) {
  ShortfallVerdict found(agent, Shortfall::wrong_way, over,
                         "It goes steadily away from its goal: it was " + agent.shown(agent.nearest, "m") +
                             " from it, and is now " + agent.shown(agent.goal->distance, "m") + ".");
  found.is_fault = !is_intent_unknown(agent, progress);
  return found;
}

}  // namespace feelforce
