// From a scene's symptoms to their causes and cures, by running it again with one thing changed.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "run/task.hpp"
#include "scene/scene.hpp"

namespace feelforce {

struct CureSearch {
  double duration = 0;         ///< The length of the run in which the findings were made.
  std::vector<Edit> setup;     ///< Edits of the state that come before every run, such as a key that is held down.
  std::optional<Terms> terms;  ///< A game's units and words, for a scene that was fitted to its log.
  /// The work allowed for all the runs, in steps of one critter. This many take a few seconds.
  std::int64_t budget = 8'000'000;
};

/// Gives each fault among `findings` its cause, the evidence and the smallest cure that can be proved, and puts the
/// roots first. It makes no run if there is no fault.
Task<std::vector<Finding>> diagnose(Scene scene, std::vector<Finding> findings, CureSearch search);

}  // namespace feelforce
