#include "sim/step/decide.hpp"

#include <algorithm>

#include "sim/model/force_selection.hpp"
#include "sim/model/steering_cache.hpp"

namespace feelforce {

Decider::Outcome Decider::decide_for(const StepContext& step, const Critter& critter, std::vector<Note>* notes) {
  const Traits& traits = critter.traits();
  const Quat orientation = critter.orientation();
  Outcome outcome{step.state.motion.velocity[critter.index()], orientation, critter.spin(), false};
  const int first_row = step.recorder == nullptr ? -1 : step.recorder->first_row[critter.index()];
  const bool thinks = SteeringCache::is_due(critter);
  for (int index = 0; index < traits.force_count(); ++index) {
    const Force& force = traits.force(index);
    if (!is_on(critter, force)) continue;
    const auto memory_size = static_cast<std::size_t>(force.memory_size());
    if (force.steers() && memory_size == 0 && !(thinks && is_selected_with_groups(critter, force))) continue;

    for (const Target* target : force.targets) choose_nearest(critter, *target, step.state);
    if (!force.decides()) continue;
    double* memory = step.state.memory.data() + step.state.memory_at[critter.index()] + force.memory_at;
    Decision decision{{critter, notes}, outcome.velocity, outcome.orientation, outcome.spin, {memory, memory_size}};
    const std::size_t noted = notes == nullptr ? 0 : notes->size();
    const Outcome before = outcome;
    force.decide(decision);
    if (first_row >= 0 && (decision.has_acted || outcome.differs_from(before)))
      step.recorder->has_acted[first_row + index] = 1;
    if (decision.correction != nullptr) outcome.correction = decision.correction;
    outcome.holds_heading = outcome.holds_heading || decision.holds_heading;
    if (notes != nullptr) attribute_notes(*notes, noted, index);
  }
  outcome.has_turned = outcome.orientation != orientation;
  return outcome;
}

void Decider::decide(const StepContext& step) {
  const Stopwatch stopwatch(step.profile, "decide");
  if (std::ranges::none_of(step.chunks, [](const CritterChunk& chunk) { return chunk.traits->decides; })) return;
  switcher_.settle(step);
  outcomes_.set_count(step.state.count());
  const WorldView view = step.view();
  const int focus = step.focus();
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    for (int i = chunk.first; chunk.traits->decides && i < chunk.last; ++i) {
      outcomes_[i] = decide_for(step, {view, i, *chunk.traits}, i == focus ? &step.recorder->notes : nullptr);
    }
  });
  for (const CritterChunk& chunk : step.chunks) {
    for (int i = chunk.first; chunk.traits->decides && i < chunk.last; ++i) {
      if (outcomes_[i].correction != nullptr)
        step.state.correction.note(step.state.clock.step, outcomes_[i].correction);
    }
  }
  // Only now does anything take effect, so that the critters' order does not matter.
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    for (int i = chunk.first; chunk.traits->decides && i < chunk.last; ++i) {
      step.state.motion.velocity[i] = outcomes_[i].velocity;
      if (outcomes_[i].has_turned) step.state.orient(i, glm::normalize(outcomes_[i].orientation));
      if (chunk.traits->is_body()) step.state.motion.spin[i] = outcomes_[i].spin;
    }
  });
}

}  // namespace feelforce
