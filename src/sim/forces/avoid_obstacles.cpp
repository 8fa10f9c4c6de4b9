// Obstacle avoidance. Reynolds (1999) steers away from the most threatening obstacle, which sends a critter to and fro
// between two that stand together. Here each obstacle blocks a range of directions, ranges that overlap count as one,
// and the critter keeps to the side that it has chosen.
#include <vector>

#include "sim/forces/avoidance.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/forces/vector_memory.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

/// An obstacle in sight, grown by the critter's own size and margin.
struct SeenObstacle {
  int index;
  Vec offset;
  double radius;
  double rate;        ///< In 1/s; zero for one that is too far to act on yet.
  double visibility;  ///< Fades from 1 to 0 at the limit of sight.
};

/// The way past on one side.
struct Swerve {
  double free = 0;   ///< The angle to the first direction that nothing blocks.
  double angle = 0;  ///< The turn that is most pressing on the way there, and its rate.
  double rate = 0;
};

/// The directions that an obstacle blocks, as angles from straight ahead towards one side.
struct BlockedArc {
  double from;
  double to;
  double rate;
  double weight;  ///< From 0 to 1: how much it counts.
};

/// Half the angle that a disc fills, given radius / distance. It is a little over the true arcsine, whose slope at the
/// rim is infinite, and it goes on past a right angle inside the rim, which leads a critter back out.
double half_angle_blocked(double ratio) { return std::min(ratio + (pi / 2 - 1) * ratio * ratio * ratio, 0.75 * pi); }

/// The arcs in the plane of `forward` and `side`, in order of where they start.
std::vector<BlockedArc> blocked_arcs(const Vec& side, const Vec& forward, const std::vector<SeenObstacle>& obstacles) {
  std::vector<BlockedArc> arcs;
  for (const SeenObstacle& obstacle : obstacles) {
    const double ahead = glm::dot(obstacle.offset, forward);
    const double aside = glm::dot(obstacle.offset, side);
    const double in_plane = ahead * ahead + aside * aside;
    const double disc = obstacle.radius * obstacle.radius - (squared(obstacle.offset) - in_plane);
    if (!(disc > 0 && in_plane > 0)) continue;
    const double bearing = std::atan2(aside, ahead);
    const double half = half_angle_blocked(std::sqrt(disc / in_plane));
    if (bearing + half > 0) arcs.push_back({bearing - half, bearing + half, obstacle.rate, obstacle.visibility});
  }
  std::ranges::sort(arcs, {}, &BlockedArc::from);
  return arcs;
}

/// How fully an arc covers the way ahead, or is joined to it by earlier ones: from 0 to 1.
double coverage(const BlockedArc& arc, std::span<const BlockedArc> earlier) {
  constexpr double full_overlap = 0.2;  // In radians. An arc counts gradually up to this, so the force has no jump.
  double covered = -arc.from / full_overlap;
  for (const BlockedArc& link : earlier)
    covered = std::max(covered, std::min(link.weight, (link.to - arc.from) / full_overlap));
  return std::clamp(covered, 0.0, 1.0);
}

/// Sweeps from straight ahead towards `side`. The result is continuous as a gap closes or one obstacle becomes more
/// pressing than another, since a critter would shake along the line of any jump.
Swerve swerve_towards(const Vec& side, const Vec& forward, const std::vector<SeenObstacle>& obstacles) {
  std::vector<BlockedArc> arcs = blocked_arcs(side, forward, obstacles);
  double free = 0;
  double most_pressing = 0;
  double weights = 0;
  double weighted_angles = 0;
  for (std::size_t k = 0; k < arcs.size() && arcs[k].from <= free; ++k) {
    BlockedArc& arc = arcs[k];
    arc.weight *= coverage(arc, std::span(arcs).first(k));
    free = std::max(free, arc.to);
    const double angle = std::min(arc.to, pi);
    const double pressing = angle * arc.rate * arc.weight;
    // The fourth power makes this a soft maximum.
    const double weight = pressing * pressing * pressing * pressing;
    most_pressing = std::max(most_pressing, pressing);
    weights += weight;
    weighted_angles += weight * angle;
  }
  if (!(weighted_angles > 0)) return {free};
  return {free, weighted_angles / weights, most_pressing * weights / weighted_angles};
}

/// The side away from the most urgent obstacle. In 3D only a few sides are tried, and starting from this one makes
/// the choice exact for a lone obstacle.
Vec away_from_nearest(const Vec& forward, const std::vector<SeenObstacle>& obstacles) {
  const auto nearest = std::ranges::max_element(obstacles, {}, &SeenObstacle::rate);
  const Vec away = nearest == obstacles.end() ? Vec{} : unit(across(-nearest->offset, forward));
  return is_zero(away) ? level_left(forward) : away;
}

class AvoidObstacles final : public SteeringForce<AvoidObstacles> {
 public:
  Purpose purpose() const override { return Purpose::avoid; }
  Abilities abilities() const override { return {.shuns = Shuns::obstacles}; }

  Params params() override {
    return {param::kind("kind", kind_, "What to go round. Default: every fixed critter but its own target."),
            urgency_param(intensity), prediction_param(prediction_), clearance_param(margin_)};
  }

  /// The memory holds two unit vectors: the side that it is passing on, while the way is blocked; and the course that
  /// it was on when it stalled, until that course is clear.
  int memory_size() const override { return 6; }
  bool decides() const override { return true; }

  void decide(Decision& decision) const override {
    const Self& self = decision.self;
    const Vec forward = course(self);
    std::vector<SeenObstacle> obstacles = in_sight(self);
    if (drop_goal(self, obstacles)) decision.correction = goal_is_no_obstacle;
    Vec chosen = kept_side(self, forward);
    double least = is_zero(chosen) ? unlimited : hysteresis * swerve_towards(chosen, forward, obstacles).free;
    const int sides = self.world().dimensions() == 2 ? 2 : 8;
    const Vec first = sides == 2 ? left_of(forward) : away_from_nearest(forward, obstacles);
    for (int way = 0; way < sides && least > 0; ++way) {
      const Vec side = sides == 2 ? first * (1.0 - 2 * way) : rotation(forward * (2 * pi * way / sides)) * first;
      const double angle = swerve_towards(side, forward, obstacles).free;
      if (angle >= least) continue;
      least = angle;
      chosen = side;
    }
    remember_vector(decision.memory, side_at, least > 0 ? chosen : Vec{});
    const bool must_follow_edge = (follows_edge(self) || has_stalled(self, obstacles)) && least > 0 &&
                                  swerve_towards(chosen, forward, obstacles).rate > 0;
    remember_vector(decision.memory, course_at, must_follow_edge ? forward : Vec{});
  }

  Vec formula(const Self& self) const {
    self.note_line("probe", self.position(), self.position() + self.velocity() * prediction_);
    std::vector<SeenObstacle> obstacles = in_sight(self);
    drop_goal(self, obstacles);
    Vec force = go_round(self, obstacles);
    for (const SeenObstacle& each : obstacles) {
      if (each.rate > 0) self.note_circle("obstacle", self.position() + each.offset, each.radius);
      const double depth = each.radius - length(each.offset);
      if (depth <= 0) continue;
      const Vec away = away_from(self, each.offset, each.index);
      // Half of the highest rate, since the swerve is braking too.
      const double rate = std::min(intensity * each.rate, highest_stable_rate(self) / 2);
      force += away * (self.mass() * margin_spring(depth, -glm::dot(self.velocity(), away), each.radius, rate));
    }
    return force;
  }

 private:
  static constexpr int side_at = 0;
  static constexpr int course_at = 3;
  /// The critter changes sides only for one that needs less than this share of the turn.
  static constexpr double hysteresis = 0.3;

  bool follows_edge(const Self& self) const {
    return self.max_speed() != unlimited && !is_zero(recall_vector(self, memory_at + course_at));
  }
  double working_speed(const Self& self) const {
    return follows_edge(self) ? self.max_speed() / 2 : length(self.velocity());
  }
  Vec course(const Self& self) const {
    return follows_edge(self) ? recall_vector(self, memory_at + course_at) : unit(self.velocity());
  }

  Vec kept_side(const Self& self, const Vec& forward) const {
    return unit(across(recall_vector(self, memory_at + side_at), forward));
  }

  Vec go_round(const Self& self, const std::vector<SeenObstacle>& obstacles) const {
    const Vec forward = course(self);
    const Vec side = kept_side(self, forward);
    if (is_zero(side)) return {};
    const Swerve swerve = swerve_towards(side, forward, obstacles);
    if (swerve.rate == 0) return {};
    const Vec desired = working_speed(self) * (forward * std::cos(swerve.angle) + side * std::sin(swerve.angle));
    return steer_to(self, desired, self.mass() * std::min(intensity * swerve.rate, highest_stable_rate(self)));
  }

  /// Other forces can bring it to a halt against an obstacle or between two. A swerve then has no speed to work with,
  /// and the velocity no longer says which way it is going. So it notes its course, and follows the obstacles' edge
  /// until that course is clear.
  static bool has_stalled(const Self& self, const std::vector<SeenObstacle>& obstacles) {
    constexpr double stall_speed = 0.15;  // Of max_speed. A stalled critter still creeps and shakes a little.
    // Distances in grown radii: up against one obstacle, or in the notch between two.
    constexpr double against = 1.1;
    constexpr double in_notch = 2;
    if (self.max_speed() == unlimited || length(self.velocity()) > stall_speed * self.max_speed()) return false;
    const auto within = [&](double radii) {
      return std::ranges::count_if(obstacles,
                                   [&](const SeenObstacle& each) { return length(each.offset) < radii * each.radius; });
    };
    return (within(against) > 0 || within(in_notch) > 1) && !is_by_a_target(self, obstacles.front().radius);
  }

  /// Whether one of its targets is within `range`, in which case it has slowed because it has arrived.
  static bool is_by_a_target(const Self& self, double range) {
    return std::ranges::any_of(self.traits().forces, [&](const auto& force) {
      const auto target = force->enabled && !force->targets.empty() ? aim(self, *force->targets.front()) : std::nullopt;
      return target && length(target->offset) < range;
    });
  }

  /// Takes the critter's own goal out of `obstacles`, and returns whether it was among them.
  bool drop_goal(const Self& self, std::vector<SeenObstacle>& obstacles) const {
    const auto is_goal = [&](const SeenObstacle& each) { return is_goal_and_no_obstacle(self, kind_, each.index); };
    return std::erase_if(obstacles, is_goal) > 0;
  }

  /// The obstacles in sight, which reaches beyond those acted on, so that no side is chosen on half of a pair.
  std::vector<SeenObstacle> in_sight(const Self& self) const {
    std::vector<SeenObstacle> obstacles;
    const WorldView& world = self.world();
    const double sight = std::max(tiny, working_speed(self) * prediction_);
    const double room = self.extent() + margin_;
    const double reach = sight + 2 * (room + world.largest_extent(kind_.crowd));
    world.each_within(kind_.crowd, self.position(), reach, [&](int index, const Vec& offset) {
      const double radius = room + world.critter(index).extent();
      const double gap = length(offset) - radius;
      if (index == self.index() || gap > sight + radius) return;
      obstacles.push_back(
          {index, offset, radius, urgency(gap / sight, prediction_), std::min(1.0, (sight + radius - gap) / radius)});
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
