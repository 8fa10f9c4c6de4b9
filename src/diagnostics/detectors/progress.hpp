// How a critter has been getting on with its goal, measured over stretches of a second or more. Means over a stretch
// are what make the judgement the same at any frame rate, and with noise in a log.
#pragma once

#include <array>

#include "diagnostics/detectors/detector.hpp"

namespace feelforce {

/// What a critter did over some time.
struct Stretch {
  Streak streak;
  Vec travel{};
  Vec goal_travel{};
  double path = 0;       ///< The length of its travel; for a join of stretches, the sum of those lengths.
  double goal_path = 0;  ///< Likewise.
  double closed = 0;     ///< The part of its own travel that was towards the goal.
  Vec swept{};           ///< The turn of the line to the goal, as axis × angle.
  // Travel across the line to the goal.
  double aside = 0;       ///< Its own, whichever way.
  double ahead = 0;       ///< The part of that which went the goal's way.
  double goal_aside = 0;  ///< The goal's.
  double nearest = unlimited;
  double furthest = 0;
  int steps_on_scenery = 0;
  int steps_on_critters = 0;
  Vec asked{};                ///< The impulse that the goal's force asked for.
  std::vector<Vec> impulses;  ///< That each row applied.

  /// Appends the stretch that came next.
  void join(const Stretch& later);

  double speed() const { return path / streak.seconds; }
  double closing_speed() const { return closed / streak.seconds; }
  double goal_speed() const { return goal_path / streak.seconds; }
  bool is_against_scenery() const { return 2 * steps_on_scenery > streak.steps; }
  /// The mean of a row's force.
  Vec force(int row) const {
    return row >= 0 && row < std::ssize(impulses) ? impulses[static_cast<std::size_t>(row)] / streak.seconds : Vec{};
  }
};

/// The time that the critter's whole trip would take at its top speed. Zero if it has never moved and has none.
inline double quickest_trip(const AgentSample& agent) {
  return agent.top_speed > 0 ? agent.furthest / agent.top_speed : 0;
}

class Progress {
 public:
  /// Takes a step of a critter that has a goal. Returns whether that has ended a stretch.
  bool add(const AgentSample& agent);

  /// Whether there have been three stretches, which is the least that shows a trend.
  bool has_trend() const { return last_[0].streak.steps > 0; }
  /// The last three stretches, oldest first.
  const std::array<Stretch, 3>& last() const { return last_; }
  /// Those three, joined.
  Stretch lately() const;
  /// Since it last closed in at a fair part of its top speed.
  const Stretch& slow() const { return slow_; }
  /// Since it last came a tenth nearer than ever before.
  const Stretch& fruitless() const { return fruitless_; }
  /// Since it got this goal, up to the last stretch.
  const Stretch& whole() const { return whole_; }
  double first_distance() const { return first_distance_; }
  double seconds() const { return seconds_; }
  /// The row of the force that takes it to the goal; -1 if there is none, or a log has no forces.
  int goal_force() const { return goal_force_; }

 private:
  void end_stretch(const AgentSample& agent);

  std::array<Stretch, 3> last_;
  Stretch present_, slow_, fruitless_, whole_;
  double first_distance_ = 0;
  double seconds_ = 0;
  double nearest_gained_ = unlimited;
  int goal_force_ = -1;
  Vec last_direction_{};
  double last_distance_ = 0;
};

}  // namespace feelforce
