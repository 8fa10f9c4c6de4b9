#include <doctest/doctest.h>

#include "driver.hpp"

namespace feelforce::testing {

constexpr const char* wolf_scene = R"(
[[critter]]
name = "wolf"
mass = 2
max_speed = 4
max_force = 10
forces = [{ type = "arrive", target = [9, 0], intensity = 8 }]
)";

TEST_CASE("the window shows a critter's values in a library's terms, follows that library, and takes its values") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("wolf.toml", wolf_scene)});
  window.click("critter.wolf.forces.arrive");
  window.click("critter.wolf in library");
  window.choose("critter.wolf library", "gdx-ai");
  CHECK(window.number("critter.wolf library maxLinearAcceleration") == 5);
  window.click("critter.wolf library follow");
  CHECK_FALSE(window.shows("critter.wolf library follow"));
  window.enter("critter.wolf library arrive.timeToTarget", "0.1");
  window.press("ctrl+s");
  CHECK(folder.read("wolf.toml").find(R"(intensity = 20, style = "gdx-ai")") != std::string::npos);
}

TEST_CASE("a library's mass that is dragged past its slider's end stays at the end") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("wolf.toml", wolf_scene)});
  window.click("critter.wolf.forces.arrive");
  window.click("critter.wolf in library");
  window.drag(window.place("critter.wolf library mass"), {600, 0});
  CHECK(window.number("critter.wolf library mass") == 100);
}

}  // namespace feelforce::testing
