// Controllers that are made from one that fits a track fairly well.
#pragma once

#include "experiments/fit/controller.hpp"
#include "experiments/fit/track.hpp"

namespace feelforce::fit {

/// The controller with one thing more or one thing different: a drag, a stop radius, another integrator.
std::vector<Controller> variations(const Controller& controller, const Track& track);

/// If the track's target moves on whenever the agent comes within some radius: the controller with a path in place of
/// that target, so that a changed value also changes when it moves on.
std::vector<Controller> with_waypoints(const Controller& controller, const Track& track);

/// With unknowns for as much of its start as the log leaves in doubt.
Controller with_unknown_start(Controller controller, const Track& track);

}  // namespace feelforce::fit
