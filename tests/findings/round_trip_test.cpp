// A scene's exported trace, opened again, gives the same motion-based findings.
#include "findings/clinic.hpp"
#include "scene/catalogue.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

/// The scene with no spawn of over a dozen, since crowds would take all the time. A trace does not say what its scene
/// silences, so this silences nothing.
Scene thinned(const std::string& name) {
  Sets sets{"check.silence=[]"};
  const Scene whole = test_scene(name);
  for (const Group& group : whole.model().groups) {
    if (group.start.count > 12 && whole.model().links.empty()) sets.push_back(group.path() + ".count=12");
  }
  return test_scene(name, sets);
}

/// Links name a spawn's members, so the cloth cannot be thinned, and it is too big to trace whole.
std::vector<std::string> scenes_to_trace() {
  std::vector<std::string> names = builtin_scene_names();
  std::erase(names, "cloth");
  return names;
}

/// About as many rows for each scene, but never less than the three seconds that the slowest finding needs.
double time_for(const Scene& scene) {
  return std::clamp(4000 * scene.model().settings.dt / World(scene).state().count(), 3.5, 20.0);
}

TEST_CASE("every built-in scene's trace gives its findings") {
  for (const std::string& name : scenes_to_trace()) {
    INFO(name);
    const Scene scene = thinned(name);
    check_trace_agrees(scene, time_for(scene));
  }
}

TEST_CASE("a flock whose members meet raises no alarm in its trace, or in its positions") {
  const std::vector<std::pair<std::string, Sets>> flocks{
      {"flock", {"spawn.bird.count=16", "world.size=[17, 12]"}},
      {"flock-3d", {"spawn.fish.count=16", "spawn.fish.region.size=[10, 8, 8]"}}};
  for (const auto& flock : flocks) {
    INFO(flock.first);
    const Scene scene = test_scene(flock.first, flock.second);
    World world(scene);
    std::set<std::string> pushed_apart;
    for (int step = 0; step < 600; step += 10) {
      world.steps(10);
      for (int member = 0; member < 16; ++member) {
        const std::string name = scene.model().groups.back().member_name(static_cast<std::uint32_t>(member));
        if (!is_zero(world.row(name, "separation").applied)) pushed_apart.insert(name);
      }
    }
    REQUIRE(pushed_apart.size() > 8);
    const TraceFindings found = findings_in_trace(scene, 10);
    CHECK(names_of(found.whole) == "");
    CHECK(names_of(found.with_force_log) == "");
    CHECK(names_of(findings_in_positions(scene, 10)) == "");
  }
}

TEST_CASE("no built-in scene's positions raise a false alarm") {
  for (const std::string& name : scenes_to_trace()) {
    const Scene scene = thinned(name);
    std::string own = names_of(findings_in(scene, time_for(scene)));
    // An unstable step shakes the critter too.
    if (contains(own, "unstable-step")) own += " jitter";
    // One that flaps about a threshold swings past it.
    if (contains(own, "flapping")) own += " overshoot";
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
