#include "sim/step/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/model/driven.hpp"

namespace feelforce {

void Evaluator::begin(const StepContext& step) {
  step_ = &step;
  evaluations_ = 0;
  has_limits_ = has_turn_limits(step);
  accumulators_.set_count(step.workers.count());
  for (ForceAccumulator& accumulator : accumulators_) accumulator.tally = {};
}

StepReport Evaluator::collect() {
  StepReport report{.evaluations = evaluations_};
  std::optional<std::pair<int, int>> lost_torque;
  for (const ForceAccumulator& accumulator : accumulators_) {
    const ForceAccumulator::Tally& tally = accumulator.tally;
    report.forces_evaluated += tally.forces_evaluated;
    for (const Profile::Entry& entry : tally.seconds_by_force) {
      Profile::add(step_->profile->forces, entry.name, entry.seconds);
    }
    if (tally.lost_torque && (!lost_torque || tally.lost_torque < lost_torque)) lost_torque = tally.lost_torque;
  }
  if (lost_torque) {
    const WorldView view(step_->model, step_->state);
    const Critter critter = view.critter(lost_torque->first);
    report.warning = fmt::format(
        "the force '{}' puts a torque on '{}', which has no shape and so cannot take one. Give it a shape, such as "
        "shape = \"sphere\"",
        critter.traits().force(lost_torque->second).label, critter.name());
  }
  return report;
}

bool Evaluator::has_granted_lone_torque() const {
  return std::ranges::any_of(accumulators_,
                             [](const ForceAccumulator& each) { return each.tally.has_granted_lone_torque; });
}

void Evaluator::evaluate(const Motion& at, double elapsed, FunctionRef<void(const Rates&)> use) {
  const StepContext& step = *step_;
  const int focus = step.focus();
  if (focus < 0) return probe(at, elapsed, use);
  probe(at, elapsed, [&](const Rates& rates) {
    if (focus >= rates.first && focus < rates.last) {
      const Vec velocity = cut(at.velocity[focus], rates.traits->max_speed);
      step.recorder->stages.push_back({elapsed, at.position[focus], velocity, rates.linear[focus - rates.first]});
    }
    use(rates);
  });
}

void Evaluator::probe(const Motion& at, double elapsed, FunctionRef<void(const Rates&)> use) {
  const StepContext& step = *step_;
  const bool first = evaluations_++ == 0;
  step.neighbours.forget_positions();
  const double time = step.state.time() + elapsed;
  const Motion& seen = with_driven(step.model, step.state, step.chunks, at, time, with_driven_);
  const WorldView view(step.model, step.state, seen, time, &step.neighbours);
  {
    const Stopwatch stopwatch(step.profile, "flock sums");
    step.neighbours.flocking().sum(view, step.chunks, step.workers, first);
  }
  const Stopwatch stopwatch(step.profile, "forces and integration");
  if (has_limits_) {
    at_rest_ = seen;
    std::ranges::fill(at_rest_.velocity, Vec{});
  }
  const WorldView at_rest(step.model, step.state, at_rest_, time, &step.neighbours);
  step.each_chunk([&](const CritterChunk& chunk, int worker) {
    use(accumulators_[worker].accumulate(step, view, at_rest, chunk, first));
  });
}

void Evaluator::linearise(const Motion& at, std::vector<JacobianBlock>& blocks) {
  const WorldView view(step_->model, step_->state, at, step_->state.time(), &step_->neighbours);
  for (int index = 0; index < step_->state.count(); ++index) {
    const Critter critter = view.critter(index);
    for (const int force : critter.traits().physical) {
      const Force& part = critter.traits().force(force);
      if (!part.is_shut_for(critter)) part.linearise(critter, blocks);
    }
  }
}

void Evaluator::each_chunk(FunctionRef<void(const CritterChunk&)> visit) {
  step_->each_chunk([&](const CritterChunk& chunk, int /*worker*/) { visit(chunk); });
}

Motion& Evaluator::spare(int slot) {
  const auto index = static_cast<std::size_t>(slot);
  if (spares_.size() <= index) spares_.resize(index + 1);
  spares_[index].shape_like(step_->state.motion);
  return spares_[index];
}

}  // namespace feelforce
