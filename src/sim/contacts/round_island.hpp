// The passes over an island of discs or spheres, which is what most large piles are. They solve what `Joint::press`
// and `Joint::rub` do, in a third of the memory: a round body's arm lies along the normal, so pressing never turns
// it and rubbing never parts it.
#pragma once

#include "sim/contacts/joint.hpp"

namespace feelforce {

class RoundIsland {
 public:
  /// Every joint must be round. `pairs` has the index of each one's pair.
  void load(const Encounters& encounters, std::span<const Joint> joints, std::span<const int> pairs);
  /// Returns the square of the largest change that it made to a speed.
  double pass();
  void store(Encounters& encounters, std::span<Joint> joints);

 private:
  struct Ball {
    Vec velocity;
    Vec spin;
    double inverse_mass;
    double inverse_inertia;
  };
  struct Link {
    int a;
    int b;
    Vec normal;
    double reach_a;  ///< From the centre to the point.
    double reach_b;
    double mass;
    double slide_mass;
    double least_speed;
    double coefficient;
    double impulse;
    Vec friction;
  };

  int ball_for(const Encounters& encounters, int solid);

  Column<Ball> balls_;
  Column<int> solid_of_;
  Column<int> ball_of_;  ///< By solid; -1 outside the island.
  std::vector<Link> links_;
};

}  // namespace feelforce
