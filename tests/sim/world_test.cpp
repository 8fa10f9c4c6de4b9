// Targets, rods, edges, emitters and spawns.
#include "support/world.hpp"

namespace feelforce {
namespace {

TEST_CASE("targets: the nearest, an offset in body axes, the short way round, and one that dies") {
  World world(R"(
world = { size = [20, 20], edges = "wrap" }
kind.food = {}
[[critter]]
name = "a"
position = [9, 0]
forces = [
  { type = "spring", name = "near", target = { nearest = "food" } },
  { type = "spring", name = "beside", target = "across", offset = [2, 0] },
]
[[critter]]
name = "inland"
kind = "food"
position = [5, 0]
[[critter]]
name = "across"
kind = "food"
position = [-9, 0]
heading = "90 deg"
lifetime = 0.001
)");
  CHECK(world.row("a", "near").applied == Near(2, 0));
  CHECK(world.row("a", "beside").applied == Near(2, 2));
  world.steps(1).set("critter.a.position=[9,0]");
  CHECK(world.row("a", "near").applied == Near(-4, 0));
  CHECK(world.row("a", "beside").status == Status::idle);
}

TEST_CASE("rods are kept from the head down, whatever the critters' order") {
  World world(R"(
[[critter]]
name = "tail"
position = [1.5, 0]
forces = [{ type = "spring-rod", target = "middle", intensity = 0 }]
[[critter]]
name = "middle"
position = [0.2, 0]
forces = [{ type = "spring-rod", target = "head", intensity = 0 }]
[[critter]]
name = "head"
)");
  CHECK(world.steps(1)["middle"].position() == Near(1, 0));
  CHECK(world["tail"].position() == Near(2, 0));
}

TEST_CASE("a spawn lays a line, each member following the one before") {
  World world(R"(
[[critter]]
name = "head"
position = [0, 3]
[[spawn]]
name = "link"
count = 3
leader = "head"
position = [1, 0]
spacing = [2, 0]
forces = [{ type = "spring", target = "@previous" }]
)");
  CHECK(world["link-2"].position() == Near(5, 0));
  CHECK(world.row("link-0", "spring").applied == Near(-1, 3));
  CHECK(world.row("link-2", "spring").applied == Near(-2, 0));
}

TEST_CASE("evade steps aside about x from a bullet that comes along z") {
  World world(R"(
world.dimensions = 3
[[critter]]
name = "a"
max_speed = 2
forces = [{ type = "evade-bullet" }]
[[critter]]
name = "shot"
kind = "bullet"
position = [0, 0, -5]
velocity = [0, 0, 1]
)");
  CHECK(world.row("a", "evade-bullet").applied == Near(0, -2, 0));
}

TEST_CASE("an emitter keeps its rate at any dt, and its bullets expire") {
  const char* const turret = R"(
[[critter]]
name = "gun"
rules = [{ type = "emit", interval = 0.25, speed = 4, lifetime = 0.9, target = [0, 9] }]
)";
  for (const char* dt : {"sim.dt=1/30", "sim.dt=1/240"}) {
    World world(turret, {dt});
    world.seconds(2.1);
    // Shots left at 0, 0.25, ... 2; those from 1.25 on are under 0.9 s old.
    CHECK(world.state().count() == 1 + 4);
    CHECK(!world.has("bullet-4"));
    CHECK(world["bullet-8"].velocity() == Near(0, 4));
  }
}

const char* const scattered = R"(
[[spawn]]
name = "s"
count = 2000
speed = 3
region = { centre = [10, 0], size = [6, 2] }
policy = "priority-dither"
forces = [{ type = "steer", force = [1, 0] }]
)";

TEST_CASE("a spawn fills its region evenly, with headings all round") {
  const World world(scattered);
  Vec mean_position{};
  Vec mean_heading{};
  for (int i = 0; i < 2000; ++i) {
    const Vec position = world.state().motion.position[i];
    REQUIRE((std::abs(position.x - 10) <= 3 && std::abs(position.y) <= 1));
    REQUIRE(world.state().motion.velocity[i] == Near(3.0 * world.state().heading[i]));
    mean_position += position / 2000.0;
    mean_heading += world.state().heading[i] / 2000.0;
  }
  CHECK(mean_position == Near(10, 0, 0, 0.15));
  CHECK(mean_heading == Near(0, 0, 0, 0.07));
}

TEST_CASE("adding a critter does not reshuffle the others' draws, and another seed does") {
  const Vec alone = World(scattered).steps(20)["s-7"].position();
  CHECK(World(std::string("[[spawn]]\nname = 'new'\ncount = 5\n") + scattered).steps(20)["s-7"].position() == alone);
  CHECK(World(scattered, {"sim.seed=2"}).steps(20)["s-7"].position() != alone);
}

TEST_CASE("a hanging rope of @previous and @next springs stretches each link by the weight below it") {
  World world(R"(
sim = { dt = 0.002 }
critter = [{ name = "hook", fixed = true }]
[[spawn]]
name = "link"
count = 3
leader = "hook"
position = [0, -1]
spacing = [0, -1]
mass = 1
radius = 1
forces = [
  { type = "gravity", intensity = 10 },
  { type = "drag", intensity = 8 },
  { type = "spring", name = "up", target = "@previous", intensity = 100, rest_length = 1 },
  { type = "spring", name = "down", target = "@next", intensity = 100, rest_length = 1 },
]
[[spawn]]
name = "stranger"
count = 1
position = [9, 9]
)");
  world.seconds(10);
  CHECK(world["link-0"].position() == Near{0, -1.3});
  CHECK(world["link-1"].position() == Near{0, -2.5});
  CHECK(world["link-2"].position() == Near{0, -3.6});
}

TEST_CASE("solid spawns keep clear of each other and of walls, or the scene is refused") {
  const char* const room = R"(
world = { size = [12, 12], edges = "wrap" }
wall = [{ from = [0, -7], to = [0, 7], thickness = 1 }]
spawn = [{ name = "s", count = 60, solid = true }]
)";
  // The search's cells meet the wrapped edge differently at each size.
  for (const char* size : {"[12,12]", "[12.4,12.7]", "[13,11.5]", "[14.5,10.9]"}) {
    const World world(room, {std::string("world.size=") + size});
    const auto& position = world.state().motion.position;
    for (int i = 0; i < 60; ++i) {
      REQUIRE(std::abs(position[i].x) >= 1);
      for (int j = 0; j < i; ++j) REQUIRE(length(world.model().world.offset(position[i], position[j])) >= 1);
    }
  }
  CHECK(contains(refusal(room, {"spawn.s.count=500"}), "no room"));
}

}  // namespace
}  // namespace feelforce
