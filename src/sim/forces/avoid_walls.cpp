// Wall avoidance with three whiskers, after Buckland, "Programming Game AI by Example" (2005). Pushes along the walls'
// normals alone stop a critter dead in a corner or square on to a wall, so it also turns, and keeps turning one way.
//
// Whiskers are soft springs, shrink with the speed and miss what lies between them. So behind them is a brake, which
// acts only when the critter closes on a wall faster than it could stop.
#include <vector>

#include "sim/forces/avoidance.hpp"
#include "sim/forces/wall_brake.hpp"
#include "sim/forces/whisker.hpp"
#include "sim/model/registry.hpp"
#include "sim/model/terrain.hpp"
#include "sim/model/wall_index.hpp"

namespace feelforce {
namespace {

class AvoidWalls final : public SteeringForce<AvoidWalls> {
 public:
  static constexpr double usual_intensity = 3;

  AvoidWalls() { intensity = usual_intensity; }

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
      way = glm::dot(reading.push, left_of(in_plane(decision.self.velocity()))) < 0 ? -1 : 1;
    }
    const bool is_first = decision.self.world().state.correction.step < 0;
    if (is_first && !is_zero(brake(decision.self, swerve(decision.self, reading, way)))) {
      decision.correction = "avoid-walls now brakes for a wall that its whiskers would let it touch";
    }
  }

  Vec formula(const Self& self) const {
    const Vec push = swerve(self, cast_whiskers(self), self.recall(memory_at));
    const Vec braking = brake(self, push);
    return is_zero(braking) ? push : push + braking;
  }

  Response response(const Traits& /*traits*/) const override {
    return {3 * intensity / prediction_, intensity * (1 + 2 * whisker_share_)};
  }

 private:
  struct NearWall {
    Vec start;  ///< From the wall's middle to the critter.
    Vec half;
    double radius;
  };

  struct WhiskerReading {
    Vec push{};          ///< What would bring every whisker's tip back out.
    double head_on = 0;  ///< The part of the middle whisker's push that is against the motion.
  };

  Vec swerve(const Critter& self, const WhiskerReading& reading, double way) const {
    const Vec aside = left_of(unit(in_plane(self.velocity()))) * (way * reading.head_on);
    return (reading.push + aside) * (intensity / prediction_);
  }

  /// The force to add to `push`. It has its full strength from the usual intensity up, and can take no more.
  Vec brake(const Critter& self, const Vec& push) const {
    const double limit = steering_limit(self, *this);
    if (limit == 0 || intensity <= 0) return {};
    const double strength = std::min(1.0, intensity / usual_intensity);
    return WallBrake(self, limit).added_to(push / self.mass()) * (self.mass() * strength);
  }

  /// The walls within `reach` and the terrain's pieces, as seen from the critter.
  static std::vector<NearWall> walls_in_reach(const Critter& self, double reach) {
    const Model& model = self.world().model;
    std::vector<NearWall> near;
    const auto add = [&](const Wall& wall) {
      const Vec half = in_plane(wall.to - wall.from) / 2.0;
      near.push_back({in_plane(model.world.offset(wall.from + half, self.position())), half, wall.thickness / 2});
    };
    for (const int number : model.wall_index->numbers_within(self.position(), reach + tiny)) {
      add(model.walls[static_cast<std::size_t>(number)]);
    }
    if (model.terrain) reach += model.terrain->thickness;
    for (const Wall& piece : walls_near(model, self.position().x - reach, self.position().x + reach)) add(piece);
    return near;
  }

  WhiskerReading cast_whiskers(const Self& self) const {
    const Vec middle = in_plane(self.velocity()) * prediction_;
    const std::vector<NearWall> walls = walls_in_reach(self, length(middle) + self.extent() + margin_);
    const Vec ahead = push_on(self, middle, walls);
    WhiskerReading reading{ahead, std::max(0.0, -glm::dot(ahead, unit(middle)))};
    // The turn fades with the speed, since a critter at rest has no way ahead to turn from.
    reading.head_on = std::min(reading.head_on, length(middle));
    for (const double angle : {whisker_angle_, -whisker_angle_}) {
      reading.push += push_on(self, turned(middle, angle) * whisker_share_, walls);
    }
    return reading;
  }

  /// The push from one whisker: along the normal of the first wall that it meets, by the depth of its tip. Walls are
  /// grown by the critter's size, so that the whole body clears them.
  Vec push_on(const Self& self, const Vec& whisker, const std::vector<NearWall>& walls) const {
    WhiskerHit first{.share = 1};
    Vec push{};
    for (const auto& [start, half, own_radius] : walls) {
      const double radius = own_radius + self.extent() + margin_;
      const WhiskerHit touch = cast_at_capsule(start, whisker, half, radius);
      if (touch.share > first.share) continue;
      const double overlap = std::max(0.0, radius - length(start - closest_on_segment(start, -half, half)));
      const double depth = std::max(0.0, overlap - (1 - touch.share) * glm::dot(whisker, touch.normal));
      // Every wall that it is already against counts, or a corner would bounce it from one to the other.
      push = (first.share == 0 ? push : Vec{}) + touch.normal * depth;
      first = touch;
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
  return force_type<AvoidWalls>("avoid-walls",
                                "Feels ahead with three whiskers, and turns or brakes for walls and terrain.");
}

}  // namespace feelforce
