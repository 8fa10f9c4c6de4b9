// A fit in words, for the terminal and for the scene's comments.
#pragma once

#include "experiments/fit/agent_fit.hpp"

namespace feelforce::fit {

/// What fits the agent, how well, and a line for each value. Or why nothing does.
std::string report_on(const AgentFit& fit, const GameEngine& engine, const Terms& terms);

/// "A model (arrive, with max_force 0.6 and ...) retraces the log to 0.01% of the trip." The agent must have a fit.
std::string model_sentence(const AgentFit& fit, const GameEngine& engine);

}  // namespace feelforce::fit
