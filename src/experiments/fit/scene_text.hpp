// Writes fitted agents as a scene file.
#pragma once

#include "experiments/fit/agent_fit.hpp"

namespace feelforce::fit {

/// What a fitted scene says of where it came from.
struct Origin {
  std::string log_name;
  const GameEngine* engine = &no_engine;
  Terms terms;
  Value ghost;  ///< The scene's [view.over] table, if it is to have one.
  Value level;  ///< The document of the log's level, if it has one.
};

enum class Steps {
  as_logged,  ///< One for each row, with events that change dt where the frames are uneven.
  even,       ///< For a diagnosis, since the detectors start afresh whenever a scene's dt changes.
};

struct FittedScene {
  std::string text;
  /// The furthest that a fitted agent strays from its rows when the text itself is run, as a share of its trip.
  double gap_share = 0;
};

/// At least one of the agents must have a fit. The others, and moving targets, repeat their logged motion by events,
/// of which it writes as few as keep the fitted agents about as near to the log as their fits are.
Task<FittedScene> write_scene(std::span<const AgentFit> agents, const Origin& origin, Steps steps);

}  // namespace feelforce::fit
