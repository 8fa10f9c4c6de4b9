#include "sim/integrators/integrator.hpp"

namespace feelforce {
namespace {

void advance_midpoint(Dynamics& dynamics, StepArgs& s) {
  Motion& half = dynamics.spare(0);
  dynamics.evaluate(s.start, 0, [&](const Rates& rates) { follow_slope(half, s.start, s.start, rates, s.dt / 2); });
  dynamics.evaluate(half, s.dt / 2, [&](const Rates& rates) { follow_slope(s.end, s.start, half, rates, s.dt); });
}

}  // namespace

extern const Integrator midpoint{
    .name = "midpoint",
    .order = 2,
    .help = "Takes the whole step with the slope found half way. Two evaluations.",
    .advance = advance_midpoint,
    .damping_limit = 2,
    .spring_limit = std::numbers::sqrt2,  // No step is stable; at this one, the energy doubles each step.
    .feeds_springs = true,
};

}  // namespace feelforce
