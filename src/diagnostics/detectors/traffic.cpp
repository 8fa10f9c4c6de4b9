#include "diagnostics/detectors/traffic.hpp"

namespace feelforce {

void Traffic::add(const AgentSample& agent, bool is_slow) {
  if (agent.index() >= travellers_.count()) travellers_.set_count(agent.world().state.count());
  travellers_[agent.index()] = {agent.id(), agent.position() + agent.goal->offset, is_slow};
}

const Traffic::Traveller* Traffic::traveller(const Critter& critter) const {
  const int index = critter.index();
  return index < travellers_.count() && travellers_[index].id == critter.id() ? &travellers_[index] : nullptr;
}

Traffic::Jam Traffic::jam_around(const AgentSample& agent) {
  constexpr double range_in_radii = 6;     // Avoidance keeps critters up to two widths apart.
  constexpr double range_by_trip = 0.1;    // For a log that gives no sizes.
  constexpr double pressing_slack = 1.05;  // Of the distance at which two touch.
  constexpr double oncoming_cosine = -0.5;
  const WorldView& view = agent.world();
  const double size = agent.known_extent();
  const double range = size > 0 ? range_in_radii * size : range_by_trip * agent.furthest;
  const Vec goal = agent.position() + agent.goal->offset;
  const double same_place = range / range_in_radii;
  const auto shares_goal = [&](const Critter& other) {
    const Traveller* its = traveller(other);
    return its != nullptr && length(its->goal - goal) <= same_place;
  };
  const auto find_near = [&](const Vec& point, FunctionRef<bool(const Critter&)> is_wanted) {
    return nearby_.find(view, point, range, [&](const Critter& other) {
      // A log gives only the target's place. Whoever stands there, and is not making for it too, is the target.
      const bool is_its_target =
          other.index() == agent.goal->index ||
          (agent.is_logged() && length(other.position() - goal) <= same_place && !shares_goal(other));
      return other.index() != agent.index() && !is_its_target && length(other.position() - point) <= range &&
             is_wanted(other);
    });
  };

  Jam jam{find_near(agent.position(), [](const Critter& /*other*/) { return true; })};
  if (jam.neighbour < 0) return jam;
  jam.is_pressed =
      size > 0 && find_near(agent.position(), [&](const Critter& other) {
                    return length(agent.offset_to(other.position())) <= pressing_slack * (size + other.extent());
                  }) >= 0;
  jam.oncoming = find_near(agent.position(), [&](const Critter& other) {
    const Traveller* its = traveller(other);
    // Two that are making for one place, or for each other, have no need to pass.
    return its != nullptr && its->is_slow && length(its->goal - goal) > range &&
           glm::dot(unit(its->goal - other.position()), unit(agent.goal->offset)) < oncoming_cosine;
  });
  jam.claimant = find_near(goal, shares_goal);
  return jam;
}

}  // namespace feelforce
