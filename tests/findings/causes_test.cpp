// A planted fault is given its own cause, and a cure that removes it.
#include <array>

#include "findings/diagnosing.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

/// A walker that is 20 m from the origin, with more keys.
std::string walker_with(const std::string& keys) {
  return R"([[critter]]
    name = "a"
    mass = 1<kg>
    radius = 0.3<m>
    max_speed = 5<m/s>
    position = [-20<m>, 0]
    )" + keys;
}

/// Critical damping needs 4·m·s/R = 4 kg/s.
std::string arrive_table(const std::string& keys = "intensity = 5<kg/s>") {
  return "{ type = 'arrive', target = [0, 0], slow_radius = 5<m>, " + keys + " }";
}

struct PlantedFault {
  Cause cause;
  std::string keys;
  std::string changed;  ///< The end of the path of the cure's first edit.
};

TEST_CASE("each planted fault gets its cause, and a cure that brings the critter to its goal, at any scale") {
  const std::vector<PlantedFault> faults{
      {Cause::force_limit, "max_force = 0.8<N>\nforces = [" + arrive_table() + "]", "max_force"},
      {Cause::underdamped, "forces = [" + arrive_table("intensity = 0.7<kg/s>") + "]", "intensity"},
      {Cause::no_braking, "forces = [{ type = 'seek', target = [0, 0], intensity = 2<kg/s> }]", "seek"},
      {Cause::arrival_radius,
       // To stop far off may be meant, unless the scene says otherwise.
       "forces = [" + arrive_table("intensity = 5<kg/s>, style = 'yuka', stop_radius = 9<m>") +
           "]\n[[expect]]\neventually = '0.5<m> > distance(\"a\", vec(0, 0))'",
       "stop_radius"},
      {Cause::wrong_direction, "forces = [" + arrive_table("intensity = -5<kg/s>") + "]", "intensity"},
      {Cause::step_too_long, "forces = [" + arrive_table("intensity = 3<kg/dt>") + "]", "intensity"},
      {Cause::opposed_forces,
       "forces = [" + arrive_table() + ", { type = 'drag', intensity = 10<kg/m2/s>, wind = [-8<m/s>, 0] }]", ""},
      {Cause::starved,
       "policy = 'priority'\nmax_force = 30<N>\nforces = [{ type = 'steer', force = [0, 40<N>] }, " + arrive_table() +
           "]",
       ""},
      {Cause::blocked,
       "solid = true\nbounciness = 0\nforces = [" + arrive_table() +
           "]\n[[wall]]\nfrom = [-9<m>, -4<m>]\nto = [-9<m>, 4<m>]\nthickness = 0.2<m>",
       "arrive"}};
  for (const PlantedFault& fault : faults) {
    for (const Scale& scale : std::array{Scale{1, 1, 1, 60}, Scale{300, 0.01, 0.5, 30}}) {
      INFO(name_of(fault.cause), " at ", scale.length, " m");
      const Scene scene = scaled_scene(walker_with(fault.keys), scale);
      const Suggestion cure = check_cured(scene, 25 * scale.time, fault.cause).suggestion;
      CHECK_MESSAGE(cure.edits.at(0).path.ends_with(fault.changed), cure.label);
      World cured(scene.edited(cure.edits));
      CHECK(length(cured.seconds(40 * scale.time)["a"].position()) < 0.05 * 20 * scale.length);
    }
  }
}

/// Checks that the cure also brings the walker to the origin.
Finding check_arrives(const std::string& keys, double time, Cause cause, const Sets& sets = {}) {
  const Scene scene = scaled_scene(walker_with(keys), {}, sets);
  Finding root = check_cured(scene, time, cause);
  World cured(scene.edited(root.suggestion.edits));
  CHECK_MESSAGE(length(cured.seconds(2 * time)["a"].position()) < 1, root.suggestion.label);
  return root;
}

TEST_CASE("a whirlpool is the cause of the circling, though more gain would overcome it") {
  check_arrives("forces = [" + arrive_table("intensity = 0.3") + ", { type = 'vortex', intensity = 18 }]", 20,
                Cause::opposed_forces, {"critter.a.position=[-4, 0]"});
}

TEST_CASE("a critter that two forces keep from its goal is not called underdamped for having swung") {
  check_arrives(R"(forces = [{ type = "arrive", target = [0, 0], slow_radius = 6.72, intensity = 0.92 },
    { type = "flee", target = [-2.5, 1.5], radius = 4.73, intensity = 0.65 },
    { type = "drag", intensity = 2.4, wind = [5.4, -0.6] }])",
                25, Cause::opposed_forces, {"critter.a.max_speed=6"});
}

TEST_CASE("a wall is found to be in the way of a critter that bounces off it, or that a wind keeps from it") {
  const std::string wall = "]\n[[wall]]\nfrom = [-9, -4]\nto = [-9, 4]";
  const Finding bounces =
      check_arrives("solid = true\nmax_force = 2\nforces = [" + arrive_table() + wall, 20, Cause::blocked);
  CHECK(contains(bounces.evidence, "route"));
  CHECK(contains(bounces.suggestion.label, "navigate"));
  const std::string gale = ", { type = 'drag', intensity = 4, wind = [-6, 0] }";
  const Finding blown = check_arrives("solid = true\nmax_force = 1\nforces = [" + arrive_table() + gale + wall, 10,
                                      Cause::opposed_forces);
  CHECK(contains(blown.suggestion.label, "navigate"));
}

TEST_CASE("a path's follower runs wide if it lags by more than it looks ahead, and else cuts the corner") {
  const auto follower = [](const std::string& keys, const std::string& rest = "") {
    return scaled_scene(walker_with("forces = [{ type = 'follow-path', path = 'p', " + keys +
                                    " }]\n[[path]]\nname = 'p'\npoints = [[-20, 0], [0, 0], [0, 15], [-15, 15]]\n" +
                                    rest));
  };
  // The lag is m·v/k: 10 m and 0.8 m.
  check_cured(follower("intensity = 0.5, look_ahead = 2"), 25, Cause::underdamped);
  const Scene hasty =
      follower("intensity = 6, look_ahead = 14", "[[expect]]\neventually = '1.5 > distance(\"a\", vec(0, 0))'");
  const Finding cut = diagnosed(hasty, {12}).at(0);
  CHECK(cut.cause == Cause::over_prediction);
  CHECK(cut.suggestion.edits.at(0).path.ends_with("look_ahead"));
  // The way through the corner is longer, so the change has a cost.
  CHECK_FALSE(cut.suggestion.is_proved);
}

TEST_CASE("an arrive that coasts through its stop radius has no braking") {
  check_arrives("max_force = 50\nforces = [" + arrive_table("intensity = 10, style = 'godot', stop_radius = 2") + "]",
                15, Cause::no_braking);
}

TEST_CASE("a seeker that is blown away is given brakes as well as gain") {
  check_arrives("forces = [{ type = 'seek', target = [0, 0] }, { type = 'drag', intensity = 18, wind = [-9, 0] }]", 15,
                Cause::opposed_forces);
}

TEST_CASE("two seeks that take turns are both given brakes") {
  const std::string seek = "{ type = 'seek', target = [0, 0], intensity = 20, name = ";
  const Finding found =
      check_arrives("policy = 'dither'\nforces = [" + seek + "'one' }, " + seek + "'two' }]", 10, Cause::no_braking);
  CHECK(found.suggestion.edits.size() == 2);
}

TEST_CASE("a critter with no force to steer by, or too little speed for its deadline, is too slow") {
  check_arrives("max_force = 0\nforces = [" + arrive_table() + "]", 10, Cause::too_slow);
  check_arrives("forces = [" + arrive_table() + "]\n[[expect]]\neventually = '1 > distance(\"a\", vec(0, 0))'", 10,
                Cause::too_slow, {"critter.a.max_speed=0.5"});
}

TEST_CASE("no cure widens a slow radius beyond the trip") {
  const Scene lorry = scaled_scene(walker_with("forces = [" + arrive_table("intensity = 1") + "]"), {.rate = 10},
                                   {"critter.a.mass=300"});
  for (const Edit& edit : check_cured(lorry, 150, Cause::underdamped).suggestion.edits)
    CHECK((!edit.path.ends_with("slow_radius") || edit.value.number <= 20));
}

TEST_CASE("a follower that swings about its slot in a formation is underdamped") {
  check_cured(scaled_scene(walker_with("forces = [{ type = 'offset-pursuit', target = 'b', offset = [-2, 0], "
                                       "intensity = 0.4, slow_radius = 2 }]\n[[critter]]\nname = 'b'")),
              25, Cause::underdamped);
}

TEST_CASE("an integrator's error is one finding, and is not cured by damping it away") {
  const Scene scene = test_scene(R"(sim = { integrator = "explicit-euler" }
    [[critter]]
    name = "a"
    mass = 30
    radius = 1
    position = [2, 1]
    forces = [{ type = "spring", target = [0, 0], intensity = 1500 }, { type = "drag", intensity = 4 }])");
  CHECK(faults_by(scene, 10).size() == 1);
  CHECK(check_cured(scene, 10, Cause::integrator).suggestion.edits.at(0).path == "sim.integrator");
}

TEST_CASE("no dt is called safe for a spring that the integrator feeds, and the cure changes the integrator") {
  const auto rope = [](const std::string& integrator, const std::string& dt, const std::string& damping = "0") {
    return test_scene(
        R"(
      sim.duration = 2
      critter = [{ name = "hook", fixed = true }]
      spawn = [{ name = "k", count = 6, position = [0.2, 0], spacing = [0.2, 0], mass = 0.1, forces = [{ type = "gravity" }] }]
      link = [{ between = ["hook", "k-0"], stiffness = 4000, rest_length = 0.2 }, { spawn = "k", stiffness = 4000 }])",
        {"sim.integrator=" + integrator, "sim.dt=" + dt, "link.0.damping=" + damping, "link.1.damping=" + damping});
  };
  // The quickest swing has ω = 2·√(k/m) = 400/s, so Euler's step overcorrects only from 1/400 s.
  for (const std::string integrator : {"explicit-euler", "midpoint"}) {
    INFO(integrator);
    for (const char* dt : {"1/60", "1/500"})
      CHECK(contains(rope(integrator, dt).warnings().at(0), "another integrator"));
    const Finding finding = check_cured(rope(integrator, "1/60"), 2, Cause::step_too_long);
    CHECK_FALSE(contains(finding.evidence, "safe dt"));
    CHECK(finding.suggestion.edits.at(0).path == "sim.integrator");
  }
  // Explicit Euler holds a damped spring while dt < c/k.
  CHECK(rope("explicit-euler", "0.0009", "4").warnings().empty());
  CHECK_FALSE(rope("explicit-euler", "0.0012", "4").warnings().empty());
  CHECK(rope("semi-implicit-euler", "1/500").warnings().empty());
}

TEST_CASE("each clinic's fault gets the cause that its text gives, and is cured") {
  const std::vector<std::pair<std::string, Cause>> clinics{{"cancelling", Cause::opposed_forces},
                                                           {"energy-drift", Cause::integrator},
                                                           {"enters-scenery", Cause::weak_avoidance},
                                                           {"flapping", Cause::no_hysteresis},
                                                           {"jitter", Cause::no_braking},
                                                           {"leaves-path", Cause::force_limit},
                                                           {"never-arrives", Cause::opposed_forces},
                                                           {"non-finite", Cause::step_too_long},
                                                           {"orbiting", Cause::no_braking},
                                                           {"overlapping", Cause::weak_separation},
                                                           {"overshoot", Cause::underdamped},
                                                           {"starved", Cause::starved},
                                                           {"stuck", Cause::blocked},
                                                           {"tunnelling", Cause::step_too_long},
                                                           {"turning-circle", Cause::turning_circle},
                                                           {"unstable-step", Cause::step_too_long},
                                                           {"wobble", Cause::underdamped}};
  for (const auto& clinic : clinics) {
    INFO(clinic.first);
    const Scene scene = test_scene("clinic-" + clinic.first);
    check_cured(scene, scene.model().settings.duration, clinic.second);
  }
}

TEST_CASE("a turret that swings is short of damping or of torque, by which was at its limit") {
  // I = 1, so critical damping is 2·√(k·I) = 10.
  const auto turret = [](const std::string& keys) {
    return test_scene(
        "[[critter]]\nname = 'a'\nshape = 'disc'\nmass = 2\nradius = 1\nheading = 2.5\n"
        "forces = [{ type = 'turn-to', target = [9, 0], stiffness = 25, " +
        keys + " }]");
  };
  CHECK(check_cured(turret("damping = 2"), 10, Cause::underdamped).suggestion.edits[0].path.ends_with("damping"));
  CHECK(check_cured(turret("damping = 0"), 10, Cause::no_braking).suggestion.edits[0].path.ends_with("damping"));
  CHECK(check_cured(turret("damping = 10, max_torque = 1"), 20, Cause::force_limit)
            .suggestion.edits[0]
            .path.ends_with("max_torque"));
}

TEST_CASE("a camera that circles its player on a spring needs sideways damping") {
  const Scene scene = test_scene(R"([[critter]]
    name = "a"
    mass = 1
    position = [4, 0]
    velocity = [0, 8]
    forces = [{ type = "spring", target = [0, 0], intensity = 4, damping = 4 }])");
  CHECK(check_cured(scene, 15, Cause::no_braking).suggestion.label == "Set damp_sideways to true");
}

/// An arrive under other names.
class Dock final : public SteeringForce<Dock> {
 public:
  Purpose purpose() const override { return Purpose::reach; }
  Abilities abilities() const override { return {.brakes_at_target = true}; }

  Params params() override {
    return {param::target("berth", berth_, "Where to stop."),
            param::number("grip", grip_, "kg/s", {0, 10}, "The gain.")};
  }

  Vec formula(const Self& self) const {
    return grip_ * (cut(aim(self, berth_)->offset / 5.0, 1) * self.max_speed() - self.velocity());
  }

 private:
  Target berth_;
  double grip_ = 1;
};

TEST_CASE("a force that no cure has heard of is cured through a number that it declares, with no role") {
  const auto registry = std::make_shared<Registry>(*test_registry());
  registry->forces.push_back(force_type<Dock>("dock", "Stops at a berth."));
  const Scene scene = test_scene(
      "[[critter]]\nname = 'a'\nmass = 1\nmax_speed = 5\nposition = [-10, 0]\nforces = [{ type = 'dock', berth = [0, "
      "0] }]",
      {}, registry);
  const Edit edit = check_cured(scene, 10, Cause::underdamped).suggestion.edits.at(0);
  CHECK(edit.path == "critter.a.forces.dock.grip");
  // A damping ratio of 0.7 is at a gain of 2, and overshoots by 5%. Critical damping is at 4.
  CHECK(edit.value.number >= 2);
  CHECK(edit.value.number <= 4);
}

}  // namespace
}  // namespace feelforce
