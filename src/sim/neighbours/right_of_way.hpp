// Who goes first in a jam. Velocity obstacles are fair to both sides, so two streams that meet in a doorway stand there
// for ever. A critter that has stood too long therefore takes a ticket, which spreads to those who are going its way.
// The stream with the older ticket walks, in the order in which it stands, and the other waits and makes room.
#pragma once

#include <span>

#include "sim/neighbours/half_planes.hpp"

namespace feelforce {

/// What a critter remembers of being held up. It is all zero for one that walks freely.
struct JamMemory {
  static constexpr int size = 4;

  double stalled = 0;   ///< For how long it has stood while wanting to go, in s.
  double ticket = 0;    ///< Lower is older; 0 for none.
  double cornered = 0;  ///< How long it has been stuck with no way to make room, in s.
  double excused = 0;   ///< For how much longer it goes first because of that, in s.
};

/// A critter in or near a jam.
struct Walker {
  Vec2 offset;          ///< From the critter whose way is being settled.
  Vec2 direction;       ///< In which it wants to go now. Zero if it wants to stand.
  Vec2 to_destination;  ///< From it to its final target. Without one, some way along `direction`.
  double radius;
  int index;
  JamMemory memory;
};

/// What the critter itself knows besides.
struct JamSituation {
  Vec2 velocity;
  Vec2 wanted;
  double max_speed;
  double patience;
  double dt;
  double new_ticket;  ///< The one that it would be given now.
  bool is_by_scenery;
};

/// Whether a critter wants enough of its top speed to be on its way. One that wants less has arrived.
bool wants_to_go(const Vec2& wanted, double max_speed);

/// Updates how long the critter has stood, and gives it a ticket once that is too long.
void count_stall(JamMemory& memory, const JamSituation& situation);

/// Whether tickets settle the way between two critters, and no velocity obstacle.
inline bool is_by_ticket(double ticket, double other_ticket) { return ticket != 0 || other_ticket != 0; }

/// The velocity that `self` wants once it has given way to those who go first. Updates `next`, its memory for the
/// following step.
Vec2 give_way(const Walker& self, std::span<const Walker> others, const JamSituation& situation, JamMemory& next);

}  // namespace feelforce
