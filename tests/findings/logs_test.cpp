// Findings in logs of awkward shapes: ones that grow, that skip agents, or whose agents come and go.
#include <fmt/format.h>

#include <fstream>

#include "findings/clinic.hpp"
#include "run/trace_player.hpp"
#include "support/program.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {
namespace {

const std::string log_header = "time,id,x,y,target_x,target_y,radius,touching\n";

/// The row of an agent that stands against a wall, 10 m from its target, in a frame of a log at 60 Hz.
std::string standing_row(int frame, const std::string& name, double radius = 0.5) {
  return fmt::format("{},{},0,0,10,0,{},scenery\n", frame / 60.0, name, radius);
}

std::vector<Finding> findings_in_log(const std::string& rows) { return findings_in_text(log_header + rows); }

TEST_CASE("a monitor carries on as a log grows, and finds what it would in the whole") {
  std::string whole;
  const auto second_of_log = [&](int second) {
    std::string rows;
    for (int frame = 60 * second; frame < 60 * (second + 1); ++frame) rows += standing_row(frame, "a");
    if (second % 2 == 1) rows += fmt::format("{},lost-{},nan,0,10,0,0.5,\n", (60 * second + 59) / 60.0, second);
    whole += rows;
    return rows;
  };
  const Folder folder;
  folder.write("game.csv", log_header + second_of_log(0));
  TraceFile file((folder.path() / "game.csv").string());
  const std::shared_ptr<Trace> trace = file.read_so_far();
  TracePlayer player(trace);
  FaultMonitor monitor(FaultMonitor::all);
  Runner runner(player, {&monitor});
  for (int second = 1; second < 5; ++second) {
    runner.run({});
    std::ofstream(folder.path() / "game.csv", std::ios::app) << second_of_log(second);
    REQUIRE(file.extend(*trace));
  }
  runner.run({});

  const Finding stuck = finding_named(monitor.findings(), "stuck");
  CHECK(stuck.step == 1);
  CHECK(stuck.message == finding_named(findings_in_log(whole), "stuck").message);
  CHECK(finding_named(monitor.findings(), "non-finite").who() == "lost-1 and lost-3");
}

TEST_CASE("agents that are logged seldom keep their evidence between their rows") {
  std::string rows;
  for (int frame = 0; frame <= 300; ++frame) {
    rows += fmt::format("{},busy,10,0,10,0,0.5,\n", frame / 60.0);
    for (int agent = 0; frame % 10 == 0 && agent < 40; ++agent) rows += standing_row(frame, fmt::format("s{}", agent));
  }
  CHECK(finding_named(findings_in_log(rows), "stuck").count == 40);
}

TEST_CASE("an agent does not inherit the evidence of one that has left, nor lose its own when its radius changes") {
  std::string relay;
  std::string pulsing;
  for (int frame = 0; frame < 300; ++frame) {
    relay += standing_row(frame, fmt::format("a{}", frame / 5));
    pulsing += standing_row(frame, "a", 0.5 + 0.1 * (frame % 2));
  }
  CHECK(names_of(findings_in_log(relay)) == "");
  CHECK(finding_named(findings_in_log(pulsing), "stuck").is_fault());
}

}  // namespace
}  // namespace feelforce
