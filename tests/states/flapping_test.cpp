#include <fmt/format.h>

#include "base/clauses.hpp"
#include "diagnostics/fault_monitor.hpp"
#include "script/scripted.hpp"

namespace feelforce {
namespace {

/// It seeks a fire until `near` holds, and flees until `far` does. Lengths are in units of `metre`.
std::string dog_scene(const std::string& near, const std::string& far, double metre = 1) {
  return fmt::format(R"(
critter = [{{ name = "fire", fixed = true, radius = {0} }}, {{ name = "dog", kind = "dog", position = [{1}, 0] }}]
[kind.dog]
mass = 1
radius = {0}
max_speed = {2}
state = "come"
transitions = [{{ from = "come", to = "go", if = '{3}' }}, {{ from = "go", to = "come", if = '{4}' }}]
forces = [
  {{ type = "seek", target = "fire", intensity = 4, states = "come" }},
  {{ type = "flee", target = "fire", intensity = 4, states = "go" }},
])",
                     0.5 * metre, 8 * metre, 3 * metre, near, far);
}

const std::string to_fire = R"(distance(self, "fire"))";

std::optional<Finding> flapping_in(const Scene& scene) {
  Simulation world(scene, 1);
  FaultMonitor monitor;
  Runner(world, {&monitor}).run({.time = 10});
  const auto found = std::ranges::find(monitor.findings(), "flapping", &Finding::name);
  return found == monitor.findings().end() ? std::nullopt : std::optional(*found);
}

bool some_candidate_cures(const Scene& scene, const Finding& finding) {
  return std::ranges::any_of(finding.candidates,
                             [&](const Suggestion& each) { return !flapping_in(scene.edited(each.edits)); });
}

/// What `check` says of a log at 60 Hz, whose agent stands at `x` and is in `state`.
std::string check_of_log(FunctionRef<double(int)> x, FunctionRef<const char*(int)> state) {
  std::string log = "time,id,x,y,target_x,target_y,state\n";
  for (int frame = 0; frame < 300; ++frame)
    log += fmt::format("{},a,{},0,0,0,{}\n", frame / 60.0, x(frame), state(frame));
  const Folder folder;
  folder.write("log.csv", log);
  return folder.feelforce("check log.csv --json").out;
}

TEST_CASE("one threshold both ways flaps at any scale, and the candidates move only the way back") {
  for (const double metre : {0.01, 1.0, 100.0}) {
    const Scene scene = test_scene(dog_scene(fmt::format("time > 1 and {} < {}", to_fire, 4 * metre),
                                             fmt::format("{} <= {}", 4 * metre, to_fire), metre));
    const auto finding = flapping_in(scene);
    REQUIRE(finding);
    CHECK(finding->cause == Cause::no_hysteresis);
    CHECK_SAYS(finding->evidence, fmt::format("`{}` at {}", to_fire, 4 * metre));
    const Edit& first = finding->candidates.at(0).edits.at(0);
    CHECK(first.path == "kind.dog.transitions.1.if");
    CHECK(thresholds_in(first.value.text).at(0).value == doctest::Approx(4.1 * metre));
    CHECK(some_candidate_cures(scene, *finding));
  }
}

TEST_CASE("a gap, or a clock, is no flapping") {
  CHECK_FALSE(flapping_in(test_scene(dog_scene(to_fire + " < 4", to_fire + " > 6"))));
  CHECK_FALSE(flapping_in(test_scene(dog_scene("time_in_state > 0.1", "time_in_state > 0.05"))));
  CHECK_FALSE(flapping_in(test_scene(dog_scene("time % 0.2 < 0.1", "time % 0.2 >= 0.1"))));
}

TEST_CASE("a test and its opposite flap, and are cured by a least stay") {
  const Scene scene = test_scene(dog_scene("line_of_sight(self, vec(3, 9))", "not line_of_sight(self, vec(3, 9))"),
                                 {"wall=[{ from = [4.5, 4.5], to = [20, 4.5] }]"});
  const auto finding = flapping_in(scene);
  REQUIRE(finding);
  CHECK(finding->cause == Cause::no_hysteresis);
  CHECK(contains(finding->candidates.at(0).edits.at(0).value.text, "time_in_state"));
  CHECK(some_candidate_cures(scene, *finding));
}

TEST_CASE("a force's if that chatters is flapping, and was_on cures it") {
  const Scene scene = test_scene(R"(
[[critter]]
name = "lander"
mass = 1
forces = [{ type = "gravity" }, { type = "steer", name = "thrust", force = [0, 12], if = "self.speed > 3" }])");
  const auto finding = flapping_in(scene);
  REQUIRE(finding);
  CHECK(finding->force == "thrust");
  CHECK(finding->cause == Cause::no_hysteresis);
  CHECK(finding->candidates.at(2).edits.at(0).value.text == "self.speed > (was_on and 2.7 or 3)");
  CHECK(some_candidate_cures(scene, *finding));
}

TEST_CASE("check proves a gap for the clinic, and finds the same threshold in the clinic's trace") {
  const Folder folder;
  const std::string checked = folder.feelforce("check clinic-flapping").out;
  CHECK_SAYS(checked, "no-hysteresis");
  CHECK_SAYS(checked, "Switch back at");
  folder.feelforce("run clinic-flapping --out t.csv");
  const std::string traced = folder.feelforce("check t.csv").out;
  CHECK_SAYS(traced, "no-hysteresis");
  CHECK_SAYS(traced, "crosses 4");
}

TEST_CASE("the gap that check proves makes a round trip take two seconds, and the switches are counted") {
  const Folder folder;
  const auto switches_in = [](const std::string& scene) {
    World world(scene);
    int count = 0;
    for (int state = state_index(world["dog"]); world.state().time() < 20 - 1e-9; world.steps(1)) {
      const int now = state_index(world["dog"]);
      count += std::exchange(state, now) == now ? 0 : 1;
    }
    return count;
  };
  folder.write("dog.toml", dog_scene(to_fire + " < 4", to_fire + " > 4"));
  const std::string checked = folder.feelforce("check dog.toml --time 20").out;
  const std::string proved = "Proved cure: Switch back at ";
  REQUIRE(contains(checked, proved));
  const double back_at = std::stod(checked.substr(checked.find(proved) + proved.size()));
  const int after = switches_in(dog_scene(to_fire + " < 4", fmt::format("{} > {}", to_fire, back_at)));
  CHECK(after <= 20);
  CHECK_SAYS(checked, "Switches: ");
  CHECK_SAYS(checked, fmt::format(" before, {} after", after));
}

TEST_CASE("a log flaps where its state follows a threshold, and not where a timer or a slow swing sets it") {
  const auto hovering = [](int frame) { return 5 + 0.01 * std::sin(frame * 0.45); };
  CHECK_SAYS(check_of_log(hovering, [&](int frame) { return hovering(frame) < 5 ? "attack" : "chase"; }),
             "target crosses 5");
  const auto swinging = [](int frame) { return 5 + std::sin(frame * 0.08); };
  CHECK_FALSE(contains(check_of_log(swinging, [&](int frame) { return swinging(frame) < 5 ? "a" : "b"; }), "flapping"));
  const auto walking = [](int frame) { return 9 - frame * 0.02; };
  CHECK_FALSE(
      contains(check_of_log(walking, [](int frame) { return frame % 6 == 0 ? "fire" : "reload"; }), "flapping"));
}

TEST_CASE("a clause is added inside no or, and thresholds are read through not") {
  CHECK(with_clause("a or b", "c") == "(a or b) and c");
  CHECK(with_clause("false", "c") == "c");
  const std::vector<Threshold> found = thresholds_in("not (self.x > -2) and f(1 < 2) and self.y < other");
  REQUIRE(found.size() == 1);
  CHECK(found[0].value == -2);
  CHECK(found[0].is_upper);
}

}  // namespace
}  // namespace feelforce
