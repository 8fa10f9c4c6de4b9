#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/model/force_info.hpp"
#include "sim/model/policy.hpp"
#include "sim/model/shape.hpp"
#include "sim/model/state_machine.hpp"
#include "sim/model/turn_limits.hpp"

namespace feelforce {

class Force;
class Formula;
class Rule;

/// A stretch of a critter's memory. Its name lets the content follow its owner when the scene is edited.
struct MemorySlot {
  std::string name;
  int at = 0;
  int size = 0;
};

/// Everything that a kind says about its critters, with inheritance and overrides worked out.
struct Traits {
  double radius = 0.5;
  double density = 1;
  double mass = unlimited;  ///< Unless given, density × radius³.
  double max_speed = unlimited;
  TurnLimits turning;
  Blend blend;                   ///< The policy and `max_force`.
  std::int64_t think_every = 0;  ///< 0: afresh at every stage of every step.
  bool simple_vehicle = false;   ///< Its steering acts as on OpenSteer's SimpleVehicle.
  bool fixed = false;
  std::string motion;  ///< A formula of time that gives its position. Empty for none.
  bool solid = false;
  double bounciness = 1;
  double friction = 0;
  double lifetime = unlimited;
  double health = unlimited;
  Colour colour;
  Shape shape;
  StateMachine machine;

  /// In list order, each group followed by its members, and the listener last.
  std::vector<std::shared_ptr<const Force>> forces;
  std::vector<std::shared_ptr<const Rule>> rules;

  /// One for each row that a recorder keeps of such a critter: each of `forces`, or each force in a game's log.
  std::vector<ForceInfo> force_infos;

  // Set by the loader.
  int kind = -1;                                  ///< Index in the model's kinds; -1 for none.
  std::vector<int> physical;                      ///< The enabled forces that bypass the policy.
  bool faces_velocity = true;                     ///< Its heading follows its velocity, as nothing else turns it.
  std::shared_ptr<const Formula> motion_formula;  ///< Null unless it has a `motion`.
  bool has_rod = false;
  bool has_gates = false;  ///< Some force has `states` or an `if`.
  bool decides = false;    ///< Some force, limit or transition has work to do in Decide.
  std::vector<MemorySlot> memory;
  int memory_size = 0;
  int steering_cache_at = -1;     ///< With `think_every`: where a critter's memory holds its SteeringCache.
  int smoothed_steering_at = -1;  ///< With `simple_vehicle`: where it holds the force that last acted.

  Params params();
  const Force& force(int index) const { return *forces[static_cast<std::size_t>(index)]; }
  int force_count() const { return static_cast<int>(forces.size()); }
  const ForceInfo& info(int row) const { return force_infos[static_cast<std::size_t>(row)]; }
  int row_count() const { return static_cast<int>(force_infos.size()); }
  /// The force that follows the player's input, or null.
  const Force* listener() const;
  /// Whether forces and contacts can move it.
  bool is_free() const { return !fixed && !motion_formula; }
  bool is_body() const { return shape.type != Shape::Type::none; }
  /// Whether it moves, and has limits on how its velocity may turn or slow.
  bool is_limited() const { return is_free() && turning.is_set(); }
  /// Sets `size` numbers of every critter's memory aside, and returns where they start.
  int reserve(std::string name, int size);
  /// Derives the rest once the forces and rules are in place.
  void complete();
};

}  // namespace feelforce
