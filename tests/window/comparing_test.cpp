#include <doctest/doctest.h>

#include "driver.hpp"

namespace feelforce::testing {
namespace {

constexpr const char* swing_scene = R"(
[sim]
duration = 2
[[critter]]
name = "bob"
mass = 1
position = [5, 0]
forces = [{ type = "spring", target = [0, 0], intensity = 9 }]
)";

void run_job(WindowDriver& window, const std::string& job) {
  window.click(job + " run");
  window.wait_until("the job's end", [&] { return window.fact(job + " running") == "false"; });
}

}  // namespace

TEST_CASE("the window forks, edits and removes twins") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("swing.toml", swing_scene)});
  window.choose("twin", "a copy");
  window.click("tab Twins");
  const double forked = window.number("step");
  window.wait_until("some steps", [&] { return window.number("step") > forked + 20; });
  CHECK(window.number("twin 0 standing") == 0);

  window.enter("twin 0", "sim.integrator=explicit-euler");
  window.wait_until("the twin to stray",
                    [&] { return std::strtod(window.fact("twin 0 standing").c_str(), nullptr) > 0.2; });
  window.enter("twin 0", "sim.integrator=rk5");
  CHECK(window.fact("message").find("rk5") != std::string::npos);

  window.choose("twins shown", "Side by side");
  const double zoom = window.number("world:zoom");
  window.move_to(window.place("twin view 0"));
  window.wheel(3);
  CHECK(window.number("world:zoom") > zoom);

  window.click("restart");
  CHECK(window.fact("twins") == "1");
  window.click("twin 0 remove");
  CHECK(window.fact("twins") == "0");
}

TEST_CASE("a switch gets a twin and a verdict, and one click each shows where it matters and compares frame rates") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("swing.toml", swing_scene), "--dt", "1/600"});
  window.choose("sim.integrator", "rk4");
  window.wait_until("the offer", [&] { return window.shows("switch matters"); });
  CHECK(window.shows("mark switch"));
  window.click("switch matters");
  window.wait_until("the twin to part", [&] { return window.fact("switch summary").ends_with("It matters."); });
  CHECK(window.fact("sim.integrator") == "rk4");
  CHECK(window.number("sim.dt") > 1.0 / 600);
  window.click("switch close");
  CHECK(window.fact("twins") == "0");

  window.enter("sim.dt", "1/60");
  window.choose("twin", "30, 60 and 144 fps");
  window.wait_until("the answer", [&] {
    return window.facts().contains("rates verdict") && window.fact("rates verdict").starts_with("Yes");
  });
}

TEST_CASE("a scene's twins open with it") {
  WindowDriver window({"euler-vs-rk4"});
  CHECK(window.fact("twins") == "2");
  window.choose("scene", "forces");
  CHECK(window.fact("twins") == "0");
}

TEST_CASE("the lab gives a verdict, saves its charts and can be cancelled") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("swing.toml", swing_scene)});
  window.click("tab Lab");
  run_job(window, "lab");
  CHECK(window.fact("lab verdict").find("is rk4 at dt = 1/15 s") != std::string::npos);
  window.click("lab svg");
  CHECK(folder.read("swing-lab.svg").find("<polyline") != std::string::npos);
  window.click("lab use");
  CHECK(window.fact("sim.integrator") == "rk4");

  window.enter("lab time", "1000000");
  window.click("lab run");
  CHECK(window.fact("lab running") == "true");
  window.click("lab cancel");
  CHECK(window.fact("lab running") == "false");
}

TEST_CASE("using the verdict restarts a run that has blown up") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("swing.toml", swing_scene), "--set", "critter.bob.forces.spring.intensity=160000",
                       "--set", "sim.duration=0.1"});
  window.wait_until("the blow-up", [&] { return window.shows("explosion"); });
  window.click("explosion");
  const double wrecked = window.number("step");
  window.click("tab Lab");
  run_job(window, "lab");
  window.click("lab use");
  window.wait_until("the run to go on", [&] { return window.number("step") > wrecked + 100; });
  CHECK(window.fact("paused") == "false");
}

TEST_CASE("a click on a sweep loads that setting, and so does one on a tuning") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("swing.toml", swing_scene)});
  window.click("tab Sweep");
  window.enter("sweep axis 0", "critter.bob.mass=2:4:3");
  run_job(window, "sweep");
  window.click("sweep chart plot");
  CHECK(window.number("critter.bob.mass") == 3);
  // The lighter it is, the faster it swings.
  window.click("sweep load");
  CHECK(window.number("critter.bob.mass") == 2);

  window.enter("sweep axis 0", "critter.bob.mass=3:5");
  window.enter("sweep score", "-speed('bob')");
  run_job(window, "tune");
  window.click("tune load");
  CHECK(window.number("critter.bob.mass") == 5);
}

}  // namespace feelforce::testing
