// States, the transitions between them, and the gates that say when a force or a transition applies. A critter's state
// is part of its memory, so it rewinds with the rest, and enters the hash only in scenes that have states.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/param.hpp"

namespace feelforce {

class Condition;
class Critter;

/// "In one of these states, and if this holds."
struct Gate {
  std::vector<std::string> states;  ///< Empty for every state.
  std::string condition;            ///< Empty for always.

  // Set by the loader.
  std::shared_ptr<const Condition> compiled;  ///< Null without a condition.
  std::string place;                          ///< The path of its table: "kind.guard.transitions.0".

  bool is_set() const { return !states.empty() || compiled != nullptr; }
  bool covers(std::string_view state) const;
  /// `was_on` is whether it let the critter through in the step before. Throws ScriptError.
  bool admits(const Critter& critter, bool was_on = false) const;
};

struct Transition {
  Gate gate;  ///< Its `from` and its `if`.
  std::string to;
  bool enabled = true;

  Params params();
  /// Whether it is tested in this state. One with no `from` leaves every state but its own `to`.
  bool leaves(std::string_view state) const {
    return enabled && gate.covers(state) && (!gate.states.empty() || state != to);
  }
};

struct StateMachine {
  /// A critter's memory holds its state's index plus one, and the time at which it entered it. Both are zero while it
  /// is in the state that it was born in.
  static constexpr int memory_size = 2;

  std::vector<std::string> names;  ///< Empty for critters that have no states.
  int first = 0;
  std::vector<Transition> transitions;  ///< In the order in which they are tested.
  int memory_at = -1;

  bool is_set() const { return !names.empty(); }
  /// -1 for a name that it lacks.
  int index_of(std::string_view name) const;
  /// Writes a state into the machine's own numbers of a critter's memory.
  static void enter(double* numbers, int state, double time);
  /// Makes those numbers mean in this machine what they meant in an earlier version of it. A critter stays in its
  /// state, renamed or not. It goes to the first state if its own is gone, or if another has been made the first.
  void carry_over(const StateMachine& old, double* numbers, double time) const;
};

/// An index in the `names` of its machine; -1 if it has no states.
int state_index(const Critter& critter);
/// Empty if it has no states.
std::string_view state_name(const Critter& critter);
/// In seconds: since its last transition, or else since its birth.
double time_in_state(const Critter& critter);
/// The transition that a step from this moment takes, or null. Throws ScriptError.
const Transition* transition_due(const Critter& critter);

}  // namespace feelforce
