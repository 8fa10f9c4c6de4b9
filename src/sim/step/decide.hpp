#pragma once

#include "sim/step/context.hpp"
#include "sim/step/switcher.hpp"

namespace feelforce {

/// The Decide phase: whatever happens once a step, before integration.
class Decider {
 public:
  void decide(const StepContext& step);
  /// Whether a force has asked, in this step, that the critter's heading should not follow its velocity.
  bool holds_heading(const Traits& traits, int index) const { return traits.decides && outcomes_[index].holds_heading; }

 private:
  struct Outcome {
    Vec velocity;
    Quat orientation;
    Vec spin;
    bool has_turned;
    const char* correction = nullptr;  ///< As in Decision.
    bool holds_heading = false;

    /// By more than rounding, which a force that is content still makes.
    bool differs_from(const Outcome& other) const {
      return length(velocity - other.velocity) + glm::length(orientation - other.orientation) +
                 length(spin - other.spin) >=
             tiny;
    }
  };

  static Outcome decide_for(const StepContext& step, const Critter& critter, std::vector<Note>* notes);

  Switcher switcher_;
  Column<Outcome> outcomes_;
};

}  // namespace feelforce
