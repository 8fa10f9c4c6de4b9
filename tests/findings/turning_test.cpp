#include "diagnostics/findings/instability.hpp"
#include "findings/diagnosing.hpp"

namespace feelforce {
namespace {

/// I = 1, so a damping of 400 overcorrects past dt = 1/400 under Euler. The limit keeps the spin from growing.
const char* const overdamped_turret = R"(
[[critter]]
name = "a"
shape = "disc"
mass = 2
radius = 1
forces = [{ type = "turn-to", target = [10, 1], stiffness = 400, damping = 400, max_torque = 20 }]
)";

bool turret_is_unstable(const Sets& sets) {
  World world(overdamped_turret, sets);
  InstabilityMonitor monitor;
  Runner(world, {&monitor}).run({.time = 3});
  return monitor.is_unstable();
}

TEST_CASE("a turn-to that is too strong for the step is named, and cured") {
  const Scene scene = test_scene(overdamped_turret);
  const Finding finding = finding_named(findings_in(scene, 3), "unstable-step");
  CHECK(contains(finding.message, "'turn-to' is too strong for an inertia of 1 kg·m²"));
  check_cured(scene, 3, Cause::step_too_long);
}

TEST_CASE("a spin that only max_torque holds down counts as unstable") {
  for (const std::string method : {"semi-implicit-euler", "midpoint", "rk4"}) {
    CAPTURE(method);
    CHECK(turret_is_unstable({"sim.integrator=" + method}));
    CHECK_FALSE(turret_is_unstable({"sim.integrator=" + method, "sim.dt=1/500"}));
  }
  CHECK_FALSE(turret_is_unstable({"sim.integrator=implicit-euler"}));
}

}  // namespace
}  // namespace feelforce
