// Reads what a critter's forces declare that they keep it out of.
#pragma once

#include "diagnostics/detectors/declared_params.hpp"
#include "diagnostics/findings/agent_sample.hpp"

namespace feelforce {

/// The first row whose force is switched on and shuns this, or -1.
inline int row_that_shuns(const AgentSample& agent, Shuns what) {
  for (int row = 0; row < agent.row_count(); ++row) {
    if (agent.abilities(row).shuns != what || agent.row(row).status == Status::off) continue;
    if (agent.is_logged() || agent.force(row)->intensity > 0) return row;
  }
  return -1;
}

/// Whether `other` is of the kind that a force of a scene minds.
inline bool is_minded_by(const Force& force, const Critter& other) {
  for (const Param& param : declared_params(force)) {
    const auto* kind = std::get_if<KindSet*>(&param.field);
    if (kind == nullptr) continue;
    const WorldView& view = other.world();
    return (*kind)->crowd >= 0 && view.model.crowds[static_cast<std::size_t>((*kind)->crowd)]
                                      .has_group[static_cast<std::size_t>(view.state.group[other.index()])];
  }
  return true;
}

/// Whether `other` is where the critter is trying to get to. Overlapping that is no fault.
inline bool is_goal_of(const AgentSample& agent, const Critter& other) {
  if (!agent.goal) return false;
  if (agent.goal->index >= 0) return agent.goal->index == other.index();
  return other.traits().fixed && length(agent.offset_to(other.position()) - agent.goal->offset) < other.extent();
}

}  // namespace feelforce
