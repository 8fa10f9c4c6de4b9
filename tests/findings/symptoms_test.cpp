// Faults that hide behind something else, and healthy motion that looks like a fault.
#include <fmt/format.h>

#include "findings/clinic.hpp"
#include "scene/catalogue.hpp"

namespace feelforce {
namespace {

Scene lone_critter(const std::string& keys, const Sets& sets = {}) {
  return test_scene("[[critter]]\nname = 'a'\nmass = 1\n" + keys, sets);
}

TEST_CASE("a damped spring that gains energy is found, and one that the method only damps less is not") {
  // Explicit Euler multiplies the energy by about 1 + (k·dt − c)·dt/m at each step, and k·dt is 1.67.
  const auto found_with = [](double damping, const std::string& method) {
    return names_of(findings_in(
        lone_critter(
            fmt::format(
                "position = [1, 0]\nforces = [{{ type = 'spring', target = [0, 0], intensity = 100, damping = {} }}]",
                damping),
            {"sim.integrator=" + method}),
        5));
  };
  CHECK(found_with(0.5, "explicit-euler") == "energy-drift");
  CHECK(found_with(1.3, "explicit-euler") == "energy-drift");
  CHECK(found_with(2, "explicit-euler") == "");
  for (const std::string method : {"semi-implicit-euler", "verlet", "rk4"}) CHECK(found_with(0.01, method) == "");
}

TEST_CASE("an elastic ball that loses its energy over many bounces is found, and an inelastic one is not") {
  const std::string ball =
      "solid = true\nposition = [0, 3]\nforces = [{ type = 'gravity' }]\n[[wall]]\nfrom = [-9, 0]\nto = [9, 0]";
  CHECK(finding_named(findings_in(lone_critter(ball), 10), "energy-drift").cause == Cause::integrator);
  CHECK(names_of(findings_in(lone_critter(ball, {"sim.integrator=rk4"}), 10)) == "");
  CHECK(names_of(findings_in(lone_critter(ball, {"critter.a.bounciness=0.9"}), 10)) == "");
}

TEST_CASE("the spin that a bullet gives as it vanishes is no drift") {
  const std::string range = R"(shape = "box"
    size = [1, 4]
    spin = 0.5
    solid = true
    [[critter]]
    name = "shot"
    radius = 0.1
    mass = 0.2
    solid = true
    position = [-8, 1]
    velocity = [20, 0]
    rules = [{ type = "remove" }])";
  World world(lone_critter(range));
  FaultMonitor monitor;
  examine_until(world, monitor, 3);
  REQUIRE(std::abs(world["a"].spin().z - 0.5) > 0.1);
  CHECK(monitor.findings().empty());
}

TEST_CASE("the spaceship may fire") {
  const Scene scene = test_scene(builtin_scene("spaceship").text + "[[event]]\nat = 0\npress = ['fire']");
  CHECK(names_of(findings_in(scene, 12)) == "");
}

TEST_CASE("critters that dither are judged as those that sum their forces") {
  const std::string torn = R"(max_speed = 5
    forces = [{ type = "arrive", name = "food", target = [20, 0], intensity = 5 },
              { type = "arrive", name = "home", target = [-20, 0], intensity = 5 }])";
  CHECK(names_of(findings_in(lone_critter(torn, {"critter.a.policy=dither"}), 10)) == "cancelling");
  const std::string eager = R"(max_speed = 5
    position = [-0.5, 0]
    forces = [{ type = "seek", name = "one", target = [0, 0], intensity = 20 },
              { type = "seek", name = "two", target = [0, 0], intensity = 20 }])";
  for (const std::string policy : {"dither", "priority-dither"}) {
    CHECK(contains(names_of(findings_in(lone_critter(eager, {"critter.a.policy=" + policy}), 10)), "jitter"));
  }
}

TEST_CASE("a second target hides no overshoot, whether it is negligible or as strong as the first") {
  const std::string text = R"(max_speed = 8
    position = [-20, 0]
    forces = [{ type = "arrive", target = [0, 0], intensity = 0.5, slow_radius = 2 },
              { type = "arrive", name = "other", target = [0.5, 0], intensity = 0.5, slow_radius = 2 }])";
  for (const std::string intensity : {"0.001", "0.5"}) {
    const Scene scene = lone_critter(text, {"critter.a.forces.other.intensity=" + intensity});
    CHECK(finding_named(findings_in(scene, 30), "overshoot").is_fault());
  }
}

TEST_CASE("no gain under the limit of stability is called unstable, and every gain over it is") {
  // Euler's limit on k·dt/m is 2, and that of rk4 is 2.785.
  Random random(17);
  for (int trial = 0; trial < 60; ++trial) {
    const auto [method, limit] =
        std::array{std::pair{"semi-implicit-euler", 2.0}, std::pair{"explicit-euler", 2.0}, std::pair{"midpoint", 2.0},
                   std::pair{"rk4", 2.785}}[static_cast<std::size_t>(trial % 4)];
    const double mass = std::pow(10, 4 * random.uniform() - 2);
    const double rate = 20 + 200 * random.uniform();
    const bool is_stable = trial % 5 != 0;
    const double load = limit * (is_stable ? 0.2 + 0.7 * random.uniform() : 1.1 + random.uniform());
    const Scene scene = lone_critter(
        fmt::format(
            "max_speed = {}\nposition = [-10, 3]\nforces = [{{ type = 'arrive', target = [0, 0], intensity = {} }}]",
            2 + 8 * random.uniform(), load * mass * rate),
        {fmt::format("critter.a.mass={}", mass), fmt::format("sim.dt={}", 1 / rate),
         std::string("sim.integrator=") + method});
    INFO(scene.model().settings.integrator, ": k·dt/m = ", load, " at ", rate, " Hz");
    const std::string found = names_of(findings_in(scene, 6));
    CHECK(scene.warnings().empty() == is_stable);
    CHECK((is_stable ? found.empty() : contains(found, "unstable-step")));
  }
}

TEST_CASE("a crowd that jostles for one goal is not blamed on dt") {
  const Scene scene = test_scene(R"([[spawn]]
    name = "s"
    count = 30
    mass = 1
    max_speed = 2
    region = { size = [8, 8] }
    forces = [{ type = "seek", target = [0, 0], intensity = 20 }, { type = "separation", radius = 1, intensity = 300 }])");
  CHECK_FALSE(contains(names_of(findings_in(scene, 10)), "unstable-step"));
}

TEST_CASE("rounding errors that reverse, and then a real force, are no unstable step") {
  std::string log = "time,id,x,y,vx,vy\n";
  for (int frame = 0; frame < 40; ++frame) {
    const double speed = frame <= 20 ? 3 + 1e-7 * std::pow(-1.05, frame) : 2;
    log += fmt::format("{},a,{},0,{},0\n", frame / 60.0, frame <= 20 ? frame / 20.0 : 1 + (frame - 20) / 30.0, speed);
  }
  CHECK(names_of(findings_in_text(log)) == "");
}

TEST_CASE("uneven frames hide no unstable step, and give its rate") {
  Random random(3);
  std::string log = "time,id,x,y\n";
  double time = 0;
  double error = 1e-3;
  for (int frame = 0; frame < 30; ++frame) {
    log += fmt::format("{},a,{},0\n", time, error);
    const double dt = (0.7 + 0.6 * random.uniform()) / 10;
    error *= 1 - 25 * dt;
    time += dt;
  }
  CHECK(finding_named(findings_in_text(log), "unstable-step").symptom.safe_dt == doctest::Approx(1.0 / 25));
}

TEST_CASE("forces that chatter while the critter moves on smoothly are only a note") {
  const Scene scene = lone_critter(
      "max_speed = 5\nforces = [{ type = 'arrive', target = [40, 0], style = 'normalised', "
      "intensity = 10, slow_radius = 100 }]");
  CHECK_FALSE(finding_named(findings_in(scene, 5), "jitter").is_fault());
}

TEST_CASE("noise in a logged position is no jitter, and a respawn beyond the target is no overshoot") {
  Random random(5);
  std::string noisy = "time,id,x,y\n";
  std::string respawning = "time,id,x,y,target_x,target_y\n";
  for (int frame = 0; frame < 3000; ++frame) {
    noisy += fmt::format("{},a,{},{}\n", frame / 60.0, std::min(frame, 100) / 20.0 + random.uniform() / 20,
                         random.uniform() / 20);
    const int since = frame % 200;
    respawning += fmt::format("{},a,{},0,0,0\n", frame / 60.0, (frame / 200 % 2 == 0 ? 1 : -1) * (200 - since) / 20.0);
  }
  CHECK(names_of(findings_in_text(noisy)) == "");
  CHECK(names_of(findings_in_text(respawning)) == "");
}

TEST_CASE("an agent that backs off before it reaches its target has not overshot") {
  for (const double swing : {0.01, 4.5}) {
    std::string log = "time,id,x,y,target_x,target_y\n";
    for (int frame = 0; frame < 300; ++frame) {
      const int phase = frame % 40;
      log += fmt::format("{},a,{},0,0,0\n", frame / 60.0, 5 - swing * std::min(phase, 40 - phase) / 20);
    }
    CHECK(names_of(findings_in_text(log)) == "");
  }
}

TEST_CASE("a turret's overshoot is what its damping ratio gives, and its cause is read from its gains") {
  const auto found_with = [](const std::string& gains) {
    return findings_in(
        lone_critter("shape = 'disc'\ninertia = 1\nforces = [{ type = 'turn-to', target = [0, 9], stiffness = 16, " +
                         gains + " }]",
                     {"sim.integrator=rk4"}),
        8);
  };
  const Finding loose = finding_named(found_with("damping = 2.4"), "wobble");
  const double ratio = 0.3;
  CHECK(loose.symptom.distance / loose.symptom.trip ==
        doctest::Approx(std::exp(-pi * ratio / std::sqrt(1 - ratio * ratio))).epsilon(0.01));
  CHECK(loose.cause == Cause::underdamped);
  CHECK(finding_named(found_with("damping = 0"), "wobble").cause == Cause::no_braking);
  CHECK(finding_named(found_with("damping = 8, max_torque = 1"), "wobble").cause == Cause::force_limit);
  CHECK(found_with("damping = 8").empty());
}

TEST_CASE("a logged heading that rings gives its damping ratio, and one that scans or wanders is no fault") {
  const auto found_in = [](FunctionRef<double(double)> angle) {
    std::string log = "time,id,x,y,qw,qx,qy,qz\n";
    for (int frame = 0; frame < 1800; ++frame) {
      const double half = angle(frame / 60.0) / 2;
      log += fmt::format("{},a,0,0,{},0,0,{}\n", frame / 60.0, std::cos(half), std::sin(half));
    }
    return findings_in_text(log);
  };
  // A decay of 0.3 a second at 3 rad/s is a damping ratio of 0.0995.
  const Finding rings =
      finding_named(found_in([](double time) { return std::exp(-0.3 * time) * std::cos(3 * time); }), "wobble");
  CHECK(contains(rings.evidence, "damping ratio of 0.099"));
  CHECK(names_of(found_in([](double time) { return 0.1 * std::exp(0.1 * time) * std::cos(3 * time); })) == "wobble");
  CHECK(names_of(found_in([](double time) { return std::cos(3 * time); })) == "");
  CHECK(names_of(found_in([](double time) { return std::cos(3 * time) + 0.6 * std::sin(2.3 * time); })) == "");
}

TEST_CASE("a critter that should avoid a rock is found in it at any speed, unless the rock is its goal") {
  const std::string text = R"(position = [-4, 0.2]
    forces = [{ type = "avoid-obstacles", intensity = 0.001 }, { type = "arrive", target = [9, 0], intensity = 5, slow_radius = 1 }]
    [[critter]]
    name = "rock"
    radius = 2
    fixed = true)";
  for (const std::string speed : {"0.2", "5"}) {
    const Finding found =
        finding_named(findings_in(lone_critter(text, {"critter.a.max_speed=" + speed}), 15), "enters-scenery");
    CHECK(found.cause == Cause::weak_avoidance);
  }
  CHECK(findings_in(lone_critter(text, {"critter.a.max_speed=1", "critter.a.forces.arrive.target=rock"}), 15).empty());
}

TEST_CASE("logged fellows that stay inside each other are found, but not one that is on its target") {
  const auto found_with = [](double gap, const std::string& target) {
    std::string log = "time,id,x,y,radius,target\n";
    for (int frame = 0; frame < 240; ++frame) {
      log += fmt::format("{0},a,{1},0,1,\n{0},b,{1},{2},1,{3}\n", frame / 60.0, frame / 20.0, gap, target);
    }
    return names_of(findings_in_text(log));
  };
  CHECK(found_with(0.3, "") == "overlapping");
  CHECK(found_with(1.8, "") == "");
  CHECK(found_with(0.3, "a") == "");

  std::string stale = "time,id,x,y,radius,target_x,target_y\n";
  for (int frame = 0; frame < 240; ++frame) {
    stale += fmt::format("{0},a,{1},0,1,,\n{0},b,{1},0.3,1,{2},0\n", frame / 60.0, frame / 20.0, (frame - 1) / 20.0);
  }
  CHECK(names_of(findings_in_text(stale)) == "");
}

/// The log of a scene's critter "a", with the columns that `extras` picks besides its position.
std::string log_with_columns(const Scene& scene, unsigned extras) {
  const auto cells = [&](const std::array<std::string, 6>& optional) {
    std::string line;
    for (std::size_t bit = 0; bit < optional.size(); ++bit) line += (extras >> bit & 1U) != 0 ? optional[bit] : "";
    return line + "\n";
  };
  World world(scene);
  const std::string force = world["a"].traits().info(0).label;
  std::string log = "time,id,x,y" + cells({",vx,vy", ",target_x,target_y", ",radius", ",max_speed", ",mass",
                                           fmt::format(",force.{0}.x,force.{0}.y", force)});
  for (int step = 0; step < 450; ++step, world.steps(1)) {
    const Vec pull = world.row("a", force).applied;
    const Critter critter = world["a"];
    log += fmt::format("{},a,{},{}", world.state().time(), critter.position().x, critter.position().y) +
           cells({fmt::format(",{},{}", critter.velocity().x, critter.velocity().y), ",0,0", ",0.5",
                  fmt::format(",{}", critter.max_speed()), ",1", fmt::format(",{},{}", pull.x, pull.y)});
  }
  return log;
}

TEST_CASE("logging another column never makes a fault go unfound") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"overshoot", "{ type = 'arrive', target = [0, 0], intensity = 0.8, slow_radius = 2 }]"},
      {"overshoot", "{ type = 'arrive', name = 'pull', target = [0, 0], intensity = 0.8, slow_radius = 2 }]"},
      {"overshoot", "{ type = 'arrive', name = 'follow-path', target = [0, 0], intensity = 0.8, slow_radius = 2 }]"},
      {"jitter", "{ type = 'seek', target = [0, 0], intensity = 25 }]"},
      {"jitter", "{ type = 'seek', name = 'cohesion', target = [0, 0], intensity = 25 }]"},
      {"orbiting", "{ type = 'seek', target = [0, 0], style = 'direct', intensity = 6 }]\nvelocity = [0, 3]"},
      {"unstable-step", "{ type = 'drag', intensity = 228 }]\nvelocity = [3, 0]"},
      {"never-arrives", "{ type = 'flee', name = 'chase', target = [0, 0] }]"}};
  for (const auto& fault : faults) {
    INFO(fault.second);
    const Scene scene = lone_critter("max_speed = 8\nposition = [-4, 0]\nforces = [" + fault.second, {"sim.dt=1/30"});
    std::array<bool, 64> is_found{};
    for (unsigned extras = 0; extras < is_found.size(); ++extras) {
      is_found[extras] = contains(names_of(findings_in_text(log_with_columns(scene, extras))), fault.first);
      for (unsigned column = 1; column <= extras; column *= 2) {
        if (is_found[extras & ~column])
          CHECK_MESSAGE(is_found[extras], "columns ", extras, ", with ", column, " added");
      }
    }
    CHECK(is_found.back());
  }
}

}  // namespace
}  // namespace feelforce
