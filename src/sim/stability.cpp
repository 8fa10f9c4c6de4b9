#include "sim/stability.hpp"

#include <algorithm>

#include "sim/integrator.hpp"
#include "sim/step/pick.hpp"

namespace feelforce {
namespace {

/// A step is safe while quadratic·dt² + linear·dt ≤ 1. That is each integrator's own limit for a spring or a drag
/// alone, and close to it for both together.
struct StepLoad {
  double quadratic = 0;
  double linear = 0;

  double longest() const { return 2 / (linear + std::sqrt(linear * linear + 4 * quadratic)); }
};

StepLoad load_of(const Settings& settings, const Traits& traits, const Force& force) {
  // Held steering is one Euler step for each think, whatever integrates it.
  const bool is_held = force.steers() && traits.think_every > 0;
  const Integrator& method = is_held ? integrators().front() : integrator_named(settings.integrator);
  const double steps = is_held ? static_cast<double>(traits.think_every) : 1;
  double gain = 1 / traits.mass;
  for (int group = force.parent; group >= 0; group = traits.force(group).parent) gain *= traits.force(group).intensity;
  const Response response = force.response(traits);
  return {std::max(0.0, response.stiffness * gain) * std::pow(steps / method.spring_limit, 2),
          std::max(0.0, response.damping * gain) * steps / method.damping_limit};
}

}  // namespace

SafeStep safe_step(const Settings& settings, const Traits& traits) {
  SafeStep safe;
  StepLoad together;
  for (int index = 0; index < traits.force_count(); ++index) {
    const Force& force = traits.force(index);
    if (!is_on(traits, force)) continue;
    const StepLoad load = load_of(settings, traits, force);
    if (load.longest() < safe.dt) safe = {load.longest(), index};
    // Steering forces are seldom all active at once, so only the physical ones are added up.
    if (!force.steers()) together = {together.quadratic + load.quadratic, together.linear + load.linear};
  }
  safe.dt = std::min(safe.dt, together.longest());
  return safe;
}

}  // namespace feelforce
