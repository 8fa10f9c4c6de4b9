// Which forces a policy evaluates. The selection depends only on the state, so every stage of a step makes the same
// one.
#pragma once

#include <algorithm>

#include "sim/model/force.hpp"

namespace feelforce {

/// The blend that a steering force belongs to.
inline const Blend& blend_of(const Traits& traits, const Force& force) {
  return force.parent < 0 ? traits.blend : *traits.force(force.parent).blend();
}

/// Whether some of the critter's forces take turns, under its own policy or a group's.
inline bool has_dithering_policy(const Traits& traits) {
  const auto dithers = [](const Blend* blend) {
    return blend != nullptr && blend->members.size() > 1 && blend->policy->pick != Policy::Pick::all;
  };
  return dithers(&traits.blend) ||
         std::ranges::any_of(traits.forces, [&](const auto& force) { return dithers(force->blend()); });
}

/// Whether the blend's policy evaluates this member at the critter's present think.
inline bool is_selected(const Critter& critter, const Blend& blend, const Force& member) {
  switch (blend.policy->pick) {
    case Policy::Pick::in_turn: {
      const std::uint32_t thinks = critter.world().state.thinks[critter.index()] / blend.thinks_per_turn;
      return thinks % static_cast<std::uint32_t>(blend.members.size()) == static_cast<std::uint32_t>(member.turn);
    }
    case Policy::Pick::by_chance:
      // Another key than the force's own, or its draws would be correlated with being selected.
      return critter.random(~member.key).uniform() < member.chance;
    default:
      return true;
  }
}

/// Whether an enabled steering force, and each group around it, is selected when the critter thinks.
inline bool is_selected_with_groups(const Critter& critter, const Force& force) {
  return is_selected(critter, blend_of(critter.traits(), force), force) &&
         (force.parent < 0 || is_selected_with_groups(critter, critter.traits().force(force.parent)));
}

/// What a member's request is multiplied by before the policy sees it.
inline double compensation(const Blend& blend, const Force& member) {
  if (!blend.compensate || blend.policy->pick == Policy::Pick::all) return 1;
  if (blend.policy->pick == Policy::Pick::in_turn) return static_cast<double>(blend.members.size());
  return member.chance > 0 ? 1 / member.chance : 1;
}

/// Whether a force is enabled, as is each group around it, on a critter that is free to move.
inline bool is_on(const Traits& traits, const Force& force) {
  return traits.is_free() && force.enabled && (!force.steers() || force.turn >= 0);
}

/// Whether it is on for this critter in the present step, or between steps in the last one.
inline bool is_on(const Critter& critter, const Force& force) {
  return is_on(critter.traits(), force) && !force.is_shut_for(critter);
}

}  // namespace feelforce
