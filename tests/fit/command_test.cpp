#include "fit/games.hpp"
#include "support/world.hpp"

namespace feelforce {

TEST_CASE("fit writes a scene under the log's names, and never over a file unasked") {
  const Folder folder;
  std::string log = "time,id,x,y,z,target\n";
  Vec wolf{-9, 0, 4};
  for (int frame = 0; frame < 90; ++frame) {
    const Vec player{0.1 * frame, 0, frame % 40 < 20 ? 0.05 * (frame % 40) : 2 - 0.05 * (frame % 40)};
    log += fmt::format("{0:.5f},player,{1:.5f},0,{2:.5f},\n{0:.5f},Wolf (1),{3:.5f},0,{4:.5f},player\n", frame / 30.0,
                       player.x, player.z, wolf.x, wolf.z);
    wolf += (player - wolf) * 0.04;
  }
  folder.write("game.csv", log);
  const Outcome fitted = folder.feelforce("fit game.csv --plane xz --out game.toml");
  CAPTURE(fitted.err);
  REQUIRE(fitted.status == 0);
  CHECK(contains(fitted.out, "player: nothing fits"));
  const std::string scene = folder.read("game.toml");
  CHECK(contains(scene, R"(over = { file = "game.csv", plane = "xz" })"));
  CHECK(contains(scene, R"(target = "player", rate = 1.2)"));
  CHECK(World(scene).steps(90)["Wolf__1_"].position() == Near{wolf.x, wolf.z, 0, 0.02});

  const Outcome again = folder.feelforce("fit game.csv --out game.toml");
  CHECK(again.status == 2);
  CHECK(contains(again.err, "--replace"));
  CHECK(folder.feelforce("fit game.csv --out game.csv --replace").status == 2);
  CHECK(contains(folder.feelforce("fit game.csv --agent plyer").err, "player"));
  CHECK(folder.feelforce("fit game.toml").status == 2);
  CHECK(folder.read("game.toml") == scene);
}

TEST_CASE("a cure starts from the value that the game declared, or says that it assumes a mass of 1") {
  std::string rows;
  for (const GameAgent& row : arriving_game(1.4, 18, 6, 0.6).play()) {
    rows += fmt::format(R"({{"time": {}, "id": "a", "position": [{}, {}], "target": [10, 5], "max_speed": 6}})",
                        row.time, row.position.x, row.position.y) +
            "\n";
  }
  const Folder folder;
  folder.write("plain.jsonl", rows);
  CHECK(contains(folder.feelforce("check plain.jsonl").out, "for a mass of 1"));
  // The same motion, with a mass of 5.
  folder.write("heavy.jsonl", R"({"param": "maxForce", "value": 3})" + ("\n" + rows));
  const std::string said = folder.feelforce("check heavy.jsonl").out;
  const std::string start = "Raise maxForce from 3 to at least ";
  REQUIRE_MESSAGE(contains(said, start), said);
  const double offered = std::stod(said.substr(said.find(start) + start.size()));
  folder.write("cured.csv", arriving_game(1.4, 18, 6, offered / 5).log());
  CHECK(folder.feelforce("check cured.csv").status == 0);
}

TEST_CASE("fit writes nothing when nothing fits") {
  const Folder folder;
  folder.write("short.csv", "time,id,x,y\n0,a,0,0\n1,a,1,0\n2,a,3,0\n");
  const Outcome refused = folder.feelforce("fit short.csv --out short.toml");
  CHECK(refused.status == 1);
  CHECK(contains(refused.err, "a: it has 3 rows, and a fit needs 12"));
  CHECK_FALSE(std::filesystem::exists(folder.path() / "short.toml"));
}

}  // namespace feelforce
