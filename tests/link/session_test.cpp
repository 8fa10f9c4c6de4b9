// The whole loop, as the window goes through it: a fault, its cause, a value sent, and the fault gone.
#include "session/session.hpp"

#include "diagnostics/run_checker.hpp"
#include "link/game_socket.hpp"
#include "link/live.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// Reynolds' arrive, with a speed of 4 m/s and a slowing radius of 4 m. At 0.6 m/s² it needs 13 m to stop.
struct ArrivingGame {
  static constexpr double dt = 1.0 / 30;

  std::string declaration() const {
    return fmt::format(R"({{"param":"maxForce","value":{},"min":0,"max":20}})", max_force) + '\n';
  }

  std::string next_row() {
    const std::string row =
        fmt::format(R"({{"time":{},"id":"orc","position":[{},0],"velocity":[{},0],"target":[{},0],"max_speed":4}})",
                    frame++ * dt, x, v, target);
    v += std::clamp(4 * (std::clamp(target - x, -4.0, 4.0) - v), -max_force, max_force) * dt;
    x += v * dt;
    return row + '\n';
  }

  double max_force = 0.6, target = 20, x = 0, v = 0;
  int frame = 0;
};

struct LiveSession {
  explicit LiveSession(LinkOptions options = {}) {
    options.port = 0;
    session.editor.open_log(std::make_unique<LinkFeed>(options));
    link().listen();
    socket.emplace(link().options.port).send(game.declaration());
  }

  LinkFeed& link() const { return *session.run.link(); }

  void play(int frames) {
    std::string rows;
    for (int frame = 0; frame < frames; ++frame) rows += game.next_row();
    socket->send(rows);
    rows_sent += frames;
    for (const double deadline = wall_clock() + 20; link().log().rows().count() < rows_sent && wall_clock() < deadline;)
      session.run.poll_log();
    session.playback.advance(0.01, unlimited);
    session.catch_up(unlimited, 100);
  }

  Session session{Scene({}, test_registry()), 1};
  ArrivingGame game;
  int rows_sent = 0;
  std::optional<GameSocket> socket;
};

}  // namespace

TEST_CASE("a live game's fault gets a proved cure, and is gone once that is sent") {
  LiveSession live;
  live.play(600);
  REQUIRE(!live.session.diagnostics.findings().empty());
  const Finding fault = *live.session.diagnostics.findings().front();
  CHECK(fault.cause == Cause::force_limit);
  const auto cure = cure_to_send(fault, live.link().notes());
  REQUIRE(cure.size() == 1);
  CHECK(cure[0].name == "maxForce");
  // Stopping from 4 m/s within 4 m takes v²/2d = 2 m/s², and a small overshoot is no fault.
  CHECK(cure[0].value > 1.2);

  live.link().set(cure[0].name, cure[0].value);
  CHECK(has_text(live.socket->received(), R"({"set":"maxForce")"));
  live.game = {.max_force = cure[0].value};
  live.socket->send(live.game.declaration());
  live.play(450);
  CHECK(live.session.diagnostics.findings().empty());
  CHECK(live.link().notes().marks().front().name == "maxForce");
  CHECK(live.session.diagnostics.judge()->stretches().front().findings.front().name == fault.name);
}

TEST_CASE("a trace that was retuned as it ran gives the cause under the values of the time") {
  ArrivingGame game;
  std::string lines = game.declaration();
  while (game.frame < 600) lines += game.next_row();
  game.max_force = 20;
  game.target = -20;
  lines += game.declaration();
  while (game.frame < 1100) lines += game.next_row();
  const Folder folder;
  folder.write("retuned.jsonl", lines);
  const std::shared_ptr<const Trace> trace = TraceFile((folder.path() / "retuned.jsonl").string()).read();
  RunChecker checker(std::make_unique<TracePlayer>(trace, 0, Interpolation::few));
  checker.advance({}, no_deadline);
  auto search = diagnose_log(trace, checker.findings());
  search.advance(no_deadline);
  const Finding fault = search.result().at(0);
  CHECK(fault.cause == Cause::force_limit);
  CHECK(fault.suggestion.is_proved);
  CHECK(fault.suggestion.game_values.at(0).from == doctest::Approx(0.6).epsilon(0.02));
}

TEST_CASE("a game of another engine, or of none, leaves the run so far as it is") {
  for (const std::string greeting : {"{\"engine\":\"unity\"}\n", ""}) {
    LiveSession live;
    live.socket->send("{\"engine\":\"love\"}\n");
    live.play(10);
    live.socket->hang_up();
    const double deadline = wall_clock() + 20;
    while (live.link().has_game() && wall_clock() < deadline) live.session.run.poll_log();
    live.socket.emplace(live.link().options.port).send(greeting + walk(0, 5, "other"));
    const auto is_told = [&] { return has_text(live.session.run.messages.latest(), "another engine"); };
    while (!is_told() && wall_clock() < deadline) live.session.run.poll_log();
    CHECK(is_told());
    CHECK(live.link().log().rows().count() == 10);
  }
}

TEST_CASE("the view pauses while the game runs on, and returns to the present") {
  LiveSession live({.disk_budget = 1 << 19});
  live.game.max_force = 20;
  live.play(60);
  live.session.plots.plot("greatest(self.speed)", "");
  CHECK(live.session.playback.is_live());
  CHECK(live.session.run.position() > 50);
  live.session.playback.seek(10);
  live.play(60);
  CHECK(live.session.run.position() == 10);

  for (int batch = 0; batch < 40; ++batch) live.play(60);
  CHECK(live.session.source().first_step() > 10);
  CHECK(live.session.run.position() == live.session.source().first_step());
  live.session.playback.go_to_latest();
  live.play(60);
  live.play(60);
  CHECK(live.session.run.position() == live.session.source().last_step());
  CHECK(live.session.run.position() > live.game.frame - 10);
  CHECK(!live.session.is_catching_up());
}

}  // namespace feelforce
