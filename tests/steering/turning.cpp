#include "steering.hpp"

namespace feelforce {
namespace {

Vec at_degrees(double degrees) { return turned(x_axis, degrees * pi / 180); }

}  // namespace

TEST_CASE("turning from 350° to 10° goes +20°, at the turn rate, with a shape or without") {
  for (const int sign : {1, -1}) {
    const Vec goal = at_degrees(10 * sign);
    const std::string vector = fmt::format("[{}, {}]", goal.x, goal.y);
    const std::string start = fmt::format("heading = '{} deg'", sign > 0 ? 350 : 10);
    for (const std::string shape : {"", "; shape = 'disc'"}) {
      for (const std::string& scene :
           {critter("a", start + shape, "{type = 'face', turn_rate = '20 deg', target = " + vector + "}"),
            critter("a", start + shape + "; velocity = " + vector,
                    "{type = 'look-where-going', turn_rate = '20 deg'}")}) {
        CAPTURE(scene);
        World world(scene);
        CHECK(world.seconds(0.5)["a"].heading() == Near{x_axis, 1e-5});
        CHECK(world.seconds(1)["a"].heading() == Near{goal, 1e-5});
      }
    }
  }
}

TEST_CASE("face makes an exact half turn, stays in the plane in 2D, and turns out of it in 3D") {
  World flat(critter("a", "", "{type = 'face', target = [-1, 0]}"));
  CHECK(flat.seconds(0.5)["a"].heading() == Near{0, 1});
  CHECK(flat.seconds(1)["a"].heading() == Near{-1, 0});
  World solid(in_3d + critter("a", "", "{type = 'face', target = [0, 0, 5]}"));
  CHECK(solid.seconds(0.25)["a"].heading() == Near{std::sqrt(0.5), 0, std::sqrt(0.5)});
}

TEST_CASE("a critter that faces a target does not turn to its velocity") {
  World world(critter("a", "velocity = [-1, 0]", "{type = 'face', target = [5, 0]}"));
  CHECK(world.seconds(2)["a"].heading() == Near{1, 0});
}

TEST_CASE("look-where-going keeps its heading when it has all but stopped") {
  World world(critter("a", "heading = 0; velocity = [-0.01, 0]", "{type = 'look-where-going'}"));
  CHECK(world.seconds(2)["a"].heading() == Near{1, 0});
}

}  // namespace feelforce
