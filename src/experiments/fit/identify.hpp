// Finds the simplest controller that retraces one agent's track.
#pragma once

#include "experiments/fit/estimates.hpp"

namespace feelforce::fit {

struct Identified {
  enum class Quality {
    poor,       ///< Nothing fits, and `controller` is only the closest.
    rough,      ///< It retraces the track, but the errors show that the game does something else as well.
    sensitive,  ///< It predicts every step, but the motion magnifies differences, so a whole run parts from the track.
    close,
  };

  Controller controller;
  Quality quality = Quality::poor;
  double gap = 0;       ///< The greatest distance between its run and the track.
  double gap_time = 0;  ///< The log's time then.
  std::vector<Estimate> estimates;
  /// Other controllers, or this one with other values, that fit as well. The simplest come first.
  std::vector<Controller> rivals;

  bool fits() const { return quality != Quality::poor; }
};

/// Told how much of the work is done, from 0 to 1.
using ShowProgress = std::function<void(double)>;

/// The track must have `least_rows` and a trip. `library` is the steering library that the game's engine suggests.
Task<Identified> identify(const Track& track, std::string_view library, ShowProgress show_progress);

/// The forces that a fitted scene may use.
const std::shared_ptr<const Registry>& fitting_registry();

}  // namespace feelforce::fit
