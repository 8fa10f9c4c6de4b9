// States, transitions and conditions. Steps are an eighth of a second, so that times and speeds are exact.
#include "scene/rename.hpp"
#include "scene/save/save.hpp"
#include "script/expression.hpp"
#include "script/scripted.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

/// Pushed along x at 1 m/s², it is first within 4 m of the post after 16 steps, at x = 2.125.
const std::string sentry = R"(
sim.dt = 0.125
[kind.guard]
mass = 1
state = "patrol"
transitions = [
  { from = "patrol", to = "chase", if = 'distance(self, "post") < 4' },  # It sees the post.
  { from = "chase", to = "patrol", if = "time_in_state >= 100" },
]
forces = [
  { type = "steer", name = "walk", force = [1, 0], states = ["patrol"] },
  { type = "steer", name = "run", force = [0, 1], states = "chase" },
]
[[critter]]
name = "post"
position = [6, 0]
fixed = true
[[critter]]
name = "g"
kind = "guard"
)";

std::string state_of_g(World& world) { return std::string(state_name(world["g"])); }

std::string lone_critter(const std::string& keys) {
  return "sim.dt = 0.125\n[[critter]]\nname = \"g\"\nmass = 1\n" + keys;
}

TEST_CASE("a transition is taken in the first step that begins with its condition true, under any integrator") {
  World world(sentry);
  CHECK(state_of_g(world.steps(16)) == "patrol");
  CHECK(world.row("g", "walk").status == Status::off);
  CHECK(world.row("g", "run").status == Status::applied);
  CHECK(state_of_g(world.steps(8)) == "chase");
  CHECK(world["g"].velocity() == Near{2, 1});
  CHECK(time_in_state(world["g"]) == 1);
  // These follow x = t²/2 exactly, which is 2 and so not yet near enough at step 16.
  for (const char* method : {"sim.integrator=rk4", "sim.integrator=implicit-midpoint"}) {
    CHECK(World(sentry, {method, "critter.post.position=[6.01, 0]"}).steps(24)["g"].velocity() ==
          Near{2.125, 0.875, 0, 1e-6});
  }
}

TEST_CASE("an if shuts off a steering force, a physical force, a group and held steering for whole steps") {
  const std::string push = R"(force = [1, 0], if = "time < 1")";
  for (const std::string& keys : {"forces = [{ type = \"steer\", " + push + " }]",
                                  "think_every = 5\nforces = [{ type = \"steer\", " + push + " }]",
                                  "forces = [{ type = \"push\", " + push + " }]",
                                  std::string(R"(forces = [{ type = "group", if = "time < 1", forces = [
                                     { type = "steer", force = [1, 0] }, { type = "steer", name = "b", force = [0, 1], if = "time >= 1" }] }])")}) {
    CAPTURE(keys);
    CHECK(World(lone_critter(keys), {"sim.integrator=rk4"}).steps(16)["g"].velocity() == Near{1, 0});
  }
}

TEST_CASE("was_on gives a force's if a second threshold") {
  World world(
      lone_critter(R"lua(forces = [{ type = "steer", force = [1, 0], if = "self.speed < (was_on and 2 or 1)" }])lua"));
  CHECK(world.steps(30)["g"].velocity() == Near{2, 0});
  world.set("critter.g.velocity=[1.5, 0]");
  CHECK(world.steps(5)["g"].velocity() == Near{1.5, 0});
}

TEST_CASE("a step takes one transition: the first that holds, and a table's own before those that it inherits") {
  const std::string scene = R"(
kind.base = { states = ["a", "b", "c", "d"], transitions = [{ from = "a", to = "b", if = "true" }, { from = ["b", "c"], to = "d", if = "true" }] }
critter = [{ name = "g", kind = "base", transitions = [{ from = "a", to = "c", if = "true" }] }, { name = "h", kind = "base" }])";
  World world(scene);
  CHECK(state_of_g(world.steps(1)) == "c");
  CHECK(state_name(world["h"]) == "b");
  CHECK(state_of_g(world.steps(1)) == "d");
}

TEST_CASE("a transition with no from leaves every other state, and so does not restart the time in its own") {
  World world(lone_critter(R"(state = "a"
transitions = [{ to = "flee", if = "time >= 1" }])"));
  CHECK(time_in_state(world.steps(24)["g"]) == 2);
}

TEST_CASE("every critter decides from the states that the step began with, whatever their order") {
  World world(R"(
kind.k = { state = "calm", transitions = [{ to = "alarm", if = 'self.name == "b" or critter("b").state == "alarm"' }] }
critter = [{ name = "a", kind = "k" }, { name = "b", kind = "k" }, { name = "g", kind = "k" }])");
  CHECK(state_name(world.steps(1)["a"]) == "calm");
  CHECK(state_of_g(world) == "calm");
  CHECK(state_name(world.steps(1)["a"]) == "alarm");
  CHECK(state_of_g(world) == "alarm");
}

TEST_CASE("a critter keeps its state and its time there through edits and renames") {
  World world(sentry);
  world.steps(24);
  world.set("kind.guard.forces.run.force=[0, 2]");
  world.set(R"(kind.guard.states=["asleep", "chase", "patrol"])");
  CHECK(state_of_g(world) == "chase");
  world.apply(std::vector{
      parse_edit(R"(kind.guard.states=["asleep", "hunt", "patrol"])"), parse_edit("kind.guard.transitions.0.to=hunt"),
      parse_edit("kind.guard.transitions.1.from=hunt"), parse_edit("kind.guard.forces.run.states=hunt")});
  CHECK(state_of_g(world) == "hunt");
  CHECK(time_in_state(world["g"]) == 1);
  world.set("critter.g.state=asleep");
  CHECK(state_of_g(world) == "asleep");
  CHECK(time_in_state(world["g"]) == 0);
}

TEST_CASE("renaming a critter renames it in conditions, and saving an edited condition changes only its text") {
  const Scene scene = test_scene(sentry);
  Value document = scene.document();
  rename_table(document, scene, "critter.post", "thief");
  CHECK(scene.with_document(document).written("kind.guard.transitions.0.if")->text == R"(distance(self, "thief") < 4)");
  std::string wanted = sentry;
  wanted.replace(wanted.find("100"), 3, "5");
  const Scene edited = test_scene(sentry, {"kind.guard.transitions.1.if=time_in_state >= 5"});
  CHECK(patched_text(sentry, edited.document()) == wanted);
}

TEST_CASE("a scene can be started in a state that no transition leads back from") {
  World world(sentry, {"kind.guard.state=chase", "kind.guard.transitions.1.to=rest"});
  CHECK(world.steps(8)["g"].velocity() == Near{0, 1});
}

TEST_CASE("a misspelt state or critter is refused, with its place") {
  CHECK_SAYS(refusal(sentry, {"kind.guard.transitions.1.from=chse"}),
             "kind.guard.transitions.1.from: no state is called 'chse'; did you mean 'chase'?");
  CHECK_SAYS(refusal(sentry, {"kind.guard.forces.run.states=[\"sprint\"]"}),
             "kind.guard.forces.run.states: no state is called 'sprint'");
  CHECK_SAYS(refusal(sentry, {"kind.guard.transitions.1.to=partol"}),
             "transitions.1.to: nothing else names the state 'partol'; did you mean 'patrol'?");
  CHECK_SAYS(refusal(sentry, {"kind.guard.transitions.0.to=chace"}),
             "transitions.0.to: nothing else names the state 'chace'");
  CHECK_SAYS(refusal(sentry, {"critter.g.state=Patrol"}), "critter.g.state: nothing else names the state 'Patrol'");
  CHECK_SAYS(refusal(sentry, {R"(kind.guard.forces.run.if='self.state == "chas"')"}),
             "forces.run.if: no state is called 'chas'");
  CHECK_SAYS(refusal(sentry, {R"(kind.guard.states=["patrol"])"}), "no state is called 'chase'");
  CHECK_SAYS(refusal(sentry, {R"(kind.guard.forces.run.if='line_of_sight(self, "pots")')"}),
             "called 'pots'; did you mean 'post'?");
  CHECK_SAYS(refusal(lone_critter(R"(transitions = [{ from = "a", to = "b", if = "true" }])")),
             "test.toml:5: critter.g.transitions.0.from: there is no first state");
  CHECK_SAYS(refusal(sentry, {"kind.guard.transitions.0.if=time <"}), "kind.guard.transitions.0.if: in 'time <'");
  CHECK_SAYS(refusal(sentry, {"kind.guard.transitions.0.if=greatest(self.speed) > 1"}), "sees only the present moment");
  CHECK(refusal(sentry, {"kind.guard.transitions.1.to=dead"}).empty());
  CHECK(refusal(sentry, {"kind.guard.transitions.1.to=chase2"}).empty());
}

TEST_CASE("a misspelt name in a condition is refused on loading, with its line") {
  const auto with_watcher = [](const std::string& condition) {
    return refusal(sentry + "[[critter]]\nname = 'w'\nforces = [{ type = 'gravity', if = '" + condition + "' }]");
  };
  CHECK_SAYS(with_watcher(R"(critter("g").state == "chace")"),
             "test.toml:23: critter.w.forces.gravity.if: no state is called 'chace'; did you mean 'chase'?");
  CHECK_SAYS(with_watcher("false and time_in_stat > 1"), "test.toml:23: critter.w.forces.gravity.if");
  CHECK_SAYS(with_watcher(R"(false and line_of_site(self, "g"))"), "did you mean 'line_of_sight'?");
  CHECK_SAYS(with_watcher("false and self.helth < 1"), "a critter has no 'helth'; did you mean 'health'?");
  CHECK_SAYS(with_watcher(R"(false and nearest(self, "guard").sped < 1)"), "did you mean 'speed'?");
  CHECK_SAYS(with_watcher(R"(false and path_distance(self, "beat") < 1)"), "test.toml:23: critter.w.forces.gravity.if");
  CHECK_SAYS(with_watcher(R"(distance(self, "g") and true)"), "is a number. Compare it");
  CHECK_SAYS(with_watcher(R"(self.state = "chase")"), "to compare, write ==");
  CHECK(with_watcher(R"(critter("g").state == "chase" and not was_on or nil)").empty());
  CHECK(with_watcher("self.velocity:length() > math.abs(({ low = 1e-3 }).low)").empty());
  CHECK(with_watcher(R"(any("guard", function(each) return each.speed > 1 end))").empty());
}

TEST_CASE("a path that a condition names cannot be removed") {
  const Scene scene = test_scene(sentry + "[[path]]\nname = 'beat'\npoints = [[0, 0], [1, 0]]",
                                 {R"(kind.guard.transitions.1.if='path_distance(self, "beat") > 3')"});
  CHECK_THROWS_AS(scene.edited(std::vector<Edit>{{"path.beat", {}}}), InputError);
}

TEST_CASE("each number that a condition compares with has a path") {
  const auto condition_after = [](const std::string& condition, const std::string& setting) {
    const Scene scene =
        test_scene(sentry, {"kind.guard.forces.run.if='" + condition + "'", "kind.guard.forces.run.if." + setting});
    return scene.written("kind.guard.forces.run.if")->text;
  };
  CHECK(condition_after("self.x < 4 and 2 > time", "0=7.5") == "self.x < 7.5 and 2 > time");
  CHECK(condition_after("self.x < 4 and 2 > time", "1=-3") == "self.x < 4 and -3 > time");
  CHECK(condition_after("self.x < (was_on and 6 or 4)", "0=5") == "self.x < (was_on and 7 or 5)");
  CHECK_THROWS_AS(condition_after("self.x < 4", "1=5"), InputError);
  CHECK_THROWS_AS(condition_after("self.x < 4", "0=far"), InputError);

  // Under 1 m/s² from rest, it is r from the post at about √(2·(6 − r)) seconds.
  const Folder folder;
  folder.write("g.toml", sentry + "[[expect]]\nnever = 'critter(\"g\").state == \"chase\"'\nby = 1.5\n");
  const Outcome swept = folder.feelforce(
      R"(sweep g.toml --time 4 --vary kind.guard.transitions.0.if.0=1:5.5:4 --score 'time_to(critter("g").state == "chase")')");
  CHECK_SAYS(swept.out, "Best: --set kind.guard.transitions.0.if.0=5.5\nThat setting fails an expectation");
}

TEST_CASE("a failed expectation of a state says what held the critter back, and is cured by a threshold") {
  const Folder folder;
  folder.write(
      "g.toml",
      sentry + "[[expect]]\nname = 'back'\neventually = 'time > 3 and critter(\"g\").state == \"patrol\"'\nby = 60\n");
  const std::string report = folder.feelforce("check g.toml").out;
  CHECK_SAYS(report, "'g' was in chase. Its way to patrol waited for `time_in_state >= 100`, at 58");
  CHECK_SAYS(report, "--set kind.guard.transitions.");
  CHECK_FALSE(contains(report, "Cause:"));
}

TEST_CASE("a condition that fails names its place and its critter, and leaves the state as it was") {
  World world(sentry, {"kind.guard.forces.run.if=self.position > 1"});
  const std::uint64_t before = world.steps(16).state().hash();
  const auto failure = world.step().failure;
  REQUIRE(failure);
  CHECK_SAYS(failure->message, "kind.guard.forces.run.if, for g: in 'self.position > 1'");
  CHECK(world.state().hash() == before);
}

TEST_CASE("walls and the real shapes of fixed critters block a line of sight, and its own ends do not") {
  World world(R"(
wall = [{ from = [5, -1], to = [5, 1], thickness = 0 }, { from = [-5, 0], to = [-5, 1], thickness = 1 }]
critter = [
  { name = "g", heading = "90 deg" }, { name = "walker", position = [0, -2] },
  { name = "rock", position = [0, 5], radius = 1, fixed = true },
  { name = "plank", position = [20, 20], shape = "box", size = [8, 1], heading = "90 deg", fixed = true },
])");
  const auto holds = [&](const char* text) { return Expression(text).evaluate(world.model(), world.state()) == 1; };
  CHECK_FALSE(holds(R"(line_of_sight("g", vec(10, 1.9)))"));
  CHECK(holds(R"(line_of_sight("g", vec(10, 2.1)))"));
  CHECK_FALSE(holds("line_of_sight(vec(0, -0.4), vec(-10, -0.4))"));
  CHECK(holds("line_of_sight(vec(0, -0.6), vec(-10, -0.6))"));
  CHECK_FALSE(holds(R"(line_of_sight("g", vec(0, 10)))"));
  CHECK(holds(R"(line_of_sight("g", "rock") and line_of_sight("g", "plank") and line_of_sight("g", vec(0, -9)))"));
  CHECK_FALSE(holds("line_of_sight(vec(15, 23.9), vec(25, 23.9))"));
  CHECK(holds("line_of_sight(vec(20.6, 10), vec(20.6, 30))"));
  // The point is 45 degrees off the heading.
  CHECK(holds(
      R"(in_view("g", vec(1, 1), "91 deg") and in_view("g", vec(-1, 1), 91) and in_view("g", vec(1, 1), rad(91)))"));
  CHECK_FALSE(holds(R"(in_view("g", vec(1, 1), "89 deg") or in_view("g", "walker", 350))"));
}

TEST_CASE("a box blocks a line of sight in 3D, where a line can pass over it") {
  World world(R"(world.dimensions = 3
critter = [{ name = "crate", shape = "box", size = [2, 2, 6], fixed = true }])");
  const auto holds = [&](const char* text) { return Expression(text).evaluate(world.model(), world.state()) == 1; };
  CHECK_FALSE(holds("line_of_sight(vec(-5, 0.9, 2.9), vec(9, 0.9, 2.9))"));
  CHECK(holds("line_of_sight(vec(-5, 1.1, 0), vec(9, 1.1, 0))"));
}

TEST_CASE("a trace has the state in its last column, and an expectation may not name a state that there is not") {
  const Folder folder;
  folder.write("s.toml", sentry + "[[expect]]\nnever = 'critter(\"g\").state == \"chaze\"'\n");
  CHECK_SAYS(folder.feelforce("check s.toml").err, "no state is called 'chaze'; did you mean 'chase'?");
  folder.feelforce("run s.toml --time 3 --out t.csv");
  const std::string trace = folder.read("t.csv");
  CHECK(split(trace, '\n').front().ends_with(",state"));
  CHECK(csv_rows(trace).at(1).at("state") == "patrol");
  CHECK(csv_rows(trace).back().at("state") == "chase");
}

}  // namespace
}  // namespace feelforce
