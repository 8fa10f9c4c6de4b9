// A scene's exported trace, opened again, gives the same motion-based findings.
#include "findings/clinic.hpp"
#include "scene/catalogue.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

/// About as many rows for each scene, so that crowds do not take all the time.
double time_for(const Scene& scene) {
  return std::min(20.0, 4000 * scene.model().settings.dt / World(scene).state().count());
}

/// A trace does not say what its scene silences.
Scene unsilenced(const std::string& name) { return test_scene(name, {"check.silence=[]"}); }

TEST_CASE("every built-in scene's trace gives its findings") {
  for (const std::string& name : builtin_scene_names()) {
    INFO(name);
    const Scene scene = unsilenced(name);
    check_trace_agrees(scene, time_for(scene));
  }
}

TEST_CASE("no built-in scene's positions raise a false alarm") {
  for (const std::string& name : builtin_scene_names()) {
    const Scene scene = unsilenced(name);
    std::string own = names_of(findings_in(scene, time_for(scene)));
    // An unstable step shakes the critter too.
    if (contains(own, "unstable-step")) own += " jitter";
    for (const Finding& finding : findings_in_positions(scene, time_for(scene))) {
      CHECK_MESSAGE(contains(own, finding.name), name, ": ", finding.message);
    }
  }
}

TEST_CASE("from positions alone, an even pull round an ellipse is steering, and gravity or a spring is not") {
  const auto found_under = [](const std::string& force, const std::string& speed) {
    const Scene scene = test_scene("[[critter]]\nname = 'a'\nmass = 1\nposition = [4, 0]\nvelocity = [0, " + speed +
                                   "]\nforces = [{ target = [0, 0], " + force + " }]");
    return names_of(findings_in_positions(scene, 20));
  };
  // Each holds a circle at 6 m/s.
  for (const std::string speed : {"6", "5.7", "5"}) {
    INFO(speed);
    CHECK(found_under("type = 'attraction', intensity = 144", speed) == "");
    CHECK(found_under("type = 'spring', intensity = 2.25", speed) == "");
  }
  CHECK(found_under("type = 'seek', style = 'direct', intensity = 9", "5") == "orbiting");
}

TEST_CASE("a pile that settles does not overshoot, from positions alone") {
  CHECK(names_of(findings_in_positions(test_scene("pile"), 15)) == "");
}

TEST_CASE("run writes a trace in which check finds the fault") {
  const Folder folder;
  for (const std::string name : {"jitter", "overshoot", "orbiting", "stuck", "unstable-step"}) {
    REQUIRE(folder.feelforce("run clinic-" + name + " --out trace.csv").status == 0);
    const Outcome opened = folder.feelforce("check trace.csv");
    INFO(opened.out);
    CHECK(opened.out.starts_with(name + ": patient"));
    CHECK(opened.err == "");
    const Finding own = finding_named(findings_in(test_scene("clinic-" + name), 10), name);
    if (name == "overshoot" || name == "orbiting")
      CHECK(contains(opened.out, "(step " + std::to_string(own.step) + ")"));
  }
}

}  // namespace
}  // namespace feelforce
