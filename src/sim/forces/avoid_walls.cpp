// Wall avoidance with three whiskers, after Buckland, "Programming Game AI by Example" (2005). Pushes along the walls'
// normals alone stop a critter dead in a corner or square on to a wall, so it also turns, and keeps turning one way.
#include <vector>

#include "sim/forces/avoidance.hpp"
#include "sim/model/registry.hpp"
#include "sim/model/terrain.hpp"

namespace feelforce {
namespace {

/// Where a whisker meets a wall.
struct WhiskerHit {
  double share = unlimited;  ///< Of the whisker's length.
  Vec normal{};
};

/// Where a whisker from outside enters a circle; `start` is measured from its centre.
WhiskerHit cast_at_circle(const Vec& start, const Vec& whisker, double radius) {
  const double closing = -glm::dot(start, whisker);
  const double outside = squared(start) - radius * radius;
  const double discriminant = closing * closing - squared(whisker) * outside;
  if (closing <= 0 || discriminant <= 0) return {};
  const double share = outside / (closing + std::sqrt(discriminant));
  return {share, unit(start + whisker * share)};
}

/// Where a whisker enters a capsule that runs `half` either way from its centre.
WhiskerHit cast_at_capsule(const Vec& start, const Vec& whisker, const Vec& half, double radius) {
  const Vec out = start - closest_on_segment(start, -half, half);
  if (length(out) <= radius) return {0, unit(out)};
  const Vec left = left_of(unit(half));
  const Vec normal = glm::dot(start, left) < 0 ? -left : left;
  const double height = glm::dot(start, normal) - radius;
  const double closing = -glm::dot(whisker, normal);
  if (height > 0 && closing > 0 && std::abs(glm::dot(start + whisker * (height / closing), half)) <= squared(half)) {
    return {height / closing, normal};
  }
  return std::ranges::min(cast_at_circle(start + half, whisker, radius), cast_at_circle(start - half, whisker, radius),
                          {}, &WhiskerHit::share);
}

class AvoidWalls final : public SteeringForce<AvoidWalls> {
 public:
  AvoidWalls() { intensity = 3; }

  Purpose purpose() const override { return Purpose::avoid; }
  Abilities abilities() const override { return {.shuns = Shuns::walls}; }

  Params params() override {
    return {
        gain_param(intensity),
        prediction_param(prediction_),
        clearance_param(margin_),
        param::angle("whisker_angle", whisker_angle_, {0, pi / 2}, "Between the middle whisker and each side one.")
            .non_negative(),
        param::number("whisker_share", whisker_share_, "", {0, 1}, "A side whisker's length, against the middle one's.")
            .fraction(),
    };
  }

  /// The memory holds the way that it is turning: 1 for left, −1 for right, 0 while the middle whisker is clear.
  int memory_size() const override { return 1; }
  bool decides() const override { return true; }

  void decide(Decision& decision) const override {
    const WhiskerReading reading = cast_whiskers(Self(decision.self, nullptr));
    double& way = decision.memory[0];
    if (reading.head_on == 0) {
      way = 0;
    } else if (way == 0) {
      way = glm::dot(reading.push, left_of(flat(decision.self.velocity()))) < 0 ? -1 : 1;
    }
  }

  Vec formula(const Self& self) const {
    const WhiskerReading reading = cast_whiskers(self);
    const Vec aside = left_of(unit(flat(self.velocity()))) * (self.recall(memory_at) * reading.head_on);
    return (reading.push + aside) * (intensity / prediction_);
  }

  Response response(const Traits& /*traits*/) const override {
    return {3 * intensity / prediction_, intensity * (1 + 2 * whisker_share_)};
  }

 private:
  struct WhiskerReading {
    Vec push{};          ///< What would bring every whisker's tip back out.
    double head_on = 0;  ///< The part of the middle whisker's push that is against the motion.
  };

  /// Drops z, in which walls are unbounded.
  static Vec flat(const Vec& v) { return {v.x, v.y, 0}; }

  WhiskerReading cast_whiskers(const Self& self) const {
    const Vec middle = flat(self.velocity()) * prediction_;
    const Model& model = self.world().model;
    const double reach = length(middle) + self.extent() + margin_ + (model.terrain ? model.terrain->thickness : 0);
    const std::vector<Wall> terrain = walls_near(model, self.position().x - reach, self.position().x + reach);
    const Vec ahead = push_on(self, middle, terrain);
    WhiskerReading reading{ahead, std::max(0.0, -glm::dot(ahead, unit(middle)))};
    // The turn fades with the speed, since a critter at rest has no way ahead to turn from.
    reading.head_on = std::min(reading.head_on, length(middle));
    for (const double angle : {whisker_angle_, -whisker_angle_}) {
      reading.push += push_on(self, turned(middle, angle) * whisker_share_, terrain);
    }
    return reading;
  }

  /// The push from one whisker: along the normal of the first wall that it meets, by the depth of its tip. Walls are
  /// grown by the critter's size, so that the whole body clears them.
  Vec push_on(const Self& self, const Vec& whisker, const std::vector<Wall>& terrain) const {
    const Model& model = self.world().model;
    WhiskerHit first{.share = 1};
    Vec push{};
    for (const std::vector<Wall>* walls : {&model.walls, &terrain}) {
      for (const Wall& wall : *walls) {
        const Vec half = flat(wall.to - wall.from) / 2.0;
        const Vec start = flat(model.world.offset(wall.from + half, self.position()));
        const double radius = wall.thickness / 2 + self.extent() + margin_;
        const WhiskerHit touch = cast_at_capsule(start, whisker, half, radius);
        if (touch.share > first.share) continue;
        const double overlap = std::max(0.0, radius - length(start - closest_on_segment(start, -half, half)));
        const double depth = std::max(0.0, overlap - (1 - touch.share) * glm::dot(whisker, touch.normal));
        // Every wall that it is already against counts, or a corner would bounce it from one to the other.
        push = (first.share == 0 ? push : Vec{}) + touch.normal * depth;
        first = touch;
      }
    }
    self.note_line("whisker", self.position(), self.position() + whisker);
    if (!is_zero(push)) self.note_point("touch", self.position() + whisker * first.share);
    return push;
  }

  double prediction_ = 1;
  double margin_ = 0.3;
  double whisker_angle_ = pi / 5;
  double whisker_share_ = 0.5;
};

}  // namespace

ForceType avoid_walls_force() {
  return force_type<AvoidWalls>("avoid-walls", "Feels ahead with three whiskers, and turns from walls and terrain.");
}

}  // namespace feelforce
