// The window under other keyboard layouts. Keys are sent by X's numbers for their places.
#include <doctest/doctest.h>

#include "driver.hpp"

namespace feelforce::testing {
namespace {

// Named after what a US keyboard has there.
const std::string place_2 = "11", place_q = "24", place_w = "25", place_r = "27", place_s = "39", place_z = "52",
                  place_m = "58", place_period = "60";

/// A paused scene with a player, one step in.
struct PlayableWindow : WindowDriver {
  PlayableWindow(const std::string& layout, const std::string& variant) : WindowDriver({"listeners"}) {
    for (const char* key : {"space", "r", "period"}) press(key);
    use_layout(layout, variant);
  }

  bool gives_input(const std::string& place, const std::string& input) {
    send({"keydown", place});
    const bool is_given = fact("input." + input) == "true";
    send({"keyup", place});
    return is_given;
  }

  std::string keys_for(const std::string& meaning) {
    press("F1");
    std::string keys = fact("help:" + meaning);
    press("F1");
    return keys;
  }
};

TEST_CASE("on Colemak the key for down only moves, and restarts with Shift") {
  PlayableWindow window("us", "colemak");
  CHECK(window.gives_input(place_s, "down"));
  CHECK(window.fact("step") == "1");
  CHECK(window.keys_for("Move the player, if the scene has one") == "Arrows or WARS");
  CHECK(window.keys_for("Restart, keeping your changes") == "Shift+R");
  window.press("shift+" + place_s);
  CHECK(window.fact("step") == "0");
  window.press(place_r);
  CHECK(window.fact("paused") == "false");
}

TEST_CASE("on AZERTY the player goes by place, and shortcuts by letter") {
  PlayableWindow window("fr", "");
  CHECK(window.gives_input(place_w, "up"));
  CHECK(window.gives_input(place_z, "fire"));
  CHECK(window.keys_for("Move the player, if the scene has one") == "Arrows or ZQSD");
  CHECK(window.keys_for("Fire") == "W");
  window.press(place_m);
  CHECK(window.fact("step") == "0");

  const double critters = window.number("critters");
  window.press(place_2);
  window.click("world");
  CHECK(window.number("critters") == critters + 1);
  window.press("ctrl+" + place_w);
  CHECK(window.number("critters") == critters);

  // In a text box, Ctrl+A selects all.
  window.click("sim.dt");
  window.wait_until("a text box", [&] { return window.facts().at("typing") == "true"; });
  for (const std::string& key : std::vector<std::string>{"End", "ctrl+" + place_q, "shift+" + place_2, "Return"})
    window.press(key);
  CHECK(window.fact("sim.dt") == "2");
}

TEST_CASE("a Russian layout has its shortcuts in their US places") {
  PlayableWindow window("ru", "");
  window.press(place_period);
  CHECK(window.fact("step") == "2");
  window.press(place_r);
  CHECK(window.fact("step") == "0");
  CHECK(window.gives_input(place_s, "down"));
  CHECK(window.keys_for("Restart, keeping your changes") == "К");
  CHECK(window.keys_for("Undo") == "Ctrl+Я");
}

TEST_CASE("keys that go down and up within one frame all reach a text box, in order") {
  WindowDriver window({"dodge"});
  window.click("sim.dt");
  window.wait_until("a text box", [&] { return window.facts().at("typing") == "true"; });
  window.send({"key", "--delay", "0", "0", "period", "9", "BackSpace", "2", "7", "Left", "Delete", "Return"});
  window.wait_until("the box to close", [&] { return window.facts().at("typing") == "false"; });
  window.send({"sleep", "0"});
  CHECK(window.fact("sim.dt") == "0.2");
}

}  // namespace
}  // namespace feelforce::testing
