// A goal inside the turning circle, and a spring whose damper misses the circling.
#include "findings/clinic.hpp"

namespace feelforce {
namespace {

std::string circler(const std::string& keys) {
  return "\n[[critter]]\nname = 'a'\nmass = 1<kg>\nradius = 0.5<m>\n" + keys;
}

/// The least distance of the scene's last critter from `goal`.
double nearest_pass(const Scene& scene, const Vec& goal, double time) {
  World world(scene);
  double nearest = unlimited;
  while (world.state().time() < time) nearest = std::min(nearest, length(world.steps(1)["a"].position() - goal));
  return nearest;
}

const std::string steady_speed = "min_speed = 5<m/s>\nmax_speed = 5<m/s>\nvelocity = [5<m/s>, 0]\n";
const std::string circling_camera = R"(position = [4<m>, 0]
  velocity = [0, 5<m/s>]
  forces = [{ type = "spring", target = "player", intensity = 9<N/m>, damping = 6<kg/s> }]
  [[critter]]
  name = "player"
  velocity = [3<m/s>, 1<m/s>])";

}  // namespace

TEST_CASE("a goal inside the turning circle is found at any scale, with the radius that would have reached it") {
  const std::string seek = "forces = [{ type = 'seek', target = [1<m>, 4<m>], intensity = 5<kg/s> }]";
  for (const Scale& scale : scales()) {
    const std::string rate = "max_turn_rate = '" + std::to_string(1 / scale.time) + " rad'\n";
    for (const std::string& keys : {steady_speed + rate + seek, steady_speed + "min_turn_radius = 5<m>\n" + seek,
                                    "max_speed = 5<m/s>\nmin_turn_radius = 5<m>\n" + seek,
                                    steady_speed + rate + "forces = [{ type = 'intercept', target = [1<m>, 4<m>] }]"}) {
      INFO(keys, "\nat ", scale.length, " m, ", scale.time, " s");
      const Scene scene = scaled_scene(circler(keys), scale);
      const std::vector<Finding> findings = findings_in(scene, 20 * scale.time);
      for (const Finding& finding : findings) CHECK(finding.cause == Cause::turning_circle);
      const Vec goal = Vec{1, 4, 0} * scale.length;
      // The circle has a radius of 5 about (0, 5).
      CHECK(nearest_pass(scene, goal, 20 * scale.time) > 3 * scale.length);
      // The circle that leaves the origin along x and passes through (1, 4) has a radius of 17 / 8.
      const double radius = finding_named(findings, "turning-circle").symptom.turn_radius;
      CHECK(radius / scale.length == doctest::Approx(17.0 / 8).epsilon(0.01));
    }
  }
}

TEST_CASE("a missile that flies through its target between two steps has hit it") {
  const Scene scene = scaled_scene(circler(R"(velocity = [100, 0]
    min_speed = 100
    max_speed = 100
    max_turn_rate = "390 deg"
    forces = [{ type = "seek", target = [0, 60], intensity = 30 }])"));
  CHECK(names_of(findings_in(scene, 20)) == "");
}

TEST_CASE("a car that gives up beside a goal inside its turning circle is reported") {
  const std::string keys = R"(max_speed = 5<m/s>
    min_turn_radius = 5<m>
    forces = [{ type = "arrive", target = [0, 1.5<m>], intensity = 5<kg/s>, slow_radius = 20<m> }])";
  CHECK(finding_named(findings_in(scaled_scene(circler(keys)), 5), "turning-circle").is_fault());
}

TEST_CASE("a vehicle that turns as hard as it may and gets there is not reported") {
  for (const std::string& keys :
       {steady_speed + "max_turn_rate = 1\nforces = [{ type = 'seek', target = [-20, 0], intensity = 5 }]",
        std::string(
            "max_speed = 5\nmin_turn_radius = 3\nforces = [{ type = 'arrive', target = [-9, 9], intensity = 6 }]"),
        std::string("max_speed = 5\nmax_turn_rate = 1\nvelocity = [5, 0]\n"
                    "forces = [{ type = 'arrive', target = [1, 4], intensity = 6 }]")}) {
    INFO(keys);
    CHECK(names_of(findings_in(scaled_scene(circler(keys)), 20)) == "");
  }
}

TEST_CASE("a missile that steers too gently orbits its target") {
  for (const std::string limits : {"max_force = 4\n", ""}) {
    const Scene scene = scaled_scene(circler(
        steady_speed + limits + "forces = [{ type = 'seek', style = 'direct', target = [0, 6.25], intensity = " +
        (limits.empty() ? "4" : "50") + " }]"));
    // A pull of 4 N holds 1 kg at 5 m/s on a circle of 6.25 m.
    CHECK(finding_named(findings_in(scene, 20), "orbiting").symptom.distance == doctest::Approx(6.25).epsilon(0.1));
  }
}

TEST_CASE("a camera that circles its player on a spring is found at any scale") {
  for (const Scale& scale : scales()) {
    INFO(scale.length, " m, ", scale.time, " s");
    const Scene scene = scaled_scene(circler(circling_camera), scale);
    const Finding finding = finding_named(findings_in(scene, 10 * scale.time), "orbiting");
    CHECK(finding.force == "spring");
    CHECK(finding.cause == Cause::no_braking);
  }
}

TEST_CASE("a pair that circles on a link is found") {
  const std::string text = circler(R"(position = [4, 0]
    velocity = [0, 5]
    [[critter]]
    name = "player"
    [[link]]
    between = ["player", "a"]
    stiffness = 9
    damping = 6)");
  for (const std::string player : {"fixed=true", "mass=1", "mass=80"}) {
    INFO(player);
    const Scene scene = scaled_scene(text, {}, {"critter.player." + player});
    CHECK(finding_named(findings_in(scene, 10), "orbiting").is_fault());
  }
}

TEST_CASE("a soft spring's circling is found before a second lap") {
  // ω = 1, so a lap takes 6.3 s.
  const Sets soft{"critter.a.forces.spring.intensity=1", "critter.a.forces.spring.damping=2"};
  CHECK(names_of(findings_in(scaled_scene(circler(circling_camera), {}, soft), 10)) == "orbiting");
}

TEST_CASE("a spring that is meant to swing, or that follows a leader round, is not reported") {
  const std::string text = circler(circling_camera);
  for (const Sets& sets : {Sets{"critter.a.forces.spring.damping=0"}, Sets{"critter.a.forces.spring.rest_length=3"},
                           Sets{"critter.a.velocity=[3, 1]"}}) {
    INFO(sets.front());
    CHECK(names_of(findings_in(scaled_scene(text, {}, sets), 20)) == "");
  }
  // The leader circles at 1 rad/s, and the camera keeps k / (k − m·ω²) = 9/8 as far out.
  const Sets led_round{
      "critter.player.position=[8, 0]", "critter.player.velocity=[0, 8]",
      "critter.player.mass=1",          "critter.player.forces=[{type = 'spring', target = [0, 0], intensity = 1}]",
      "critter.a.position=[9, 0]",      "critter.a.velocity=[0, 9]"};
  CHECK(names_of(findings_in(scaled_scene(text, {}, led_round), 20)) == "");
}

}  // namespace feelforce
