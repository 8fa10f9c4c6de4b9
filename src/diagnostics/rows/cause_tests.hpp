// Tests that name the cause of a symptom from an agent's rows alone. Each gives nothing unless the rows settle it.
#pragma once

#include "diagnostics/findings/cause.hpp"
#include "diagnostics/rows/track.hpp"

namespace feelforce {

struct ShownCause {
  Cause cause = Cause::unknown;
  std::string evidence;
  bool is_never_meant = false;  ///< So a symptom that was only a note is a fault after all.
};

/// An agent's way to one target, which may move but is not swapped for another. It has at least two rows.
struct Leg {
  Track track;
  int onset = 0;             ///< The row at which the symptom began.
  bool is_on_route = false;  ///< The agent has other targets before or after this one.
  bool is_followed = false;  ///< It is given another target at the end.
};

/// `track` is the rows before a number stopped being finite.
std::optional<ShownCause> explain_blow_up(const Track& track, int agent);
/// `track` is the rows up to a time at which its heading flicks to and fro.
std::optional<ShownCause> explain_flicking_heading(const Track& track);
/// `track` is the rows up to the one at which it is inside the level's scenery. The cause may be `unknown`.
ShownCause explain_entering_scenery(const Track& track, int agent);

/// It steadily goes a way that is a simple slip from the way to its target.
std::optional<ShownCause> explain_by_direction(const Leg& leg);
/// The same, from its first move from rest. Inertia bends the rest of its course.
std::optional<ShownCause> explain_by_setting_off(const Leg& leg);
/// It ends further from its target than it began, by no slip that is known.
std::optional<ShownCause> explain_going_astray(const Leg& leg);
/// It follows its quarry's heading, and not the way to the quarry.
std::optional<ShownCause> explain_by_lead(const Leg& leg);
/// It slides along something that the log does not show.
std::optional<ShownCause> explain_by_unseen_wall(const Leg& leg);
/// It has come to a stop, and its logged velocity still points on.
std::optional<ShownCause> explain_by_unspent_velocity(const Leg& leg);
/// Its moves have become too small to change a whole number.
std::optional<ShownCause> explain_by_rounding(const Leg& leg);

/// It heads straight for its target, and stops dead before it gets there.
std::optional<ShownCause> explain_by_dead_stop(const Leg& leg);
/// It goes round its target on a circle.
std::optional<ShownCause> explain_by_circle(const Leg& leg);
/// Each move is the same multiple of the way to its target times dt, and takes it well past.
std::optional<ShownCause> explain_by_long_lerp(const Leg& leg);
/// It reverses again and again, across its target or at a set distance from it.
std::optional<ShownCause> explain_by_reversals(const Leg& leg);
/// It passes a waypoint, and is given the next only when it comes back nearer.
std::optional<ShownCause> explain_by_second_pass(const Leg& leg);
/// It passes its target, and how it slowed says why.
std::optional<ShownCause> explain_by_braking(const Leg& leg);

}  // namespace feelforce
