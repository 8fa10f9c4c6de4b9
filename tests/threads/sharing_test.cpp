// Each kind of work that is shared among threads. scripts/check-threads runs these under ThreadSanitizer.
#include "diagnostics/fault_monitor.hpp"
#include "experiments/sweep/sweep.hpp"
#include "script/scripted.hpp"

namespace feelforce {
namespace {

/// Enough critters for the step to share them out, with every kind of work that it does in parallel.
const std::string busy_crowd = R"(
world = { size = [90, 90], edges = "bounce" }
wall = [{ from = [-20, 0], to = [20, 0] }]
[kind.bird]
mass = 1
max_speed = 6
max_force = 20
forces = [
  { type = "separation", radius = 2 }, { type = "cohesion", radius = 4 }, { type = "wander" }, { type = "avoid-walls" },
]
[[spawn]]
name = "bird"
kind = "bird"
count = 600
speed = 3
[[spawn]]
name = "hawk"
kind = "bird"
count = 300
policy = "priority-dither"
think_every = 2
solid = true
forces = [{ type = "pursue", target = { nearest = "bird" } }, { type = "avoid-critters", states = "hunt" }]
state = "hunt"
transitions = [
  { from = "hunt", to = "rest", if = 'self.x > 0 and critter("hawk-0").state == "hunt" or self.speed > 0.5' },
  { from = "rest", to = "hunt", if = 'time_in_state > 0.02 and line_of_sight(self, "hawk-299")' },
]
[[spawn]]
name = "scripted"
count = 400
solid = true
shape = "box"
forces = [{ type = "script", file = "s.lua" }]
)";

const std::string chasing_script = R"(
function force(self, world)
  if world.step == failing_step then error("late") end
  return unit(world.nearest("bird").position - self.position)
end)";

Scene crowd_that_fails_at(int step, const Sets& sets = {}) {
  return scripted_scene(busy_crowd, "local failing_step = " + std::to_string(step) + chasing_script, sets);
}

/// The state's hash after a few steps that are recorded and examined.
std::uint64_t hash_after_run(const Scene& scene, int threads, RunResult::End wanted) {
  Simulation world(scene, threads);
  FaultMonitor monitor;
  CHECK(Runner(world, {&monitor}).run({8}).end == wanted);
  return world.state().hash();
}

TEST_CASE("a crowd steps the same on four threads as on one") {
  for (const char* integrator : {"sim.integrator=semi-implicit-euler", "sim.integrator=rk4"}) {
    const Scene scene = crowd_that_fails_at(-1, {integrator});
    CHECK(hash_after_run(scene, 4, RunResult::End::reached) == hash_after_run(scene, 1, RunResult::End::reached));
  }
}

TEST_CASE("a script that fails on several threads at once leaves the same last good state") {
  const Scene scene = crowd_that_fails_at(3);
  CHECK(hash_after_run(scene, 4, RunResult::End::failed) == hash_after_run(scene, 1, RunResult::End::failed));
}

TEST_CASE("the runs of a sweep share one scene and its script") {
  const sweep::Plan plan{.scene = scripted_scene(one_scripted, "function force() return vec(2, 0) end"),
                         .axes = {sweep::parse_axis("critter.a.mass=1,2,4,8,16,32")},
                         .score = "speed('a')",
                         .stop = StopRule{.time = 1}};
  const std::vector<std::int64_t> runs{0, 1, 2, 3, 4, 5};
  sweep::Evaluations results;
  REQUIRE(Job(4, sweep::run_all, plan, runs, [&](std::int64_t run, const auto& got) { results[run] = got; }).advance());
  // 2 N for a second.
  for (const std::int64_t run : runs) CHECK(results.at(run).score == doctest::Approx(2.0 / (1 << run)));
}

}  // namespace
}  // namespace feelforce
