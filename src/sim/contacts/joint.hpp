// The impulses between two solids that touch.
#pragma once

#include "sim/contacts/encounters.hpp"

namespace feelforce {

class Joint {
 public:
  struct Point {
    Vec arm_a{};  ///< From a's centre.
    Vec arm_b{};
    double response = 0;     ///< The speed of parting that a unit impulse gives.
    double slide_mass = 0;   ///< The impulse that stops a unit speed of sliding.
    double least_speed = 0;  ///< Of parting. Negative, it lets a gap close.
    double impulse = 0;
    Vec friction{};
    double gap = 0;
    int feature = 0;
  };

  /// Joins a pair at time `t`, at those points of its manifold whose gap is at most `widest` or is the least.
  Joint(Encounters& encounters, const Pair& pair, const Manifold& manifold, double t, double widest);

  std::span<Point> points() { return {points_.data(), count_}; }
  std::span<const Point> points() const { return {points_.data(), count_}; }
  const Vec& normal() const { return normal_; }

  double friction() const { return friction_; }
  bool is_round() const { return count_ == 1 && a_->is_round && b_->is_round; }

  /// Of a from b.
  Vec velocity(const Point& point) const {
    return a_->velocity_at(point.arm_a) - b_->velocity_at(point.arm_b) - still_to_come;
  }
  void push(const Point& point, const Vec& impulse) {
    a_->push(point.arm_a, impulse);
    b_->push(point.arm_b, -impulse);
  }

  // Each of these returns the square of the largest change that it made to a speed.

  /// Sets the impulses to the least that give each point its `least_speed`.
  double press();
  /// Sets the friction to what stops the sliding, as far as Coulomb's law allows.
  double rub();

  /// The pushes along the normal, none negative, that raise each point's `surplus` to at least zero.
  std::array<double, 2> pushes_for(const std::array<double, 2>& surplus) const;

  /// The part of the relative velocity that forces add after the moment in question.
  Vec still_to_come{};

 private:
  double response(const Point& at, const Vec& along, const Point& pushed, const Vec& towards) const;
  double slide_mass(const Point& point) const;

  Solid* a_;
  Solid* b_;
  Vec normal_;
  double friction_;
  double coupling_ = 0;  ///< The response of one point to an impulse at the other.
  std::size_t count_ = 0;
  std::array<Point, 2> points_;
};

/// The speed of approach below which a pair comes to rest: forces would end so small a bounce within a few steps.
/// With no force along the normal it is zero, so a lone collision is exact however slow.
double settling_speed(const Solid& a, const Solid& b, const Pair& pair, const Vec& normal);

}  // namespace feelforce
