#include "sim/integrators/stability.hpp"

#include <algorithm>
#include <complex>

#include "sim/integrators/integrator.hpp"
#include "sim/model/force_selection.hpp"
#include "sim/model/inertia.hpp"

namespace feelforce {
namespace {

/// A step is safe while quadratic·dt² + linear·dt ≤ 1. That is each integrator's own limit for a spring or a drag
/// alone, and close to it for both together.
struct StepLoad {
  double quadratic = 0;
  double linear = 0;

  StepLoad operator+(const StepLoad& other) const { return {quadratic + other.quadratic, linear + other.linear}; }
  double longest() const { return 2 / (linear + std::sqrt(linear * linear + 4 * quadratic)); }
};

/// How one force is integrated.
struct Stepping {
  const Integrator* method = nullptr;
  double steps = 1;  ///< Of the scene's, in one of the method's.
  double gain = 1;   ///< That of the groups around the force, over the inertia.
};

/// `inertia` is the mass or the moment of inertia that the force acts on.
Stepping stepping_of(const Settings& settings, const Traits& traits, const Force& force, double inertia) {
  // Held steering is one Euler step for each think, whatever integrates it.
  const bool is_held = force.steers() && traits.think_every > 0;
  double gain = 1 / inertia;
  for (int group = force.parent; group >= 0; group = traits.force(group).parent) gain *= traits.force(group).intensity;
  return {is_held ? &default_integrator() : &integrator_named(settings.integrator),
          is_held ? static_cast<double>(traits.think_every) : 1, gain};
}

StepLoad load_of(const Settings& settings, const Traits& traits, const Force& force, const Response& response,
                 double inertia) {
  const auto [method, steps, gain] = stepping_of(settings, traits, force, inertia);
  return {std::max(0.0, response.stiffness * gain) * std::pow(steps / method->spring_limit, 2),
          std::max(0.0, response.damping * gain) * steps / method->damping_limit};
}

StepLoad load_of(const Settings& settings, const Traits& traits, const Force& force) {
  return load_of(settings, traits, force, force.response(traits), traits.mass);
}

/// A spin may be about any axis, and the one of least inertia is overcorrected first. Stiffness turns the heading, and
/// so never acts about that.
StepLoad turning_load_of(const Settings& settings, const Traits& traits, const Force& force) {
  const TurningResponse response = force.turning_response(traits);
  const Vec& inertia = traits.shape.inertia;
  const StepLoad rolling = load_of(settings, traits, force, {0, response.damping}, inertia.x);
  const StepLoad swinging =
      load_of(settings, traits, force, {response.stiffness, response.damping}, std::min(inertia.y, inertia.z));
  return rolling.longest() < swinging.longest() ? rolling : swinging;
}

SafeStep safe_turning_step(const Settings& settings, const Traits& traits) {
  SafeStep safe{.is_turning = true};
  StepLoad together;
  for (int index = 0; traits.is_body() && index < traits.force_count(); ++index) {
    if (!is_on(traits, traits.force(index))) continue;
    const StepLoad load = turning_load_of(settings, traits, traits.force(index));
    if (load.longest() < safe.dt) safe = {load.longest(), index, true};
    together = together + load;
  }
  safe.dt = std::min(safe.dt, together.longest());
  return safe;
}

bool is_spring(const Traits& traits, const Force& force) {
  return is_on(traits, force) && !force.steers() && !force.targets.empty() && force.response(traits).stiffness > 0;
}

/// The traits of the critter at a spring's other end; null for a point. One that is chosen in mid-run is taken to be
/// like the spring's owner.
const Traits* other_end(const Model& model, const Traits& traits, const Target& target) {
  if (target.type == Target::Type::critter) return &model.traits(target.critter.group);
  return target.type == Target::Type::none || target.type == Target::Type::point ? nullptr : &traits;
}

/// What a critter adds to the load of one that is tied to it. That is nothing unless it too is tied to a critter.
StepLoad load_as_link(const Model& model, const Traits& traits) {
  StepLoad springs;
  bool is_link = false;
  for (const auto& force : traits.forces) {
    if (!is_spring(traits, *force)) continue;
    springs = springs + load_of(model.settings, traits, *force);
    for (const Target* end : force->targets) is_link = is_link || other_end(model, traits, *end) != nullptr;
  }
  return is_link ? springs : StepLoad{};
}

}  // namespace

// In a net of springs the quickest mode has neighbours moving against each other, and its ω² is at most the largest sum
// of Σk/m over a spring's two ends. That is exact for a pair, and gives 4k/m for a long chain.
SafeStep safe_step(const Model& model, const Traits& traits) {
  SafeStep safe;
  StepLoad together;
  for (int index = 0; index < traits.force_count(); ++index) {
    const Force& force = traits.force(index);
    if (!is_on(traits, force)) continue;
    const StepLoad load = load_of(model.settings, traits, force);
    if (load.longest() < safe.dt) safe = {load.longest(), index};
    // Steering forces are seldom all active at once, so only the physical ones are added up.
    if (!force.steers()) together = together + load;
  }
  StepLoad quickest = together;
  for (const auto& force : traits.forces) {
    if (!is_spring(traits, *force)) continue;
    for (const Target* end : force->targets) {
      const Traits* other = other_end(model, traits, *end);
      const StepLoad pair = other != nullptr ? together + load_as_link(model, *other) : together;
      if (pair.longest() < quickest.longest()) quickest = pair;
    }
  }
  safe.dt = std::min(safe.dt, quickest.longest());
  if (const Integrator& method = integrator_named(model.settings.integrator); method.feeds_springs)
    safe.swing = {quickest.quadratic * std::pow(method.spring_limit, 2), quickest.linear * method.damping_limit};
  const SafeStep turning = safe_turning_step(model.settings, traits);
  return turning.dt < safe.dt ? turning : safe;
}

bool is_surely_unstable(const Model& model, const Traits& traits, const SafeStep& safe) {
  const Force& force = traits.force(safe.force);
  const double inertia = safe.is_turning ? least_moment(traits.shape.inertia) : traits.mass;
  const auto [method, steps, gain] = stepping_of(model.settings, traits, force, inertia);
  if (method->spring_limit == unlimited) return false;
  const TurningResponse turning = force.turning_response(traits);
  const Response response = safe.is_turning ? Response{turning.stiffness, turning.damping} : force.response(traits);
  const double dt = model.settings.dt * steps;
  // The quicker root of s² + c·s + k = 0 decides.
  const double half_damping = gain * response.damping / 2;
  const double discriminant = half_damping * half_damping - gain * response.stiffness;
  if (discriminant < 0) return std::sqrt(gain * response.stiffness) * dt > method->spring_limit;
  return (half_damping + std::sqrt(discriminant)) * dt > method->damping_limit * (method->order == 1 ? 2 : 1);
}

// A step multiplies the swing e^(λt) by the series of e^(λ·dt), cut at the method's order.
double swing_growth_rate(const Model& model, const SafeStep& safe, double dt) {
  const double decay = safe.swing.damping / 2;
  if (safe.swing.stiffness <= decay * decay) return 0;
  const auto exponent = dt * std::complex(-decay, std::sqrt(safe.swing.stiffness - decay * decay));
  std::complex<double> factor = 1;
  for (int power = integrator_named(model.settings.integrator).order; power > 0; --power)
    factor = 1.0 + exponent * factor / static_cast<double>(power);
  return std::max(0.0, std::log(std::abs(factor)) / dt);
}

}  // namespace feelforce
