// Names the causes of a log's findings where its rows settle them, with no model of the game.
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// Gives a cause and its evidence to each finding that lacks one, if the rows show it, and advice to each that has
/// none. It reads a bounded number of rows for each finding.
void name_causes_from_rows(const Trace& trace, std::vector<Finding>& findings);

/// A `frame-dependent` finding if two logs of the same play, at different frame rates, show that the motion follows the
/// frame time. Agents are paired by name.
std::optional<Finding> frame_dependence_between(const Trace& a, const Trace& b);

}  // namespace feelforce
