#pragma once

#include "sim/model/force.hpp"

namespace feelforce {

/// The steering that a critter with `think_every` holds between thinks. This is a view of part of its memory: the
/// number of the step after the last think, the total force and torque, and then each force's recorder row.
class SteeringCache {
 public:
  /// In numbers: a step and two vectors, then three vectors for each force.
  static int size(int forces) { return 7 + 9 * forces; }

  SteeringCache(State& state, int index, const Traits& traits)
      : numbers_(&state.memory[state.memory_at[index] + traits.steering_cache_at]) {}

  /// Whether the critter works its steering out in this step. One that holds no think yet does so at once.
  static bool is_due(const Critter& critter) {
    const Traits& traits = critter.traits();
    if (traits.think_every == 0) return true;
    const std::int64_t step = critter.world().state.clock.step;
    const double stamp = critter.recall(traits.steering_cache_at);
    return step % traits.think_every == 0 || stamp == 0 || stamp == static_cast<double>(step + 1);
  }

  /// Makes a critter think in this step, given the whole of its memory.
  static void drop(const Traits& traits, double* memory) {
    if (traits.think_every > 0) memory[traits.steering_cache_at] = 0;
  }

  Wrench total() const { return {read(1), read(4)}; }
  void set_total(const Wrench& total, std::int64_t step) {
    numbers_[0] = static_cast<double>(step + 1);
    write(1, total.force);
    write(4, total.torque);
  }

  ForceRow row(int force) const {
    return {read(size(force)), read(size(force) + 3), read(size(force) + 6), Status::held};
  }
  void set_row(int force, const ForceRow& row) {
    write(size(force), row.asked);
    write(size(force) + 3, row.applied);
    write(size(force) + 6, row.torque);
  }

 private:
  Vec read(int at) const { return {numbers_[at], numbers_[at + 1], numbers_[at + 2]}; }
  void write(int at, const Vec& value) {
    for (int axis = 0; axis < 3; ++axis) numbers_[at + axis] = value[axis];
  }

  double* numbers_;
};

}  // namespace feelforce
