// Files that users of format 1 may have stored. Every later release must open them, so they are never edited.
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

std::string fixture(const std::string& name) { return "'" FEELFORCE_SOURCE_DIR "/tests/fixtures/v1/" + name + "'"; }

/// The stone falls for 1 s at 2 m/s² and 1 s at 4, from y = 10.
void check_stone_has_fallen(const Outcome& outcome) {
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  CsvRow last;
  for (const CsvRow& row : csv_rows(outcome.out)) {
    if (row.at("critter") == "stone") last = row;
  }
  CHECK(std::stod(last.at("x")) == doctest::Approx(17));
  CHECK(std::stod(last.at("y")) == doctest::Approx(5));
}

TEST_CASE("a scene of format 1 runs") {
  check_stone_has_fallen(Folder().feelforce("run " + fixture("scene.toml") + " --time 2 --out -"));
}

TEST_CASE("a trace of format 1 opens") {
  check_stone_has_fallen(Folder().feelforce("run " + fixture("trace.csv") + " --out -"));
}

TEST_CASE("a scene with states, colours and a log over it runs") {
  check_stone_has_fallen(Folder().feelforce("run " + fixture("states.toml") + " --time 2 --out -"));
}

TEST_CASE("a linked game's kept trace opens, with its level") {
  // It reaches the gate half a second after its clock restarted, at 2 s.
  const CsvRow last = csv_rows(Folder().feelforce("run " + fixture("linked-game.jsonl") + " --out -").out).back();
  CHECK(last.at("time") == "2.5");
  CHECK(last.at("x") == "6");
  const Outcome checked =
      Folder().feelforce("check " + fixture("linked-game.jsonl") + " --with " + fixture("level.toml"));
  CHECK(contains(checked.out, "1 of 1 expectations met"));
}

TEST_CASE("a sweep's file resumes") {
  const Folder folder;
  folder.write("sweep.csv", file_bytes(FEELFORCE_SOURCE_DIR "/tests/fixtures/v1/sweep.csv"));
  const Outcome outcome =
      folder.feelforce("sweep " + fixture("scene.toml") + " --time 1 --out sweep.csv " +
                       R"x(--vary critter.stone.forces.gravity.intensity=2,4 --score 'position("stone").y')x");
  CHECK_MESSAGE(contains(outcome.err, "1 run(s) done, 1 to go"), outcome.err);
}

TEST_CASE("a recording of format 1 replays") {
  const Outcome outcome = Folder().feelforce("run " + fixture("recording.toml") + " --out -");
  CHECK(contains(outcome.err, "bit for bit"));
  // 2 m/s² for a second, then −1.
  CHECK(csv_rows(outcome.out).back().at("vx") == "1");
}

TEST_CASE("a recording whose motion has been corrected plays to its end, and says from which step it differs") {
  const Folder folder;
  // The box reaches the edge, at x = 5, in the step that ends at 3.25 s. The first release let it go on to its radius.
  folder.write("old.toml", R"(sim.dt = 0.25
world = { size = [10, 10], edges = "clamp" }
critter = [{ name = "a", shape = "box", size = [4, 4], position = [-0.1, 0], velocity = [1, 0] }]
recording = { steps = 20, hash = "0123456789abcdef" })");
  const Outcome outcome = folder.feelforce("run old.toml");
  CHECK(contains(outcome.err, "played to its end at step 20, but differs from step 13 on"));
  CHECK(contains(outcome.err, "edges"));
}

TEST_CASE("a recording from another build plays to its end, and names that build if it differs") {
  const Folder folder;
  folder.write("a.toml", "recording = { steps = 20, hash = '0123456789abcdef', physics = 2, build = 'the browser' }");
  const Outcome outcome = folder.feelforce("run a.toml");
  CHECK(contains(outcome.err, "played to its end at step 20"));
  CHECK(contains(outcome.err, "the browser"));
}

// Recordings store the hash, so it is part of the format. Another maths library may round differently.
#if defined(__GLIBC__) && defined(__x86_64__)
/// State hashes, by the arguments of `run` that reach each.
std::map<std::string, std::string> hashes_in(const std::string& name) {
  std::map<std::string, std::string> hashes;
  for (const std::string& line : split(file_bytes(FEELFORCE_SOURCE_DIR "/tests/fixtures/" + name), '\n')) {
    if (!line.empty() && line[0] != '#') hashes[line.substr(line.find(' ') + 1)] = line.substr(0, line.find(' '));
  }
  return hashes;
}

TEST_CASE("the built-in scenes keep their state hashes, but for the corrections in the changelog") {
  auto hashes = hashes_in("corrected-hashes.txt");
  hashes.merge(hashes_in("v1/hashes.txt"));
  REQUIRE(hashes.size() > 80);
  for (const auto& each : hashes) {
    const Outcome outcome = Folder().feelforce("run " + each.first);
    CHECK_MESSAGE(contains(outcome.out, "state hash  " + each.second), each.first, "\n", outcome.out, outcome.err);
  }
}
#endif

}  // namespace
}  // namespace feelforce
