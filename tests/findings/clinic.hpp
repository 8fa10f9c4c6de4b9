// Examining scenes that are written with units, so that one text can be tried at many scales.
#pragma once

#include <set>

#include "diagnostics/fault_monitor.hpp"
#include "support/world.hpp"

namespace feelforce {

/// How many metres, kilograms and seconds stand for one of each; and the steps in one such second.
struct Scale {
  double length = 1;
  double mass = 1;
  double time = 1;
  double rate = 60;
};

/// From millimetres to kilometres, grams to tonnes, and a hundredth of a second to a minute.
const std::vector<Scale>& scales();

/// The scene in which each quantity such as `5<m/s>` has become a number at this scale, as has dt.
/// `text` starts with more keys of [sim], if it has any.
Scene scaled_scene(const std::string& text, const Scale& scale = {}, const Sets& sets = {});

std::vector<Finding> examine(std::shared_ptr<const Trace> trace);
/// Steps until `time` or a blow-up.
void examine_until(Simulation& simulation, FaultMonitor& monitor, double time);
std::vector<Finding> findings_in(const Scene& scene, double time);
/// The findings in the scene's trace, written to a file and opened again, by itself and with the force log.
struct TraceFindings {
  std::vector<Finding> whole, with_force_log;
};
TraceFindings findings_in_trace(const Scene& scene, double time);
/// Those in a CSV log.
std::vector<Finding> findings_in_text(const std::string& log);
/// Those in a log of its positions alone.
std::vector<Finding> findings_in_positions(const Scene& scene, double time);
/// Checks that the trace gives the motion-based findings, and with the force log `starved` too.
void check_trace_agrees(const Scene& scene, double time);
/// The names of the faults among them, each once, sorted and joined by spaces.
std::string names_of(const std::vector<Finding>& findings);
/// Fails the test if there is none of that name.
Finding finding_named(const std::vector<Finding>& findings, const std::string& name);

}  // namespace feelforce
