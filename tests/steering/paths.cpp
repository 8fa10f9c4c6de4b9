#include "steering.hpp"

namespace feelforce {
namespace {

const std::string hairpin = "[[path]]\nname = 'p'\npoints = [[0, 0], [10, 0], [10, 1], [0, 1]]\n";
const std::string follow_p = "{type = 'follow-path', path = 'p', intensity = 6}";

}  // namespace

TEST_CASE("a critter pushed towards a later stretch of its path keeps its progress") {
  for (const std::string& force : {follow_p, std::string("{type = 'stay-on-path', path = 'p', radius = 0.2}")}) {
    World world(hairpin + critter("a", "max_speed = 2", force));
    world.steps(1).set("critter.a.position=[2, 0.6]");
    CHECK(noted(world, "a", "progress") == Near{2, 0});
    world.seconds(1);
    CHECK(noted(world, "a", "progress").y == 0);
    CHECK(world["a"].position().y < 0.6);
  }
}

TEST_CASE("follow-path goes round a hairpin and stops at the end") {
  World world(hairpin + critter("a", "max_speed = 2", follow_p));
  double furthest = 0;
  watch(world, 60, [&] { furthest = std::max(furthest, world["a"].position().x); });
  CHECK(furthest > 8);
  CHECK(world["a"].position() == Near{0, 1, 0, 1e-3});
}

TEST_CASE("follow-path joins at the nearest point, and keeps its place when reversed") {
  World world(hairpin + critter("a", "max_speed = 2; position = [5, 3]", follow_p));
  CHECK(noted(world, "a", "target") == Near{3, 1});
  world.steps(1).set("critter.a.position=[5, 0.4]");
  world.set("critter.a.forces.follow-path.reverse=true");
  CHECK(noted(world, "a", "target") == Near{7, 1});
}

TEST_CASE("follow-path laps a closed path that crosses itself") {
  World world("[[path]]\nname = 'p'\nclosed = true\npoints = [[-8, -8], [8, 8], [8, 8], [8, -8], [-8, 8]]\n" +
              critter("a", "max_speed = 3; position = [-8, -8]", follow_p));
  std::string corners;
  watch(world, 50, [&] {
    const Vec at = world["a"].position();
    const char corner = "abcd"[(at.x > 0 ? 1 : 0) + (at.y > 0 ? 2 : 0)];
    if (std::min(std::abs(at.x), std::abs(at.y)) > 5 && !corners.ends_with(corner)) corners += corner;
  });
  CHECK(corners.starts_with("adbcadbc"));
}

TEST_CASE("a path may run over a wrapped edge, or through 3D") {
  World wrapped(wrapped_at_50 + "[[path]]\nname = 'p'\npoints = [[40, 0], [60, 0], [60, 5]]\n" +
                critter("a", "max_speed = 5; position = [40, 0]", follow_p));
  CHECK(wrapped.seconds(20)["a"].position() == Near{-40, 5, 0, 1e-3});
  World solid(in_3d + "[[path]]\nname = 'p'\npoints = [[0, 0, 0], [0, 0, 9], [3, 4, 9]]\n" +
              critter("a", "max_speed = 5", follow_p));
  CHECK(solid.seconds(20)["a"].position() == Near{3, 4, 9, 1e-3});
}

TEST_CASE("a path of no length is a point to arrive at") {
  World world("[[path]]\nname = 'p'\nclosed = true\npoints = [[3, 4], [3, 4]]\n" +
              critter("a", "max_speed = 5", follow_p));
  CHECK(world.seconds(20)["a"].position() == Near{3, 4, 0, 1e-3});
}

TEST_CASE("stay-on-path asks only for what would bring its predicted point back") {
  const std::string scene = "[[path]]\nname = 'p'\npoints = [[-20, 0], [20, 0]]\n" +
                            critter("a", "velocity = [3, 1.5]", "{type = 'stay-on-path', path = 'p', prediction = 2}");
  CHECK(asked(scene, "stay-on-path") == Near{0, -1});
  CHECK(asked(scene, "stay-on-path", {"critter.a.velocity=[3, 0.4]"}) == Near{0, 0});
}

TEST_CASE("flow-field blends a grid that reads as it is written") {
  const std::string force =
      "{type = 'flow-field', speed = 2, columns = 2, vectors = [[1, 0], [0, 1], [-1, 0], [0, -1]]}";
  const std::string scene = "[world]\nsize = [100, 100]\n" + critter("a", "", force);
  CHECK(asked(scene, "flow-field", {"critter.a.position=[-25, 25]"}) == Near{2, 0});
  CHECK(asked(scene, "flow-field", {"critter.a.position=[0, -25]"}) == Near{-1, -1});
  CHECK(asked(scene, "flow-field", {"critter.a.position=[900, 25]"}) == Near{0, 2});
  CHECK(asked(scene, "flow-field", {"critter.a.position=[50, 25]", "world.edges=wrap"}) == Near{1, 1});
  CHECK(World(scene)["a"].traits().force(0).flow_at({25, -25, 0}).value_or(Vec{}) == Near{0, -2});
  CHECK(contains(refusal(scene, {"critter.a.forces.flow-field.columns=3"}), "not a multiple of columns"));

  const std::string layered = "{type = 'flow-field', speed = 1, layers = 2, vectors = [[1, 0, 0], [0, 0, 1]]}";
  CHECK(asked(in_3d + critter("a", "position = [0, 0, 14]", layered), "flow-field") == Near{0, 0, 1});
}

TEST_CASE("flow-field's eddies have no divergence") {
  for (const std::string& space : {std::string(), in_3d}) {
    World world(space + critter("a", "", "{type = 'flow-field', speed = 1}"));
    const auto flow = [&](const Vec& point) { return world["a"].traits().force(0).flow_at(point).value_or(Vec{}); };
    const Vec at{3, 2, 0};
    double divergence = 0;
    for (const Vec& axis : {x_axis, y_axis, z_axis})
      divergence += glm::dot(flow(at + axis * 1e-4) - flow(at - axis * 1e-4), axis) / 2e-4;
    CHECK(length(flow(at)) > 0.1);
    CHECK(std::abs(divergence) < 1e-6);
  }
}

TEST_CASE("contain asks for what would bring its predicted point inside a box or a sphere") {
  const std::string scene =
      in_3d + critter("a", "position = [0, 0, 8]; velocity = [0, 0, 3]", "{type = 'contain', size = [20, 20, 20]}");
  CHECK(asked(scene, "contain") == Near{0, 0, -4 * 2.5});
  CHECK(asked(scene, "contain", {"critter.a.forces.contain.radius=5"}) == Near{0, 0, -4 * 7.5});
  CHECK(asked(scene, "contain", {"critter.a.velocity=[3, 0, 0]"}) == Near{0, 0});
}

TEST_CASE("contain keeps a wanderer in, and moving") {
  World world(critter("a", "max_speed = 3", "{type = 'contain', radius = 8}, {type = 'wander'}"));
  double furthest = 0;
  double travelled = 0;
  watch(world, 120, [&] {
    furthest = std::max(furthest, length(world["a"].position()));
    travelled += length(world["a"].velocity()) / 60;
  });
  CHECK(furthest < 7.5);
  CHECK(travelled > 180);
}

}  // namespace feelforce
