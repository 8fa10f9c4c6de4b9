#include "scenes.hpp"

namespace feelforce {
namespace {

std::string heap(const std::string& shape, double bounciness, double friction) {
  return fmt::format(
      "[[spawn]]\nname = 'heap'\nsolid = true\ncount = 60\nshape = '{}'\nbounciness = {}\n"
      "friction = {}\n{}",
      shape, bounciness, friction, falls);
}

/// How far the farthest critter goes in the next second.
double creep(World& world) {
  const Column<Vec> before = world.state().motion.position;
  world.seconds(1);
  double farthest = 0;
  for (int index = 0; index < before.count(); ++index) {
    farthest = std::max(farthest, length(world.state().motion.position[index] - before[index]));
  }
  return farthest;
}

double deepest_overlap(const World& world) {
  const Column<Vec>& at = world.state().motion.position;
  double nearest = unlimited;
  for (int a = 0; a < at.count(); ++a) {
    for (int b = 0; b < a; ++b) nearest = std::min(nearest, length(at[a] - at[b]));
  }
  return 1 - nearest;
}

/// Gravity that leans as it would on a slope of 3 in 4, where sin = 0.6 and cos = 0.8.
const std::string on_slope = "position = [0, 0.5]\nforces = [{ type = 'gravity', direction = [3, -4] }]\n";

TEST_CASE("a dropped ball comes to rest on the floor, at any size") {
  with_each_integrator([](const std::string& integrator) {
    for (const double radius : {0.001, 0.5, 100.0}) {
      CAPTURE(radius);
      World world(wall(-500, 0, 500, 0) + solid("a", falls + fmt::format("bounciness = 0.6\nradius = {}\n"
                                                                         "position = [0, {}]",
                                                                         radius, radius + 2)),
                  {integrator});
      world.seconds(6);
      CHECK(world["a"].velocity() == Near(0, 0));
      CHECK(world["a"].position() == Near(0, radius, 0, 0.002 * radius));
    }
  });
}

TEST_CASE("a pile of discs comes to rest between walls, and against the world's edges") {
  const std::string walls = wall(-4.3, -10, 4.3, -10) + wall(-4.3, -10, -4.3, 90) + wall(4.3, -10, 4.3, 90);
  for (const std::string edges : {"open", "bounce", "clamp"}) {
    for (const double friction : {0.0, 0.5}) {
      with_each_integrator([&](const std::string& integrator) {
        if (is_sanitized && !integrator.ends_with("rk4")) return;
        CAPTURE(edges);
        CAPTURE(friction);
        World world(fmt::format("[world]\nsize = [8.6, 20]\nedges = '{}'\n", edges) + (edges == "open" ? walls : "") +
                        heap(friction > 0 ? "disc" : "none", 0.5, friction),
                    {integrator});
        // Nothing resists rolling, so a loose disc may still be crossing its gap.
        CHECK(top_speed(world.seconds(12)) < (friction > 0 ? 0.02 : 1e-3));
        CHECK(creep(world) < (friction > 0 ? 0.02 : 1e-3));
        CHECK(deepest_overlap(world) < 0.01);
      });
    }
  }
}

TEST_CASE("a pile of spheres comes to rest") {
  World world("[world]\ndimensions = 3\nsize = [3.4, 20, 3.4]\nedges = 'bounce'\n" + heap("sphere", 0.4, 0.5));
  CHECK(top_speed(world.seconds(25)) < 0.02);
  CHECK(deepest_overlap(world) < 0.01);
}

TEST_CASE("the pile scene comes to rest in its bin") {
  World world("pile");
  CHECK(top_speed(world.seconds(15)) < 1e-3);
  CHECK(creep(world) < 1e-3);
  for (const Vec& at : world.state().motion.position) CHECK(at.y > -12);
}

TEST_CASE("a stack of boxes stands, and the floor bears its weight") {
  with_each_integrator([](const std::string& integrator) {
    World world(floor_wall() + "[[spawn]]\nname = 'box'\nsolid = true\ncount = 10\nshape = 'box'\nmass = 2\n" + falls +
                    "friction = 0.5\nbounciness = 0\nposition = [0, 0.51]\nspacing = [0.02, 1.01]\nheading = 0\n",
                {integrator});
    CHECK(top_speed(world.seconds(10)) < 1e-3);
    CHECK(world["box-9"].position() == Near(0.18, 9.5, 0, 0.03));
    CHECK(touches(world, "box-0").back().impulse == doctest::Approx(20 * 9.81 / 60).epsilon(1e-3));
  });
}

TEST_CASE("a light ball bears one a hundred times its mass") {
  World world(floor_wall() + solid("light", falls + "mass = 1\nposition = [0, 0.5]") +
              solid("heavy", falls + "mass = 100\nbounciness = 0\nposition = [0, 1.5]"));
  CHECK(world.seconds(3)["heavy"].position() == Near(0, 1.5, 0, 0.01));
  CHECK(top_speed(world) < 1e-3);
}

TEST_CASE("a box on a slope sticks or slides by Coulomb's law, with the larger friction of the two") {
  with_each_integrator([](const std::string& integrator) {
    const std::string box = solid("a", on_slope + "shape = 'box'\nsize = [2, 1]");
    World sticks(floor_wall() + box, {integrator, "critter.a.friction=0.8"});
    CHECK(sticks.seconds(2)["a"].position() == Near(0, 0.5, 0, 1e-5));
    World slides(wall(-99, 0, 99, 0, "thickness = 0\nfriction = 0.5") + box, {integrator, "critter.a.friction=0.1"});
    CHECK(slides.seconds(2)["a"].velocity() == Near(2 * 9.81 * (0.6 - 0.5 * 0.8), 0, 0, 1e-5));
  });
}

TEST_CASE("a disc rolls down a slope at two thirds of the acceleration") {
  World world(floor_wall() + solid("a", on_slope + "shape = 'disc'\nfriction = 1"), {"sim.integrator=rk4"});
  const double acceleration = 9.81 * 0.6 * 2 / 3;
  CHECK(world.seconds(2)["a"].position() == Near(acceleration * 2, 0.5, 0, 1e-5));
  CHECK(world["a"].spin() == Near(0, 0, -acceleration * 2 / 0.5, 1e-5));
}

TEST_CASE("a critter with no shape slides to a stop and does not roll") {
  World world(floor_wall() + solid("a", falls + "friction = 0.5\nposition = [0, 0.5]\nvelocity = [4, 0]"),
              {"sim.integrator=rk4"});
  CHECK(world.seconds(2)["a"].position() == Near(16 / 9.81, 0.5, 0, 1e-3));
}

TEST_CASE("a sliding sphere ends up rolling at five sevenths of its speed") {
  World world("[world]\ndimensions = 3\n[[wall]]\nfrom = [-99, 0, 0]\nto = [99, 0, 0]\nthickness = 0\n" +
              solid("a", falls + "shape = 'sphere'\nfriction = 0.4\nposition = [0, 0.5, 0]\nvelocity = [7, 0, 14]"));
  CHECK(world.seconds(3)["a"].velocity() == Near(5, 0, 10, 1e-6));
  CHECK(world["a"].spin() == Near(20, 0, -10, 1e-6));
}

TEST_CASE("a rough blow on a slant leaves a sphere rolling, whichever way the normal points") {
  for (const Vec& normal : {Vec(1, 0, 0), Vec(0, 0, 1), Vec(0.6, 0, 0.8), Vec(0.48, 0.64, 0.6)}) {
    const Vec along = unit(glm::cross(normal, y_axis));
    const Vec velocity = 7.0 * along - 5.0 * normal;
    World world(
        "[world]\ndimensions = 3\n" + solid("rock", "fixed = true") +
        solid("a", fmt::format("shape = 'sphere'\nfriction = 1\nposition = [{}, {}, {}]\nvelocity = [{}, {}, {}]",
                               normal.x, normal.y, normal.z, velocity.x, velocity.y, velocity.z)));
    CHECK(world.steps(1)["a"].velocity() == Near(5.0 * along + 5.0 * normal));
  }
}

TEST_CASE("sliding over the join of two walls is smooth") {
  for (const char* shape : {"none", "box"}) {
    CAPTURE(shape);
    // It starts a little sunk, as it is after a landing.
    World world(wall(-9, -0.1, 0, -0.1, "") + wall(0, -0.1, 9, -0.1, "") +
                solid("a", falls + fmt::format("shape = '{}'\nposition = [-3.03, 0.4995]\nvelocity = [5, 0]", shape)));
    CHECK(world.seconds(1)["a"].velocity() == Near(5, 0, 0, 0.01));
  }
}

}  // namespace
}  // namespace feelforce
