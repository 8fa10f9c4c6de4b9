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
       "forces = [" + arrive_table("intensity = 5<kg/s>, style = 'yuka', stop_radius = 9<m>") + "]", "stop_radius"},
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
    for (const Scale& scale : std::array{Scale{1, 1, 1, 60}, Scale{300, 0.01, 0.1, 30}}) {
      INFO(name_of(fault.cause), " at ", scale.length, " m");
      const Scene scene = scaled_scene(walker_with(fault.keys), scale);
      const Suggestion cure = check_cured(scene, 25 * scale.time, fault.cause).suggestion;
      CHECK_MESSAGE(cure.edits.at(0).path.ends_with(fault.changed), cure.label);
      World cured(scene.edited(cure.edits));
      CHECK(length(cured.seconds(40 * scale.time)["a"].position()) < 0.05 * 20 * scale.length);
    }
  }
}

TEST_CASE("each clinic's fault gets the cause that its text gives, and is cured") {
  const std::vector<std::pair<std::string, Cause>> clinics{{"cancelling", Cause::opposed_forces},
                                                           {"energy-drift", Cause::integrator},
                                                           {"enters-scenery", Cause::weak_avoidance},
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
