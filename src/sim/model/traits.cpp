#include "sim/model/traits.hpp"

#include <algorithm>

#include "sim/model/force.hpp"
#include "sim/model/steering_cache.hpp"

namespace feelforce {

Params Traits::params() {
  using namespace param;
  const Params body{
      number("radius", radius, "m", {0.05, 5}, "Its size.").positive().logarithmic(),
      number("density", density, "kg/m³", {0.05, 50}, "Mass is density × radius³, unless mass is given.")
          .positive()
          .logarithmic(),
      number("mass", mass, "kg", {0.01, 100}, "Takes the place of density.")
          .positive()
          .automatic()
          .logarithmic()
          .instead_of("density"),
      number("max_speed", max_speed, "m/s", {0.1, 50}, "Its top speed.").non_negative().optional().logarithmic(),
  };
  const Params rest{
      count("think_every", think_every, {0, 100'000},
            "Work the steering out every this many steps, and hold it between. 0: afresh at every stage."),
      flag("simple_vehicle", simple_vehicle,
           "As OpenSteer's SimpleVehicle: its steering is smoothed, and at a low speed only pushes it forwards."),
      flag("fixed", fixed, "It never moves or turns, and its forces are off."),
      text("motion", motion,
           "A formula of time that gives its position, such as vec(10 * time, sin(time)). Its forces are then off."),
      flag("solid", solid, "It collides with walls and other solid critters."),
      number("bounciness", bounciness, "", {0, 1}, "The share of its speed of approach that a bounce gives back.")
          .fraction(),
      number("friction", friction, "", {0, 1.5}, "Coulomb's coefficient, at contacts.").non_negative(),
      number("lifetime", lifetime, "s", {0.1, 60}, "It is removed at this age.").positive().optional().logarithmic(),
      number("health", health, "", {1, 100}, "It is removed once it has taken this much damage.").positive().optional(),
      param::colour("colour", colour, "How it is drawn: \"#rrggbb\", or a name such as \"orange\"."),
  };
  return body + blend.params() + turning.params() + rest + shape.params();
}

const Force* Traits::listener() const {
  return !forces.empty() && forces.back()->purpose() == Purpose::player ? forces.back().get() : nullptr;
}

int Traits::reserve(std::string name, int size) {
  const int at = memory_size;
  if (size > 0) memory.push_back({std::move(name), at, size});
  memory_size += size;
  return at;
}

void Traits::complete() {
  if (motion_formula) max_speed = unlimited;
  faces_velocity = !is_body() && !fixed;
  decides = is_limited() || simple_vehicle || has_gates || machine.is_set();
  std::string signature;
  for (int index = 0; index < force_count(); ++index) {
    const Force& each = force(index);
    force_infos.push_back(each.info());
    signature += each.label + (each.enabled ? "+" : "-");
    if (!each.enabled || !is_free()) continue;
    if (!each.steers()) physical.push_back(index);
    const auto is_chosen = [](const Target* target) { return target->type == Target::Type::nearest; };
    decides = decides || each.decides() || std::ranges::any_of(each.targets, is_chosen);
    has_rod = has_rod || each.rod_length() > 0;
    faces_velocity = faces_velocity && !each.turns_critter();
  }
  if (machine.is_set()) machine.memory_at = reserve("state", StateMachine::memory_size);
  if (simple_vehicle) smoothed_steering_at = reserve("smoothed steering", 3);
  // The slot is named after the forces, so that editing the list drops a think that no longer fits it.
  if (think_every > 0) steering_cache_at = reserve("held " + signature, SteeringCache::size(force_count()));
}

}  // namespace feelforce
