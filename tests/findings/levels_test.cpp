// A game's log with its level: `--with`, and findings in the game's own terms.
#include <fmt/format.h>

#include <functional>

#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// A log at 60 frames a second. `cells` gives what follows the time and the id.
std::string guard_log(const std::string& columns, int frames, const std::function<std::string(int)>& cells) {
  std::string text = "time,id," + columns + "\n";
  for (int frame = 0; frame < frames; ++frame) text += fmt::format("{},guard,{}\n", frame / 60.0, cells(frame));
  return text;
}

/// Along x from −5 to 5 in a second, with a radius of 0.25.
const std::string stroll_log =
    guard_log("x,y,radius", 61, [](int frame) { return fmt::format("{},0,0.25", frame / 6.0 - 5); });
/// Along x by 2 in each frame, from −9 to 9.
const std::string dash_log =
    guard_log("x,y,radius", 10, [](int frame) { return fmt::format("{},0,0.25", 2 * frame - 9); });

const std::string door_table = "[[wall]]\nname = 'door'\nfrom = [0, -2]\nto = [0, 2]\n";
const std::string rock_table =
    "[[critter]]\nname = 'rock'\nposition = [0, 0]\nradius = 0.4\nfixed = true\nsolid = true\n";

Outcome check_in_level(const std::string& log, const std::string& level, const std::string& flags = "") {
  const Folder folder;
  folder.write("game.csv", log);
  folder.write("level.toml", level);
  return folder.feelforce("check game.csv --with level.toml " + flags);
}

TEST_CASE("a logged agent that leaps a level's wall or obstacle has tunnelled") {
  CHECK(check_in_level(dash_log, "").status == 0);
  const Outcome through_wall = check_in_level(dash_log, door_table, "--engine godot-2d");
  CHECK(through_wall.status == 1);
  CHECK(mentions(through_wall.out, "the wall 'door' in one step"));
  CHECK(mentions(through_wall.out, "covers 2 px"));
  CHECK_FALSE(mentions(through_wall.out, "--set"));
  CHECK(mentions(check_in_level(dash_log, rock_table).out, "through 'rock'"));
  CHECK(check_in_level(dash_log, door_table + "[check]\nsilence = ['tunnelling:guard', 'stuck:absent']").status == 0);

  const auto respawn = [](int frame) { return fmt::format("{},0,0.25", frame / 60.0 + (frame < 10 ? -5 : 5)); };
  CHECK(check_in_level(guard_log("x,y,radius", 20, respawn), door_table).status == 0);
}

TEST_CASE("a logged agent that walks into a level's wall or solid obstacle has entered the scenery") {
  CHECK(check_in_level(stroll_log, door_table).out.starts_with("enters-scenery: guard"));
  CHECK(mentions(check_in_level(stroll_log, rock_table).out, "went into 'rock' at 10 m/s"));
  CHECK(check_in_level(stroll_log, "[[critter]]\nname = 'coin'\nfixed = true").status == 0);
}

TEST_CASE("a logged car that runs wide of a level's path and comes back has left it, and one that turns off has not") {
  const auto status_with = [](const std::function<double(double)>& stray) {
    const auto cells = [&](int frame) { return fmt::format("{},{},0.5", frame / 6.0, stray(frame / 60.0)); };
    return check_in_level(guard_log("x,y,radius", 600, cells), "[[path]]\nname = 'road'\npoints = [[0, 0], [100, 0]]")
        .status;
  };
  CHECK(status_with([](double time) { return 8 * std::exp(-(time - 6) * (time - 6)); }) == 1);
  CHECK(status_with([](double time) { return 2 * std::exp(-(time - 6) * (time - 6)); }) == 0);
  CHECK(status_with([](double time) { return 8 * std::max(0.0, time - 6); }) == 0);
}

TEST_CASE("the walls of a 3D level stand along the engine's up") {
  const auto along_z = [](int frame) { return fmt::format("1,30,{},0.25", 2 * frame - 9); };
  const std::string log = guard_log("x,y,z,radius", 10, along_z);
  const std::string wall = "[[wall]]\nfrom = [-2, 0, 0]\nto = [2, 0, 0]\n";
  CHECK(check_in_level(log, wall, "--engine unity").status == 1);
  // In Unreal the same agent goes straight up, far to one side of the wall.
  CHECK(check_in_level(log, wall, "--engine unreal").status == 0);
  CHECK(check_in_level(log, "[[wall]]\nfrom = [-2, 0]\nto = [2, 0]\n[trace]\nplane = 'xz'").status == 1);

  const Outcome misfit = check_in_level(log, door_table, "--engine unity");
  CHECK(misfit.status == 2);
  CHECK(mentions(misfit.err, "--plane xz"));
}

TEST_CASE("a stuck agent's finding names the wall, in the game's units") {
  const auto held = [](int frame) { return fmt::format("{},0,16,300,0", std::min(2 * frame - 100, -17)); };
  const Outcome outcome = check_in_level(guard_log("x,y,radius,target_x,target_y", 300, held),
                                         door_table + "thickness = 2\n[trace]\nengine = 'godot-2d'");
  CHECK(mentions(outcome.out, "is still 317 px from its target."));
  CHECK(mentions(outcome.out, "It is against the wall 'door'."));
}

TEST_CASE("a level's expectations hold a log to its walls and obstacles") {
  const auto expecting = [](const std::string& level, const std::string& claim) {
    return check_in_level(stroll_log, level + "[[expect]]\n" + claim + "\n[check]\nsilence = ['enters-scenery']");
  };
  const Outcome touched = expecting(door_table, "never = 'contacts(\"guard\", \"wall\") > 0'");
  CHECK(touched.status == 1);
  CHECK(mentions(touched.out, "level.toml:5:"));
  // Its edge meets the wall's at x = −0.35, so the first frame to touch is at x = −1/3.
  CHECK(mentions(touched.out, "(step 28)"));
  CHECK(expecting("[[wall]]\nfrom = [-5, 1]\nto = [5, 1]\n", "never = 'contacts(\"guard\", \"wall\") > 0'").status ==
        0);
  CHECK(expecting(rock_table, "never = 'contacts(\"guard\", \"rock\") > 0'").status == 1);
  CHECK(expecting(rock_table + "shape = 'box'\nsize = [1, 1]\n", "eventually = 'contacts(\"guard\", \"rock\") > 0'")
            .status == 0);

  const Outcome met = expecting(rock_table, "eventually = 'distance(\"guard\", \"rock\") < 0.01'");
  CHECK(met.status == 0);
  CHECK(mentions(met.out, "1 of 1 expectations met"));
  CHECK(expecting(rock_table, "eventually = 'distance(\"guard\", \"rock\") < 0.01'\nby = 0.4").status == 1);
}

TEST_CASE("a level gives reading options, which the command line's override") {
  const Folder folder;
  folder.write("game.csv", "Bild,Wer,PX,PY\n0,a,0,0\n1,a,1,0\n");
  folder.write("level.toml",
               rock_table + "[trace]\nfps = 10\ncolumns = { frame = 'Bild', id = 'Wer', x = 'PX', y = 'PY' }");
  const auto rows = csv_rows(folder.feelforce("run game.csv --with level.toml --out -").out);
  REQUIRE(rows.size() == 2);
  CHECK(rows[1].at("vx") == "10");
  CHECK(csv_rows(folder.feelforce("run game.csv --with level.toml --fps 20 --out -").out).at(1).at("vx") == "20");
  CHECK(folder.shell("cat game.csv | feelforce check - --with level.toml").status == 0);
  CHECK(folder.feelforce("run game.csv --with level.toml --out level.toml").status == 2);
}

TEST_CASE("a finding's time is good to the frame, however long the game's clock has run") {
  std::string log = "time,id,x,y,radius\n";
  for (int frame = 0; frame < 10; ++frame)
    log += fmt::format("{},guard,{},0,0.25\n", 5432.1 + frame / 60.0, 2 * frame - 9);
  // It leaps the wall between frames 4 and 5.
  CHECK(mentions(check_in_level(log, door_table).out, "at t = 5432.167 s"));
}

TEST_CASE("explain gives a logged agent's own yaw and columns, and no rounding noise") {
  const Folder folder;
  std::string log = "time,id,x,y,z,yaw,ammo\n";
  for (int frame = 0; frame < 4; ++frame) log += fmt::format("{},a,{},0,1,-120,7\n", 5432.1 + frame / 60.0, 2 * frame);
  folder.write("game.csv", log);
  for (const std::string flags : {"unity", "unity --plane xz", "unreal"}) {
    const std::string said = folder.feelforce("explain game.csv --critter a --steps 1 --engine " + flags).out;
    CHECK(mentions(said, "heading   yaw -120 deg\n"));
    CHECK(mentions(said, "ammo      7\n"));
    CHECK(mentions(said, "acceleration  (0, 0"));
  }
  CHECK(mentions(folder.feelforce("explain game.csv --critter a --engine unity --json").out, "\"ammo\": 7"));
  CHECK(mentions(folder.feelforce("compare game.csv").err, "needs a scene"));
}

TEST_CASE("a fault in a level is refused with its place") {
  const auto refusal = [](const std::string& level) {
    const Outcome outcome = check_in_level(stroll_log, level);
    return outcome.status == 2 ? outcome.err : "";
  };
  CHECK(mentions(refusal("[trace]\nengin = 'unity'"), "level.toml:2: trace: unknown key"));
  CHECK(mentions(refusal("[trace]\nengine = 'unty'"), "level.toml:2: trace.engine"));
  CHECK(mentions(refusal("[trace]\nfps = true"), "level.toml:2: trace.fps"));
  CHECK(mentions(refusal("[[wall]]\nfrom = [0, 0]\nto = 1"), "level.toml:3:"));
  CHECK(mentions(refusal("[check]\nsilence = ['jiter']"), "jitter"));
  CHECK(mentions(check_in_level(stroll_log, "[[critter]]\nname = 'rock'").err, "critter.rock is left out"));
}

}  // namespace
}  // namespace feelforce
