#include "base/random.hpp"
#include "sim/model/wall_index.hpp"
#include "steering/steering.hpp"

namespace feelforce {
namespace {

std::string point_text(const Vec& point) { return fmt::format("[{}, {}]", point.x, point.y); }

std::string thin_wall(const Vec& from, const Vec& to) {
  return wall(point_text(from), point_text(to)) + "thickness = 0\n";
}

/// A critter of radius 0.5 that is not solid, so that only its steering keeps it out of the walls.
std::string navigator(const Vec& start, const std::string& target) {
  return critter("a", "radius = 0.5; max_speed = 4; max_force = 10; position = " + point_text(start),
                 "{type = 'navigate', target = " + target + "}");
}

/// A square room of side 8 about the origin, with a door of this width in the middle of one side.
std::string room_with_door(double width, double angle = 0) {
  const std::vector<Vec> corners{{-4, width / 2, 0}, {-4, 4, 0},  {4, 4, 0},
                                 {4, -4, 0},         {-4, -4, 0}, {-4, -width / 2, 0}};
  std::string walls;
  for (std::size_t at = 1; at < corners.size(); ++at) {
    walls += thin_wall(turned(corners[at - 1], angle), turned(corners[at], angle));
  }
  return walls;
}

struct Outing {
  double least_gap = unlimited;  ///< Between its rim and any wall.
  double distance = 0;
};

Outing go(World& world, double seconds) {
  Outing outing;
  Vec last = world["a"].position();
  watch(world, seconds, [&] {
    const Vec position = world["a"].position();
    outing.distance += length(position - std::exchange(last, position));
    for (const Wall& each : world.model().walls) {
      outing.least_gap =
          std::min(outing.least_gap, length(each.offset_to(position)) - each.thickness / 2 - world["a"].radius());
    }
  });
  return outing;
}

bool has_no_way(World& world) { return world["a"].traits().force(0).has_no_way(world["a"]); }

}  // namespace

TEST_CASE("navigate goes round a wall by nearly the shortest way, at any scale and mass") {
  for (const double scale : {0.01, 1.0, 64.0}) {
    CAPTURE(scale);
    const double mass = scale * scale;
    World world(navigator(Vec{-6, 0, 0} * scale, point_text(Vec{6, 0, 0} * scale)) +
                    thin_wall(Vec{0, -20, 0} * scale, Vec{0, 8, 0} * scale),
                {fmt::format("critter.a.radius={}", 0.5 * scale), fmt::format("critter.a.max_speed={}", 4 * scale),
                 fmt::format("critter.a.mass={}", mass), fmt::format("critter.a.max_force={}", 10 * scale * mass)});
    const Outing outing = go(world, 12);
    // Two tangents to a circle of radius 0.5 about the wall's end, which is 10 away, and the arc between them.
    const double shortest = 2 * std::sqrt(100 - 0.25) + 0.5 * 2 * (std::atan2(8, 6) + std::asin(0.05));
    CHECK(outing.distance / scale > shortest);
    CHECK(outing.distance / scale < 1.06 * shortest);
    CHECK(outing.least_gap > 0);
    CHECK(world["a"].position() / scale == Near{6, 0, 0, 1e-3});
  }
}

TEST_CASE("navigate never overshoots, however weak or strong the critter") {
  for (const char* max_force : {"0.5", "5", "none"}) {
    CAPTURE(max_force);
    World world(navigator({0, 0, 0}, "[30, 0]"), {std::string("critter.a.max_force=") + max_force});
    CHECK(go(world, 24).distance == doctest::Approx(30).epsilon(1e-4));
  }
}

TEST_CASE("navigate finds a door a tenth wider than the critter at any angle, and no door that is too narrow") {
  for (int turn = 0; turn < 12; ++turn) {
    const double angle = turn * 0.137;
    CAPTURE(angle);
    const std::string start = navigator(turned({-7, 6, 0}, angle), point_text(turned({-1, 3, 0}, angle)));
    World wide(start + room_with_door(1.1, angle));
    CHECK(go(wide, 10).least_gap > -1e-3);
    CHECK(wide["a"].position() == Near{turned({-1, 3, 0}, angle), 1e-2});
    CHECK_FALSE(has_no_way(wide));
    World narrow(start + room_with_door(0.98, angle));
    CHECK(has_no_way(narrow.steps(1)));
  }
}

TEST_CASE("with no way, navigate says so and waits as near as it can, until a wall is moved") {
  World world(navigator({-9, 0, 0}, "[3, 1]") + room_with_door(0));
  CHECK(go(world, 12).least_gap > 0);
  CHECK(has_no_way(world));
  CHECK(std::ranges::count(world.notes("a"), Note::Figure::remark, &Note::figure) == 1);
  // Outside the far wall, by its radius and its margin.
  CHECK(world["a"].position() == Near{4.75, 1, 0, 0.05});

  world.set("wall.0.from=[-4, 2]");
  CHECK(go(world, 26).least_gap > 0);
  CHECK_FALSE(has_no_way(world));
  CHECK(world["a"].position() == Near{3, 1, 0, 1e-2});
}

TEST_CASE("navigate stops beside a goal that is too near a wall, on the goal's side") {
  World world(navigator({-3, 0, 0}, "[0.1, 0]") + thin_wall({0, -3, 0}, {0, 3, 0}));
  CHECK(go(world, 12).least_gap > -1e-3);
  CHECK(world["a"].position() == Near{0.5, 0, 0, 1e-2});
  CHECK_FALSE(has_no_way(world));
}

TEST_CASE("navigate goes round fixed critters and boxes, but not round its own target") {
  World world(navigator({-8, 0, 0}, "'flag'") + obstacle("rock", "[-4, 0]") + obstacle("flag", "[6, 0]") +
              critter("crate", "fixed = true; shape = 'box'; size = [1, 8]"));
  double least_gap = unlimited;
  watch(world, 12, [&] {
    const Vec position = world["a"].position();
    const double from_crate = length(glm::max(glm::abs(position) - Vec{0.5, 4, 0}, 0.0));
    least_gap = std::min({least_gap, length(position - Vec{-4, 0, 0}) - 1.5, from_crate - 0.5});
  });
  CHECK(least_gap > 0);
  CHECK(world["a"].position() == Near{6, 0, 0, 1e-2});
}

TEST_CASE("navigate catches up with a target that moves behind a wall, and keeps pace") {
  World world(navigator({-4, 0, 0}, "'b'") + thin_wall({0, -6, 0}, {0, 6, 0}) +
              critter("b", "position = [3, 5]; velocity = [0, -1]"));
  CHECK(go(world, 14).least_gap > 0);
  CHECK(distance_between(world, "a", "b") < 0.05);
}

TEST_CASE("navigate plans again when it is carried off its route") {
  World world(navigator({-9, 0, 0}, "[2, 2]") + room_with_door(2));
  world.seconds(0.5).set("critter.a.position=[7, 0]");
  REQUIRE(world["a"].position().x == 7);
  CHECK(go(world, 14).least_gap > 0);
  CHECK(world["a"].position() == Near{2, 2, 0, 1e-2});
}

TEST_CASE("navigate stays inside a closed world") {
  const std::string scene = navigator({-3, 13, 0}, "[3, 13]") + thin_wall({0, -10, 0}, {0, 15, 0});
  World world(scene, {"world.edges=clamp"});
  CHECK(go(world, 20).distance > 2 * 23);
  CHECK(world["a"].position() == Near{3, 13, 0, 1e-2});
}

TEST_CASE("navigate gets through a long zigzag, and notes all of its route") {
  std::string walls =
      thin_wall({0, -4, 0}, {30, -4, 0}) + thin_wall({0, 4, 0}, {30, 4, 0}) + thin_wall({0, -4, 0}, {0, 4, 0});
  for (int baffle = 1; baffle < 15; ++baffle) {
    const double side = baffle % 2 == 0 ? 1 : -1;
    walls += thin_wall({2.0 * baffle, 4 * side, 0}, {2.0 * baffle, -2 * side, 0});
  }
  World world(navigator({1, 0, 0}, "[29, 0]") + walls);
  Vec end{1, 0, 0};
  for (const Note& note : world.notes("a")) {
    if (note.label != "route") continue;
    CHECK(note.from == end);
    end = note.to;
    for (const Wall& each : world.model().walls) CHECK(segment_distance(note.from, note.to, each.from, each.to) > 0.4);
  }
  CHECK(end == Near{29, 0});
  CHECK(go(world, 50).least_gap > 0);
  CHECK(world["a"].position() == Near{29, 0, 0, 1e-2});
}

TEST_CASE("routes are the same on any number of threads, and from a copy of the state") {
  const std::string scene = room_with_door(2) +
                            "[[spawn]]\nname = 'c'\ncount = 600\nmax_speed = 4\nmax_force = 5\nmass = 1\n"
                            "forces = [{type = 'navigate', target = [2, 2]}]\n";
  World one(scene);
  World many(scene, {}, 4);
  State copy = one.steps(10).state();
  CHECK(one.steps(20).state().hash() == many.steps(30).state().hash());
  // A scene that is loaded afresh has no meshes yet.
  const Scene fresh = test_scene(scene);
  Stepper stepper(1);
  for (int step = 0; step < 20; ++step) stepper.step(fresh.model(), copy);
  CHECK(copy.hash() == one.state().hash());
}

TEST_CASE("in the maze the mouse takes the slit, the rat goes round, and neither touches a wall") {
  World world("maze");
  double mouse_reach = -unlimited;
  double rat_reach = -unlimited;
  int touches = 0;
  watch(world, 30, [&] {
    if (world.state().time() < 18) mouse_reach = std::max(mouse_reach, world["mouse"].position().x);
    rat_reach = std::max(rat_reach, world["rat"].position().x);
    touches += static_cast<int>(std::ranges::count(world.state().contacts, nobody, &Contact::b));
  });
  CHECK(mouse_reach < 7);
  CHECK(rat_reach > 11);
  CHECK(touches == 0);
  CHECK(distance_between(world, "rat", "cheese") < 1.1);
}

}  // namespace feelforce
