#include <doctest/doctest.h>

#include "driver.hpp"

namespace feelforce::testing {

TEST_CASE("the window fits a scene to the open log, and shows its values") {
  const ScratchFolder folder;
  std::string log = "time,id,x,y,target_x,target_y\n";
  double x = 0;
  for (int frame = 0; frame < 60; ++frame, x += 0.07 * (10 - x))
    log += std::to_string(frame / 20.0) + ",camera," + std::to_string(x) + ",0,10,0\n";
  WindowDriver window({folder.write("game.csv", log)});
  window.click("fit");
  window.wait_until("the fitted scene", [&] { return window.shows("critter.camera.forces.smooth-follow"); });
  CHECK(window.number("critter.camera.forces.smooth-follow.rate") == doctest::Approx(1.4));
}

}  // namespace feelforce::testing
