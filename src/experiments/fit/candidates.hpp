// The controllers that games commonly have, with first guesses at their values from the scale of a track.
#pragma once

#include "experiments/fit/controller.hpp"
#include "experiments/fit/track.hpp"

namespace feelforce::fit {

/// Each has one force at most. `library` is the steering library that the game's engine suggests, or empty.
std::vector<Controller> plain_controllers(const Track& track, std::string_view library);

/// The controller with one thing more or one thing different: a drag, a stop radius, another integrator.
std::vector<Controller> variations(const Controller& controller, const Track& track);

/// If the track's target moves on whenever the agent comes within some radius: the controller with a path in place of
/// that target, so that a changed value also changes when it moves on.
std::vector<Controller> with_waypoints(const Controller& controller, const Track& track);

/// With unknowns for as much of its start as the log leaves in doubt.
Controller with_unknown_start(Controller controller, const Track& track);

}  // namespace feelforce::fit
