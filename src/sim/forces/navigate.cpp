// Goes round scenery along a planned route. A route is a line with sharp corners and a critter has mass, so it slows
// for each bend, and never closes on a wall faster than it could stop.
#include "sim/forces/avoidance.hpp"
#include "sim/forces/braking.hpp"
#include "sim/model/registry.hpp"
#include "sim/navigation/itinerary.hpp"

namespace feelforce {
namespace {

class Navigate final : public SteeringForce<Navigate> {
 public:
  Purpose purpose() const override { return Purpose::reach; }
  Abilities abilities() const override {
    return {.brakes_at_target = true, .plans_route = true, .shuns = Shuns::walls};
  }

  Params params() override {
    return {
        param::target("target", target_, "Where to stop.").required(),
        param::kind("kind", kind_, "The fixed critters to go round, besides the walls. Default: all but its target."),
        param::number("intensity", intensity, "", {0, 5}, "Multiplies how quickly it corrects its velocity.")
            .non_negative()
            .in_role(ParamRole::gain),
        param::number("margin", margin_, "m", {0, 3}, "The gap that it leaves where it can. Default: half its radius.")
            .non_negative()
            .automatic()
            .in_role(ParamRole::margin),
        param::number("slow_radius", slow_radius_, "m", {0.2, 20},
                      "It starts to slow down this far away, or sooner if it must. Default: as late as it can.")
            .positive()
            .automatic()
            .in_role(ParamRole::slow_radius),
        cruise_.param(),
    };
  }

  void prepare(const Model& model, const Traits& traits) override {
    if (cruise_.needs_max_speed()) need_max_speed(traits);
    // It takes on a velocity in the time that it needs to cover its own radius, so that it holds a route equally well
    // at any scale. Without a least rate, a large, slow critter would take many seconds over the last of its way.
    constexpr double least_rate = 2;
    const double natural = std::max(least_rate, cruise_.of(traits) / std::max(traits.shape.extent, tiny));
    rate_ = std::min(intensity * natural, highest_stable_rate(model.settings.dt, traits));
  }
  bool reads_scenery() const override { return true; }

  int memory_size() const override { return Itinerary::memory_size; }
  bool decides() const override { return true; }
  bool has_no_way(const Critter& self) const override { return Itinerary::recall(self, memory_at).has_no_way(); }

  void decide(Decision& decision) const override {
    const Self& self = decision.self;
    const std::optional<Aim> target = aim(self, target_);
    Itinerary itinerary{};
    if (target && is_finite(target->offset)) {
      const RoutePlanner planner = planner_for(self, *target);
      const Vec position = place_of(self);
      const Vec goal = goal_of(self, *target);
      if (!is_straight_over_edge(planner, position, in_plane(target->offset), goal)) {
        itinerary = Itinerary::recall(self, memory_at);
        itinerary.update(planner, position, goal, self.extent());
      }
      if (self.is_noted()) note_route(self, *target, planner, itinerary);
    }
    itinerary.remember(decision.memory);
  }

  Vec formula(const Self& self) const {
    const std::optional<Aim> target = aim(self, target_);
    const double limit = steering_limit(self, *this);
    if (!target || intensity == 0 || limit == 0) return {};
    const Vec desired = desired_velocity(self, *target, Braking::critical(rate_, limit));
    const Vec acceleration = cut(steer_to(self, desired, rate_), limit);
    // A hair under the limit, so that rounding does not make the force read as clipped.
    return kept_clear(self, target->index, acceleration, limit) * (self.mass() * (1 - 1e-12));
  }

  Response response(const Traits& traits) const override {
    return {traits.mass * rate_ * rate_ / 4, traits.mass * rate_};
  }

 private:
  double margin_of(const Critter& self) const { return margin_ == unlimited ? self.extent() / 2 : margin_; }
  RoutePlanner planner_for(const Critter& self, const Aim& target) const {
    return {self, kind_.crowd, margin_of(self), target.index};
  }

  /// Routes lie in the plane, and inside the edges of a wrapped world.
  static Vec on_map(const Critter& self, const Vec& point) {
    const Bounds& world = self.world().model.world;
    return in_plane(world.wraps() ? world.wrapped(point) : point);
  }
  static Vec place_of(const Critter& self) { return on_map(self, self.position()); }
  static Vec goal_of(const Critter& self, const Aim& target) { return on_map(self, self.position() + target.offset); }

  /// Whether the short way to the goal crosses a wrapped edge, and is clear on both sides of it.
  static bool is_straight_over_edge(const RoutePlanner& planner, const Vec& position, const Vec& offset,
                                    const Vec& goal) {
    return length(position + offset - goal) > length(offset) && planner.is_roomy(position, position + offset) &&
           planner.is_roomy(goal - offset, goal);
  }

  Vec desired_velocity(const Self& self, const Aim& target, const Braking& braking) const {
    const Itinerary itinerary = Itinerary::recall(self, memory_at);
    const double cruise = cruise_.of(self);
    Braking arrival = braking;
    if (slow_radius_ != unlimited && cruise > 0) arrival.lag = std::max(arrival.lag, slow_radius_ / cruise);
    if (itinerary.count() == 0) {
      return cut(unit(target.offset) * arrival.speed_within(length(target.offset)) + target.velocity, cruise);
    }

    Vec from = place_of(self);
    const Vec ahead = unit(itinerary.corner(0) - from);
    double speed = cruise;
    double to_go = 0;
    for (int at = 0; at < itinerary.count() + (itinerary.leads_to_goal() ? 1 : 0); ++at) {
      const Vec to = at < itinerary.count() ? itinerary.corner(at) : goal_of(self, target);
      speed = std::min(speed, speed_for_bend(self, braking, to_go, length(unit(to - from) - ahead)));
      to_go += length(to - from);
      from = to;
    }
    to_go += itinerary.length_beyond();
    // In 3D it climbs evenly over the length of the route.
    const Vec course = ahead * to_go + z_axis * target.offset.z;
    return unit(course) * std::min(speed, arrival.speed_within(length(course)));
  }

  /// The speed from which it can still take a turn that is `distance` ahead. `bend` is the distance between the unit
  /// vectors before and after it, so speed × bend must be shed while the critter runs no wider than its clearance.
  double speed_for_bend(const Critter& self, Braking braking, double distance, double bend) const {
    if (bend < tiny) return unlimited;
    braking.lag /= 4;  // A stop needs critical damping, but a velocity is taken on within one time constant.
    const double room = self.extent() + margin_of(self);
    const double in_bend =
        std::min(braking.speed_within(room), room * self.traits().turning.max_turn_rate) / std::min(bend, 1.0);
    return braking.speed_within(distance + braking.distance_from(in_bend));
  }

  /// `acceleration`, changed so that the critter can always stop short of the scenery. Braking comes first, and the
  /// rest gets what is left of `limit`.
  Vec kept_clear(const Self& self, int target, Vec acceleration, double limit) const {
    // Four times as brisk as its steering, so that it leaves an ordinary pass round a corner alone.
    const double rate = std::min(4 * rate_, highest_stable_rate(self));
    const Braking braking = Braking::critical(rate, limit);
    const double speed = length(self.velocity()) + length(acceleration) / rate;
    for (const Capsule& capsule : scenery_near(self, target, self.extent() + braking.distance_from(speed))) {
      const Vec towards = unit(capsule.nearest());
      const double allowed = braking.speed_within(capsule.distance() - self.extent());
      const double most = std::max(-limit, rate * (allowed - glm::dot(self.velocity(), towards)));
      if (glm::dot(acceleration, towards) <= most) continue;
      const double spare = std::sqrt(std::max(0.0, limit * limit - most * most));
      acceleration = towards * most + cut(across(acceleration, towards), spare);
    }
    return acceleration;
  }

  /// Measured from the critter, with the nearest last, so that it has the last word.
  std::vector<Capsule> scenery_near(const Critter& self, int target, double reach) const {
    const WorldView& world = self.world();
    std::vector<Capsule> near = walls_within(world.model, self.position(), reach);
    const double furthest = reach + world.largest_extent(kind_.crowd);
    world.each_within(kind_.crowd, self.position(), furthest, [&](int index, const Vec& offset) {
      const Critter other = world.critter(index);
      if (index != target && other.traits().fixed) add_outline(other, offset, near);
    });
    std::ranges::stable_sort(near, std::greater(), [](const Capsule& capsule) { return capsule.distance(); });
    return near;
  }

  static void note_route(const Self& self, const Aim& target, const RoutePlanner& planner, const Itinerary& itinerary) {
    std::vector<Vec> points;
    for (int at = 0; at < itinerary.count(); ++at) points.push_back(itinerary.corner(at));
    if (itinerary.length_beyond() > 0) {
      const std::vector<Vec> rest = planner.plan(points.back(), goal_of(self, target)).corners;
      points.insert(points.end(), rest.begin(), rest.end());
    }
    const Vec goal = self.position() + target.offset;
    Vec from = self.position();
    for (Vec to : points) {
      to.z = from.z;
      self.note_line("route", from, to);
      from = to;
    }
    if (!itinerary.has_no_way())
      self.note_line("route", from, points.empty() ? goal : goal_of(self, target) + z_axis * goal.z);
    self.note_point("target", goal);
    if (itinerary.has_no_way()) self.note_remark("no way to the target", goal);
  }

  Target target_;
  KindSet kind_{.otherwise = KindSet::Default::fixed_critters};
  double margin_ = unlimited;
  double slow_radius_ = unlimited;
  CruiseSpeed cruise_;
  double rate_ = 0;  ///< In 1/s: how quickly it takes on the desired velocity.
};

}  // namespace

ForceType navigate_force() {
  return force_type<Navigate>("navigate", "Finds a route round walls and fixed critters, and stops on its target.");
}

}  // namespace feelforce
