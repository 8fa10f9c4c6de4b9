// What a force is, apart from how it is computed. A game's log has these for its forces, and no formulas.
#pragma once

#include <cstdint>
#include <string>

namespace feelforce {

/// What a force is for. The same motion is a fault under one force and the whole point of another.
enum class Purpose : std::uint8_t {
  physical,  ///< Not steering at all: gravity, drag.
  reach,     ///< Takes the critter to its target: seek, arrive.
  travel,    ///< Takes the critter along, to no one point: follow-path, hide.
  crowd,     ///< Keeps the critter's place among others, where a restless balance is the aim: separation, queue.
  wander,    ///< Changes at random.
  player,    ///< Follows the player's input: a listener.
  group,     ///< Only repeats the total of its members.
  avoid,     ///< Keeps the critter from running into things, so no cure may switch it off: avoid-walls, contain.
  other,     ///< Any other built-in steering: flee, steer.
  unknown,   ///< Steering from a script or a game, which could be any of the above.
};

/// What a steering force's request depends on, and so whether it lets up once the critter moves as it should.
enum class Feedback : std::uint8_t {
  velocity,       ///< The request shrinks with the error in the velocity. This is assumed unless another is declared.
  velocity_sign,  ///< The request follows the error in the velocity, at full length however small that is.
  position,       ///< The request ignores the velocity.
  none,           ///< The request is constant.
};

/// What a force should keep a critter from running into.
enum class Shuns : std::uint8_t {
  nothing,
  walls,
  obstacles,  ///< The fixed critters of its kind.
  fellows,    ///< The moving critters of its kind.
};

/// What a force does, for code that judges, cures or draws forces without knowing their types.
struct Abilities {
  Feedback feedback = Feedback::velocity;
  bool brakes_at_target = false;  ///< It lowers the desired speed near its target.
  bool leads_target = false;      ///< It aims at where a moving target will be.
  bool plans_route = false;       ///< It goes round the scenery that stands between it and its target.
  bool is_tether = false;         ///< It ties the critter to its first target, as a spring does.
  bool acts_at_point = false;     ///< It is a given force at a given point of a body, so both can be dragged.
  bool reads_pointer = false;     ///< It follows the player's pointer.
  bool only_turns = false;        ///< It acts across the velocity, so it cannot set a critter moving.
  /// It is a damped spring that should bring the critter to its target, but its damper ignores sideways motion.
  bool ignores_circling = false;
  /// For a force that reaches a target and does not brake: the type that does the same and brakes.
  const char* braking_type = nullptr;
  Shuns shuns = Shuns::nothing;
  bool avoids_reciprocally = false;  ///< Critters that have it share the avoiding, and take turns in a jam.
};

/// The heading of one row of a critter's forces, for whoever shows or judges the row.
struct ForceInfo {
  std::string name;
  std::string label;  ///< Unique on a critter: the name, after those of the groups around it ("avoid.walls").
  std::string type;
  Purpose purpose = Purpose::unknown;
  bool steers = true;  ///< Goes through the policy.
  int parent = -1;     ///< The row of the group that holds it, or -1.
  Abilities abilities;

  bool is_group() const { return purpose == Purpose::group; }
};

}  // namespace feelforce
