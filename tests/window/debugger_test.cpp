#include <doctest/doctest.h>

#include <fstream>

#include "driver.hpp"

namespace feelforce::testing {
namespace {

// Its speed is 2t, and it is at x = t².
constexpr const char* sledge_scene = R"(
[sim]
dt = 0.01
[view]
width = 60
[[critter]]
name = "sledge"
mass = 2
forces = [{ type = "steer", force = [4, 0] }]
)";

void pause_after(WindowDriver& window, double steps) {
  window.wait_until("the run to get going", [&] { return window.number("step") >= steps; });
  window.press("space");
}

void scrub_back(WindowDriver& window, double part) {
  const Spot end = window.place("timeline end");
  window.drag(end, {(window.place("timeline start").x - end.x) * part, 0});
  window.wait_until("the seek", [&] { return window.fact("seeking") == "false"; });
}

void type_line(WindowDriver& window, const std::string& control, const std::string& words) {
  window.click(control);
  window.send({"type", words});
  window.send({"keydown", "Return"});
  window.send({"keyup", "Return"});
}

/// An agent that walks along x at 1 m/s, logged ten times a second.
std::string walker_rows(int from, int to) {
  std::string rows;
  for (int frame = from; frame < to; ++frame) {
    rows += std::to_string(frame / 10.0) + ",sledge," + std::to_string(frame / 10.0) + ",0\n";
  }
  return rows;
}

}  // namespace

TEST_CASE("the window scrubs, steps back, plays backwards and returns to the same state") {
  WindowDriver window({"dodge"});
  pause_after(window, 120);
  const double last = window.number("step");
  const std::string hash = window.fact("hash");
  scrub_back(window, 0.5);
  const double middle = window.number("step");
  CHECK(std::abs(middle - last / 2) < 4);
  window.press("comma");
  window.click("step-back");
  window.wait_until("two steps back", [&] { return window.number("step") == middle - 2; });
  window.click("backwards");
  window.wait_until("the start", [&] { return window.number("step") == 0; });
  window.press("End");
  window.wait_until("the end", [&] { return window.number("step") == last; });
  CHECK(window.fact("hash") == hash);
}

TEST_CASE("the window runs on from an edit in the past, and saves a recording of it") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("sledge.toml", sledge_scene)});
  pause_after(window, 150);
  window.enter("critter.sledge.forces.steer.intensity", "3");
  scrub_back(window, 0.5);
  const double middle = window.number("step");
  CHECK(window.number("asked steer") == 4);
  window.choose("sim.integrator", "rk4");
  CHECK(window.number("last-step") == middle);
  window.press("space");
  pause_after(window, middle + 20);
  const std::string hash = window.fact("hash");
  window.click("save-recording");
  window.press("ctrl+s");
  CHECK(folder.read("sledge.toml").find("rk4") != std::string::npos);
  CHECK(folder.read("sledge.toml").find("intensity") == std::string::npos);
  CHECK(folder.read("sledge-recording.toml").find(hash) != std::string::npos);
}

TEST_CASE("the window stops on a breakpoint, and plots what led to it") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("sledge.toml", sledge_scene)});
  window.press("space");
  window.press("r");
  window.click("tab Breakpoints");
  type_line(window, "condition", "speed(self) > 1.01");
  window.click("pause");
  window.wait_until("the breakpoint", [&] { return !window.fact("breakpoint").empty(); });
  CHECK(window.number("step") == 51);

  window.click("tab Plots");
  type_line(window, "expression", "2 * time");
  window.wait_until("the plots", [&] { return window.number("plotted") == 52; });
  window.click("plots csv");
  window.click("plots svg");
  CHECK(folder.read("sledge-plots.csv").find(",4,4,applied,1\n") != std::string::npos);
  CHECK(folder.read("sledge-plots.svg").find("2 * time") != std::string::npos);
  window.press("space");
  pause_after(window, 520);
  window.click("chart 0 plot");
  window.wait_until("the middle of ten seconds", [&] { return std::abs(window.number("step") - 500) < 10; });
}

TEST_CASE("the window finds an overshoot, goes to it, and cures it with one click") {
  WindowDriver window({"clinic-overshoot"});
  window.enter("speed", "8");
  window.wait_until("the finding", [&] { return window.number("findings") > 0; });
  window.click("tab Findings");
  window.press("n");
  window.click("finding overshoot");
  CHECK(window.fact("selected") == "patient");
  CHECK(window.number("step") < window.number("last-step"));
  window.wait_until("the cure", [&] { return window.fact("cure overshoot") == "proved"; });
  CHECK(window.fact("cause overshoot") == "underdamped");
  window.click("compare overshoot");
  window.click("tab Twins");
  window.wait_until("the twin", [&] { return window.number("twins") == 1; });
  window.click("tab Findings");
  window.click("keep overshoot");
  window.wait_until("the run to pass the fault", [&] { return window.number("step") > 700; });
  CHECK(window.number("findings") == 0);
  CHECK(window.number("critter.patient.forces.arrive.intensity") >= 4);
  window.click("tab Expect");
  CHECK(window.fact("expect.0") == "so far");
}

TEST_CASE("the window pauses on a script's error, with its place") {
  const ScratchFolder folder;
  folder.write(
      "late.lua",
      "function force(self, world)\n  if world.time > 0.2 then error('too late') end\n  return self.velocity\nend\n");
  WindowDriver window(
      {folder.write("late.toml", "[[critter]]\nname = 'a'\nforces = [{ type = 'script', file = 'late.lua' }]")});
  window.wait_until("the pause", [&] { return window.fact("paused") == "true"; });
  CHECK(window.fact("message").find("late.lua:2") != std::string::npos);
  window.press("comma");
  window.wait_until("a step back", [&] { return window.number("step") < window.number("last-step"); });
}

TEST_CASE("the window follows a trace as it grows, and offers no edits") {
  const ScratchFolder folder;
  const std::string file = folder.write("game.csv", "time,id,x,y\n");
  WindowDriver window({file});
  std::ofstream(file, std::ios::app) << walker_rows(0, 5);
  window.wait_until("the first rows", [&] { return window.number("step") == 4; });
  std::ofstream(file, std::ios::app) << walker_rows(5, 11) << "1.1,sle";
  window.wait_until("the next rows", [&] { return window.number("step") == 10; });
  CHECK(window.fact("position") == "1 0");
  CHECK_FALSE(window.shows("sim.integrator"));
  CHECK_FALSE(window.shows("tab Twins"));
  window.click("tab Plots");
  window.wait_until("the plots", [&] { return window.number("plotted") == 11; });
  scrub_back(window, 0.5);
  CHECK(window.fact("position") == "0.5 0");
  window.press("bracketright");
  CHECK(window.shows("sim.integrator"));
}

TEST_CASE("the window lays a trace over a scene, and measures the gap") {
  const ScratchFolder folder;
  folder.write("game.csv", "time,id,x,y\n" + walker_rows(0, 30));
  WindowDriver window({folder.write("still.toml", "[sim]\ndt = 0.25\n[[critter]]\nname = 'sledge'")});
  window.click("tab Diff");
  window.click("diff-file");
  window.click("picker=game.csv");
  window.click("picker done");
  window.click("tab Plots");
  pause_after(window, 2);
  window.click("plots csv");
  // At 0.25 s, half way between two frames, the game's agent is 0.25 m from the one that stands still.
  CHECK(folder.read("still-plots.csv").find("\n1,0.25,0,0,,,,,0.25,0.25,0.25\n") != std::string::npos);

  window.choose("file", "Open…");
  window.click("picker=game.csv");
  window.click("picker done");
  window.click("log open");
  CHECK(window.fact("last-step") == "29");
  window.click("tab Diff");
  CHECK_FALSE(window.shows("diff-close"));
}

}  // namespace feelforce::testing
