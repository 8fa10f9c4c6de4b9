// The whole program, with forces of your own: link feelforce::sandbox.
#pragma once

#include <vector>

#include "feelforce/force.hpp"

namespace feelforce {
inline namespace v1 {

/// Does what the `feelforce` command does with these arguments: opens the window, or runs one of the commands. Scenes
/// may name `forces` as well as the built-in ones. Call it once, from `main`, and return the exit status that it gives.
FEELFORCE_API int sandbox(int argc, const char* const* argv, const std::vector<CustomForce>& forces = {});

}  // namespace v1
}  // namespace feelforce
