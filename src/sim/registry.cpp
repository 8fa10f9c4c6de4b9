#include "sim/registry.hpp"

namespace feelforce {

std::vector<ForceType> engine_forces();
RuleType emit_rule();

Registry engine_registry() { return {.forces = engine_forces(), .rules = {emit_rule()}}; }

}  // namespace feelforce
