// The window when it is tiny, minimised or cannot draw, and when there is nothing to show.
#include <doctest/doctest.h>

#include <array>

#include "driver.hpp"

namespace feelforce::testing {
namespace {

constexpr std::array all_tabs{"Findings", "Plots", "Stages", "Breakpoints", "Expect",
                              "Twins",    "Lab",   "Sweep",  "Profile",     "Messages"};

void resize(WindowDriver& window, const char* width, const char* height) {
  window.send({"search", "--name", "feelforce", "windowsize", width, height});
}

void visit_tabs(WindowDriver& window) {
  for (const char* tab : all_tabs) window.click(std::string("tab ") + tab);
}

TEST_CASE("a window of any size draws every tab, and comes back whole") {
  WindowDriver window({"dodge"});
  const Spot help = window.place("help");
  for (const char* tab : all_tabs) {
    INFO(tab);
    window.click(std::string("tab ") + tab);
    // No window manager holds it to its least size.
    resize(window, "1", "1");
    resize(window, "200", "130");
    resize(window, "1280", "720");
  }
  resize(window, "640", "480");
  CHECK(window.place("help").x < 640);
  resize(window, "90", "60");
  for (const char* key : {"F1", "Escape", "Tab", "Tab", "ctrl+o", "Escape", "Home"}) window.press(key);
  resize(window, "1280", "720");
  CHECK(window.place("help").x == help.x);
  CHECK(window.number("world:zoom") > 1);
  CHECK(window.fact("gl-error") == "0");
}

TEST_CASE("a minimised window runs on, and closing it asks about unsaved edits") {
  WindowDriver window({"dodge"});
  window.enter("sim.dt", "0.01");
  window.start_window_manager();
  window.send({"getactivewindow", "windowminimize"});
  window.wait_until("minimising", [&] { return window.facts().at("minimised") == "true"; });
  const double step = window.number("step");
  window.wait_until("more steps", [&] { return std::stod(window.facts().at("step")) > step + 10; });
  window.send({"search", "--name", "feelforce", "windowactivate", "--sync"});
  CHECK(window.fact("minimised") == "false");
  CHECK(window.fact("gl-error") == "0");

  window.press("alt+F4");
  window.move_to(window.place("answer=Don't save"));
  window.send({"mousedown", "1"});
  window.xdotool({"mouseup", "1"});
  CHECK(window.wait_for_exit() == 0);
}

TEST_CASE("with no OpenGL 3.3, the window says so and names the commands that need none") {
  const ScratchFolder folder;
  const Display display;
  Process program({display.setting(), "MESA_GL_VERSION_OVERRIDE=2.1"}, {FEELFORCE_PROGRAM}, folder.path / "log");
  CHECK(program.wait() == 1);
  CHECK(folder.read("log").find("OpenGL 3.3") != std::string::npos);
  CHECK(folder.read("log").find("feelforce run") != std::string::npos);
}

TEST_CASE("the selected critter can die while it is followed and held, and rewinding brings it back") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("mayfly.toml", R"(
[sim]
dt = 1000
[view]
width = 20
follow = "mayfly"
[[critter]]
name = "mayfly"
lifetime = 2500
max_speed = 1e-4
forces = [{ type = "seek", target = [5, 0], intensity = 1e-4 }]
)")});
  window.click("tab Plots");
  window.move_to(window.place("world:mayfly"));
  window.send({"mousedown", "1"});
  window.move_to({700, 200});
  for (int step = 0; step < 4; ++step) window.press("period");
  CHECK(window.fact("critters") == "0");
  CHECK(window.fact("selected").empty());
  window.move_to({720, 220});
  window.send({"mouseup", "1"});
  visit_tabs(window);

  for (int step = 0; step < 3; ++step) window.press("comma");
  CHECK(window.fact("selected") == "mayfly");
  CHECK(window.fact("gl-error") == "0");
}

TEST_CASE("a scene with no critters takes every key and tab, and a first critter") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("empty.toml", "")});
  for (const char* key : {"n", "f", "Home", "Delete", "ctrl+d", "period", "comma", "b", "End", "r"}) window.press(key);
  window.choose("policy", "dither");
  window.choose("twin", "rk4");
  visit_tabs(window);
  window.click("tab Lab");
  window.click("lab run");
  window.wait_until("the lab", [&] { return window.facts().at("lab running") == "false"; });
  CHECK(window.fact("critters") == "0");

  window.press("2");
  window.click("world");
  CHECK(window.fact("critters") == "1");
  CHECK(window.fact("gl-error") == "0");
}

TEST_CASE("the window draws on after it has loaded fonts for a log's names") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("game.csv", "t,id,x,y\n0,狼群,0,0\n1,狼群,1,0\n")});
  window.click("tab Plots");
  CHECK(window.fact("gl-error") == "0");
}

}  // namespace
}  // namespace feelforce::testing
