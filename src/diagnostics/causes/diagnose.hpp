// From a scene's symptoms to their causes and cures, by running it again with one thing changed.
#pragma once

#include "diagnostics/cures/trials.hpp"

namespace feelforce {

/// Gives each fault among `findings` its cause, the evidence and the smallest cure that can be proved, and puts the
/// roots first. What a root's cure also removes is its consequence. It makes no run if there is no fault.
Task<std::vector<Finding>> diagnose(Scene scene, std::vector<Finding> findings, CureSearch search);

}  // namespace feelforce
