// Things that look like faults and are not.
#include "findings/clinic.hpp"
#include "scene/catalogue.hpp"

namespace feelforce {
namespace {

void check_innocent_scene(const std::string& text, const Sets& sets = {}) {
  for (const Scale& scale : scales()) {
    INFO(text, "\nat ", scale.length, " m, ", scale.mass, " kg, ", scale.time, " s, ", scale.rate, " steps");
    const std::vector<Finding> findings = findings_in(scaled_scene(text, scale, sets), 30 * scale.time);
    INFO((findings.empty() ? std::string() : findings.front().message));
    CHECK(names_of(findings) == "");
  }
  INFO(text);
  const TraceFindings found = findings_in_trace(scaled_scene(text, {}, sets), 10);
  CHECK(names_of(found.whole) == "");
  CHECK(names_of(found.with_force_log) == "");
}

/// `keys` are those of a critter "a" of 1 kg, and may go on with other tables.
void check_innocent(const std::string& keys, const Sets& sets = {}) {
  check_innocent_scene("[[critter]]\nname = 'a'\nmass = 1<kg>\nradius = 0.5<m>\n" + keys, sets);
}

const std::string good_arrive = "{ type = 'arrive', target = [0, 0], intensity = 5<kg/s>, slow_radius = 5<m> }";

TEST_CASE("a planet in orbit is no fault") {
  const std::string sun = R"(position = [10<m>, 0]
    forces = [{ type = "attraction", target = "sun", intensity = 1<m3/kg/s2> }]
    [[critter]]
    name = "sun"
    fixed = true
    mass = 1000<kg>)";
  for (const char* integrator : {"semi-implicit-euler", "verlet", "rk4"}) {
    check_innocent("velocity = [0, 10<m/s>]\n" + sun, {std::string("sim.integrator=") + integrator});
    check_innocent("velocity = [0, 7<m/s>]\n" + sun, {std::string("sim.integrator=") + integrator});
  }
}

TEST_CASE("a swinging spring is no fault, however stiff or damped, while the step can hold it") {
  for (const std::string keys :
       {"intensity = 9<N/m>", "intensity = 1.5<kg/dt2>", "intensity = 9<N/m>, damping = 1<kg/s>"}) {
    const std::string text =
        "position = [3<m>, 0]\nforces = [{ type = 'gravity', intensity = 9.81<m/s2> }, "
        "{ type = 'spring', target = [0, 0], " +
        keys + " }]";
    check_innocent(text);
    check_innocent(text, {"sim.integrator=verlet"});
  }
}

TEST_CASE("falling, bouncing and reaching a speed limit are no faults") {
  const std::string ball = "velocity = [2<m/s>, 5<m/s>]\nforces = [{ type = 'gravity', intensity = 9.81<m/s2> }]\n";
  check_innocent(ball);
  check_innocent(ball + "max_speed = 8<m/s>");
  for (const std::string edges : {"bounce", "clamp", "wrap"}) {
    check_innocent(ball + "bounciness = 0.8\n[world]\nsize = [20<m>, 20<m>]", {"world.edges=" + edges});
  }
}

TEST_CASE("intended dithering is no fault") {
  for (const std::string policy : {"dither", "priority-dither"}) {
    check_innocent(
        "forces = [{ type = 'steer', force = [6<N>, 0] }, { type = 'steer', name = 'back', force = [-1<N>, 0] }]",
        {"critter.a.policy=" + policy});
  }
}

TEST_CASE("a flock in balance is no fault") {
  const std::string flock = R"([world]
    size = [20<m>, 20<m>]
    edges = "wrap"
    [kind.boid]
    mass = 1<kg>
    radius = 0.3<m>
    max_speed = 4<m/s>
    max_force = 12<N>
    [[spawn]]
    name = "flock"
    kind = "boid"
    count = 12
    forces = [{ type = "separation", radius = 2<m>, intensity = 12<N> }, { type = "drag", intensity = 9<kg/m2/s> }, )";
  const std::string cohesion = "{ type = 'cohesion', radius = 9<m>, intensity = 8<N> }";
  check_innocent_scene(flock + cohesion + "]");
  check_innocent_scene(flock + cohesion + "]", {"kind.boid.policy=priority"});
  check_innocent_scene(flock + cohesion + ", { type = 'alignment', radius = 5<m>, intensity = 8<N> }]");
  check_innocent_scene(flock + good_arrive + "]");
}

TEST_CASE("a critter that comes to rest on its target is no fault") {
  const std::string arriver = "max_speed = 5<m/s>\nforces = [" + good_arrive;
  check_innocent(arriver + "]");
  check_innocent(arriver + ", { type = 'steer', force = [0, 1<N>] }]");
  check_innocent(arriver + "]\nposition = [-10<m>, 4<m>]\nvelocity = [0, 5<m/s>]");
  check_innocent(arriver + "]\nposition = [-10<m>, 0]\npolicy = 'first'\nthreshold = 0");
  check_innocent(arriver + ", { type = 'gravity', intensity = 9.81<m/s2> }]");
  check_innocent(arriver +
                     "]\nposition = [-10<m>, 0]\nsolid = true\nbounciness = 0\n"
                     "[[critter]]\nname = 'post'\nradius = 1<m>\nsolid = true\nfixed = true",
                 {"critter.a.forces.arrive.target=post"});
}

TEST_CASE("forces that balance at a steady speed are no fault") {
  const std::string seek =
      "max_speed = 5<m/s>\nforces = [{ type = 'seek', target = [900<m>, 0], intensity = 2<kg/s> }, ";
  check_innocent(seek + "{ type = 'drag', intensity = 30<kg/m2/s> }]");
  check_innocent(seek + "{ type = 'seek', name = 'other', target = [0, 900<m>], intensity = 2<kg/s> }]");
}

TEST_CASE("giving way until a danger has passed is not starving") {
  for (const std::string policy : {"priority", "first"}) {
    check_innocent(
        "max_speed = 5<m/s>\nmax_force = 3<N>\nthreshold = 0.001<N>\n"
        "forces = [{ type = 'flee', target = [-1<m>, 0], radius = 12<m>, intensity = 3<kg/s> }, "
        "{ type = 'seek', target = [900<m>, 0], intensity = 1<kg/s> }]",
        {"critter.a.policy=" + policy});
  }
}

TEST_CASE("following a leader that circles is not orbiting") {
  check_innocent(
      "max_speed = 12<m/s>\nforces = [{ type = 'arrive', target = 'leader', intensity = 10<kg/s>, slow_radius = 5<m> "
      "}]\n"
      "[[critter]]\nname = 'leader'\nmass = 1<kg>\nposition = [10<m>, 0]\nvelocity = [0, 10<m/s>]\n"
      "forces = [{ type = 'spring', target = [0, 0], intensity = 1<N/m> }]");
}

TEST_CASE("a fast solid that a wall stops, and a slow ghost that drifts through, do not tunnel") {
  const std::string wall = "position = [-10<m>, 0]\n[[wall]]\nfrom = [0, -5<m>]\nto = [0, 5<m>]\nthickness = 0.2<m>";
  check_innocent("solid = true\nvelocity = [4<m/dt>, 0]\n" + wall);
  check_innocent("velocity = [0.5<m/dt>, 0]\n" + wall);
}

TEST_CASE("every built-in scene is clean, but for the clinic") {
  for (const std::string& name : builtin_scene_names()) {
    if (name.starts_with("clinic-")) continue;
    const Scene scene = test_scene(name);
    const double share = scene.model().links.size() > 100 ? 1.0 / 6 : 1;  // A cloth's steps are slow.
    const std::vector<Finding> findings = findings_in(scene, share * (is_sanitized ? 6 : 30));
    INFO(name, ": ", (findings.empty() ? std::string() : findings.front().message));
    CHECK(names_of(findings) == "");
  }
}

TEST_CASE("each finding has a clinic scene, in which only the patient ails") {
  for (const FindingType& type : finding_types()) {
    if (type.is_of_game_loop) continue;
    const std::string name(type.name);
    INFO(name);
    const Scene scene = test_scene("clinic-" + name);
    CHECK(contains(scene.presentation().about, "cure"));
    const std::vector<Finding> findings = findings_in(scene, scene.model().settings.duration);
    for (const Finding& finding : findings)
      CHECK_FALSE((finding.is_fault() && finding.who().find("cured") != std::string::npos));
    CHECK(finding_named(findings, name).is_fault());
  }
}

}  // namespace
}  // namespace feelforce
