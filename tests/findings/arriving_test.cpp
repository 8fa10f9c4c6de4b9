// never-arrives: each way of falling short is told from the others, and from a trip that is only unfinished.
#include <fmt/format.h>

#include <functional>

#include "findings/clinic.hpp"

namespace feelforce {
namespace {

/// A critter 20 m from the origin, with a top speed of 3 m/s. `keys` may go on with other tables.
std::string traveller(const std::string& keys) {
  return "[[critter]]\nname = 'a'\nmass = 1<kg>\nradius = 0.5<m>\nmax_speed = 3<m/s>\nposition = [-20<m>, 0]\n" + keys;
}

const std::string homing = "{ type = 'arrive', target = [0, 0], intensity = 4<kg/s>, slow_radius = 5<m> }";

/// Its drag is 2 kg/s.
std::string in_wind(const std::string& speed) {
  return traveller("forces = [" + homing + ", { type = 'drag', intensity = 8<kg/m2/s>, wind = [" + speed +
                   "<m/s>, 0] }]");
}

bool says_never_arrives(const std::vector<Finding>& findings) { return contains(names_of(findings), "never-arrives"); }

/// A log at 30 Hz of an agent at `place(time)`, whose target is at `target(time)`.
std::string trip_log(
    double seconds, const std::function<Vec(double)>& place, const std::function<Vec(double)>& target = [](double) {
      return Vec{60, 0, 0};
    }) {
  std::string log = "time,id,x,y,target_x,target_y,radius,max_speed\n";
  for (int frame = 0; frame <= 30 * seconds; ++frame) {
    const double time = frame / 30.0;
    log += fmt::format("{},a,{},{},{},{},0.5,5\n", time, place(time).x, place(time).y, target(time).x, target(time).y);
  }
  return log;
}

TEST_CASE("a critter that a headwind stalls is found at any scale, at the distance where the forces balance") {
  for (const Scale& scale : scales()) {
    INFO(scale.length, " m, ", scale.time, " s");
    const Finding found =
        finding_named(findings_in(scaled_scene(in_wind("-3"), scale), 45 * scale.time), "never-arrives");
    CHECK(found.symptom.shortfall == Shortfall::stalls);
    CHECK(found.cause == Cause::opposed_forces);
    CHECK(found.symptom.rival == "drag");
    // 4 × 3 × d / 5 = 2 × 3
    CHECK(found.symptom.distance / scale.length == doctest::Approx(2.5).epsilon(0.01));
  }
}

TEST_CASE("a critter is blown away at the speed where the forces balance, even by a wind that first takes it there") {
  // Heading into a wind of 9, 4 × (3 + v) = 2 × (9 − v).
  for (const std::string wind : {"-9", "9"}) {
    const Finding found = finding_named(findings_in(scaled_scene(in_wind(wind)), 30), "never-arrives");
    CHECK(found.symptom.shortfall == Shortfall::blown_away);
    CHECK(found.symptom.closing_speed == doctest::Approx(-1).epsilon(0.01));
  }
}

TEST_CASE("a planned route may lead away from the goal, but a wind may not") {
  const std::string navigator = "forces = [{ type = 'navigate', target = [0, 0], intensity = 4 }";
  const std::string trap =
      "]\n[[wall]]\nfrom = [-18, -3]\nto = [-18, 3]\n[[wall]]\nfrom = [-18, 3]\nto = [-50, 3]\n"
      "[[wall]]\nfrom = [-18, -3]\nto = [-50, -3]\n[world]\nsize = [140, 40]";
  CHECK(findings_in(scaled_scene(traveller(navigator + trap)), 9).empty());
  const Scene gale = scaled_scene(traveller(navigator + ", { type = 'drag', intensity = 8, wind = [-200, 0] }]"));
  CHECK(finding_named(findings_in(gale, 9), "never-arrives").symptom.shortfall == Shortfall::blown_away);
}

TEST_CASE("a whirlpool that keeps a critter circling its goal is found") {
  const Scene scene = scaled_scene(traveller("forces = [{ type = 'arrive', target = [0, 0], intensity = 0.3 }, "
                                             "{ type = 'vortex', intensity = 8, spiral_angle = '90 deg' }]"),
                                   {}, {"critter.a.position=[-4, 0]"});
  CHECK(says_never_arrives(findings_in(scene, 30)));
}

TEST_CASE("a trip that is only unfinished is no fault, however heavy the critter or wherever the run ends") {
  for (const Sets& sets : {Sets{"critter.a.position=[-5000, 0]"}, Sets{"critter.a.max_force=0.002"},
                           Sets{"critter.a.max_force=0.05", "critter.a.velocity=[-3, 0]"},
                           Sets{"critter.a.forces.arrive.slow_radius=40"}}) {
    INFO(sets.front());
    World world(scaled_scene(traveller("forces = [" + homing + "]"), {}, sets));
    FaultMonitor monitor;
    for (int second = 1; second <= 30; ++second) {
      examine_until(world, monitor, second);
      CHECK(names_of(monitor.findings()) == "");
    }
  }
}

TEST_CASE("the verdict is taken back if the critter arrives after all") {
  World world(scaled_scene(in_wind("-9") + "\n[[event]]\nat = 8\nset = { 'critter.a.forces.drag.wind' = [0, 0] }"));
  FaultMonitor monitor;
  examine_until(world, monitor, 8);
  CHECK(says_never_arrives(monitor.findings()));
  examine_until(world, monitor, 40);
  CHECK(monitor.findings().empty());
}

TEST_CASE("an archer that holds its range gets a note, in a scene and in a log") {
  const Scene scene = scaled_scene(traveller("forces = [" + homing + "]"), {},
                                   {"critter.a.forces.arrive.stop_radius=8", "critter.a.forces.arrive.slow_radius=20"});
  const Finding in_scene = finding_named(findings_in(scene, 30), "never-arrives");
  CHECK_FALSE(in_scene.is_fault());
  CHECK(in_scene.cause == Cause::arrival_radius);
  const auto in_log = findings_in_text(trip_log(20, [](double time) { return Vec{std::min(5 * time, 35.0), 0, 0}; }));
  CHECK(names_of(in_log) == "");
  CHECK(finding_named(in_log, "never-arrives").symptom.distance == doctest::Approx(25));
}

TEST_CASE("a wanderer, a follower and a chaser that is outrun are no faults") {
  const std::string leader = "\n[[critter]]\nname = 'b'\nmotion = 'turned(vec(12, 0), time * RATE)'";
  for (const auto& [forces, rate] : std::vector<std::pair<std::string, std::string>>{
           {"{ type = 'arrive', target = [0, 0], intensity = 0.05 }, { type = 'wander', intensity = 3 }", "0"},
           {"{ type = 'arrive', target = 'b', intensity = 4 }", "0.15"},
           {"{ type = 'offset-pursuit', target = 'b', offset = [-3, 2], intensity = 4 }", "0.15"},
           {"{ type = 'seek', target = 'b', intensity = 4 }", "0.5"}}) {
    std::string text = traveller("forces = [" + forces + "]" + leader);
    text.replace(text.find("RATE"), 4, rate);
    INFO(text);
    CHECK(names_of(findings_in(scaled_scene(text), 40)) == "");
  }
}

TEST_CASE("a hunter that leads its quarry too far never gains on it") {
  const std::string text = traveller(
      "forces = [{ type = 'pursue', target = 'b', style = 'yuka', intensity = 4, prediction_factor = 15 }]\n"
      "[[critter]]\nname = 'b'\nmotion = 'turned(vec(7, 0), time * 0.3)'");
  const Finding found = finding_named(findings_in(scaled_scene(text), 25), "never-arrives");
  CHECK(found.is_fault());
  CHECK(found.symptom.shortfall == Shortfall::never_gains);
  CHECK(found.cause == Cause::over_prediction);
  CHECK_FALSE(
      says_never_arrives(findings_in(scaled_scene(text, {}, {"critter.a.forces.pursue.prediction_factor=1"}), 25)));
}

TEST_CASE("a logged agent that crawls or goes the wrong way is found, and one that takes a way round is not") {
  const Finding crawl = finding_named(findings_in_text(trip_log(8,
                                                                [](double time) {
                                                                  return Vec{time / 12, 0, 0};
                                                                })),
                                      "never-arrives");
  CHECK(crawl.cause == Cause::too_slow);
  CHECK(crawl.symptom.speed == doctest::Approx(1.0 / 12));
  const Finding away = finding_named(findings_in_text(trip_log(8,
                                                               [](double time) {
                                                                 return Vec{-3 * time, 4 * time, 0};
                                                               })),
                                     "never-arrives");
  CHECK(away.is_fault());
  CHECK(away.symptom.shortfall == Shortfall::wrong_way);
  const auto walks_off = [](double time) { return Vec{-5 * time, 0, 0}; };
  CHECK(says_never_arrives(findings_in_text(trip_log(8, walks_off, [](double time) { return Vec{20, 2 * time, 0}; }))));
  // One whose target comes after it is fleeing.
  CHECK(names_of(findings_in_text(trip_log(8, walks_off, [](double time) { return Vec{20 - 4 * time, 0, 0}; }))) == "");
  const auto out_and_back = [](double time) { return time < 5 ? Vec{-5 * time, 0, 0} : Vec{5 * time - 50, 0, 0}; };
  CHECK(findings_in_text(trip_log(12, out_and_back)).empty());
}

TEST_CASE("whether a pause is a fault does not depend on the frame rate") {
  for (const int rate : {10, 30, 60, 240, 500}) {
    for (const double pause : {1.5, 6.0}) {
      std::string log = "time,id,x,y,target_x,target_y,touching\n";
      for (int frame = 0; frame <= (4 + pause) * rate; ++frame) {
        const double time = static_cast<double>(frame) / rate;
        const double walked = std::min(time, 2.0) + std::max(0.0, time - 2 - pause);
        log += fmt::format("{},a,{},0,20,0,{}\n", time, 5 * walked, time > 2 && time <= 2 + pause ? "scenery" : "");
      }
      INFO(rate, " Hz, ", pause, " s");
      CHECK(names_of(findings_in_text(log)) == (pause > 3 ? "stuck" : ""));
    }
  }
}

TEST_CASE("two that meet head on are deadlocked, and many with one goal share it") {
  const std::string walkers = "[kind.w]\nmass = 1\nmax_speed = 3\nsolid = true\nbounciness = 0\n";
  const auto walker = [](const std::string& name, double from, double to) {
    return fmt::format(
        "[[critter]]\nname = '{}'\nkind = 'w'\nposition = [{}, 0]\n"
        "forces = [{{ type = 'arrive', target = [{}, 0], intensity = 4 }}]\n",
        name, from, to);
  };
  const Finding head_on =
      finding_named(findings_in(test_scene(walkers + walker("a", -8, 8) + walker("b", 8, -8)), 15), "never-arrives");
  CHECK(head_on.cause == Cause::deadlock);
  CHECK(head_on.count == 2);

  const auto crowd = findings_in(
      test_scene(walkers + "[[spawn]]\nname = 's'\nkind = 'w'\ncount = 9\nposition = [-12, -6]\n"
                           "spacing = [0, 1.5]\nforces = [{ type = 'arrive', target = [0, 0], intensity = 4 }]"),
      15);
  CHECK(names_of(crowd) == "never-arrives");
  CHECK(finding_named(crowd, "never-arrives").cause == Cause::shared_goal);
}

TEST_CASE("a patrol that must double back for its waypoints is found, and one with room is not") {
  const std::string text = traveller(
      "forces = [{ type = 'follow-path', path = 'beat', style = 'yuka', waypoint_radius = 0.01 }]\n"
      "[[path]]\nname = 'beat'\nclosed = true\npoints = [[-10, 0], [-10, 10], [-20, 10], [-20, 0]]");
  const Finding found = finding_named(findings_in(scaled_scene(text), 40), "never-arrives");
  CHECK(found.symptom.shortfall == Shortfall::doubles_back);
  CHECK(found.cause == Cause::arrival_radius);
  CHECK(names_of(findings_in(scaled_scene(text, {}, {"critter.a.forces.follow-path.waypoint_radius=2"}), 40)) == "");
}

}  // namespace
}  // namespace feelforce
