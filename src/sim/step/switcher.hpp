#pragma once

#include "sim/step/context.hpp"

namespace feelforce {

/// The start of Decide. Each critter takes at most one transition, and then its forces' gates are opened or shut, to
/// stay so through every stage of the step.
class Switcher {
 public:
  void settle(const StepContext& step);

 private:
  /// Lets `decide` change each critter's memory. It works on a copy, since a condition may read any critter's state,
  /// and the critters' order must not matter.
  void update_memory(const StepContext& step, bool (*applies)(const Traits&), void (*decide)(const Critter&, double*));

  Column<double> next_;
};

}  // namespace feelforce
