#pragma once

#include <deque>
#include <map>

#include "draw/painter.hpp"
#include "sim/stage.hpp"

namespace feelforce::draw {

/// Where critters have lately been. In a crowd, only the selected one leaves a trail.
class Trails {
 public:
  static constexpr int most_critters = 400;

  /// Call after every step. `duration` is how many seconds a trail lasts.
  void record(const State& state, double duration, Id selected);
  void forget(Id id) { trails_.erase(id); }
  void paint(const Painter& painter, const Stage& stage, Id selected) const;

 private:
  struct Sample {
    double time;
    Vec position;
  };

  std::map<Id, std::deque<Sample>> trails_;
  double duration_ = 0;
  double sampled_at_ = -unlimited;
};

}  // namespace feelforce::draw
