#include "rows/game_loop.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "base/random.hpp"
#include "diagnostics/findings/root_first.hpp"
#include "diagnostics/rows/row_causes.hpp"
#include "diagnostics/run_checker.hpp"
#include "run/trace_player.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

std::vector<GameSetup> in_many_games(const GameSetup& setup) {
  std::vector<GameSetup> games;
  for (const GameSetup& way : {GameSetup{.fps = 60}, GameSetup{.fps = 20, .units = 64, .decimals = 2},
                               GameSetup{.fps = 240, .units = 100, .decimals = 3, .is_3d = true},
                               GameSetup{.fps = 90, .jitter = 0.2, .is_3d = true},
                               GameSetup{.fps = 50, .jitter = 0.04, .units = 32, .decimals = 3, .noise = 2e-4}}) {
    GameSetup& game = games.emplace_back(setup);
    game.fps = way.fps;
    game.later_fps = setup.later_fps * way.fps;
    game.jitter = way.jitter;
    game.units = way.units;
    game.decimals = way.decimals;
    game.noise = way.noise;
    game.is_3d = way.is_3d;
  }
  return games;
}

std::string log_of(const GameSetup& setup, Mover mover, const GameUpdate& update) {
  const auto columns = [&](std::string_view stem) {
    return fmt::format(",{0}x,{0}y", stem) + (setup.is_3d ? fmt::format(",{}z", stem) : "");
  };
  const auto cells = [&](const Vec& vector) {
    return fmt::format(",{0:.{2}f}{3},{1:.{2}f}", vector.x * setup.units, vector.y * setup.units, setup.decimals,
                       setup.is_3d ? ",0" : "");
  };
  std::string text = "time,id" + columns("") + (setup.logs_velocity ? columns("v") : "") +
                     (setup.logs_target ? columns("target_") : "") + (setup.logs_orientation ? ",qw,qx,qy,qz" : "") +
                     (setup.max_speed > 0 ? ",max_speed\n" : "\n");
  Random random(1);
  for (double time = 0; time < setup.seconds;) {
    text +=
        fmt::format("{:.6f},a", time) + cells(mover.position + Vec{random.normal(), random.normal(), 0} * setup.noise);
    if (setup.logs_velocity) text += cells(mover.velocity);
    if (setup.logs_target) text += cells(mover.target);
    const Quat& q = mover.orientation;
    if (setup.logs_orientation)
      text += fmt::format(",{0:.{4}f},{1:.{4}f},{2:.{4}f},{3:.{4}f}", q.w, q.x, q.y, q.z, setup.decimals);
    text += setup.max_speed > 0 ? fmt::format(",{}\n", setup.max_speed * setup.units) : "\n";
    const double fps = setup.later_fps > 0 && time >= setup.seconds / 2 ? setup.later_fps : setup.fps;
    const double dt = random.between(1 - setup.jitter, 1 + setup.jitter) / fps;
    update(mover, time, dt);
    time += dt;
  }
  return text;
}

std::shared_ptr<const Trace> open_log(const std::string& text) {
  const Folder folder;
  folder.write("game.csv", text);
  return TraceFile((folder.path() / "game.csv").string()).read();
}

std::vector<Finding> findings_of_log(const std::string& text) {
  const std::shared_ptr<const Trace> trace = open_log(text);
  RunChecker checker(std::make_unique<TracePlayer>(trace));
  checker.advance({}, no_deadline);
  std::vector<Finding> findings = checker.findings();
  name_causes_from_rows(*trace, findings);
  put_roots_first(findings);
  return findings;
}

Finding first_fault(const std::string& text) {
  const std::vector<Finding> findings = findings_of_log(text);
  return !findings.empty() && findings[0].is_fault() ? findings[0] : Finding{};
}

void check_cause(const std::string& text, Cause cause, const std::string& words) {
  const Finding finding = first_fault(text);
  const std::string said = finding.message + " " + finding.evidence;
  INFO(text.substr(0, 160), "\n", finding.name, ": ", said);
  CHECK(std::string(name_of(finding.cause)) == std::string(name_of(cause)));
  CHECK_MESSAGE(contains(said, words), words);
}

void check_healthy(const std::string& text) {
  const Finding finding = first_fault(text);
  INFO(text.substr(0, 160), "\n", finding.message, " ", finding.evidence);
  CHECK(finding.name == "");
}

}  // namespace feelforce
