#include <doctest/doctest.h>

#include "driver.hpp"

namespace feelforce::testing {
namespace {

/// Works the window as the manual's "Building a guard in the window" says.
struct GuardBuilder : WindowDriver {
  GuardBuilder() : WindowDriver({"forces"}) {}

  void click_at(Spot spot) {
    move_to(spot);
    send({"mousedown", "1"});
    send({"mouseup", "1"});
  }
  void answer(const std::string& text) {
    wait_until("a text box", [&] { return fact("typing") == "true"; });
    send({"type", "--", text});
    send({"keydown", "Return"});
    send({"keyup", "Return"});
  }
  /// Scrolls the left panel until the control shows, and returns its name.
  const std::string& shown(const std::string& control, int notches = -2) {
    if (!shows(control)) move_to({6, 400});
    for (int turn = 0; turn < 20 && !shows(control); ++turn) wheel(notches);
    return control;
  }
  void place_critter(Spot spot, const std::string& name) {
    click_at(spot);
    choose("critter.critter1 menu", "Rename…");
    answer(name);
  }
};

}  // namespace

TEST_CASE("a guard is built from an empty scene, shows the values that made it give chase, and gives up") {
  GuardBuilder window;
  window.choose("file", "New, empty");
  window.press("4");
  window.drag({700, 200}, {0, 360});
  window.press("2");
  window.place_critter({500, 300}, "thief");
  window.place_critter({450, 300}, "guard");
  window.press("1");
  for (const char* state : {"patrol", "chase"}) window.enter("critter.guard.states add", state);
  window.click("critter.guard.transitions add");
  window.enter("critter.guard.transitions.0.if add", "after a time");
  window.enter("critter.guard.transitions.0.if[0]", "0.1");
  window.enter("critter.guard.transitions.0.if add", "in sight of thief");
  window.click(window.shown("critter.guard.transitions add"));
  window.enter(window.shown("critter.guard.transitions.1.if add"), "hidden from thief");
  window.enter(window.shown("critter.guard.forces add"), "navigate");
  window.choose("critter.guard.forces.navigate.states", "chase");
  window.click("critter.guard.forces.navigate.target pick");
  window.click_at({800, 500});
  CHECK(window.fact("critter.guard.forces.navigate.target").starts_with('['));
  window.click("critter.guard.forces.navigate.target pick");
  window.click("world:thief");
  CHECK(window.fact("critter.guard.forces.navigate.target") == "thief");

  window.press("space");
  window.wait_until("the chase", [&] { return window.fact("state") == "chase"; });
  window.click("previous transition");
  window.wait_until("the transition", [&] { return window.facts().contains("fires"); });
  CHECK(window.number("step") == 7);  // The first step of 1/60 s that begins after 0.1 s.
  CHECK(window.fact("clause time_in_state > 0.1") == "0.1167");

  window.press("period");
  window.wait_until("the chase again", [&] { return window.fact("state") == "chase"; });
  window.drag(window.place("world:thief"), {300, 100});
  window.click("world:guard");
  window.press("space");
  window.wait_until("giving up", [&] { return window.fact("state") == "patrol"; });
}

TEST_CASE("a misspelt condition stays in its box, until it is mended or given up") {
  GuardBuilder window;
  window.choose("file", "New, empty");
  window.press("2");
  window.place_critter({450, 300}, "guard");
  window.press("1");
  for (const char* state : {"patrol", "chase"}) window.enter("critter.guard.states add", state);
  window.click("critter.guard.transitions add");
  const std::string box = "critter.guard.transitions.0.if";
  const auto is_refused = [&] { return window.facts().contains("refused " + box); };

  window.enter(box, "self.spee > 1");
  window.wait_until("the refusal", is_refused);
  CHECK(window.fact("refused " + box) == "self.spee > 1");
  window.click(box);
  window.press("Escape");
  window.wait_until("the condition that is in force", [&] { return !is_refused(); });

  window.enter(box, "self.speed >");
  window.wait_until("another refusal", is_refused);
  window.click(box);
  window.press("End");
  window.answer(" 3");
  window.wait_until("the slider of the mended condition", [&] { return window.shows(box + "[0]"); });
  CHECK(!is_refused());
}

TEST_CASE("critters that the outliner finds are edited together, in one step to undo") {
  GuardBuilder window;
  window.choose("file", "New, empty");
  window.press("2");
  for (const double x : {450, 550, 650}) window.click_at({x, 300});
  window.press("ctrl+f");
  window.answer("critter");
  window.send({"keydown", "ctrl"});
  window.click("outline=critter.critter2");
  window.send({"keyup", "ctrl"});
  window.enter("critter.critter1.radius", "2");
  const auto radius_of = [&](const std::string& name) {
    window.click("outline=critter." + name);
    return window.number("critter." + name + ".radius");
  };
  CHECK(radius_of("critter3") == 2);
  CHECK(radius_of("critter2") == 0.5);
  window.press("ctrl+z");
  CHECK(radius_of("critter1") == 0.5);
  CHECK(radius_of("critter3") == 0.5);
}

}  // namespace feelforce::testing
