#include "experiments/live_judge.hpp"
#include "link/live.hpp"
#include "trace/excerpt.hpp"

namespace feelforce {
namespace {

std::vector<std::size_t> findings_in_each_stretch(LiveGame& game) {
  game.end();
  LiveJudge judge(game.log.trace());
  judge.advance(no_deadline);
  std::vector<std::size_t> counts;
  for (const LiveJudge::Stretch& stretch : judge.stretches()) counts.push_back(stretch.findings.size());
  return counts;
}

}  // namespace

TEST_CASE("a blow-up is found again after a restart only if it happens again") {
  const std::string blows_up = walk(0, 10) + R"({"time":1.25,"id":"orc","position":[null,null,0]})" + '\n';
  LiveGame mended;
  mended.send(blows_up + walk(0, 10));
  CHECK(findings_in_each_stretch(mended) == std::vector<std::size_t>{1, 0});

  LiveGame broken;
  broken.send(blows_up + blows_up);
  CHECK(findings_in_each_stretch(broken) == std::vector<std::size_t>{1, 1});
}

TEST_CASE("a drag leaves one mark, and the run is judged afresh from its end") {
  LiveGame game;
  const auto declare = [&](int value) { game.send(fmt::format(R"({{"param":"speed","value":{}}})", value) + '\n'); };
  declare(0);
  game.send(walk(0, 10));
  for (int frame = 10; frame < 15; ++frame) {
    declare(frame);
    game.send(walk(frame, frame + 1));
  }
  game.send(walk(15, 30));
  REQUIRE(game.end().notes().marks().size() == 1);
  CHECK(game.log.trace()->notes().marks()[0].value == 14);
  LiveJudge judge(game.log.trace());
  judge.advance(no_deadline);
  CHECK(judge.stretches().back().frames.first == 14);
}

TEST_CASE("an excerpt has the values that were in force in its frames") {
  LiveGame game;
  for (int part = 0; part < 3; ++part)
    game.send(fmt::format(R"({{"param":"speed","value":{}}})", part + 1) + '\n' + walk(10 * part, 10 * part + 10));
  const Trace& trace = game.end();
  for (int part = 0; part < 3; ++part) {
    const int first = 10 * part;
    CHECK(excerpt(trace, first, first + 9, {0})->notes().find("speed")->latest == part + 1);
  }
}

}  // namespace feelforce
