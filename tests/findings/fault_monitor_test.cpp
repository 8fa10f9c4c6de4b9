// Grouping, silencing, sampling, and a run that is edited and rewound while it is watched.
#include "base/error.hpp"
#include "findings/clinic.hpp"
#include "run/timeline.hpp"

namespace feelforce {
namespace {

const std::string shaky_herd = R"(
[kind.beast]
mass = 1
max_speed = 5

[kind.shaky]
parent = "beast"
forces = [{ type = "arrive", target = [0, 0], style = "normalised", intensity = 20 }]

[[spawn]]
name = "herd"
kind = "shaky"
count = 500
)";

const std::string calm_arriver = R"(
[[critter]]
name = "a"
mass = 1
max_speed = 5
position = [-10, 0]
forces = [{ type = "arrive", target = "food", intensity = 5 }]

[[critter]]
name = "food"
fixed = true
)";

TEST_CASE("500 jittering critters are one finding") {
  const Scene scene = test_scene(shaky_herd);
  const std::vector<Finding> findings = findings_in(scene, 10);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].count == 500);
}

TEST_CASE("a stuck critter that dithers is said to push with its main force's own mean") {
  // Each force has one turn in three, so 6 N comes to 2 N, whatever the last force gives in its turn.
  for (const std::string last : {"[3, 0]", "[0, 0]"}) {
    const Scene scene = test_scene(R"([[wall]]
from = [2, -4]
to = [2, 4]
friction = 0.5
[[critter]]
name = "me"
mass = 2
position = [1.5, 0]
radius = 0.4
solid = true
max_speed = 3
policy = "dither"
forces = [{ type = "steer", name = "main", force = [6, 0] }, { type = "steer", name = "up", force = [0, 1] },
          { type = "steer", name = "last", force = )" +
                                   last + " }]");
    const std::string message = finding_named(findings_in(scene, 10), "stuck").message;
    const std::string start = "'main' has pushed with a mean of ";
    REQUIRE_MESSAGE(message.starts_with(start), message);
    CHECK(std::stod(message.substr(start.size())) == doctest::Approx(2).epsilon(0.01));
  }
}

TEST_CASE("a finding lists every table that has the fault") {
  const std::string keys =
      "\nmass = 1\nmax_speed = 5\nposition = [-10, 0]\nforces = [{ type = 'arrive', target = [0, 0] }]\n";
  const Scene scene = test_scene("[[critter]]\nname = 'a'" + keys + "[[critter]]\nname = 'b'" + keys);
  const Finding finding = finding_named(findings_in(scene, 10), "overshoot");
  CHECK(finding.count == 2);
  CHECK(finding.symptom.groups ==
        std::vector{scene.model().find_group("critter.a"), scene.model().find_group("critter.b")});
}

TEST_CASE("a scene silences a finding for everyone, or for a critter, a spawn or a kind") {
  const auto count_with = [](const std::string& entry) {
    const Scene scene = test_scene(shaky_herd, {"spawn.herd.count=3", "check.silence=['" + entry + "']"});
    check_silence(scene);
    const std::vector<Finding> findings = findings_in(scene, 10);
    return findings.empty() ? 0 : findings[0].count;
  };
  for (const char* entry : {"jitter", "Jitter:herd", "jitter:shaky", "jitter:beast"}) CHECK(count_with(entry) == 0);
  CHECK(count_with("jitter:herd-1") == 2);
  CHECK(count_with("stuck") == 3);
  CHECK_THROWS_WITH_AS(count_with("jiter"), doctest::Contains("jitter"), InputError);
  CHECK_THROWS_WITH_AS(count_with("jitter:hurd"), doctest::Contains("herd"), InputError);
}

TEST_CASE("a sample of a crowd leaves room for a lone critter") {
  World world(shaky_herd + calm_arriver, {"critter.a.forces.arrive.intensity=1"});
  FaultMonitor monitor(21);
  examine_until(world, monitor, 10);
  CHECK(monitor.has_sampled());
  CHECK(finding_named(monitor.findings(), "jitter").count == 20);
  CHECK(finding_named(monitor.findings(), "overshoot").critter == "a");
}

TEST_CASE("the one fault among 20,001 critters is found, and a monitor that samples says that it does") {
  const std::string row = R"(
    [sim]
    dt = "1/6"
    [[spawn]]
    name = "s"
    count = 20001
    spacing = [0, 2]
    position = [0, 0]
    mass = 1
    max_speed = 5
    solid = true
    bounciness = 0
    forces = [{ type = "steer", force = [3, 0] }]
    [[wall]]
    from = [0.6, 39999.2]
    to = [0.6, 40001])";
  World world(row);
  FaultMonitor everyone(FaultMonitor::all);
  FaultMonitor sample;
  Runner(world, {&everyone, &sample}).run({.time = 2.5});
  CHECK(finding_named(everyone.findings(), "stuck").who() == "s-20000");
  CHECK(!everyone.has_sampled());
  CHECK(sample.findings().empty());
  CHECK(sample.has_sampled());
}

TEST_CASE("looking at each step's forces before it is taken changes no finding") {
  const Scene scene = test_scene("clinic-stuck");
  World world(scene);
  FaultMonitor monitor;
  Runner runner(world, {&monitor});
  while (world.steps_until(10) > 0) {
    runner.explain();
    runner.run({world.position() + 1});
  }
  CHECK(finding_named(monitor.findings(), "stuck").message == finding_named(findings_in(scene, 10), "stuck").message);
}

TEST_CASE("watching changes nothing") {
  World watched("dodge");
  FaultMonitor monitor;
  examine_until(watched, monitor, 3);
  CHECK(watched.state().hash() == World("dodge").seconds(3).state().hash());
}

TEST_CASE("dragging a critter, its target or its anchor is no fault") {
  const std::string swinger =
      "[[critter]]\nname = 'b'\nposition = [1, 0]\nforces = [{ type = 'spring', target = 'food' }]";
  for (const std::string path : {"a.position", "food.position", "b.position", "b.velocity"}) {
    INFO(path);
    World world(calm_arriver + swinger);
    FaultMonitor monitor;
    for (int turn = 1; turn <= 20; ++turn) {
      examine_until(world, monitor, turn);
      world.set("critter." + path + (turn % 2 == 0 ? "=[9, 0]" : "=[-9, 0]"));
    }
    CHECK(names_of(monitor.findings()) == "");
  }
}

TEST_CASE("a fault that an edit brings is found, forgotten on a rewind, and not doubled by a replay") {
  Timeline timeline(Simulation(test_scene(calm_arriver), 1));
  FaultMonitor monitor;
  const auto run_to = [&](std::int64_t step) { Runner(timeline, {&monitor}).run({step}); };
  run_to(60);
  CHECK(monitor.findings().empty());
  timeline.apply(Change{{parse_edit("critter.a.forces.arrive.intensity=0.7")}});
  run_to(600);
  CHECK(finding_named(monitor.findings(), "overshoot").step > 60);

  timeline.seek(0);
  run_to(600);
  REQUIRE(monitor.findings().size() == 1);
  CHECK(monitor.findings()[0].count == 1);

  timeline.seek(61);
  timeline.apply(Change{{parse_edit("critter.a.forces.arrive.intensity=6")}});
  monitor.forget_from(timeline.time_at(61));
  run_to(600);
  CHECK(monitor.findings().empty());
}

TEST_CASE("a change of integrator or dt is judged from then on") {
  World world(
      "[[critter]]\nname = 'a'\nmass = 1\nposition = [1, 0]\nforces = [{ type = 'spring', target = [0, 0], intensity = "
      "9 }]");
  FaultMonitor monitor;
  examine_until(world, monitor, 5);
  world.set("sim.integrator=explicit-euler");
  examine_until(world, monitor, 10);
  world.set("sim.integrator=semi-implicit-euler");
  world.set("sim.dt=1");
  examine_until(world, monitor, 20);
  CHECK(finding_named(monitor.findings(), "energy-drift").time == doctest::Approx(5).epsilon(0.03));
  CHECK(finding_named(monitor.findings(), "unstable-step").time == doctest::Approx(10));
}

TEST_CASE("critters may come and go, and forces too") {
  World world(calm_arriver);
  FaultMonitor monitor;
  examine_until(world, monitor, 1);
  world.set(
      "critter.late={ mass = 1, max_speed = 5, position = [10, 0], forces = [{ type = 'arrive', target = [0, 0] }] }");
  world.set("critter.a.forces.drag={ type = 'drag' }");
  examine_until(world, monitor, 2);
  world.apply(Edit{"critter.a", {}});
  examine_until(world, monitor, 12);
  CHECK(finding_named(monitor.findings(), "overshoot").critter == "late");
}

}  // namespace
}  // namespace feelforce
