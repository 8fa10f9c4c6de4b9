// Faults in how a game advances its agents, as against how they steer. Each test looks at one agent's rows.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "diagnostics/rows/track.hpp"

namespace feelforce {

inline constexpr std::string_view frame_dependent_name = "frame-dependent";

struct LoopFault {
  Cause cause = Cause::unknown;
  std::string message;
  std::string evidence;
  int row = 0;  ///< Where in the track it first shows.
  Severity severity = Severity::fault;
};

/// Moves that are whole numbers of fixed steps, and not in line with the frames' times.
std::optional<LoopFault> find_stutter(const Track& track);
/// A follower that stops and starts every frame or few, at one distance from its quarry.
std::optional<LoopFault> find_stop_and_go(const Track& track);
/// Positions that are cut to whole numbers or to a float's grain after each move, so that the cuts add up.
std::optional<LoopFault> find_rounded_position(const Track& track);
/// A speed, acceleration, damping, gain or turn rate that goes as a power of the frame time.
std::optional<LoopFault> find_frame_dependence(const Track& track);
/// The same, between two runs at different frame rates.
std::optional<LoopFault> find_frame_dependence(const Track& a, const Track& b);
std::optional<LoopFault> find_velocity_mismatch(const Track& track);
/// A speed above the logged top speed, or a diagonal that is faster than the axes.
std::optional<LoopFault> find_speeding(const Track& track);
/// A speed that is the logged top speed times dt.
std::optional<LoopFault> find_crawling(const Track& track);
/// A swing or an orbit that grows at the rate at which explicit Euler makes it grow.
std::optional<LoopFault> find_energy_gain(const Track& track);
std::optional<LoopFault> find_quaternion_drift(const Track& track);

}  // namespace feelforce
