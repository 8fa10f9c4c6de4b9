// A seeded monkey in the real window.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "base/random.hpp"
#include "base/text.hpp"
#include "driver.hpp"
#include "link/game_socket.hpp"

namespace feelforce::testing {
namespace {

class Monkey {
 public:
  Monkey(WindowDriver& window, std::uint64_t seed) : window_(window), random_(seed) {}

  /// As an xdotool script.
  std::string next_action() {
    const double roll = random_.uniform();
    const Spot spot = roll < 0.75 ? some_control() : Spot{random_.between(340, 900), random_.between(180, 420)};
    const std::string go = fmt::format("mousemove {:.0f} {:.0f} sleep 0.03 ", spot.x, spot.y);
    if (roll < 0.15)
      return "key " +
             any({"space", "period", "comma", "r", "bracketright", "bracketleft", "plus",   "minus",  "Home",   "End",
                  "f",     "n",      "t",     "b", "Escape",       "Delete",      "ctrl+z", "ctrl+y", "ctrl+d", "Up",
                  "z"});
    if (roll < 0.2)
      return go + "click 1 sleep 0.1 type --args 1 " + any({"0", "1e300", "nan", "none", "%s%n##", "1/0", "7"}) +
             " key Return";
    if (roll < 0.25) return go + "click " + any({"4", "5"});
    if (roll < 0.55 || roll > 0.9) return go + "mousedown 1 sleep 0.03 mouseup 1";
    // Far enough to take a slider to its end.
    const std::string button = roll < 0.85 ? "1" : "3";
    return go + fmt::format("mousedown {0} sleep 0.03 mousemove {1:.0f} {2:.0f} sleep 0.03 mouseup {0}", button,
                            std::clamp(spot.x + random_.between(-400, 400), 0.0, 1279.0),
                            std::clamp(spot.y + random_.between(-40, 40), 0.0, 719.0));
  }

 private:
  template <class T = std::string>
  T any(const std::vector<T>& choices) {
    return choices[static_cast<std::size_t>(random_.uniform() * static_cast<double>(choices.size()))];
  }

  /// Not one that writes files, quits, or changes where a link listens.
  Spot some_control() {
    std::vector<Spot> spots;
    for (const auto& [name, spot] : window_.places()) {
      const std::string lower = lower_case(name);
      const auto has = [&](const char* word) { return lower.find(word) != std::string::npos; };
      const bool is_risky = std::ranges::any_of(std::array{"file", "save", "export", "svg", "csv", "record", "script",
                                                           "trace", "link stop", "link listen", "link address"},
                                                has);
      if (!is_risky && spot.x >= 0 && spot.y >= 0) spots.push_back(spot);
    }
    return any(spots);
  }

  WindowDriver& window_;
  Random random_;
};

void let_monkey_play(WindowDriver& window, int actions, std::uint64_t seed = 1) {
  Monkey monkey(window, seed);
  for (int done = 0; done < actions; ++done) {
    const std::string action = monkey.next_action();
    INFO("action ", done, " in ", window.fact("scene"), ": ", action);
    std::istringstream words(action);
    window.send({std::istream_iterator<std::string>(words), {}});
    REQUIRE(window.fact("gl-error") == "0");
  }
}

/// An agent that closes on its target, as lines that do for a file or a link.
std::string monkeys_log() {
  std::string lines = "{\"param\":\"speed\",\"value\":2,\"min\":0,\"max\":10}\n";
  double x = 0;
  for (int frame = 0; frame < 120; ++frame, x += 0.07 * (10 - x)) {
    lines += fmt::format(R"({{"t":{},"id":"orc","position":[{},0],"target":[10,0]}})", frame / 20.0, x) + "\n";
  }
  return lines;
}

TEST_CASE("a monkey causes no crash, hang, assertion or OpenGL error") {
  WindowDriver window({"dodge"});
  let_monkey_play(window, 100);
}

TEST_CASE("a monkey plays for 5,000 actions" * doctest::test_suite("soak") * doctest::skip()) {
  WindowDriver window({"dodge"});
  let_monkey_play(window, 5000);
}

// A monkey soon leaves a scene, so these start it afresh where it would seldom come by chance.
TEST_CASE("a monkey plays with states, cures, tuning, a fit and a live game" * doctest::test_suite("soak") *
          doctest::skip()) {
  constexpr int actions = 80;
  const ScratchFolder folder;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    for (const auto& [scene, tab] : {std::pair{"guard", "Plots"}, {"clinic-flapping", "Findings"}, {"race", "Sweep"}}) {
      WindowDriver window({scene});
      window.click(std::string("tab ") + tab);
      let_monkey_play(window, actions, seed);
    }
    {
      WindowDriver window({folder.write("game.jsonl", monkeys_log())});
      window.click("fit");
      let_monkey_play(window, actions, seed);
    }
    WindowDriver window({"open", "--listen", "--port", "0"});
    GameSocket game(window.link_port());
    game.send(monkeys_log());
    let_monkey_play(window, actions, seed);
  }
}

}  // namespace
}  // namespace feelforce::testing
