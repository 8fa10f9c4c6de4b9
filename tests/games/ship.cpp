#include <algorithm>

#include "games/script.hpp"

namespace feelforce {
namespace {

const std::string bare_ship = R"([[critter]]
  name = "ship"
  shape = "polygon"
  points = [[1.4, 0], [-0.9, 0.6], [-0.9, -0.6]]
  mass = 3
  solid = true
  bounciness = 0.2
  listener = "drag"
)";

std::string wall_between(double x0, double y0, double x1, double y1) {
  return fmt::format("[[wall]]\nfrom = [{}, {}]\nto = [{}, {}]\n", x0, y0, x1, y1);
}

/// Presses far from the ship, and drags by (x, y).
std::string drag_by(double x, double y, double from, double to) {
  return point(20, -5, from) + hold("button", from, to) + point(20 + x, -5 + y, from + 0.1);
}

/// The greatest distance between the ship's places in two runs, at each tenth of a second.
double greatest_gap(const std::string& scene, const Sets& one, const Sets& other, int tenths) {
  World first(scene, one);
  World second(scene, other);
  double gap = 0;
  for (int tenth = 0; tenth < tenths; ++tenth) {
    gap = std::max(gap, length(first.seconds(0.1)["ship"].position() - second.seconds(0.1)["ship"].position()));
  }
  return gap;
}

TEST_CASE("a vertical drag is a force, measured from wherever the press was") {
  World world(bare_ship + drag_by(0, 1.5, 1, 9), {"sim.integrator=rk4"});
  CHECK(world.seconds(1.1).row("ship", "listener").applied == Near{0, 3 * 10 * 0.5});
  // v = (a / c)(1 − exp(−c t)), with a = 5 and c = 2.
  CHECK(world.seconds(1)["ship"].velocity() == Near{7, 2.5 * (1 - std::exp(-2)), 0, 1e-6});
}

TEST_CASE("a sideways drag moves the speed between its limits, and release returns it") {
  World world(bare_ship + drag_by(50, 0, 1, 3) + drag_by(-50, 0, 4, 6));
  for (const auto& [seconds, speed] : {std::pair{1, 7}, {2, 14}, {1, 7}, {2, 3}, {1, 7}}) {
    CHECK(world.seconds(seconds)["ship"].velocity() == Near{static_cast<double>(speed), 0});
  }
}

TEST_CASE("the ship is righted in three bands") {
  const auto tilted = [](double angle) { return World(bare_ship, {fmt::format("critter.ship.heading={}", angle)}); };
  const auto stiffness_at = [&](double angle) {
    World world = tilted(angle);
    const double inertia = world["ship"].inertia().z;
    return -world.row("ship", "listener").torque.z / (inertia * angle);
  };
  CHECK(stiffness_at(0.11) == doctest::Approx(40));
  CHECK(stiffness_at(-0.09) == doctest::Approx(4));
  CHECK(stiffness_at(0.041) == doctest::Approx(4));
  CHECK(angle_of(tilted(0.039).steps(1)["ship"]) == 0);
  for (const double angle : {0.05, -0.7, 3.1}) CHECK(angle_of(tilted(angle).seconds(3)["ship"]) == 0);
}

TEST_CASE("a crash backs the ship off, holds it, and lets it regain speed") {
  for (const std::string& rate : three_rates()) {
    CAPTURE(rate);
    World world(bare_ship + wall_between(10, -5, 10, 0.2), {rate});
    while (world["ship"].velocity().x >= 0 && world.state().time() < 3) world.steps(1);
    CHECK(world.seconds(0.2)["ship"].velocity().x == doctest::Approx(-3));
    CHECK(world.seconds(0.2)["ship"].velocity().x == doctest::Approx(0));
    CHECK(world.seconds(2)["ship"].velocity().x == doctest::Approx(7));
    CHECK(world["ship"].position().x > 15);
  }
}

TEST_CASE("free flight agrees at 30, 60 and 240 Hz under every integrator") {
  const std::string flight = bare_ship + drag_by(3, 3, 0.5, 2) + drag_by(-2, -3, 2.5, 5) + hold("up", 6, 7);
  const Sets fine{"sim.dt=1/240", "sim.integrator=rk4"};
  for (const std::string& integrator : every_integrator()) {
    for (const auto& [rate, dt] : {std::pair{"sim.dt=1/30", 1.0 / 30}, {"sim.dt=1/60", 1.0 / 60}}) {
      CAPTURE(integrator);
      // A first-order step is at most one step's travel out, and the ship climbs at under 5 m/s.
      CHECK(greatest_gap(flight, {rate, integrator}, fine, 80) < 5 * dt);
    }
  }
}

TEST_CASE("a flight with a crash agrees at 30, 60 and 240 Hz") {
  const std::string flight = bare_ship + wall_between(10, -4, 12, 0.3);
  // A crash is noticed up to a step late, and the ship flies 7 m in a second.
  CHECK(greatest_gap(flight, {"sim.dt=1/30"}, {"sim.dt=1/240"}, 60) < 2 * 7.0 / 30);
  CHECK(greatest_gap(flight, {"sim.dt=1/60"}, {"sim.dt=1/240"}, 60) < 2 * 7.0 / 60);
}

TEST_CASE("the ship finds its way past a wall head on, whichever end is open") {
  const std::string corridor = bare_ship + wall_between(-20, 8, 40, 8) + wall_between(-20, -8, 40, -8);
  for (const std::string& rate : three_rates()) {
    for (const std::string& obstacle : {wall_between(10, 8, 10, -4), wall_between(10, -8, 10, 4),
                                        wall_between(10, 0, 13, 8) + wall_between(10, 0, 10, -4)}) {
      CAPTURE(rate);
      CAPTURE(obstacle);
      CHECK(World(corridor + obstacle, {rate}).seconds(20)["ship"].position().x > 20);
    }
  }
}

TEST_CASE("the ship is never stuck in rough terrain, whatever the player holds") {
  for (const std::string& rate : three_rates()) {
    for (const char* key : {"up", "down", "right", "fire"}) {
      for (int seed = 1; seed <= (is_sanitized ? 1 : 3); ++seed) {
        CAPTURE(rate);
        CAPTURE(std::string(key));
        CAPTURE(seed);
        World world(text_of("spaceship") + press(key, 0),
                    {rate, fmt::format("sim.seed={}", seed), "terrain.roughness=10", "critter.ship.health=none"});
        for (int spell = 0; spell < 5; ++spell) {
          const double before = world["ship"].position().x;
          CHECK(world.seconds(8)["ship"].position().x > before + 3);
        }
      }
    }
  }
}

TEST_CASE("things are strewn in the same places at any rate") {
  World coarse("spaceship", {"sim.dt=1/30"});
  World fine(text_of("spaceship") + press("right", 0), {"sim.dt=1/240"});
  CHECK(coarse.seconds(3)["gem-7"].position() == Near{fine.seconds(2)["gem-7"].position()});
}

}  // namespace
}  // namespace feelforce
