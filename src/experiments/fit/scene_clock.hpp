// How a scene's steps stand for a log's frames, and how a logged series is cut down to a few straight pieces.
#pragma once

#include "experiments/fit/track.hpp"

namespace feelforce::fit {

/// The indices of as few points as keep a line through them within `tolerance` of all the others, at the same `times`.
/// They include both ends and the `kept` ones (Douglas and Peucker, 1973).
std::vector<std::size_t> corners_of(std::span<const double> times, std::span<const Vec> points, double tolerance,
                                    std::vector<std::size_t> kept = {});

/// The scene takes a step for each of one track's rows. Where those are uneven, its dt changes now and then.
class SceneClock {
 public:
  struct Change {
    std::size_t step = 0;
    double dt = 0;
  };

  /// It covers the log from `start` to `end`, and keeps within `tolerance` seconds of it. With `is_even` it has one dt,
  /// and its steps no longer match the rows.
  SceneClock(const Track& track, double start, double end, double tolerance, bool is_even);

  /// The first is at step 0.
  const std::vector<Change>& changes() const { return changes_; }
  std::size_t last_step() const { return logged_.size() - 1; }
  /// The step that is nearest to a time of the log.
  std::size_t step_at(double logged_time) const;
  double logged_time(std::size_t step) const { return logged_[step]; }
  double scene_time(std::size_t step) const { return scene_[step]; }
  /// A time in few digits at which an event falls due in this step.
  double event_time(std::size_t step) const;

 private:
  std::vector<double> logged_;
  std::vector<double> scene_;
  std::vector<Change> changes_;
};

}  // namespace feelforce::fit
