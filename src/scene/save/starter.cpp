#include "scene/save/starter.hpp"

namespace feelforce {

std::string_view starter_scene_text() {
  return R"(# Units are metres, kilograms and seconds; y is up, and the origin is the centre of the world.
# `feelforce list` shows every force and key.
format = 1
title = "My scene"
about = "A herd heads for food. Click a critter to see its forces, or drag the food."

[sim]
dt = "1/60"                          # The length of a step: a number, or a fraction in quotes.
integrator = "semi-implicit-euler"   # Or verlet, rk4, ...
duration = 10                        # How long `feelforce run` runs.

[world]
size = [40, 30]
edges = "bounce"                     # open, wrap, bounce or clamp

# A kind is a class of critters.
[kind.prey]
radius = 0.4
mass = 1
max_speed = 4
max_force = 6                        # The budget that the steering forces share.
policy = "priority"                  # How they share it: here, in list order.
colour = "sky"
forces = [
  { type = "separation", radius = 1.5, intensity = 3 },
  { type = "arrive", target = "food", slow_radius = 5 },
  { type = "drag", intensity = 0.2 },   # Physical forces are outside the budget.
  # For a force of your own, see `feelforce new FILE --from scripted`.
]

# One critter, with a name that forces can aim at.
[[critter]]
name = "food"
position = [10, 0]
fixed = true
colour = "green"

# Many at once, called herd-0, herd-1, ...
[[spawn]]
name = "herd"
kind = "prey"
count = 12
region = { centre = [-10, 0], size = [12, 20] }

# An event changes any value at a set time.
# [[event]]
# at = 5
# set = { "kind.prey.max_speed" = 1 }
)";
}

std::string_view empty_scene_text() {
  return R"(format = 1
title = "My scene"

[world]
size = [40, 30]
)";
}

}  // namespace feelforce
