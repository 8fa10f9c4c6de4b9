// Scenes whose motion theory knows.
#pragma once

namespace feelforce {

/// ω = 3, so x = cos 3t.
inline constexpr const char* spring_scene = R"(
[[critter]]
name = "bob"
mass = 1
position = [1, 0]
forces = [{ type = "spring", target = [0, 0], intensity = 9 }]
)";

inline constexpr const char* orbit_scene = R"(
[[critter]]
name = "planet"
mass = 1
position = [1, 0]
velocity = [0, 0.9]
forces = [{ type = "attraction", target = [0, 0] }]
)";

inline constexpr const char* wander_scene = R"(
[kind.prey]
max_speed = 3
max_force = 2
forces = [{ type = "wander" }, { type = "seek", target = "food" }]

[[critter]]
name = "food"
position = [10, 0]
fixed = true

[[spawn]]
name = "herd"
kind = "prey"
count = 4
speed = 1
)";

}  // namespace feelforce
