// Diagnosing a scene as `feelforce check` does.
#pragma once

#include "diagnostics/causes/diagnose.hpp"
#include "diagnostics/run_checker.hpp"
#include "findings/clinic.hpp"

namespace feelforce {

/// Without the notes.
inline std::vector<Finding> faults_by(const Scene& scene, double time) {
  RunChecker checker(std::make_unique<Simulation>(scene, 1));
  checker.advance({.time = time}, no_deadline);
  checker.finish(Expectations::Ending::final);
  std::vector<Finding> found = checker.findings();
  std::erase_if(found, [](const Finding& each) { return !each.is_fault(); });
  return found;
}

inline std::vector<Finding> diagnosed(const Scene& scene, const CureSearch& search) {
  Task<std::vector<Finding>> task = diagnose(scene, faults_by(scene, search.duration), search);
  task.advance(no_deadline);
  return task.result();
}

/// Checks that the first finding has this cause, and a proved cure that leaves no fault. Returns the finding.
inline Finding check_cured(const Scene& scene, double time, Cause cause) {
  const std::vector<Finding> findings = diagnosed(scene, {time});
  REQUIRE_FALSE(findings.empty());
  const Finding& root = findings[0];
  INFO(root.name, ": ", root.message, "\n", root.evidence, "\n", root.suggestion.label, "\n", root.suggestion.caveat);
  CHECK(name_of(root.cause) == name_of(cause));
  CHECK(root.evidence.find_first_of("0123456789") != std::string::npos);
  REQUIRE(root.suggestion.is_proved);
  CHECK(names_of(faults_by(scene.edited(root.suggestion.edits), time)) == "");
  return root;
}

}  // namespace feelforce
