#include "scenes.hpp"

namespace feelforce {
namespace {

TEST_CASE("a fast hit is listed although the two have parted") {
  World world(solid("a", "mass = 2\nposition = [-2, 0]\nvelocity = [300, 0]") + solid("b", "mass = 2"));
  world.steps(1);
  for (const auto& [name, other, side] : {std::tuple("a", 1, -1.0), std::tuple("b", 0, 1.0)}) {
    const std::vector<Touch> list = touches(world, name);
    REQUIRE(list.size() == 1);
    CHECK(list[0].other == other);
    CHECK(list[0].point == Near(-0.5, 0));
    CHECK(list[0].normal == Near(side, 0));
    CHECK(list[0].impulse == doctest::Approx(600));
    CHECK(list[0].is_new);
  }
  CHECK(world.steps(1).state().contacts.empty());
}

TEST_CASE("a box that lands is one touch, new once and never lost") {
  with_each_integrator([](const std::string& integrator) {
    World world(floor_wall() + solid("a", falls + "shape = 'box'\nmass = 3\nbounciness = 0\nposition = [2, 1]"),
                {integrator});
    for (int step = 0; step < 60 && world.state().contacts.empty(); ++step) world.steps(1);
    CHECK(touches(world, "a").at(0).is_new);
    for (int step = 0; step < 200; ++step) {
      const std::vector<Touch> list = touches(world.steps(1), "a");
      REQUIRE(list.size() == 1);
      REQUIRE(!list[0].is_new);
    }
    const Touch touch = touches(world, "a").at(0);
    CHECK(world.state().contacts.size() == 2);
    CHECK(touch.other == -1);
    CHECK(touch.point == Near(2, 0, 0, 1e-3));
    CHECK(touch.impulse == doctest::Approx(3 * 9.81 / 60));
  });
}

TEST_CASE("a touch with no force behind it is listed") {
  World world(solid("a") + solid("b", "position = [0.9, 0]"));
  for (int step = 0; step < 30; ++step) {
    const Touch touch = touches(world.steps(1), "b").at(0);
    REQUIRE(touch.is_new == (step == 0));
    REQUIRE(touch.impulse == 0);
  }
}

TEST_CASE("the friction impulse is signed along the left of the normal") {
  World world(floor_wall() + solid("a", falls + "mass = 1\nfriction = 0.5\nposition = [0, 0.5]\nvelocity = [4, 0]"));
  CHECK(world.steps(2).state().contacts.at(0).friction_impulse == doctest::Approx(0.5 * 9.81 / 60));
}

TEST_CASE("sliding from one piece of terrain to the next is one touch") {
  World world("[terrain]\nroughness = 0\ngap = 10\nthickness = 0\n" +
              solid("a", falls + "position = [0, -4.5]\nvelocity = [10, 0]"));
  world.steps(1);
  for (int step = 0; step < 200; ++step) {
    const std::vector<Touch> list = touches(world.steps(1), "a");
    REQUIRE(list.size() == 1);
    REQUIRE(!list[0].is_new);
  }
}

TEST_CASE("a critter that has died is left out, and the others keep their places") {
  World world(solid("dies", "lifetime = 0.1\nposition = [-0.99, 0]") + solid("a") + solid("b", "position = [0.99, 0]"));
  CHECK(touches(world.steps(1), "a").size() == 2);
  while (world.has("dies")) world.steps(1);
  const std::vector<Touch> list = touches(world, "a");
  REQUIRE(list.size() == 1);
  CHECK(list[0].other == world["b"].index());
}

TEST_CASE("the list empties when nothing is solid any more") {
  World world(floor_wall() + solid("a", falls + "position = [0, 0.5]"));
  CHECK(world.steps(2).state().contacts.size() == 1);
  world.set("critter.a.solid=false");
  CHECK(world.steps(1).state().contacts.empty());
}

}  // namespace
}  // namespace feelforce
