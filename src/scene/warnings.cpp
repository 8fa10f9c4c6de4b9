#include "scene/warnings.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/force.hpp"
#include "sim/stability.hpp"

namespace feelforce {
namespace {

void warn_of_traits(const Model& model, const Group& group, std::vector<Warning>& warnings) {
  const Traits& traits = *group.traits;
  const auto warn_of_blend = [&](const Blend& blend, const std::string& where) {
    if (!blend.policy->needs_limit || blend.max_force != unlimited || blend.members.empty()) return;
    warnings.push_back({fmt::format("{}: the policy {} has no max_force to share out, so it is the same as sum", where,
                                    blend.policy_name),
                        group.line});
  };
  warn_of_blend(traits.blend, group.path());
  for (const auto& force : traits.forces) {
    if (force->blend() != nullptr) warn_of_blend(*force->blend(), group.path() + "." + force->path);
  }

  const SafeStep safe = safe_step(model, traits);
  if (model.settings.dt > safe.dt * (1 + 1e-9)) {
    warnings.push_back(
        {fmt::format("{}: dt = {:.4g} s is too long for '{}' on a mass of {:.4g} kg under {}, so it will overshoot. "
                     "Keep dt under {:.3g} s, or lower its intensity",
                     group.path(), model.settings.dt, traits.force(safe.force).label, traits.mass,
                     model.settings.integrator, safe.dt),
         group.line});
  }
}

}  // namespace

std::vector<Warning> find_warnings(const Model& model) {
  constexpr std::size_t screenful = 10;
  // A kind that critters build on is judged through them, as they may change its mass or limits.
  std::set<int> kinds_in_use;
  for (const Kind& kind : model.kinds) kinds_in_use.insert(kind.parent);
  for (const Group& group : model.groups) {
    if (group.origin != Group::Origin::kind) kinds_in_use.insert(group.traits->kind);
  }
  std::vector<Warning> warnings;
  std::set<const Traits*> seen;
  for (const Group& group : model.groups) {
    if (group.origin == Group::Origin::kind && kinds_in_use.contains(group.traits->kind)) continue;
    if (warnings.size() < screenful && seen.insert(group.traits.get()).second) warn_of_traits(model, group, warnings);
  }
  return warnings;
}

}  // namespace feelforce
