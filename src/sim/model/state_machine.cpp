#include "sim/model/state_machine.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "sim/model/formula.hpp"
#include "sim/model/world_view.hpp"

namespace feelforce {
namespace {

/// The index in `now` of a state of `old`, or -1. A new name in the place of one that is gone is that state renamed.
int index_after_edit(const StateMachine& old, const StateMachine& now, int state) {
  const auto place = static_cast<std::size_t>(state);
  if (const int same = now.index_of(old.names[place]); same >= 0) return same;
  return now.names.size() == old.names.size() && old.index_of(now.names[place]) < 0 ? state : -1;
}

}  // namespace

bool Gate::covers(std::string_view state) const { return states.empty() || std::ranges::count(states, state) > 0; }

bool Gate::admits(const Critter& critter, bool was_on) const {
  if (!covers(state_name(critter))) return false;
  try {
    return compiled == nullptr || compiled->holds(critter, was_on);
  } catch (const ScriptError& error) {
    throw ScriptError(place + ".if, for " + critter.name() + ": " + error.what());
  }
}

Params Transition::params() {
  return {
      param::states("from", gate.states, "The state that it leaves, or a list of them. Default: any other state."),
      param::text("to", to, "The state that it enters.").required(),
      param::condition("if", gate.condition, "It is taken in the first step that begins with this true.").required(),
      param::flag("enabled", enabled, "False switches it off."),
  };
}

int StateMachine::index_of(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

void StateMachine::enter(double* numbers, int state, double time) {
  numbers[0] = state + 1;
  numbers[1] = time;
}

void StateMachine::carry_over(const StateMachine& old, double* numbers, double time) const {
  if (!old.is_set()) return enter(numbers, first, time);
  const int state = index_after_edit(old, *this, numbers[0] == 0 ? old.first : static_cast<int>(numbers[0]) - 1);
  if (state < 0 || (index_after_edit(old, *this, old.first) != first && state != first))
    return enter(numbers, first, time);
  if (numbers[0] != 0) numbers[0] = state + 1;
}

int state_index(const Critter& critter) {
  const StateMachine& machine = critter.traits().machine;
  if (!machine.is_set()) return -1;
  const double number = critter.recall(machine.memory_at);
  return number == 0 ? machine.first : static_cast<int>(number) - 1;
}

std::string_view state_name(const Critter& critter) {
  const int state = state_index(critter);
  return state < 0 ? std::string_view() : critter.traits().machine.names[static_cast<std::size_t>(state)];
}

double time_in_state(const Critter& critter) {
  const StateMachine& machine = critter.traits().machine;
  const bool has_changed = machine.is_set() && critter.recall(machine.memory_at) != 0;
  const double time = has_changed ? critter.world().time - critter.recall(machine.memory_at + 1) : critter.age();
  // To the nanosecond, so that `time_in_state >= 1` takes the same number of steps whenever the state was entered.
  return std::round(time * 1e9) / 1e9;
}

const Transition* transition_due(const Critter& critter) {
  const std::string_view state = state_name(critter);
  for (const Transition& transition : critter.traits().machine.transitions) {
    if (transition.leaves(state) && transition.gate.admits(critter)) return &transition;
  }
  return nullptr;
}

}  // namespace feelforce
