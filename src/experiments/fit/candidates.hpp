// The controllers that games commonly have, with first guesses at their values from the scale of a track.
#pragma once

#include "experiments/fit/controller.hpp"
#include "experiments/fit/track.hpp"

namespace feelforce::fit {

/// `library` is the steering library that the game's engine suggests, or empty.
std::vector<Controller> plain_controllers(const Track& track, std::string_view library);

}  // namespace feelforce::fit
