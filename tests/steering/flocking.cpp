#include "steering.hpp"

namespace feelforce {
namespace {

const std::string three_rules =
    "{type = 'separation', radius = 6, fov = '180 deg'}, {type = 'alignment', radius = 6, fov = '180 deg'},"
    "{type = 'cohesion', radius = 6, fov = '180 deg'}";

}  // namespace

TEST_CASE("the flock's rules see only those in range and in the field of view") {
  const std::string scene = critter("a", "velocity = [2, 0]", three_rules) +
                            critter("seen", "position = [3, 4]; velocity = [0, 7]") +
                            critter("behind", "position = [-1, 0]; velocity = [0, -1]") +
                            critter("far", "position = [20, 0]; velocity = [1, 0]", three_rules);
  CHECK(asked(scene, "cohesion") == Near{0.6, 0.8});
  CHECK(asked(scene, "separation") == Near{-0.6, -0.8});
  CHECK(asked(scene, "alignment") == Near{-std::sqrt(0.5), std::sqrt(0.5)});
  World world(scene);
  CHECK(world.row("far", "alignment").status == Status::idle);
  CHECK(std::ranges::count(world.notes("a"), "neighbour", &Note::label) == 3);
}

TEST_CASE("separation weighs by 1 / distance, and the others weigh alike, in 3D too") {
  const std::string scene = in_3d + critter("a", "velocity = [1, 0, 0]", three_rules) +
                            critter("b", "position = [3, 0, 0]; velocity = [0, 9, 0]") +
                            critter("c", "position = [1, 0, 1]; velocity = [0, 0, 1]");
  CHECK(asked(scene, "separation") == Near{glm::normalize(Vec{-1.0 / 3 - 0.5, 0, -0.5})});
  CHECK(asked(scene, "cohesion") == Near{glm::normalize(Vec{4, 0, 1})});
  CHECK(asked(scene, "alignment") == Near{glm::normalize(Vec{-1, 0.5, 0.5})});
}

TEST_CASE("neighbours are found across a wrapped edge") {
  const std::string scene =
      wrapped_at_50 +
      critter("a", "position = [49, 0]",
              "{type = 'cohesion', radius = 5}, {type = 'separation', radius = 5, intensity = 2}") +
      critter("b", "position = [-49, 0]");
  CHECK(asked(scene, "cohesion") == Near{1, 0});
  CHECK(asked(scene, "separation") == Near{-2, 0});
}

TEST_CASE("critters spawned on one point get finite forces and part") {
  for (const std::string force :
       {"{type = 'separation', radius = 2}", "{type = 'avoid-critters'}",
        "{type = 'evade-predicted', target = {nearest = 'k'}}", "{type = 'hide', target = {nearest = 'k'}}"}) {
    for (const std::string& space : {std::string(), in_3d}) {
      CAPTURE(force);
      const std::string keys = "kind = 'k'; max_speed = 3";
      World world(space + "[kind.k]\n" + critter("a", keys, force) + critter("b", keys, force) +
                  critter("c", keys, force));
      world.seconds(4);
      CHECK(distance_between(world, "a", "b") > 1);
      CHECK(distance_between(world, "a", "c") > 1);
      CHECK(distance_between(world, "b", "c") > 1);
    }
  }
}

TEST_CASE("a group blends its members under its own policy and limit") {
  const std::string scene =
      critter("a", "policy = 'priority'; max_force = 10",
              "{type = 'group', name = 'g', policy = 'sum', max_force = 20, forces = ["
              "{type = 'steer', name = 'east', force = [6, 0]}, {type = 'steer', name = 'west', force = [-3, 0]}]},"
              "{type = 'steer', force = [0, 8]}");
  const auto applied = [&](const std::string& force, const Sets& sets) {
    return World(scene, sets).row("a", force).applied;
  };
  // The group spends the 3 N of its sum from the budget, not the 9 N of its members.
  CHECK(applied("g", {}) == Near{3, 0});
  CHECK(applied("steer", {}) == Near{0, 7});
  CHECK(applied("g", {"critter.a.forces.g.policy=first"}) == Near{6, 0});
  CHECK(applied("g.east", {"critter.a.forces.g.max_force=1"}) == Near{2, 0});
  CHECK(applied("g.west", {"critter.a.forces.g.intensity=2"}) == Near{-6, 0});
  CHECK(World(scene).seconds(1)["a"].velocity() == Near{3, 7});
}

TEST_CASE("under first, a group that asks for nothing gives way to the next") {
  World world(critter("a", "policy = 'first'; max_speed = 2",
                      "{type = 'group', name = 'danger', forces = [{type = 'flee', target = [4, 0], radius = 3}]},"
                      "{type = 'group', name = 'errand', forces = [{type = 'seek', target = [0, 9]}]}"));
  CHECK(world.row("a", "errand.seek").applied == Near{0, 2});
  world.set("critter.a.position=[2, 0]");
  CHECK(world.row("a", "danger.flee").applied == Near{-2, 0});
  CHECK(world.row("a", "errand.seek").status == Status::starved);
}

}  // namespace feelforce
