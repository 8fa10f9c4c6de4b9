// What the numbers of a game's log give away: a total beside its parts, and a jump.
#include <fmt/format.h>

#include <functional>

#include "traces.hpp"

namespace feelforce {
namespace {

/// 100 frames of an agent "a", 0.1 s apart. `cells` gives the rest of each row from its time.
std::unique_ptr<Trace> game_log(const std::string& columns, const std::function<std::vector<Vec>(double)>& cells) {
  std::string text = "t,id," + columns + "\n";
  for (int frame = 0; frame < 100; ++frame) {
    text += fmt::format("{},a", frame / 10.0);
    for (const Vec& cell : cells(frame / 10.0)) text += fmt::format(",{:.3f},{:.3f}", cell.x, cell.y);
    text += "\n";
  }
  return trace_of(text);
}

std::unique_ptr<Trace> log_with_third_force(const std::string& name, const std::function<Vec(Vec)>& from_sum) {
  return game_log(fmt::format("x,y,seek_x,seek_y,flee_x,flee_y,{0}_x,{0}_y", name), [&](double time) {
    const Vec seek{3 * time, 0, 0};
    const Vec flee{0, 8, 0};
    return std::vector{Vec{}, seek, flee, from_sum(seek + flee)};
  });
}

TEST_CASE("a column that is the clamped sum of the others is the total, whatever its name") {
  for (const std::string name : {"steer", "steering", "total", "net", "force", "force_out"}) {
    INFO(name);
    const auto trace = log_with_third_force(name, [](Vec sum) { return unit(sum) * std::min(length(sum), 10.0); });
    CHECK(contains(warnings_of(*trace), "is the sum of the other forces"));
    // At t = 5 the sum is (15, 8), which is 17 long.
    const Shown shown(*trace, 50);
    CHECK(shown.traits("a").row_count() == 2);
    CHECK(shown.force("a", "seek").asked == Near{15, 0});
    CHECK(shown.force("a", "seek").applied.x == doctest::Approx(150.0 / 17).epsilon(1e-3));
    CHECK(Shown(*trace, 10).force("a", "seek").status == Status::applied);
  }
}

TEST_CASE("a force that is not the sum stays a force, unless it is called the total") {
  const auto other = [](Vec sum) { return Vec{sum.y, sum.x, 0}; };
  const auto steered = log_with_third_force("steer", other);
  CHECK(warnings_of(*steered).empty());
  CHECK(Shown(*steered, 0).traits("a").row_count() == 3);
  CHECK(contains(warnings_of(*log_with_third_force("total", other)), "is left out"));
  const auto twins = game_log("x,y,seek_x,seek_y,arrive_x,arrive_y", [](double time) {
    return std::vector{Vec{}, x_axis * time, x_axis * time};
  });
  CHECK(warnings_of(*twins).empty());
}

TEST_CASE("a total of the steering need not hold gravity") {
  const auto trace = game_log("x,y,seek_x,seek_y,gravity_x,gravity_y,steer_x,steer_y", [](double time) {
    return std::vector{Vec{}, x_axis * time, Vec{0, -9, 0}, x_axis * time};
  });
  CHECK(contains(warnings_of(*trace), "'steer' is the sum of the other steering forces"));
}

TEST_CASE("a jump is told, and hopping from tile to tile or a dash is not") {
  const auto warnings = [](const std::function<double(double)>& x) {
    return warnings_of(*game_log("x,y", [&](double time) { return std::vector{x_axis * x(time)}; }));
  };
  CHECK(contains(warnings([](double time) { return time + (time > 5.05 ? 7 : 0); }),
                 "'a' jumps 7.1 m in the one frame after t = 5 s, where its ordinary moves are at most 0.1 m"));
  CHECK(warnings([](double time) { return std::floor(time); }) == "");
  CHECK(warnings([](double time) { return time + 50 * std::clamp(time - 5, 0.0, 0.3); }) == "");
}

TEST_CASE("a scene's own trace is not suspected, however seldom it is written") {
  const Folder folder;
  // Each row is a little over one lap of the world after the last.
  folder.write("s.toml", "world = { size = [10, 10], edges = 'wrap' }\n[[critter]]\nname = 'a'\nvelocity = [60.1, 0]");
  REQUIRE(folder.feelforce("run s.toml --time 10 --every 10 --out t.csv").status == 0);
  CHECK(warnings_of(*TraceFile((folder.path() / "t.csv").string()).read()) == "");
}

}  // namespace
}  // namespace feelforce
