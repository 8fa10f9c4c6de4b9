#include "sim/integrators/integrator.hpp"
#include "steering/steering.hpp"

namespace feelforce {
namespace {

const std::string avoids = "{type = 'orca'}";

/// One of radius 0.5 that goes to `goal` and stops there.
std::string goer(const std::string& name, const std::string& keys, const std::string& goal,
                 const std::string& more = avoids) {
  return critter(name, "max_speed = 2; " + keys,
                 fmt::format("{{type = 'arrive', target = {}, intensity = 4, slow_radius = 2}}, {}", goal, more));
}

const std::string head_on = goer("a", "position = [-5, 0]", "[5, 0]") + goer("b", "position = [5, 0]", "[-5, 0]");

/// The least distance between the centres of "a" and "b".
double closest_pass(World& world, double seconds) {
  double closest = unlimited;
  watch(world, seconds, [&] { closest = std::min(closest, distance_between(world, "a", "b")); });
  return closest;
}

}  // namespace

TEST_CASE("two who meet exactly head on each pass on their right, under every integrator") {
  for (const Integrator& integrator : integrators()) {
    CAPTURE(integrator.name);
    World world(head_on, {"sim.integrator=" + std::string(integrator.name)});
    CHECK(closest_pass(world, 3) > 1);
    CHECK(world["a"].position().y < -0.3);
    CHECK(world["a"].position() == Near{-world["b"].position()});
    CHECK(closest_pass(world, 12) > 1);
    CHECK(world["a"].position() == Near{5, 0, 0, 0.02});
  }
}

TEST_CASE("orca changes nothing while nobody is in the way") {
  const std::string scene = goer("a", "position = [-5, 0]", "[5, 0]") + goer("b", "position = [5, 3]", "[-5, 3]");
  World with(scene);
  World without(scene, {"critter.a.forces.orca.enabled=false", "critter.b.forces.orca.enabled=false"});
  CHECK(with.seconds(2).row("a", "orca").status == Status::idle);
  CHECK(with["a"].position() == without.seconds(2)["a"].position());
}

TEST_CASE("orca's row is what it took away, and its notes are the half-planes and the two velocities") {
  World world(head_on);
  const Vec before = world.seconds(1.5)["a"].velocity();
  const ForceRow row = world.row("a", "orca");
  const Vec total = row.applied + world.row("a", "arrive").applied;
  const std::vector<Note> notes = world.notes("a");
  const Vec after = world.steps(1)["a"].velocity();
  CHECK(row.status == Status::applied);
  CHECK((after - before) * 60.0 == Near{total});
  CHECK(std::ranges::count(notes, Note::Figure::half_plane, &Note::figure) == 1);
  const auto velocity_named = [&](const std::string& label) {
    const auto note = std::ranges::find(notes, label, &Note::label);
    REQUIRE(note != notes.end());
    return (note->to - note->from) / 2.0;
  };
  CHECK(velocity_named("got") == Near{after});
  CHECK(length(velocity_named("wanted")) == doctest::Approx(2));
}

TEST_CASE("looking ahead spends no more than max_force") {
  World world(head_on, {"critter.a.max_force=3", "critter.b.max_force=3"});
  Vec before{};
  watch(world, 8,
        [&] { REQUIRE(length(world["a"].velocity() - std::exchange(before, world["a"].velocity())) < 0.0501); });
}

TEST_CASE("one who avoids does all of it when the other does not") {
  World world(goer("a", "position = [-5, 0]", "[5, 0]") + critter("b", "position = [5, 0]; velocity = [-1, 0]"));
  CHECK(closest_pass(world, 12) > 1);
  CHECK(world["a"].position() == Near{5, 0, 0, 0.02});
}

TEST_CASE("orca goes round an obstacle, slides along a wall, and does not avoid its own target") {
  World round(goer("a", "position = [-5, 0]", "[5, 0]") + obstacle("b", "[0, 0]"));
  CHECK(closest_pass(round, 12) >= 1.5 - 1e-9);
  CHECK(round["a"].position() == Near{5, 0, 0, 0.02});

  World slide(goer("a", "position = [-5, 0]", "[5, 3]") + wall("[0, -20]", "[0, 20]"));
  CHECK(slide.seconds(20)["a"].position() == Near{-0.6, 3, 0, 0.01});

  for (const std::string keys : {"fixed = true", "velocity = [0, 0]"}) {
    World reach(goer("a", "position = [-5, 0]", "'b'") + critter("b", keys));
    CHECK(closest_pass(reach, 10) < 0.05);
  }
}

TEST_CASE("a crowd that is sent to one spot gathers round it, and slows to under a tenth of its speed") {
  World world(R"(
[[spawn]]
name = "unit"
count = 19
mass = 1
max_speed = 2
position = [-12, -4]
spacing = [1.5, 0]
columns = 4
row_spacing = [0, 2]
forces = [{ type = "arrive", target = [4, 0] }, { type = "orca" }]
)");
  const Motion& motion = world.seconds(60).state().motion;
  for (int i = 0; i < 19; ++i) {
    CHECK(length(motion.position[i] - Vec{4, 0, 0}) < 3.5);
    CHECK(length(motion.velocity[i]) < 0.2);
  }
}

TEST_CASE("critters that start on one point come apart") {
  World world(critter("a", "max_speed = 2", avoids) + critter("b", "max_speed = 2", avoids));
  CHECK(distance_between(world.seconds(6), "a", "b") > 1);
}

TEST_CASE("orca sees over a wrapped edge, and ignores one who passes overhead") {
  World wrapped(wrapped_at_50 + goer("a", "position = [45, 0]", "[-45, 0]") +
                goer("b", "position = [-45, 0]", "[45, 0]"));
  CHECK(closest_pass(wrapped, 12) > 1);
  CHECK(wrapped["a"].position() == Near{-45, 0, 0, 0.02});

  World layered(in_3d + goer("a", "position = [-5, 0, 0]", "[5, 0, 0]") +
                goer("b", "position = [5, 0, 2]", "[-5, 0, 2]"));
  CHECK(layered.seconds(3)["a"].position().y == 0);
}

TEST_CASE("orca keeps within a critter's turn rate") {
  World world(head_on, {"critter.a.max_turn_rate=0.3"});
  Vec before = world.seconds(0.5)["a"].heading();
  watch(world, 4,
        [&] { REQUIRE(length(world["a"].heading() - std::exchange(before, world["a"].heading())) < 0.00501); });
}

TEST_CASE("in the scene crossing nobody touches, unless orca is muted") {
  const auto touches_in = [](World world) {
    std::size_t touches = 0;
    watch(world, 20, [&] { touches += world.state().contacts.size(); });
    return touches;
  };
  CHECK(touches_in(World("crossing")) == 0);
  CHECK(touches_in(World("crossing", {"kind.walker.forces.orca.enabled=false"})) > 100);
}

TEST_CASE("a crowd that avoids gives the same bits on any number of threads") {
  const std::string scene = R"(
world = { size = [50, 50], edges = "wrap" }
[[spawn]]
name = "crowd"
count = 1100
mass = 1
max_speed = 1.3
forces = [{ type = "seek", target = [0, 0], intensity = 5 }, { type = "orca", patience = 0.02 }]
)";
  CHECK(World(scene, {}, 1).steps(25).state().hash() == World(scene, {}, 3).steps(25).state().hash());
}

}  // namespace feelforce
