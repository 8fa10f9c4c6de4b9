// Each world is played by a script or a small bot, which has only the player's keys.
#include "games/script.hpp"

namespace feelforce {
namespace {

void hold_key(World& world, const std::string& key, bool is_down) {
  world.apply({"input." + key, Value::of_flag(is_down)});
}

/// The offset from a critter to the nearest of a kind that is at least `ahead` further along x.
Vec offset_to_nearest(World& world, const std::string& from, const std::string& kind, double ahead = -unlimited) {
  const Critter self = world[from];
  Vec best{1e6, 0, 0};
  for (int index = 0; index < world.state().count(); ++index) {
    const Critter other = self.world().critter(index);
    const Vec offset = self.offset_to(other.position());
    if (world.model().kind_name(other.traits()) == kind && offset.x >= ahead && length(offset) < length(best)) {
      best = offset;
    }
  }
  return best;
}

void press_towards(World& world, const Vec& offset) {
  hold_key(world, "right", offset.x > 0.3);
  hold_key(world, "left", offset.x < -0.3);
  hold_key(world, "up", offset.y > 0.3);
  hold_key(world, "down", offset.y < -0.3);
}

TEST_CASE("spaceship: flying at the gems wins more than drifting") {
  for (const std::string& integrator : every_integrator()) {
    CAPTURE(integrator);
    World world(text_of("spaceship") + press("fire", 0), {integrator});
    while (world.state().time() < 20) {
      const double climb = offset_to_nearest(world, "ship", "gem", 1).y - 0.25 * world["ship"].velocity().y;
      press_towards(world, {0, climb, 0});
      world.steps(3);
    }
    CHECK(world.state().score >= 50);
    CHECK(world.state().score > World("spaceship", {integrator}).seconds(20).state().score);
  }
}

TEST_CASE("spaceship: a mine explodes and hurts, and a rock is chipped") {
  World world("spaceship", {"critter.bomb={ kind = 'mine', position = [3, 0] }"});
  CHECK_FALSE(world.seconds(0.8).has("bomb"));
  CHECK(world["ship"].health() == 17);
  World other("spaceship", {"critter.stone={ kind = 'rock', position = [4, 0] }"});
  CHECK(other.seconds(0.8)["stone"].health() == 2);
}

TEST_CASE("ballworld: landing on a ball scores, and being hit by one hurts") {
  for (const std::string& integrator : every_integrator()) {
    CAPTURE(integrator);
    World lander(text_of("ballworld") + hold("up", 0.1, 0.4) + "[[event]]\nat = 0.6\n" +
                     "set = { 'critter.under' = { kind = 'ball', position = [-46, -5.05] } }",
                 {integrator});
    CHECK(lander.seconds(2).state().score == 10);
    CHECK(lander["hopper"].health() == 15);
    World victim("ballworld", {integrator, "critter.low={ kind = 'ball', position = [-44, -5], velocity = [-4, 0] }"});
    CHECK(victim.seconds(0.5).state().score == 0);
    CHECK(victim["hopper"].health() == 14);
  }
}

TEST_CASE("ballworld: hopping right reaches the hoop, which pays and returns the hopper") {
  std::string script = text_of("ballworld") + press("right", 0);
  for (int hop = 0; hop < 40; ++hop) script += hold("up", hop * 1.2, hop * 1.2 + 0.3);
  for (const std::string& integrator : every_integrator()) {
    CAPTURE(integrator);
    // The script hops blindly, so how often it is hit is a matter of luck.
    World world(script, {integrator, "critter.hopper.health=none"});
    double score = 0;
    while (world.state().score - score < 50 && world.state().time() < 40) {
      score = world.state().score;
      // Turn round if it has passed under the hoop.
      if (world["hopper"].position().x > 44) press_towards(world, {47 - world["hopper"].position().x, 0, 0});
      if (world["hopper"].position().x > 44) hold_key(world, "up", std::fmod(world.state().time(), 1.2) < 0.3);
      world.steps(1);
    }
    CHECK(world.state().score - score >= 50);
    CHECK(world["hopper"].position() == Near{-46, -3});
  }
}

TEST_CASE("dambuilder: turning two walls into a funnel brings the mill more water") {
  const std::string funnel = R"([[event]]
    at = 1
    set = { "wall.2.from" = [-15, 2], "wall.2.to" = [-1.7, -6], "wall.3.from" = [15, 2], "wall.3.to" = [1.7, -6] }
    unset = ["wall.4"])";
  const double untouched = World("dambuilder").seconds(12).state().score;
  CHECK(untouched > 0);
  for (const std::string& integrator : every_integrator()) {
    CAPTURE(integrator);
    CHECK(World(text_of("dambuilder") + funnel, {integrator}).seconds(12).state().score > 2 * untouched);
  }
}

TEST_CASE("dambuilder: a log damages the mill, and goes back to the top") {
  World world("dambuilder", {"critter.trunk={ kind = 'log', position = [0, -7.6], velocity = [0, -3] }"});
  CHECK(world.seconds(0.1)["mill"].health() == 19);
  CHECK(world["trunk"].position().y > 11);
}

TEST_CASE("worms: aiming and firing destroys segments, and scores") {
  for (const std::string& integrator : every_integrator()) {
    CAPTURE(integrator);
    World world(text_of("worms") + press("fire", 0), {integrator});
    while (world.state().time() < 8) {
      const Vec wanted = unit(offset_to_nearest(world, "player", "segment"));
      press_towards(world, {-3 * glm::cross(world["player"].heading(), wanted).z, 0, 0});
      world.steps(1);
    }
    const int destroyed = 48 - count_of(world, "segment");
    CHECK(destroyed >= 3);
    CHECK(world.state().score >= 10 * destroyed);
  }
}

TEST_CASE("worms: behind a lost segment, the next one leads the rest") {
  World world("worms", {"kind.hunter.health=none"});
  world.seconds(1);
  CHECK(is_zero(world.row("boa-6", "seek").applied));
  for (int shot = 0; shot < 9; ++shot) {
    const Vec at = world["boa-5"].position();
    world.set(fmt::format("critter.shot{}={{ kind = 'bullet', position = [{}, {}] }}", shot, at.x, at.y));
    world.steps(1);
  }
  REQUIRE_FALSE(world.has("boa-5"));
  CHECK_FALSE(is_zero(world.row("boa-6", "seek").applied));
  const Vec start = world["boa-6"].position();
  CHECK(length(world.seconds(3)["boa-6"].position()) < length(start) - 3);
  const Vec leader = world["boa-6"].position();
  CHECK(length(world["boa-7"].position() - leader) < 1.6);
}

TEST_CASE("worms: food flees the player") {
  World world("worms", {"critter.snack={ kind = 'food', position = [2, 0] }"});
  CHECK(world.seconds(1)["snack"].position().x > 4);
}

TEST_CASE("listeners: every listener can win a coin") {
  for (const char* listener : {"arrow", "scooter", "car", "spaceship", "hopper", "cursor", "drag"}) {
    CAPTURE(std::string(listener));
    const bool drives = contains("scooter car spaceship", listener);
    World world(text_of("listeners") + press(drives ? "up" : "right", 0) + point(10, 0, 0),
                {std::string("kind.pilot.listener=") + listener});
    CHECK(world.seconds(2).state().score >= 5);
  }
}

TEST_CASE("senses: balloons burst if left, and score if tended; wasps keep off the green") {
  for (const std::string& integrator : every_integrator()) {
    CAPTURE(integrator);
    World idle("senses", {integrator});
    CHECK(idle.seconds(40).state().score < 0);
    CHECK(idle["player"].health() == 10);

    World tended("senses", {integrator, "spawn.wasp.count=0"});
    for (int turn = 0; tended.state().time() < 40;) {
      const Vec balloon = tended[fmt::format("balloon-{}", turn % 6)].position();
      const Vec offset = balloon - tended["player"].position();
      turn += length(offset) < 0.9 ? 1 : 0;
      press_towards(tended, offset);
      tended.steps(1);
    }
    CHECK(tended.state().score > 20);
  }
}

}  // namespace
}  // namespace feelforce
