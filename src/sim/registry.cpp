#include "sim/registry.hpp"

#include "sim/listeners/listener.hpp"

namespace feelforce {

std::vector<ForceType> engine_forces();
std::vector<RuleType> engine_rules();
ForceType turn_back_force();

Registry engine_registry() {
  Registry registry{.forces = engine_forces(), .listeners = engine_listeners(), .rules = engine_rules()};
  registry.forces.push_back(turn_back_force());
  return registry;
}

}  // namespace feelforce
