// Each fault is found at every scale, and is blamed on the right force.
#include "findings/clinic.hpp"

namespace feelforce {
namespace {

/// `keys` are those of a critter "a" of 1 kg, and may go on with other tables. `sim` goes before it.
void check_fault(const std::string& name, const std::string& force, const std::string& keys,
                 const std::string& sim = "") {
  const std::string text = sim + "\n[[critter]]\nname = 'a'\nmass = 1<kg>\nradius = 0.5<m>\n" + keys;
  for (const Scale& scale : scales()) {
    INFO(keys, "\nat ", scale.length, " m, ", scale.mass, " kg, ", scale.time, " s, ", scale.rate, " steps");
    const Scene scene = scaled_scene(text, scale);
    const std::vector<Finding> findings = findings_in(scene, 30 * scale.time);
    const auto found = std::ranges::find(findings, name, &Finding::name);
    CHECK_MESSAGE(found != findings.end(), "found only: ", names_of(findings));
    if (found == findings.end()) continue;
    INFO(found->message);
    CHECK(found->is_fault());
    CHECK(found->force == force);
    CHECK(found->time <= found->certain_at);
  }
  INFO(keys);
  // A trace does not give a force's style, so there forces that cancel at speed pass for a steady course.
  if (name != "cancelling" || !contains(keys, "direct")) check_trace_agrees(scaled_scene(text), 20);
}

const std::string in_3d = "[world]\ndimensions = 3";

TEST_CASE("cancelling is found at any scale") {
  check_fault("cancelling", "food", R"(max_speed = 5<m/s>
    forces = [{ type = "arrive", name = "food", target = [20<m>, 0], intensity = 5<kg/s>, slow_radius = 5<m> },
              { type = "arrive", name = "home", target = [-20<m>, 0], intensity = 5<kg/s>, slow_radius = 5<m> }])");
  check_fault("cancelling", "seek", R"(max_speed = 5<m/s>
    velocity = [0, 3<m/s>, 1<m/s>]
    forces = [{ type = "seek", target = [200<m>, 0, 9<m>], intensity = 1<kg/s> },
              { type = "flee", target = [200<m>, 0, 9<m>], intensity = 1<kg/s> }])",
              in_3d);
  check_fault("cancelling", "wishes.left", R"(forces = [{ type = "group", name = "wishes", forces = [
    { type = "steer", name = "left", force = [-4<N>, 0] }, { type = "steer", name = "right", force = [4<N>, 0] }] }])");
  check_fault("cancelling", "seek", R"(velocity = [1<m/s>, 0]
    forces = [{ type = "seek", target = [0, 90<m>], style = "direct", intensity = 3<m/s2> },
              { type = "flee", target = [0, 90<m>], style = "direct", intensity = 3<m/s2> }])");
  check_fault("cancelling", "one", R"(max_speed = 5<m/s>
    position = [3<m>, 1<m>]
    forces = [{ type = "seek", name = "one", target = [20<m>, 0], intensity = 2<kg/s> },
              { type = "seek", name = "two", target = [-10<m>, 17<m>], intensity = 2<kg/s> },
              { type = "seek", name = "three", target = [-10<m>, -17<m>], intensity = 2<kg/s> }])");
}

TEST_CASE("starving is found at any scale") {
  const std::string forces = R"(max_speed = 3<m/s>
    max_force = 4<N>
    threshold = 0.001<N>
    forces = [{ type = "steer", force = [5<N>, 0] }, { type = "seek", target = [0, 50<m>], intensity = 1<kg/s> }])";
  for (const char* policy : {"priority", "running-sum", "first"}) {
    check_fault("starved", "seek", forces + "\npolicy = '" + policy + "'");
  }
  check_fault("starved", "seek", forces + "\npolicy = 'priority'\nthink_every = 4");
  check_fault(
      "starved", "wishes.up",
      R"(forces = [{ type = "group", name = "wishes", policy = "priority", max_force = 4<N>, forces = [{ type = "steer", force = [5<N>, 0] }, { type = "steer", name = "up", force = [0, 1<N>] }] }])");
}

TEST_CASE("jitter is found at any scale") {
  const std::string start = "max_speed = 5<m/s>\nposition = [-10<m>, 0]\n";
  check_fault("jitter", "arrive", start + R"(max_force = 20<N>
    forces = [{ type = "arrive", target = [0, 0], intensity = 3.3<kg/dt>, slow_radius = 5<m> }])");
  check_fault("jitter", "arrive", start + R"(max_force = 20<N>
    think_every = 6
    forces = [{ type = "arrive", target = [0, 0], intensity = 0.6<kg/dt>, slow_radius = 5<m> }])");
  check_fault("jitter", "arrive", start + R"(
    forces = [{ type = "arrive", target = [0, 0], style = "normalised", intensity = 20<m/s2>, slow_radius = 5<m> }])");
  check_fault("jitter", "seek", start + R"(forces = [{ type = "seek", target = [0, 0], intensity = 0.15<kg/dt> }])");
  check_fault("jitter", "flee", start + R"(policy = "first"
    threshold = 0
    forces = [{ type = "flee", target = [0, 0], radius = 4<m>, intensity = 0.08<kg/dt> },
              { type = "seek", target = [0, 0], intensity = 0.08<kg/dt> }])");
  check_fault("jitter", "flee", start + R"(forces = [{ type = "seek", target = [0, 0], intensity = 0.1<kg/dt> },
    { type = "flee", target = [0, 0], radius = 4<m>, intensity = 0.25<kg/dt> }])");
}

TEST_CASE("overshoot is found at any scale") {
  const std::string arrive =
      R"(forces = [{ type = "arrive", target = [0, 0], intensity = 1<kg/s>, slow_radius = 5<m> }])";
  check_fault("overshoot", "arrive", "max_speed = 5<m/s>\nposition = [-10<m>, 0]\n" + arrive);
  check_fault("overshoot", "arrive", "max_speed = 5<m/s>\nposition = [-80<m>, 30<m>]\n" + arrive);
  check_fault("overshoot", "arrive", R"(max_speed = 8<m/s>
    max_force = 3<N>
    position = [-30<m>, 0]
    forces = [{ type = "arrive", target = [0, 0], intensity = 12<kg/s>, slow_radius = 3<m> }])");
  check_fault("overshoot", "seek", R"(max_speed = 5<m/s>
    position = [-10<m>, 3<m>, 4<m>]
    forces = [{ type = "seek", target = "food", intensity = 1<kg/s> }, { type = "drag", intensity = 0.2<kg/m2/s> }]
    [[critter]]
    name = "food"
    fixed = true)",
              in_3d);
}

TEST_CASE("orbiting is found at any scale") {
  check_fault("orbiting", "arrive", R"(max_speed = 10<m/s>
    position = [10<m>, 0]
    velocity = [0, 10<m/s>]
    forces = [{ type = "arrive", target = [0, 0], style = "direct", intensity = 10<m/s2>, slow_radius = 5<m> }])");
  check_fault("orbiting", "seek", R"(position = [10<m>, 0, 0]
    velocity = [0, 3<m/s>, 4<m/s>]
    forces = [{ type = "seek", target = [0, 0, 0], style = "direct", intensity = 10<m/s2> }])",
              in_3d);
  check_fault("orbiting", "seek", R"(max_speed = 5<m/s>
    position = [6<m>, 0]
    velocity = [0, 5<m/s>]
    forces = [{ type = "seek", target = [0, 0], style = "direct", full_speed = true, intensity = 8<m/s2> }])");
}

TEST_CASE("being stuck is found at any scale") {
  const std::string wall = "\n[[wall]]\nfrom = [0, -5<m>]\nto = [0, 5<m>]\nthickness = 0.2<m>";
  const std::string seeker = R"(max_speed = 5<m/s>
    position = [-6<m>, 1<m>]
    forces = [{ type = "seek", target = [10<m>, 0], intensity = 2<kg/s> }])";
  check_fault("stuck", "seek", seeker + "\nsolid = true\nbounciness = 0" + wall);
  check_fault("stuck", "seek", seeker + "\nsolid = true" + wall);
  check_fault("stuck", "flee",
              "max_speed = 5<m/s>\nforces = [{ type = 'flee', target = [1<m>, 1<m>], intensity = 2<kg/s> }]",
              "[world]\nsize = [14<m>, 14<m>]\nedges = 'clamp'");
  check_fault("stuck", "seek", seeker, "[world]\nsize = [14<m>, 14<m>]\nedges = 'clamp'");
  check_fault("stuck", "seek", R"(max_speed = 5<m/s>
    forces = [{ type = "seek", target = [30<m>, 0], intensity = 2<kg/s> },
              { type = "spring", target = [0, 0], intensity = 2<N/m> }])");
}

TEST_CASE("an unstable step is found at any scale") {
  check_fault("unstable-step", "drag",
              "velocity = [5<m/s>, 0]\nforces = [{ type = 'drag', intensity = 7.2<kg/m2/dt> }]");
  check_fault("unstable-step", "spring",
              "position = [1<m>, 0]\nforces = [{ type = 'spring', target = [0, 0], intensity = 4.2<kg/dt2> }]");
  check_fault("unstable-step", "flee",
              "max_speed = 5<m/s>\nforces = [{ type = 'flee', target = [1<m>, 0], intensity = 2.5<kg/dt> }]");
  // Each spring alone is safe, but two free ends double the stiffness.
  check_fault("unstable-step", "spring", R"(forces = [{ type = "spring", target = "b", intensity = 2.2<kg/dt2> }]
    [[critter]]
    name = "b"
    mass = 1<kg>
    position = [1<m>, 0]
    forces = [{ type = "spring", target = "a", intensity = 2.2<kg/dt2> }])");
}

TEST_CASE("an unstable drag is told its largest safe dt, which is m / (k·r²)") {
  const Scene scene = scaled_scene(
      "[[critter]]\nname = 'a'\nmass = 2\nradius = 1\nvelocity = [5, 0]\n"
      "forces = [{ type = 'drag', intensity = 250 }]");
  CHECK(contains(finding_named(findings_in(scene, 1), "unstable-step").evidence, "largest safe dt is 0.008 s"));
}

TEST_CASE("energy drift is found at any scale") {
  const std::string euler = "integrator = 'explicit-euler'";
  const std::string swing = "position = [1<m>, 0]\nforces = [{ type = 'spring', target = [0, 0], intensity = 9<N/m> }]";
  check_fault("energy-drift", "spring", swing, euler);
  // A bystander whose drag keeps no energy must not hide it.
  check_fault("energy-drift", "spring",
              swing +
                  "\n[[critter]]\nname = 'b'\nmass = 1<kg>\nradius = 1<m>\n"
                  "forces = [{ type = 'drag', intensity = 1<kg/m2/s> }]",
              euler);
  check_fault("energy-drift", "spring",
              "position = [1<m>, 0]\nforces = [{ type = 'spring', target = [0, 0], intensity = 0.8<kg/dt2> }]",
              "integrator = 'rk4'");
  check_fault("energy-drift", "attraction", R"(position = [4<m>, 0]
    velocity = [0, 3<m/s>]
    forces = [{ type = "attraction", target = "b", intensity = 144<m3/kg/s2> }]
    [[critter]]
    name = "b"
    mass = 1<kg>
    position = [-4<m>, 0]
    velocity = [0, -3<m/s>]
    forces = [{ type = "attraction", target = "a", intensity = 144<m3/kg/s2> }])",
              euler);
}

TEST_CASE("tunnelling is found at any scale") {
  const std::string shot = "position = [-10<m>, 0]\nvelocity = [4<m/dt>, 0]\n";
  check_fault("tunnelling", "", shot + "[[wall]]\nfrom = [0, -5<m>]\nto = [0, 5<m>]\nthickness = 0.2<m>");
  check_fault("tunnelling", "", shot + "rules = [{ type = 'score' }]\n[[critter]]\nname = 'coin'\nradius = 0.5<m>");
}

TEST_CASE("a thin finish line is leapt by a step that is longer than its thickness, and only where it stands") {
  const auto found_at = [](const std::string& y) {
    return names_of(findings_in(
        test_scene("[[critter]]\nname = 'a'\nradius = 0.1\nvelocity = [60, 0]\nposition = [-10.5, " + y +
                   "]\nrules = [{ type = 'score' }]\n[[critter]]\nname = 'line'\nshape = 'box'\nsize = [0.2, 12]"),
        1));
  };
  CHECK(found_at("0") == "tunnelling");
  CHECK(found_at("5") == "tunnelling");
  CHECK(found_at("7") == "");
}

TEST_CASE("a blow-up is found at any scale") {
  check_fault("non-finite", "spring",
              "position = [1<m>, 0]\nforces = [{ type = 'spring', target = [0, 0], intensity = 30<kg/dt2> }]");
  check_fault("non-finite", "drag", "velocity = [1<m/s>, 0]\nforces = [{ type = 'drag', intensity = 40<kg/m2/dt> }]");
}

}  // namespace
}  // namespace feelforce
