// What a scene's trace says of a critter besides its motion. Motion alone cannot tell a planet from a critter that
// circles its target, or a queue from a critter that is stuck.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace feelforce {

/// What it touched in the step before. Of several things, the one that is last here.
enum class Touching : std::uint8_t { nothing, critter, scenery, target };
inline constexpr std::array<std::string_view, 4> touching_names{"", "critter", "scenery", "target"};

/// Its applied forces, in four sums, so that every scene has the same columns.
enum ForceSum : std::uint8_t {
  main_steering,      ///< The one force that takes it where it is going.
  other_steering,     ///< Those that compete with that one.
  restless_steering,  ///< Those that are meant to flicker: a flock's rules, wander, the player, a dither's turns.
  physical_sum,
};
inline constexpr std::array<std::string_view, 4> force_sum_names{"main-steering", "other-steering", "restless-steering",
                                                                 "physical"};

}  // namespace feelforce
