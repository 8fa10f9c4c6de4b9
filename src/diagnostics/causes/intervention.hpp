// Names one finding's cause by which change removes it, and finds its cure.
#pragma once

#include "diagnostics/cures/trials.hpp"

namespace feelforce {

struct InterventionResult {
  Finding finding;  ///< With its cause, evidence and suggestion.
  Grade grade = Grade::fails;
  std::vector<Finding> left;  ///< What the run shows with the suggestion, if there is one.
};

/// `finding` must name a critter, and its tables. The runs take their work from `budget`.
Task<InterventionResult> intervene(Scene scene, Finding finding, CureSearch search, std::int64_t& budget);

}  // namespace feelforce
