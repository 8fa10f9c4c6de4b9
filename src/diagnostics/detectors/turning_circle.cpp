// A goal inside the circle that a turn rate or a turning radius allows. Turning towards it only goes round it.
#include "diagnostics/detectors/turning_circle.hpp"

#include <fmt/format.h>

#include "diagnostics/detectors/detector.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/model/turning_circle.hpp"

namespace feelforce {
namespace {

class TurningCircleWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.goal && agent.traits().turning.limits_turning(); }

  void see(const AgentSample& agent, const Reporter& report) {
    if (!agent.goal || agent.has_new_goal) *this = {};
    has_hit_ = has_hit_ || has_hit_goal(agent);
    if (!agent.goal || has_hit_) return;
    const Vec course = course_of(agent);
    const double angle = is_zero(last_course_) ? 0 : angle_between(last_course_, course);
    last_course_ = course;
    if (!has_goal_in_turning_circle(agent)) {
      turned_ = std::max(0.0, turned_ - angle);
      if (turned_ == 0) inside_ = {};
      stalled_ = {};
      return;
    }
    if (inside_.steps == 0) first_reaching_radius_ = reaching_radius(agent);
    inside_.extend(agent);
    turned_ += angle;
    if (!is_stalled(agent)) stalled_ = {};
    stalled_.extend(agent);
    if (turned_ < least_turn && !stalled_.has_lasted(least_stalled_seconds)) return;
    report(agent, agent.goal->force, inside_.onset, [&] { return diagnose(agent); });
    *this = {};
  }

 private:
  /// A quarry that crosses its bows is inside the circle for a moment. After half a lap, it is going round.
  static constexpr double least_turn = pi;
  static constexpr int least_stalled_seconds = 2;

  /// Whether it has given up beside a goal that it has not reached.
  static bool is_stalled(const AgentSample& agent) {
    constexpr double most_share_of_speed = 0.01;
    return length(agent.velocity()) <= most_share_of_speed * agent.top_speed && !agent.has_arrived() &&
           length(agent.goal->offset) > agent.extent();
  }

  /// The radius of the circle that leaves along the critter's course and passes through its goal.
  static double reaching_radius(const AgentSample& agent) {
    const Vec& offset = agent.goal->offset;
    return squared(offset) / (2 * glm::dot(offset, TurningCircle(agent, offset).side));
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    const TurningCircle circle(agent, agent.goal->offset);
    const TurnLimits& limits = agent.traits().turning;
    const std::string limit = circle.radius == limits.min_turn_radius
                                  ? "its min_turn_radius"
                                  : fmt::format("{} at {}", quantity(glm::degrees(limits.max_turn_rate), "deg/s"),
                                                quantity(length(agent.velocity()), "m/s"));
    Symptom symptom = symptom_of(agent, agent.goal->distance, length(agent.velocity()));
    symptom.turn_radius = first_reaching_radius_;
    return {"Its target is inside the tightest circle that it can turn, so turning towards the target cannot reach it.",
            Cause::turning_circle,
            fmt::format("With {} it turns on a radius of {}, which misses by {}. A radius of {} would have reached it.",
                        limit, quantity(circle.radius, "m"), quantity(circle.depth_of(agent.goal->offset), "m"),
                        quantity(first_reaching_radius_, "m")),
            symptom};
  }

  bool has_hit_ = false;
  Vec last_course_{};
  double turned_ = 0;  ///< With the goal inside, less what it has turned since with the goal outside.
  Streak inside_;
  Streak stalled_;
  double first_reaching_radius_ = 0;  ///< When the goal came inside.
};

}  // namespace

bool has_goal_in_turning_circle(const AgentSample& agent) {
  // A pass within its own size is a hit, unless the whole circle is about that small.
  constexpr double clear_share_of_radius = 0.1;
  if (!agent.goal || !agent.goal->is_direct || !agent.traits().turning.limits_turning()) return false;
  const TurningCircle circle(agent, agent.goal->offset);
  return circle.radius != unlimited &&
         circle.depth_of(agent.goal->offset) > std::min(agent.extent(), clear_share_of_radius * circle.radius);
}

bool has_hit_goal(const AgentSample& agent) {
  if (!agent.goal || agent.has_new_goal) return false;
  const Goal& goal = *agent.goal;
  const Vec before = goal.offset + agent.moved - goal.velocity * agent.dt;
  return agent.touching == Touching::target ||
         length(closest_on_segment({}, before, goal.offset)) <= agent.goal_reach();
}

extern const FindingType turning_circle_finding{"turning-circle",
                                                "Its target is inside the tightest circle that it can turn.",
                                                make_detector<EachCritter<TurningCircleWatch>>};

}  // namespace feelforce
