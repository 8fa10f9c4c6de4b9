#include "sim/step/react.hpp"

#include <algorithm>

#include "sim/model/force.hpp"
#include "sim/model/rule.hpp"

namespace feelforce {
namespace {

/// In seconds. A lifetime that is a whole number of steps must not last one more because of rounding.
constexpr double time_rounding = 1e-9;

/// One step's reactions, and the births and deaths that they lead to.
class Reactions {
 public:
  Reactions(const WorldView& view, State& state) : view_(view), state_(state) {}

  void follow_rules(const CritterChunk& chunk) {
    for (int i = chunk.first; !chunk.traits->rules.empty() && i < chunk.last; ++i) {
      for (const auto& rule : chunk.traits->rules) {
        if (!rule->enabled) continue;
        for (const Target* target : rule->targets) choose_nearest(view_.critter(i), *target, state_);
        Reaction reaction = reaction_of(i, *rule);
        rule->react(reaction);
      }
    }
  }

  void follow_forces(const CritterChunk& chunk) {
    for (const auto& force : chunk.traits->forces) {
      if (!force->enabled || !force->reacts()) continue;
      for (int i = chunk.first; i < chunk.last; ++i) {
        if (force->is_shut_for(view_.critter(i))) continue;
        Reaction reaction = reaction_of(i, *force);
        force->react(reaction);
      }
    }
  }

  void find_deaths(const CritterChunk& chunk) {
    const double now = state_.time() + time_rounding;
    const Traits& traits = *chunk.traits;
    const bool is_mortal = traits.lifetime != unlimited || traits.health != unlimited;
    for (int i = chunk.first; i < chunk.last; ++i) {
      if (is_mortal && state_.damage[i] >= traits.health) {
        remove(i, traits, Rule::Removal::out_of_health);
      } else if (now >= state_.expires[i] || (is_mortal && now >= state_.born[i] + traits.lifetime)) {
        remove(i, traits, Rule::Removal::out_of_time);
      }
    }
  }

  bool changes_population() const { return !births_.empty() || !deaths_.empty(); }
  std::span<const int> deaths() const { return deaths_; }

  void take_effect() {
    state_.remove(view_.model, deaths_);
    for (const Birth& birth : births_) {
      if (state_.count() < max_critters) state_.add(view_.model, birth);
    }
  }

 private:
  Reaction reaction_of(int index, const Part& part) {
    double* memory = state_.memory.data() + state_.memory_at[index] + part.memory_at;
    return {view_.critter(index), state_, {memory, static_cast<std::size_t>(part.memory_size())}, births_, deaths_};
  }

  void remove(int index, const Traits& traits, Rule::Removal why) {
    for (const auto& rule : traits.rules) {
      if (!rule->enabled) continue;
      Reaction reaction = reaction_of(index, *rule);
      rule->react_to_removal(reaction, why);
    }
    deaths_.push_back(index);
  }

  const WorldView& view_;
  State& state_;
  std::vector<Birth> births_;
  std::vector<int> deaths_;
};

}  // namespace

const State& react(const StepContext& step, State& spare) {
  const Stopwatch stopwatch(step.profile, "react");
  // Rules see the motion as the step left it, so that one that moves a critter hides no touch from the rest.
  const bool has_rules =
      std::ranges::any_of(step.chunks, [](const CritterChunk& chunk) { return !chunk.traits->rules.empty(); });
  if (has_rules) spare = step.state;
  step.neighbours.forget_positions();
  const WorldView view(step.model, step.state, has_rules ? spare.motion : step.state.motion, step.state.time(),
                       &step.neighbours);

  Reactions reactions(view, step.state);
  for (const CritterChunk& chunk : step.chunks) reactions.follow_rules(chunk);
  for (const CritterChunk& chunk : step.chunks) reactions.follow_forces(chunk);
  for (const CritterChunk& chunk : step.chunks) reactions.find_deaths(chunk);
  if (!has_rules) {
    if (!reactions.changes_population()) return step.state;
    spare = step.state;
  }
  for (const int index : reactions.deaths()) spare.damage[index] = step.state.damage[index];
  reactions.take_effect();
  return spare;
}

}  // namespace feelforce
