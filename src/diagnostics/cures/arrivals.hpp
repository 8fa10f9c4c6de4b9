// How the critters of a finding fare with their goals in one run, so that two runs can be compared.
#pragma once

#include <array>
#include <map>

#include "diagnostics/findings/agent_sample.hpp"

namespace feelforce {

/// The target of the force with this label if that is a reaching force, and else the critter's own goal. Of two wishes
/// that cancel, this follows the one that the finding names.
std::optional<Goal> goal_served_by(const AgentSample& agent, const std::string& label);

/// One critter's way to its latest goal.
struct Approach {
  /// The two settling bands that are usual in control theory, as shares of the trip.
  static constexpr std::array bands{0.05, 0.02};
  static constexpr double tight_band = bands.back();

  int goals = 0;          ///< How many it has had.
  double trip = 0;        ///< Its distance from the goal when it got it.
  double set_off_at = 0;  ///< When it got the goal.
  double distance = 0;
  double nearest = unlimited;
  double rebound = 0;        ///< The furthest that it has gone off again, after coming close.
  double late_distance = 0;  ///< Its greatest distance in the last quarter of the longest run.
  double touch = 0;          ///< The distance at which it touches the goal, or will within a step.
  double top_speed = 0;
  bool can_stay = true;  ///< The goal keeps still, and the critter is able to.
  /// For each band, since when it has been inside. Unlimited while it is outside.
  std::array<double, bands.size()> settled_at{unlimited, unlimited};
  double seen_at = 0;  ///< When it last had a goal.
  Vec goal_place{};
};

class Arrivals {
 public:
  /// `force` is as for `goal_served_by`, and `horizon` is the length of the longest run.
  Arrivals(std::string force, double horizon) : force_(std::move(force)), horizon_(horizon) {}

  void see(const AgentSample& agent);
  /// A critter that went, or whose goal did, on touching it has arrived. Call it whenever the run pauses.
  void note_departures(const WorldView& view);

  /// A blank one if the critter was never seen.
  const Approach& of(CritterName critter) const;
  /// When the last of them came into a band for good. Unlimited if one has not, or none has a goal.
  double last_settled_at(std::size_t band) const;

 private:
  std::string force_;
  double horizon_;
  std::map<std::pair<int, std::uint32_t>, Approach> approaches_;
};

inline CritterName critter_name_of(const Critter& critter) {
  const State& state = critter.world().state;
  return {state.group[critter.index()], state.number[critter.index()]};
}

}  // namespace feelforce
