// `check` and `explain`, as a user runs them.
#include <fmt/format.h>

#include "findings/clinic.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

/// x = 2·t.
const std::string coaster = "[[critter]]\nname = 'a'\nvelocity = [2, 0]\n";

Outcome check_expecting(const std::string& keys, const std::string& options = "") {
  const Folder folder;
  folder.write("scene.toml", coaster + "[[expect]]\n" + keys);
  return folder.feelforce("check scene.toml " + options);
}

/// The lines of `check --json` that name a finding, each once.
std::set<std::string> found_by(const Folder& folder, const std::string& arguments) {
  const Outcome outcome = folder.feelforce("check --json " + arguments);
  std::set<std::string> lines;
  for (const std::string& line : split(outcome.out, '\n')) {
    if (contains(line, R"("finding":)")) lines.insert(split(line, '"').at(3));
  }
  CHECK_MESSAGE(outcome.status == (lines.empty() ? 0 : 1), outcome.err);
  return lines;
}

using Names = std::set<std::string>;

TEST_CASE("a grouped finding names its first several critters") {
  const Folder folder;
  std::string log = "t,id,x,y\n0,fine,0,0\n";
  for (char name = 'a'; name <= 'j'; ++name) log += fmt::format("1,{},nan,0\n", name);
  folder.write("game.csv", log);
  CHECK(contains(folder.feelforce("check game.csv").out, "non-finite: a, b, c, d, e, f, g, h and 2 more, at"));
  const std::string dragged = "mass = 1, velocity = [1, 0], forces = [{ type = 'drag', intensity = 900 }]";
  folder.write("s.toml", "critter = [{ name = 'ann', " + dragged + " }, { name = 'bob', " + dragged + " }]");
  CHECK(contains(folder.feelforce("check s.toml --steps 2").out, "unstable-step: ann and bob, force"));
  CHECK(contains(folder.feelforce("check s.toml --steps 2 --json").out, R"("bob")"));
}

TEST_CASE("logging the total steering, alone or beside its part, does not hide an overshoot") {
  for (const std::string forces : {"steer_x,steer_y", "steer_x,steer_y,arrive_x,arrive_y"}) {
    std::string log = "t,id,x,y,target_x,target_y," + forces + "\n";
    double x = -10;
    double speed = 0;
    for (int frame = 0; frame < 600; ++frame) {
      const double asked = -2 * x - 0.5 * speed;
      const double applied = std::clamp(asked, -8.0, 8.0);
      log += fmt::format("{},a,{},0,0,0,{},0", frame / 60.0, x, applied);
      log += contains(forces, "arrive") ? fmt::format(",{},0\n", asked) : "\n";
      speed += applied / 60;
      x += speed / 60;
    }
    const Folder folder;
    folder.write("game.csv", log);
    CHECK_MESSAGE(found_by(folder, "game.csv") == Names{"overshoot"}, forces);
  }
}

TEST_CASE("expectations hold always, never or by a time") {
  const std::string x = "position(\"a\").x";
  CHECK(check_expecting("always = '" + x + " < 21'").status == 0);
  CHECK(check_expecting("never = '" + x + " > 21'").status == 0);
  CHECK(check_expecting("eventually = '" + x + " > 5'\nby = 3").status == 0);
  CHECK(check_expecting("eventually = '" + x + " > 5'\nby = 2").status == 1);
  CHECK(check_expecting("eventually = '" + x + " > 50'").status == 1);
  CHECK(check_expecting("always = '" + x + " > 1'").status == 1);
  CHECK(check_expecting("always = '" + x + " > 1 and " + x + " < 7'\nfrom = 1\nby = 3").status == 0);

  const Outcome failed = check_expecting("name = 'stays home'\nnever = '" + x + " > 4.99'");
  CHECK(failed.status == 1);
  CHECK(contains(failed.out, "t = 2.5 s"));
  CHECK(contains(failed.out, "scene.toml:4: stays home"));
}

TEST_CASE("a failed expectation gives the sides of its comparisons") {
  const auto says = [](const std::string& keys, const std::string& words) {
    const std::string out = check_expecting(keys).out;
    CHECK_MESSAGE(contains(out, words), out);
  };
  says("always = 'position(\"a\").x < 4.99'", "At that moment `position(\"a\").x` was 5.\n");
  says("never = 'time >= speed(\"a\") + 0.99'", "`time` was 3 and `speed(\"a\") + 0.99` was 2.99.");
  says("always = 'speed(\"a\") > 2.00001'", "was 2.\n");
  says("always = 'speed(\"a\") + 1e-6 <= 2'", "was 2.000001.");
  // It passes 3 m from the point at t = 4, and ends at (20, 0).
  says("eventually = 'distance(\"a\", vec(8, 3)) < 1'",
       "was 12.37. At best, `distance(\"a\", vec(8, 3))` was 3, at t = 4 s.");
  says("eventually = 'not (distance(\"a\", vec(8, 3)) > 1)'", "was 3, at t = 4 s.");
  says("always = '(step < 9 or time < 0) and #\"a < b or (\" > 0 -- and < more'", "`step` was 9; `time` was 0.15;");
  // Names cannot be measured, and a comparison inside a function is not the expression's own.
  says("always = 'critter(\"a\").name == \"b\" or all(nil, function(c) return c.speed < 1 end)'", "and it does not.\n");
}

TEST_CASE("a run lasts as long as its expectations need, unless it is cut short") {
  CHECK(check_expecting("eventually = 'position(\"a\").x > 50'\nby = 26").status == 0);
  const Outcome cut_short = check_expecting("always = 'false'\nfrom = 5", "--time 1");
  CHECK(cut_short.status == 1);
  CHECK(contains(cut_short.out, "not tested"));
}

TEST_CASE("a bad expression is bad input, with its line") {
  for (const char* keys : {"always = '1 +'", "always = 'sped(\"a\") > 1'"}) {
    const Outcome outcome = check_expecting(keys);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "scene.toml:4"));
  }
}

TEST_CASE("the change that check prints can be pasted back, and clears the finding") {
  const Folder folder;
  folder.write("seek.toml", coaster + "mass = 1\nmax_speed = 5\nforces = [{ type = 'seek', target = [9, 0] }]");
  for (const std::string scene : {"seek.toml", "clinic-orbiting", "clinic-unstable-step", "clinic-cancelling"}) {
    const Outcome ailing = folder.feelforce("check " + scene);
    CHECK(ailing.status == 1);
    std::string command = "check --json " + scene;
    for (const std::string& line : split(ailing.out, '\n')) command += line.starts_with("    --set") ? line : "";
    const Outcome cured = folder.feelforce(command);
    INFO(command, cured.err);
    CHECK(cured.status == 0);
    CHECK(cured.out == "[]\n");
  }
}

/// A game's log of one agent, in pixels to two decimals, with frames of 14 to 20 ms.
Names found_in_game_log(const std::function<Vec(double time, int frame)>& path, const std::string& target = "") {
  std::string log = target.empty() ? "time,id,x,y\n" : "time,id,x,y,target_x,target_y\n";
  double time = 0;
  for (int frame = 0; frame < 1200; ++frame) {
    const Vec at = path(time, frame);
    log += fmt::format("{:.3f},orc,{:.2f},{:.2f}{}\n", time, at.x, at.y, target.empty() ? "" : "," + target);
    time += 0.014 + 0.001 * (frame * 5 % 7);
  }
  const Folder folder;
  folder.write("game.csv", log);
  return found_by(folder, "game.csv");
}

TEST_CASE("faults are found in a game's log of rounded positions at uneven times") {
  const auto ringing = [](double t, int) { return Vec{300 * std::exp(-0.6 * t) * std::cos(2 * t), 0, 0}; };
  const auto circling = [](double t, int) { return Vec{80 * std::cos(2 * t), 80 * std::sin(2 * t), 0}; };
  const auto shaking = [](double t, int frame) {
    return Vec{std::min(100 * t, 300.0) + (t > 3 ? frame % 2 : 0), 0, 0};
  };
  const auto stopping = [](double t, int) { return Vec{std::min(100 * t, 300.0), 0, 0}; };
  CHECK(found_in_game_log(ringing) == Names{"overshoot"});
  CHECK(found_in_game_log(ringing, "0,0") == Names{"overshoot"});
  CHECK(found_in_game_log(circling, "0,0") == Names{"orbiting"});
  // With no target, it may be a planet or a patrol.
  CHECK(found_in_game_log(circling) == Names{});
  CHECK(found_in_game_log(shaking) == Names{"jitter"});
  // With nothing seen to hold it, it may mean to keep that range.
  CHECK(found_in_game_log(stopping, "700,0") == Names{});
  CHECK(found_in_game_log([](double t, int) { return Vec{t < 5 ? t : std::nan(""), 0, 0}; }) == Names{"non-finite"});

  const auto bouncing = [](double t, int) { return Vec{0, 300 * std::exp(-0.8 * t) * std::abs(std::cos(3 * t)), 0}; };
  CHECK(found_in_game_log(bouncing) == Names{});
  CHECK(found_in_game_log(stopping, "300,0") == Names{});
  CHECK(found_in_game_log([](double t, int) { return Vec{0.37 * t, 0.11 * t, 0}; }) == Names{});
  CHECK(found_in_game_log([](double t, int) { return Vec{200 * std::sin(t), 0, 0}; }) == Names{});
}

TEST_CASE("explain prints what each force asked for and got") {
  const Folder folder;
  folder.write("scene.toml", coaster + R"(mass = 2
    max_force = 10
    policy = "priority"
    forces = [{ type = "steer", name = "one", force = [6, 0] }, { type = "steer", name = "two", force = [-3, 0] },
              { type = "steer", name = "three", force = [0, 8] }])");
  const Outcome text = folder.feelforce("explain scene.toml --critter a --time 1");
  CHECK(contains(text.out, "velocity  (3.5, 0.5) m/s"));
  CHECK(contains(text.out, "steering  10 of 10 N"));
  CHECK(contains(text.out, "three  clipped  (0, 8)    8     (0, 1)"));
  CHECK(contains(split(text.out, '\n').back(), "(3, 1)"));

  const Outcome json = folder.shell("feelforce explain scene.toml --critter a --json | tr -d ' \\n'");
  CHECK(contains(json.out, R"("force":"three","type":"steer","status":"clipped","asked":[0,8],"applied":[0,1])"));
  CHECK(contains(json.out, R"("acceleration":[1.5,0.5])"));

  const Outcome unknown = folder.feelforce("explain scene.toml --critter b");
  CHECK(unknown.status == 2);
  CHECK(contains(unknown.err, "no critter is called"));
}

}  // namespace
}  // namespace feelforce
