#include "sim/forces/wall_brake.hpp"

#include "sim/forces/whisker.hpp"
#include "sim/model/wall_index.hpp"

namespace feelforce {

WallBrake::WallBrake(const Critter& self, double limit)
    : self_(self), limit_(limit), think_time_(0.5 / highest_stable_rate(self)) {
  constexpr double highest_rate = 30;  // In 1/s. At 60 steps a second or more, the rate does not depend on the step.
  rate_ = std::min(highest_rate, highest_stable_rate(self));
  // A force that the brake has yet to answer can move the critter about this far.
  const double lurch = (self.max_speed() == unlimited ? 2 * limit * think_time_ : self.max_speed() / 2) * think_time_;
  cushion_ = self.extent() / 10 + (lurch == unlimited ? 0 : lurch);
}

Vec WallBrake::added_to(const Vec& acceleration) const {
  // Each plans on under half of the acceleration, since both may act at once, and in a corner two walls need some each.
  const Braking for_wall{2 / rate_, 0.5 * limit_};
  const Braking for_course{think_time_, 0.4 * limit_};
  Vec added{};
  const auto hold_back = [&](const Vec& towards, double gap, const Braking& braking) {
    const double excess = glm::dot(acceleration + added, towards) - most_towards(towards, gap, braking);
    if (excess > 0) added -= towards * excess;
  };

  const Vec velocity = in_plane(self_.velocity());
  const double fastest = std::min(self_.max_speed(), length(velocity) + length(acceleration) / rate_);
  const double reach =
      self_.extent() + cushion_ + Braking{for_wall.lag, for_course.deceleration}.distance_from(fastest);
  double free_run = unlimited;
  for (const Capsule& wall : walls_within(self_.world().model, self_.position(), reach)) {
    const double gap = wall.distance() - self_.extent();
    hold_back(unit(wall.nearest()), gap, for_wall);
    if (gap <= 0) continue;
    const Vec half = (wall.to - wall.from) / 2.0;
    const WhiskerHit hit = cast_at_capsule(-wall.from - half, unit(velocity), half, wall.radius + self_.extent());
    free_run = std::min(free_run, hit.share);
  }
  // In a wedge it closes slowly on either wall, and yet must lose all of its speed.
  if (free_run != unlimited) hold_back(unit(velocity), free_run + cushion_, for_course);
  return added;
}

/// The most acceleration that it may have towards something that is `gap` away.
double WallBrake::most_towards(const Vec& towards, double gap, const Braking& braking) const {
  const double closing = glm::dot(self_.velocity(), towards);
  const double most = rate_ * (braking.speed_within(gap - cushion_) - closing);
  if (most >= 0) return most;
  // It cannot see the other forces. If they are winning, the room left after a full stop shrinks, and it asks for more
  // in inverse proportion. Under the policy `sum`, that takes over the whole of max_force.
  constexpr double greatest_boost = 20;
  const double spare = gap - Braking{0, limit_}.distance_from(std::max(closing, 0.0));
  return most * (spare > 0 ? std::clamp(cushion_ / spare, 1.0, greatest_boost) : greatest_boost);
}

}  // namespace feelforce
