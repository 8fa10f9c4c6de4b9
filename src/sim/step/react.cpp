#include "sim/step/react.hpp"

#include "sim/rule.hpp"

namespace feelforce {
namespace {

void follow_rules(const Critter& critter, State& state, std::vector<Birth>& births, std::vector<int>& deaths) {
  for (const auto& rule : critter.traits().rules) {
    if (!rule->enabled) continue;
    for (const Target* target : rule->targets) choose_nearest(critter, *target, state);
    double* memory = state.memory.data() + state.memory_at[critter.index()] + rule->memory_at;
    Reaction reaction{critter, state, {memory, static_cast<std::size_t>(rule->memory_size())}, births, deaths};
    rule->react(reaction);
  }
}

void find_deaths(const State& state, const Run& run, std::vector<int>& deaths) {
  const double now = state.time() + 1e-9;
  const Traits& traits = *run.traits;
  const bool is_mortal = traits.lifetime != unlimited || traits.health != unlimited;
  for (int i = run.first; i < run.last; ++i) {
    if (now >= state.expires[i] ||
        (is_mortal && (now >= state.born[i] + traits.lifetime || state.damage[i] >= traits.health))) {
      deaths.push_back(i);
    }
  }
}

}  // namespace

void react(const StepContext& step) {
  std::vector<Birth> births;
  std::vector<int> deaths;
  const Stage stage = step.stage();
  for (const Run& run : step.runs) {
    for (int i = run.first; !run.traits->rules.empty() && i < run.last; ++i) {
      follow_rules({stage, i, *run.traits}, step.state, births, deaths);
    }
  }
  for (const Run& run : step.runs) find_deaths(step.state, run, deaths);
  step.state.remove(step.model, deaths);
  for (const Birth& birth : births) {
    if (step.state.count() < max_critters) step.state.add(step.model, birth);
  }
}

}  // namespace feelforce
