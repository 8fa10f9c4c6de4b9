#pragma once

#include <string>

#include "diagnostics/findings/cause.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// What to change in a game's code for a cause, in its engine's words. For `unknown`, what else to log.
std::string advice_for(Cause cause, const Trace& trace);

}  // namespace feelforce
