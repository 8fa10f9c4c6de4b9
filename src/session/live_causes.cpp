#include "session/live_causes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "diagnostics/causes/diagnose.hpp"
#include "diagnostics/cures/guard.hpp"
#include "diagnostics/cures/remedy.hpp"
#include "diagnostics/findings/known_causes.hpp"
#include "diagnostics/run_checker.hpp"
#include "experiments/diagnose_log.hpp"

namespace feelforce {
namespace {

bool lists_same_fault(const std::vector<Finding>& findings, const Finding& wanted) {
  return std::ranges::find(findings, fault_key(wanted), fault_key) != findings.end();
}

/// `seen` are the faults of the run in the window.
Task<std::vector<Finding>> diagnose_from_start(Scene scene, std::vector<Finding> seen) {
  const StopRule natural = natural_end(scene);
  CureSearch search{.duration =
                        natural.step ? static_cast<double>(*natural.step) * scene.model().settings.dt : natural.time};
  // The window's run has no end, so it may have shown a fault later than `check` would look.
  for (const Finding& each : seen) {
    if (each.certain_at > search.duration) search.duration = rounded_up(1.25 * each.certain_at);
  }
  std::vector<Finding> found = seen;
  if (search.can_afford(scene)) {
    RunChecker checker(std::make_unique<Simulation>(scene, 1));
    const auto slice = [&](HasTime has_time) { return checker.advance({.time = search.duration}, has_time); };
    co_await InSlices(slice);
    checker.finish(Expectations::Ending::final);
    found = checker.findings();
  }
  found = co_await diagnose(scene, found, search);
  for (Finding& finding : found) {
    if (finding.suggestion.is_proved && !finding.is_consequence && finding.expression.empty())
      finding.suggestion.guard = co_await find_guard(scene, finding, search);
  }
  for (Finding& finding : seen) {
    if (lists_same_fault(found, finding)) continue;
    finding.suggestion.caveat = "The scene as it is now does not show this when it is run from the start.";
    found.push_back(finding);
  }
  co_return found;
}

Value document_without_twins(const Scene& scene) {
  Value document = scene.document();
  document.erase("twin");
  return document;
}

}  // namespace

LiveCauses::LiveCauses(OpenRun& run, const Editor& editor, const LiveDiagnostics& diagnostics)
    : run_(run), editor_(editor), diagnostics_(diagnostics) {
  run.listen([this](RunEvent event) {
    if (event == RunEvent::opened || event == RunEvent::reloaded) forget();
  });
}

bool LiveCauses::is_searching() const {
  return search_ || (diagnostics_.judge() != nullptr && diagnostics_.judge()->is_searching());
}

void LiveCauses::forget() {
  search_.reset();
  scene_.reset();
  asked_.clear();
  diagnosed_.clear();
}

void LiveCauses::follow_scene() {
  const Scene& present = editor_.starting_scene();
  if (!scene_ || scene_->is_same_version(present)) return;
  // Showing a cure as a twin makes a new version of the scene, which runs just the same.
  if (document_without_twins(*scene_) != document_without_twins(present)) return forget();
  scene_ = present;
}

void LiveCauses::start() {
  asked_.clear();
  for (const Finding* finding : diagnostics_.findings()) asked_.push_back(*finding);
  if (!run_.can_edit()) {
    search_.emplace(diagnose_log(run_.feed()->trace(), asked_));
    return;
  }
  std::erase_if(asked_, [](const Finding& each) { return !each.is_fault(); });
  scene_ = editor_.starting_scene();
  search_.emplace(diagnose_from_start(*scene_, asked_));
}

void LiveCauses::search(HasTime has_time) {
  // A live game's findings come with their causes.
  if (run_.link() != nullptr) return;
  follow_scene();
  const auto is_new = [&](const Finding* each) {
    return each->is_fault() && !lists_same_fault(asked_, *each) && !lists_same_fault(diagnosed_, *each);
  };
  // A log is fitted as a whole, so that waits until all of it has been looked through.
  const bool is_ready = run_.can_edit() || (run_.feed() != nullptr && !diagnostics_.is_catching_up());
  if (!search_ && is_ready && std::ranges::any_of(diagnostics_.findings(), is_new)) start();
  if (!search_ || !search_->advance(has_time)) return;
  try {
    diagnosed_ = search_->result();
  } catch (const InputError&) {
    // An expectation cannot be evaluated, which the run in the window reports for itself.
  }
  search_.reset();
}

std::vector<Finding> LiveCauses::findings() const {
  // A log has been looked through to its end. A scene is diagnosed to its end, and the run in view may not be so far.
  const bool is_log = !run_.can_edit();
  std::vector<Finding> seen = is_log ? diagnosed_ : std::vector<Finding>();
  for (const Finding* finding : diagnostics_.findings()) {
    if (!is_log || !lists_same_fault(diagnosed_, *finding)) seen.push_back(*finding);
  }
  return with_known_causes(std::move(seen), diagnosed_);
}

}  // namespace feelforce
