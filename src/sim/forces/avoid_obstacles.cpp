// Obstacle avoidance. Reynolds (1999) steers away from the most threatening obstacle, which sends a critter to and fro
// between two that stand together. Here each obstacle blocks a range of directions, ranges that overlap count as one,
// and the critter keeps to the side that it has chosen.
#include <vector>

#include "sim/forces/geometry.hpp"
#include "sim/forces/remember.hpp"
#include "sim/forces/urgency.hpp"
#include "sim/registry.hpp"

namespace feelforce {
namespace {

/// An obstacle in sight, grown by the critter's own size and margin.
struct SeenObstacle {
  Vec offset;
  double radius;
  double rate;  ///< 1/s
};

/// A turn that clears an obstacle.
struct Swerve {
  double angle = 0;
  double rate = 0;

  double cost() const { return angle * rate; }
};

/// The directions that an obstacle blocks, as angles from straight ahead towards one side.
struct BlockedArc {
  double from;
  double to;
  double rate;
};

/// Half the angle that a disc fills, given radius / distance. It is a little over the true arcsine, whose slope at the
/// rim is infinite, and it goes on past a right angle inside the rim, which leads a critter back out.
double half_angle_blocked(double ratio) { return std::min(ratio + (pi / 2 - 1) * ratio * ratio * ratio, 0.75 * pi); }

/// The most pressing turn on the way to the first free direction, in the plane of `forward` and `side`.
Swerve swerve_towards(const Vec& side, const Vec& forward, const std::vector<SeenObstacle>& obstacles) {
  std::vector<BlockedArc> arcs;
  for (const SeenObstacle& obstacle : obstacles) {
    const double ahead = glm::dot(obstacle.offset, forward);
    const double aside = glm::dot(obstacle.offset, side);
    const double in_plane = ahead * ahead + aside * aside;
    const double disc = obstacle.radius * obstacle.radius - (squared(obstacle.offset) - in_plane);
    if (!(disc > 0 && in_plane > 0)) continue;
    const double bearing = std::atan2(aside, ahead);
    const double half = half_angle_blocked(std::sqrt(disc / in_plane));
    arcs.push_back({bearing - half, bearing + half, obstacle.rate});
  }
  std::ranges::sort(arcs, {}, &BlockedArc::from);
  Swerve pressing;
  double edge = 0;
  for (const BlockedArc& arc : arcs) {
    if (arc.from > edge) break;
    edge = std::max(edge, arc.to);
    const Swerve swerve{std::min(arc.to, pi), arc.rate};
    if (swerve.cost() > pressing.cost()) pressing = swerve;
  }
  return pressing;
}

class AvoidObstacles final : public SteeringForce<AvoidObstacles> {
 public:
  Params params() override {
    return {param::kind("kind", kind_, "What to go round. Default: every fixed critter."), urgency_param(intensity),
            prediction_param(prediction_), clearance_param(margin_)};
  }

  /// The side that it is passing on, as a unit vector; zero while the way is clear.
  int memory_size() const override { return 3; }
  bool decides() const override { return true; }

  void decide(Decision& decision) const override {
    const Self& self = decision.self;
    const Vec forward = unit(self.velocity());
    const std::vector<SeenObstacle> obstacles = in_sight(self);
    Vec chosen = kept_side(self, forward);
    double least = is_zero(chosen) ? unlimited : loyalty * swerve_towards(chosen, forward, obstacles).cost();
    const Vec left = level_left(forward);
    const int sides = self.world().dimensions() == 2 ? 2 : 8;
    for (int way = 0; way < sides && least > 0; ++way) {
      const Vec side = sides == 2 ? left * (1.0 - 2 * way) : rotation(forward * (2 * pi * way / sides)) * left;
      const double cost = swerve_towards(side, forward, obstacles).cost();
      if (cost >= least) continue;
      least = cost;
      chosen = side;
    }
    remember_vector(decision.memory, 0, least > 0 ? chosen : Vec{});
  }

  Vec formula(const Self& self) const {
    self.note_line("probe", self.position(), self.position() + self.velocity() * prediction_);
    const Vec forward = unit(self.velocity());
    const Vec side = kept_side(self, forward);
    if (is_zero(side)) return {};
    const std::vector<SeenObstacle> obstacles = in_sight(self);
    for (const SeenObstacle& each : obstacles) self.note_circle("obstacle", self.position() + each.offset, each.radius);
    const Swerve swerve = swerve_towards(side, forward, obstacles);
    const Vec desired = length(self.velocity()) * (forward * std::cos(swerve.angle) + side * std::sin(swerve.angle));
    return steer_to(self, desired, self.mass() * std::min(intensity * swerve.rate, quickest_rate(self)));
  }

 private:
  /// It changes sides only for one that costs less than this share of its own.
  static constexpr double loyalty = 0.3;

  Vec kept_side(const Self& self, const Vec& forward) const {
    return unit(across(recall_vector(self, memory_at), forward));
  }

  std::vector<SeenObstacle> in_sight(const Self& self) const {
    std::vector<SeenObstacle> obstacles;
    const Stage& world = self.world();
    const double sight = length(self.velocity()) * prediction_;
    if (sight < tiny) return obstacles;
    const double room = self.extent() + margin_;
    const double reach = sight + room + world.largest_extent(kind_.crowd);
    world.each_within(kind_.crowd, self.position(), reach, [&](int index, const Vec& offset) {
      const double radius = room + world.critter(index).extent();
      const double gap = length(offset) - radius;
      if (index != self.index() && gap < sight)
        obstacles.push_back({offset, radius, urgency(gap / sight, prediction_)});
    });
    return obstacles;
  }

  KindSet kind_{.otherwise = KindSet::Default::fixed_critters};
  double prediction_ = 2;
  double margin_ = 0.3;
};

}  // namespace

ForceType avoid_obstacles_force() {
  return force_type<AvoidObstacles>("avoid-obstacles", "Picks a side of what stands in its way, and goes round.");
}

}  // namespace feelforce
