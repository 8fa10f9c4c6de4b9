#include "sim/step/switcher.hpp"

#include <algorithm>

#include "sim/model/force.hpp"
#include "sim/model/steering_cache.hpp"

namespace feelforce {
namespace {

void take_transition(const Critter& critter, double* memory) {
  const StateMachine& machine = critter.traits().machine;
  if (const Transition* due = transition_due(critter))
    StateMachine::enter(memory + machine.memory_at, machine.index_of(due->to), critter.world().time);
}

void set_gates(const Critter& critter, double* memory) {
  const Traits& traits = critter.traits();
  for (const auto& force : traits.forces) {
    if (force->gate_at < 0) continue;
    // A group comes before its members, so its gate is settled already.
    const int outer = force->parent < 0 ? -1 : traits.force(force->parent).gate_at;
    const bool was_open = memory[force->gate_at] != 0;
    const bool is_open = force->enabled && (outer < 0 || memory[outer] != 0) && force->gate.admits(critter, was_open);
    memory[force->gate_at] = is_open ? 1 : 0;
    if (is_open != was_open && force->steers()) SteeringCache::drop(traits, memory);
  }
}

}  // namespace

void Switcher::settle(const StepContext& step) {
  const auto has_transitions = [](const Traits& traits) { return !traits.machine.transitions.empty(); };
  const auto has_gates = [](const Traits& traits) { return traits.has_gates; };
  update_memory(step, has_transitions, take_transition);
  update_memory(step, has_gates, set_gates);
}

void Switcher::update_memory(const StepContext& step, bool (*applies)(const Traits&),
                             void (*decide)(const Critter&, double*)) {
  if (std::ranges::none_of(step.chunks, [&](const CritterChunk& chunk) { return applies(*chunk.traits); })) return;
  State& state = step.state;
  next_ = state.memory;
  const WorldView view(step.model, state);
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    for (int i = chunk.first; applies(*chunk.traits) && i < chunk.last; ++i)
      decide({view, i, *chunk.traits}, &next_[state.memory_at[i]]);
  });
  std::swap(state.memory, next_);
}

}  // namespace feelforce
