#pragma once

#include "sim/step/context.hpp"

namespace feelforce {

/// The Decide phase: whatever happens once a step, before integration.
class Decider {
 public:
  void decide(const StepContext& step);

 private:
  struct Outcome {
    Vec velocity;
    Quat orientation;
    Vec spin;
    bool has_turned;
  };

  static Outcome decide_for(const StepContext& step, const Critter& critter, std::vector<Note>* notes);

  Column<Outcome> outcomes_;
};

}  // namespace feelforce
