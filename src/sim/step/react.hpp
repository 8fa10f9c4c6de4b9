#pragma once

#include "sim/step/context.hpp"

namespace feelforce {

/// The React phase: rules, then deaths and births. Critters' indices change.
void react(const StepContext& step);

}  // namespace feelforce
