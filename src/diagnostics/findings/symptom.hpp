// What a detector measured, for the code that looks for the cause and the cure.
#pragma once

#include <string>
#include <vector>

#include "base/math.hpp"

namespace feelforce {

/// The way in which a critter fails to get to its goal.
enum class Shortfall {
  none,
  stalls,        ///< It comes to rest short of the goal.
  blown_away,    ///< It steers towards the goal, and another force carries it off.
  circles,       ///< It keeps moving about the goal, and gets no nearer.
  crawls,        ///< It closes in at a small part of its top speed.
  wrong_way,     ///< It steadily takes itself away from the goal.
  held_up,       ///< Other critters are in its way.
  never_gains,   ///< Its quarry stays as far off as ever.
  doubles_back,  ///< It passes close to a waypoint, and has to come round again.
};

/// Each detector fills in what it has measured, and leaves the rest.
struct Symptom {
  Shortfall shortfall = Shortfall::none;
  double trip = 0;             ///< The critter's greatest distance from its goal.
  double distance = 0;         ///< What is still to go; or the depth of an overshoot or overlap, or an orbit's radius.
  double speed = 0;            ///< Its mean speed meanwhile, or the speed at which it passed or hit something.
  double closing_speed = 0;    ///< The part of that which was towards the goal. Negative if away.
  double safe_dt = unlimited;  ///< The longest step that would avoid the fault.
  double turn_radius = 0;      ///< The turning circle that would just have reached the goal.
  std::string rival;           ///< The label of the force that cancels, starves or cuts in on the finding's own.
  std::vector<int> groups;     ///< The model's group of each table whose critters show it.
};

}  // namespace feelforce
