#include "diagnostics/fault_monitor.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

[[noreturn]] void refuse_silence(const Scene& scene, const std::string& cause) {
  throw InputError(scene.located("check.silence: " + cause, scene.checks().silence_line));
}

}  // namespace

FaultMonitor::FaultMonitor(int most_watched) : watchlist_(most_watched) {
  for (const FindingType& type : finding_types()) detectors_.push_back(type.make != nullptr ? type.make() : nullptr);
}

template <class Visit>
void FaultMonitor::each_detector(const Visit& visit) {
  const std::span<const FindingType> types = finding_types();
  for (std::size_t k = 0; k < types.size(); ++k) {
    if (detectors_[k]) visit(*detectors_[k], Reporter{findings_, types[k]});
  }
}

void FaultMonitor::see_changes(const RunSource& run, const SceneChanges& changes) {
  watchlist_.see_changes(run.view(), changes);
  each_detector([&](Detector& detector, const Reporter&) { detector.see_changes(changes); });
}

bool FaultMonitor::watch(const RunSource& run, Recorder& recorder) {
  findings_.silence(run.checks().silence);
  watchlist_.choose(run.model(), run.state(), recorder);
  return true;
}

void FaultMonitor::see_forces(const RunSource& run, const WorldView& start, const Recorder& recorder) {
  watchlist_.each_sample(start, recorder, run.trace(), [&](const AgentSample& agent) {
    each_detector([&](Detector& detector, const Reporter& report) { detector.see(agent, report); });
    if (on_sample) on_sample(agent);
  });
  each_detector([&](Detector& detector, const Reporter& report) { detector.end_step(start, run.trace(), report); });
}

void FaultMonitor::see_step(const RunSource& run, const StepReport& report) {
  if (!report.failure || !report.failure->is_blow_up()) return;
  const WorldView view = run.view();
  each_detector(
      [&](Detector& detector, const Reporter& reporter) { detector.see_blow_up(view, *report.failure, reporter); });
}

void FaultMonitor::forget_from(double time) {
  findings_.forget_from(time);
  watchlist_.forget_from(time);
}

void check_silenced_findings(const Scene& scene) {
  std::vector<std::string> findings;
  for (const FindingType& type : finding_types()) findings.emplace_back(type.name);
  for (const std::string& text : scene.checks().silence) {
    const std::string finding = SilenceEntry(text).finding;
    if (std::ranges::find(findings, finding) != findings.end()) continue;
    refuse_silence(scene, "no finding is called " + in_quotes(finding) + suggestion(finding, findings));
  }
}

void check_silence(const Scene& scene) {
  check_silenced_findings(scene);
  std::vector<std::string> tables;
  for (const Group& group : scene.model().groups) tables.push_back(group.name);
  for (const std::string& text : scene.checks().silence) {
    const std::string_view whom = SilenceEntry(text).whom;
    if (whom.empty() || std::ranges::find(tables, whom) != tables.end() || scene.model().find_name(whom)) continue;
    refuse_silence(scene, "no critter, spawn or kind is called " + in_quotes(whom) + suggestion(whom, tables));
  }
}

}  // namespace feelforce
