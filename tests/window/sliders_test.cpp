// Drags sliders to both ends with the real pointer.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "driver.hpp"
#include "gameplay/gameplay.hpp"
#include "scene/catalogue.hpp"

namespace feelforce::testing {
namespace {

constexpr const char* bare_scene = R"(
[view]
select = "one"
[kind.bare]
max_speed = 3
[[critter]]
name = "one"
kind = "bare"
[[critter]]
name = "other"
position = [3, 1]
)";

/// Opens every fold and drags every slider. Of those that are for one key of one sort of thing, it takes the first.
class SliderWalk {
 public:
  void walk(WindowDriver& window) {
    window_ = &window;
    opened_.clear();
    // Or a critter may die, and the panel move under the pointer.
    window.press("space");
    for (int idle = 0; !chores().empty(); ++idle) {
      REQUIRE_MESSAGE(idle < 400, "cannot scroll to ", chores().front());
      if (do_a_chore()) {
        idle = 0;
        continue;
      }
      scroll_on(idle);
    }
  }

  std::size_t count() const { return dragged_.size(); }

 private:
  /// "kind.prey.forces.seek.intensity" is of the sort "seek.intensity", and "kind.prey.mass" of the sort "kind.mass".
  static std::string sort_of(const std::string& slider) {
    if (const std::size_t at = slider.find(" library "); at != std::string::npos) return slider.substr(at);
    const std::vector<std::string_view> words = split_path(slider);
    return std::string(words.size() > 3 ? words[words.size() - 2] : words.front()) + "." + std::string(words.back());
  }

  /// Goes down the left panel, and in time starts again from its top. A turn is shorter than the panel is tall, even
  /// above an open dock.
  void scroll_on(int turn) {
    window_->move_to({20, 400});
    window_->wheel(turn % 200 == 100 ? 400 : -3);
  }

  /// A change can add or remove rows, and so move a slider out of the panel. False if the slider has gone.
  bool scroll_to(const std::string& slider) {
    for (int turn = 100; turn < 200 && window_->facts().contains("slider " + slider) && !window_->shows(slider); ++turn)
      scroll_on(turn);
    return window_->shows(slider);
  }

  static std::string control_of(const std::string& fact) { return fact.substr(fact.find(' ') + 1); }

  /// Facts about closed folds and untried sliders, whether or not they have been scrolled to.
  std::vector<std::string> chores() const {
    std::vector<std::string> names;
    for (const auto& [name, value] : window_->facts()) {
      const std::string control = control_of(name);
      if (name.starts_with("slider ") && !dragged_.contains(sort_of(control))) names.push_back(name);
      if (name.starts_with("fold ") && value == "closed" && !opened_.contains(control)) names.push_back(name);
    }
    return names;
  }

  bool do_a_chore() {
    const std::vector<std::string> all = chores();
    const auto chore =
        std::ranges::find_if(all, [&](const std::string& each) { return window_->shows(control_of(each)); });
    if (chore == all.end()) return false;
    if (chore->starts_with("slider ")) {
      drag_to_both_ends(control_of(*chore));
    } else {
      opened_.insert(control_of(*chore));
      window_->click(control_of(*chore));
    }
    return true;
  }

  bool is_at(const std::string& slider, double end) const {
    const auto place = window_->facts().find("slider " + slider);
    return place != window_->facts().end() && (std::stod(place->second) - 0.5) * (2 * end - 1) > 0.48;
  }

  void drag_to_both_ends(const std::string& slider) {
    INFO(window_->fact("scene"), ": ", slider);
    dragged_.insert(sort_of(slider));
    for (const double end : {1, 0}) {
      const std::string messages = window_->fact("messages");
      // The screen may end before the slider's range does.
      for (int pull = 0; pull < 3 && !is_at(slider, end) && scroll_to(slider); ++pull) {
        const Spot start = window_->place(slider);
        window_->drag(start, {end * 1279 - start.x, 0});
      }
      window_->press("period");
      // A quaternion is scaled back to length 1.
      const bool is_excused =
          window_->fact("messages") != messages || slider.find(".orientation[") != std::string::npos;
      CHECK_MESSAGE((is_at(slider, end) || is_excused), "it stopped short of ", end, " and did not say why");
    }
    REQUIRE(window_->fact("gl-error") == "0");
    const std::string reset = slider.substr(0, slider.find('[')) + " reset";
    if (window_->shows(reset)) window_->click(reset);
  }

  WindowDriver* window_ = nullptr;
  std::set<std::string> dragged_;
  std::set<std::string> opened_;
};

void add_by_search(WindowDriver& window, const std::string& button, const std::string& type) {
  while (!window.shows(button)) {
    window.move_to({20, 400});
    window.wheel(-3);
  }
  window.enter(button, type);
}

TEST_CASE("a slider goes to both ends of its range") {
  const ScratchFolder folder;
  WindowDriver window({folder.write("bare.toml", bare_scene)});
  const Spot slider = window.place("sim.dt");
  window.drag(slider, {400, 0});
  CHECK(window.number("slider sim.dt") == doctest::Approx(1));
  window.drag(slider, {-400, 0});
  CHECK(window.number("slider sim.dt") == doctest::Approx(0));
  CHECK(window.fact("message").empty());
}

TEST_CASE("every slider of the built-in scenes goes to both ends" * doctest::test_suite("soak") * doctest::skip()) {
  SliderWalk sliders;
  for (const std::string& scene : builtin_scene_names()) {
    WindowDriver window({scene});
    sliders.walk(window);
  }
  MESSAGE(sliders.count(), " sliders");
}

TEST_CASE("every slider of a new force, rule or listener goes to both ends" * doctest::test_suite("soak") *
          doctest::skip()) {
  SliderWalk sliders;
  const ScratchFolder folder;
  const auto walk_types = [&](const auto& types, const std::string& button) {
    for (const auto& type : types) {
      WindowDriver window({folder.write("bare.toml", bare_scene)});
      window.click("kind.bare");
      add_by_search(window, button, type.name);
      sliders.walk(window);
    }
  };
  const Registry registry = standard_registry();
  walk_types(registry.forces, "kind.bare.forces add");
  walk_types(registry.rules, "kind.bare.rules add");
  walk_types(registry.listeners, "kind.bare.listener add");
  MESSAGE(sliders.count(), " sliders");
}

}  // namespace
}  // namespace feelforce::testing
