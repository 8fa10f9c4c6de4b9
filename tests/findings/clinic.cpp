#include "findings/clinic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diagnostics/trace_export.hpp"
#include "run/trace_player.hpp"
#include "support/program.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {
namespace {

std::string motion_based(std::vector<Finding> findings) {
  const std::set<std::string> names{"cancelling", "jitter", "orbiting", "overshoot", "stuck"};
  // A trace does not hold the limits that explain such an orbit.
  for (Finding& finding : findings) {
    if (finding.name == "turning-circle") finding.name = "orbiting";
  }
  std::erase_if(findings, [&](const Finding& finding) { return !names.contains(finding.name); });
  return names_of(findings);
}

}  // namespace

const std::vector<Scale>& scales() {
  static const std::vector<Scale> all{{1, 1, 1, 60},         {1e-3, 1e-3, 1, 60}, {1e3, 1e3, 1, 120},
                                      {100, 0.01, 0.01, 60}, {0.1, 50, 60, 240},  {1, 1, 1, 30}};
  return all;
}

Scene scaled_scene(const std::string& text, const Scale& scale, const Sets& sets) {
  const auto [m, kg, s, rate] = scale;
  const double step = s / rate;
  const std::map<std::string, double> units{{"m", m},
                                            {"kg", kg},
                                            {"s", s},
                                            {"m/s", m / s},
                                            {"m/s2", m / s / s},
                                            {"N", kg * m / s / s},
                                            {"N/m", kg / s / s},
                                            {"kg/s", kg / s},
                                            {"kg/m2/s", kg / m / m / s},
                                            {"m3/kg/s2", m * m * m / kg / s / s},
                                            {"m/dt", m / step},
                                            {"kg/dt", kg / step},
                                            {"kg/dt2", kg / step / step},
                                            {"kg/m2/dt", kg / m / m / step}};
  std::string scaled = fmt::format("[sim]\ndt = {}\n", step) + text;
  for (std::size_t open = scaled.find('<'); open != std::string::npos; open = scaled.find('<')) {
    const std::size_t first = scaled.find_last_not_of("0123456789.", open - 1) + 1;
    const std::size_t close = scaled.find('>', open);
    const double value =
        std::stod(scaled.substr(first, open - first)) * units.at(scaled.substr(open + 1, close - open - 1));
    scaled.replace(first, close + 1 - first, fmt::format("{:e}", value));
  }
  return test_scene(scaled, sets);
}

std::vector<Finding> examine(std::shared_ptr<const Trace> trace) {
  FaultMonitor monitor(FaultMonitor::all);
  TracePlayer player(std::move(trace), 0, Interpolation::few);
  Runner runner(player, {&monitor});
  runner.run({});
  runner.explain();
  return monitor.findings();
}

void examine_until(Simulation& simulation, FaultMonitor& monitor, double time) {
  Runner(simulation, {&monitor}).run({.time = time});
}

std::vector<Finding> findings_in(const Scene& scene, double time) {
  Simulation simulation(scene, 1);
  FaultMonitor monitor;
  examine_until(simulation, monitor, time);
  return monitor.findings();
}

TraceFindings findings_in_trace(const Scene& scene, double time) {
  const Folder folder;
  const std::string trace_name = (folder.path() / "trace.csv").string();
  const std::string log_name = (folder.path() / "forces.csv").string();
  {
    OutputFile trace(trace_name);
    OutputFile log(log_name);
    TraceExport rows(&trace, &log);
    Simulation simulation(scene, 1);
    Runner(simulation, {&rows}).run({.time = time});
    rows.finish(simulation);
  }
  return {examine(TraceFile(trace_name).read()), examine(TraceFile(trace_name, {.force_log = log_name}).read())};
}

std::vector<Finding> findings_in_text(const std::string& log) {
  const Folder folder;
  folder.write("game.csv", log);
  return examine(TraceFile((folder.path() / "game.csv").string()).read());
}

std::vector<Finding> findings_in_positions(const Scene& scene, double time) {
  std::string log = "time,id,x,y,z\n";
  Simulation simulation(scene, 1);
  do {
    const State& state = simulation.state();
    for (int index = 0; index < state.count(); ++index) {
      log += fmt::format("{},{}", state.time(), state.id[index]);
      append_cells(log, state.motion.position[index]);
      log += '\n';
    }
  } while (simulation.steps_until(time) > 0 && !simulation.step().failure);
  return findings_in_text(log);
}

void check_trace_agrees(const Scene& scene, double time) {
  const std::vector<Finding> own = findings_in(scene, time);
  const TraceFindings found = findings_in_trace(scene, time);
  CHECK(motion_based(found.whole) == motion_based(own));
  CHECK(motion_based(found.with_force_log) == motion_based(own));
  CHECK(contains(names_of(found.with_force_log), "starved") == contains(names_of(own), "starved"));
}

std::string names_of(const std::vector<Finding>& findings) {
  std::set<std::string> names;
  for (const Finding& finding : findings) {
    if (finding.is_fault()) names.insert(finding.name);
  }
  return fmt::format("{}", fmt::join(names, " "));
}

Finding finding_named(const std::vector<Finding>& findings, const std::string& name) {
  const auto found = std::ranges::find(findings, name, &Finding::name);
  REQUIRE_MESSAGE(found != findings.end(), "no ", name, " among: ", names_of(findings));
  return *found;
}

}  // namespace feelforce
