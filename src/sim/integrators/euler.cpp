// The two Eulers differ only in which velocity moves the position.
#include "sim/integrators/integrator.hpp"

namespace feelforce {
namespace {

void advance_semi_implicit(Dynamics& dynamics, StepArgs& s) {
  dynamics.evaluate(s.start, 0, [&](const Rates& rates) {
    kick(s.end, s.start, rates, s.dt);
    drift(s.end, s.start, s.end, rates, s.dt);
  });
}

void advance_explicit(Dynamics& dynamics, StepArgs& s) {
  dynamics.evaluate(s.start, 0, [&](const Rates& rates) {
    kick(s.end, s.start, rates, s.dt);
    drift(s.end, s.start, s.start, rates, s.dt);
  });
}

}  // namespace

extern const Integrator semi_implicit_euler{
    .name = "semi-implicit-euler",
    .order = 1,
    .help = "The new velocity moves the position. What games call Euler: cheap, and orbits do not spiral.",
    .advance = advance_semi_implicit,
    .damping_limit = 1,
    .spring_limit = 2,
};

extern const Integrator explicit_euler{
    .name = "explicit-euler",
    .order = 1,
    .help = "The old velocity moves the position. It pumps energy into every spring and orbit.",
    .advance = advance_explicit,
    .damping_limit = 1,
    .spring_limit = 1,  // No step is stable; at this one, the energy doubles each step.
    .feeds_springs = true,
};

}  // namespace feelforce
