// Tests that name the cause of a symptom from an agent's rows alone. Each gives nothing unless the rows settle it.
#pragma once

#include "diagnostics/findings/cause.hpp"
#include "diagnostics/rows/track.hpp"

namespace feelforce {

struct ShownCause {
  Cause cause = Cause::unknown;
  std::string evidence;
};

/// An agent's way to one target, which may move but is not swapped for another. It has at least two rows.
struct Leg {
  Track track;
  int onset = 0;             ///< The row at which the symptom began.
  bool is_on_route = false;  ///< The agent has other targets before or after this one.
};

/// `track` is the rows before a number stopped being finite.
std::optional<ShownCause> explain_blow_up(const Track& track, int agent);

/// It steadily goes a way that is a simple slip from the way to its target.
std::optional<ShownCause> explain_by_direction(const Leg& leg);
/// It follows its quarry's heading, and not the way to the quarry.
std::optional<ShownCause> explain_by_lead(const Leg& leg);
/// It slides along something that the log does not show.
std::optional<ShownCause> explain_by_unseen_wall(const Leg& leg);
/// Its moves have become too small to change a whole number.
std::optional<ShownCause> explain_by_rounding(const Leg& leg);

/// It goes round its target on a circle.
std::optional<ShownCause> explain_by_circle(const Leg& leg);
/// It reverses again and again, across its target or at a set distance from it.
std::optional<ShownCause> explain_by_reversals(const Leg& leg);
/// It passes its target, and how it slowed says why.
std::optional<ShownCause> explain_by_braking(const Leg& leg);

}  // namespace feelforce
