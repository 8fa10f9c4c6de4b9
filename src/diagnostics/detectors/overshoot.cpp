// Steering that carries a critter through its goal, so that it has to turn back.
#include <fmt/format.h>

#include <array>

#include "diagnostics/detectors/detector.hpp"
#include "sim/forces/geometry.hpp"

namespace feelforce {
namespace {

/// A swing that takes fewer steps than this is jitter.
constexpr int least_swing_steps = 3;

/// With a known goal, the sign is that the critter closes in, passes at speed, and is pulled back.
class PassWatch {
 public:
  /// A critter with a least speed is meant to fly through its goal.
  static bool applies_to(const AgentSample& agent) { return agent.goal && agent.traits().turning.min_speed == 0; }

  void see(const AgentSample& agent, const Reporter& report) {
    if (!agent.goal) return;
    const Goal& goal = *agent.goal;
    const double distance = length(goal.offset);
    const Vec velocity = agent.velocity() - goal.velocity;
    const bool closes = glm::dot(velocity, goal.offset) > 0;
    if (agent.has_new_goal || agent.touches() || (!goal.is_direct && !agent.follows_route())) *this = {};
    if (beyond_.steps > 0 && closes) {
      if (is_overshoot(agent)) report(agent, force_, beyond_.onset, [&] { return diagnose(agent); });
      *this = {};
    }
    if (closes) {
      approach_ = std::max(approach_, distance);
      fastest_ = std::max(fastest_, length(velocity));
      if (distance >= approach_) came_from_ = -goal.offset;
    } else if (approach_ > 0) {
      go_beyond(agent, velocity);
    }
  }

 private:
  /// Of the fastest approach. A damped spring that passes at a quarter of its peak speed goes about 5% too far.
  static constexpr double least_passing_speed = 0.25;
  // A pass that misses by more than these shares of the depth and of the approach goes round the goal: it is an orbit.
  static constexpr double most_miss_by_depth = 0.65;
  static constexpr double most_miss_by_approach = 0.35;
  static constexpr double least_depth_in_steps = 2;  ///< Any pass ends up to a step's travel beyond the goal.
  static constexpr double least_approach = 0.1;      ///< Of the trip. Smaller swings are the tail of an earlier one.
  static constexpr double least_depth = 0.02;        ///< Of the approach: the tighter of the usual settling bands.
  static constexpr double most_goal_speed = 0.2;     ///< Of the fastest approach. Passing a faster quarry is a chase.
  static constexpr double most_interference = 0.3;   ///< Of the goal force's impulse. With more, the others did it.

  void go_beyond(const AgentSample& agent, const Vec& velocity) {
    const Goal& goal = *agent.goal;
    if (beyond_.steps == 0) {
      passing_speed_ = length(velocity);
      // One that is thrown back short of its goal recedes along the same line, and has passed nothing.
      const double nearest = length(goal.offset) - length(agent.moved);
      miss_ = std::max(nearest, length(glm::cross(goal.offset, unit(velocity))));
    }
    beyond_.extend(agent);
    if (goal.force >= 0) force_ = goal.force;
    depth_ = std::max(depth_, length(goal.offset));
    has_crossed_ = has_crossed_ || glm::dot(goal.offset, came_from_) > 0;
    goal_speed_ = std::max(goal_speed_, length(goal.velocity));
    for (int force = 0; force < agent.row_count(); ++force) {
      if (agent.info(force).is_group()) continue;
      const double inward = glm::dot(agent.row(force).applied, unit(goal.offset)) * agent.dt;
      if (force == goal.force) {
        goal_impulse_ += inward;
      } else if (inward < 0) {
        other_impulse_ += length(agent.row(force).applied) * agent.dt;
      } else if (agent.is_among(force, purposes::steering)) {
        other_impulse_ += length(across(agent.row(force).applied, unit(goal.offset))) * agent.dt;
      }
    }
  }

  bool is_overshoot(const AgentSample& agent) const {
    // A route may pass close to its goal, with a wall in between.
    if (agent.follows_route() && miss_ > agent.extent()) return false;
    const bool went_through = passing_speed_ > least_passing_speed * fastest_ && miss_ < most_miss_by_depth * depth_ &&
                              miss_ < most_miss_by_approach * approach_;
    const bool is_a_swing =
        beyond_.steps >= least_swing_steps && depth_ > least_depth_in_steps * passing_speed_ * agent.dt;
    const bool shows =
        approach_ > least_approach * agent.furthest && depth_ > std::min(least_depth * approach_, agent.extent());
    return went_through && has_crossed_ && is_a_swing && shows && goal_speed_ < most_goal_speed * fastest_ &&
           other_impulse_ < most_interference * goal_impulse_;
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    return {.message =
                fmt::format("It came {}, passed its target at {} and went {} too far before it turned back.",
                            agent.shown(approach_, "m"), agent.shown(passing_speed_, "m/s"), agent.shown(depth_, "m")),
            .symptom = symptom_of(agent, depth_, passing_speed_)};
  }

  double approach_ = 0;
  double fastest_ = 0;
  Vec came_from_{};  ///< From the goal to where the approach began.
  Streak beyond_;
  bool has_crossed_ = false;  ///< It has been on the far side of the goal.
  int force_ = -1;
  double passing_speed_ = 0;
  double miss_ = 0;
  double depth_ = 0;
  double goal_speed_ = 0;
  double goal_impulse_ = 0;   ///< The goal force's impulse towards the goal.
  double other_impulse_ = 0;  ///< The impulse of the forces that work against it.
};

/// Where no one goal is known, the sign is a run to and fro along one line in legs that shrink. A patrol's legs and
/// a free spring's stay the same, a bouncing ball's start with a jolt, and those of one that is jostled keep no rhythm.
class SwingWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.has_unknown_goal() || keeps_station(agent); }

  void see(const AgentSample& agent, const Reporter& report) {
    if (glm::dot(agent.moved, legs_.back().span) < 0) {
      const int force = legs_[1].force;
      if (is_ringing() && force >= 0 && legs_[1].fastest > least_speed * agent.top_speed)
        report(agent, force, legs_[1].streak.onset, [&] { return diagnose(agent); });
      legs_ = {legs_[1], legs_[2], Leg{.force = driver(agent)}};
    }
    Leg& leg = legs_.back();
    leg.streak.extend(agent);
    leg.span += agent.moved;
    leg.path += length(agent.moved);
    if (leg.streak.steps <= 2) leg.first_speed = std::max(leg.first_speed, length(agent.moved) / agent.dt);
    leg.fastest = std::max(leg.fastest, length(agent.moved) / agent.dt);
  }

 private:
  static constexpr double least_speed = 0.02;  ///< Of the top speed. Slower swings are noise in a standstill.
  // A leg against the one before. A shorter one is all but critically damped, and a longer one is hardly damped at all.
  static constexpr double least_ratio = 0.05;
  static constexpr double most_ratio = 0.85;
  static constexpr double straightness = 0.95;     ///< Span over path, and the cosine between one leg and the last.
  static constexpr double most_first_speed = 0.6;  ///< Of the leg's peak. A swing starts from rest; a rebound does not.
  // A swing's duration against the one before, which a limit on the force may have lengthened.
  static constexpr double least_rhythm = 0.6;
  static constexpr double most_rhythm = 1.2;
  static constexpr double steady_decay = 0.8;  ///< One ratio of legs against the last. A linear system keeps it at 1.

  struct Leg {
    Streak streak;
    Vec span{};
    double path = 0;
    double fastest = 0;
    double first_speed = 0;
    int force = -1;  ///< The steering that turned it into this leg.
  };

  /// Whether it makes for a place that its force works out for itself, such as a slot in a formation.
  static bool keeps_station(const AgentSample& agent) {
    for (int row = 0; !agent.goal && !agent.is_logged() && row < agent.row_count(); ++row) {
      if (agent.purpose(row) == Purpose::travel && agent.abilities(row).brakes_at_target) return true;
    }
    return false;
  }

  /// The strongest force, if it may be heading for a goal; else -1.
  static int driver(const AgentSample& agent) {
    const int force = agent.strongest(purposes::physical | purposes::steering);
    return force >= 0 && agent.is_among(force, purposes::reaching | Purposes{Purpose::travel}) ? force : -1;
  }

  static bool swings_back(const Leg& out, const Leg& back) {
    const double ratio = length(back.span) / length(out.span);
    return back.streak.steps >= 2 * least_swing_steps && ratio > least_ratio && ratio < most_ratio &&
           length(back.span) > straightness * back.path && back.first_speed < most_first_speed * back.fastest &&
           glm::dot(out.span, back.span) < -straightness * length(out.span) * length(back.span);
  }

  bool is_ringing() const {
    const auto& [out, back, again] = legs_;
    if (is_zero(out.span) || !swings_back(out, back) || !swings_back(back, again)) return false;
    // Swings take about as long as each other, and shrink at one rate. The way in may have been longer.
    const double rhythm = again.streak.seconds / back.streak.seconds;
    return rhythm > least_rhythm && rhythm < most_rhythm &&
           length(again.span) * length(out.span) > steady_decay * squared(back.span);
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    return {.message = fmt::format(
                "It came {}, then swung back {} and on again {}: it went past the place where it is settling.",
                agent.shown(length(legs_[0].span), "m"), agent.shown(length(legs_[1].span), "m"),
                agent.shown(length(legs_[2].span), "m")),
            .symptom = symptom_of(agent, length(legs_[1].span), legs_[1].fastest)};
  }

  std::array<Leg, 3> legs_;  ///< The last is the present one.
};

}  // namespace

extern const FindingType overshoot_finding{"overshoot", "It goes through its target, and has to turn back.",
                                           make_detector<EachCritter<PassWatch, SwingWatch>>};

}  // namespace feelforce
