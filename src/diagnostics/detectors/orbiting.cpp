// Steering that holds a critter in a circle about the goal that it should reach, and a damped spring that does the same
// because its damper misses the circling. A planet is held by a force that is meant to keep it going.
#include <fmt/format.h>

#include "base/running_stats.hpp"
#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/detectors/turning_circle.hpp"
#include "diagnostics/detectors/winding.hpp"

namespace feelforce {
namespace {

constexpr double steady_radius = 0.8;  ///< An orbit that shrinks by over a fifth in a lap will soon close.
constexpr int least_lap_steps = 8;     ///< A quicker lap is jitter.
constexpr double least_orbit = 1e-3;   ///< Of the trip. A smaller circle is as good as the goal itself.

class OrbitingWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.goal || agent.has_unknown_goal(); }

  void see(const AgentSample& agent, const Reporter& report) {
    if (!applies_to(agent)) return;
    if (agent.has_new_goal || (agent.goal && !agent.goal->is_direct)) *this = {};
    // Any other critter could stop on its goal, so passing through it is no excuse.
    has_hit_ = has_hit_ || (agent.traits().is_limited() && has_hit_goal(agent));
    if (has_hit_) return;
    // With no goal logged, the velocity stands in: it too turns once in a lap, and shrinks as a spiral closes.
    const Vec arm = agent.goal ? agent.goal->offset : agent.velocity();
    lap_.winding.add(last_arm_, arm);
    last_arm_ = arm;
    add_to_lap(agent, length(arm));
    if (!lap_.winding.is_whole_lap()) return;
    const bool is_round = is_steered_circle(agent);
    // One lap is enough only if it is a true circle about a known goal. Otherwise it takes a second as wide as the
    // first.
    const bool is_circle = agent.goal && lap_.nearest > steady_radius * lap_.furthest;
    const bool is_repeat = before_ && lap_.arm.mean() > steady_radius * before_->mean_arm;
    if (is_round && (is_circle || is_repeat)) {
      report(agent, lap_.force, before_ ? before_->onset : lap_.streak.onset, [&] { return diagnose(agent); });
    }
    before_ = is_round ? std::optional(PastLap{lap_.streak.onset, lap_.arm.mean()}) : std::nullopt;
    lap_ = {};
  }

 private:
  static constexpr double least_miss = 0.1;      ///< Of the lap's width. A nearer pass goes through the goal.
  static constexpr double most_goal_path = 0.5;  ///< Of the critter's path. A goal that moves more is being followed.
  static constexpr double most_drift = 0.25;     ///< Of the path. A lap that ends further on is a loop in a journey.
  // The pull of steering at its limit is even. These bound its coefficient of variation, which for a spring or gravity
  // on an ellipse is at least that of the speed. A speed that varies by less than a hundredth is a true circle's.
  static constexpr double even_pull = 0.22;
  static constexpr double even_pull_by_speed = 0.3;
  static constexpr double least_speed_variation = 0.01;

  struct Lap {
    Streak streak;
    Winding winding;
    int steps_in_turning_circle = 0;  ///< With the goal inside it, which is another finding.
    double nearest = unlimited;
    double furthest = 0;
    double path = 0;
    double goal_path = 0;
    Vec drift{};
    int force = -1;
    RunningStats arm;
    RunningStats pull;
    double other_impulse = 0;
  };

  struct PastLap {
    Onset onset;
    double mean_arm = 0;
  };

  static double variation(const RunningStats& values) { return values.deviation() / values.mean(); }

  void add_to_lap(const AgentSample& agent, double arm) {
    const int force = agent.goal ? agent.goal->force : agent.strongest(purposes::reaching);
    lap_.streak.extend(agent);
    lap_.steps_in_turning_circle += has_goal_in_turning_circle(agent) ? 1 : 0;
    lap_.nearest = std::min(lap_.nearest, arm);
    lap_.furthest = std::max(lap_.furthest, arm);
    lap_.path += length(agent.moved);
    lap_.drift += agent.moved;
    lap_.arm.add(arm, agent.dt);
    lap_.pull.add(force < 0 ? 0 : length(agent.row(force).applied), agent.dt);
    if (agent.goal) lap_.goal_path += length(agent.goal->velocity) * agent.dt;
    if (force >= 0) lap_.force = force;
    for (int each = 0; each < agent.row_count(); ++each) {
      if (each != force && !agent.info(each).is_group())
        lap_.other_impulse += length(agent.row(each).applied) * agent.dt;
    }
  }

  bool is_steered_circle(const AgentSample& agent) const {
    const bool goes_round = lap_.streak.steps >= least_lap_steps && lap_.winding.is_one_way() &&
                            lap_.nearest > least_miss * lap_.furthest && lap_.goal_path < most_goal_path * lap_.path;
    if (!goes_round || lap_.pull.mean() * lap_.streak.seconds <= lap_.other_impulse) return false;
    if (2 * lap_.steps_in_turning_circle > lap_.streak.steps) return false;
    if (agent.goal) return lap_.arm.mean() > least_orbit * agent.furthest;
    if (length(lap_.drift) >= most_drift * lap_.path) return false;
    if ((!agent.is_logged() || agent.trace->contents().forces) && variation(lap_.pull) < even_pull) return true;
    // On a true circle nothing varies, and it may as well be a planet or a patrol.
    return variation(lap_.arm) > least_speed_variation &&
           variation(lap_.pull) < even_pull_by_speed * variation(lap_.arm);
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    const double radius = agent.goal ? lap_.arm.mean() : lap_.path / (2 * pi);
    return {
        .message = fmt::format("It goes round {} without closing in, {} out at {}, a lap in {}.",
                               agent.goal ? "its target" : "one point", agent.shown(radius, "m"),
                               agent.shown(lap_.path / lap_.streak.seconds, "m/s"), quantity(lap_.streak.seconds, "s")),
        .symptom = symptom_of(agent, radius, lap_.path / lap_.streak.seconds)};
  }

  bool has_hit_ = false;
  Vec last_arm_{};
  Lap lap_;
  std::optional<PastLap> before_;  ///< The lap before, if it was a steered circle.
};

/// A damper along a spring takes out the swinging and leaves the angular momentum, so the motion ends as a circle.
/// It is judged by half laps, since a camera's spring is soft and a lap may take most of a run.
class SpringCirclingWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return spring_of(agent) >= 0; }

  void see(const AgentSample& agent, const Reporter& report) {
    const int spring = spring_of(agent);
    const auto end = spring < 0 ? std::nullopt : aim(agent, *agent.force(spring)->targets.front());
    if (!end) return;
    if (last_) {
      arc_.winding.add(last_->offset, end->offset);
      arc_.end_turning += length(end->velocity - last_->velocity);
    }
    last_ = end;
    furthest_ = std::max(furthest_, length(end->offset));
    arc_.streak.extend(agent);
    arc_.radius.add(length(end->offset), agent.dt);
    arc_.speed.add(length(end->velocity - agent.velocity()), agent.dt);
    if (arc_.winding.turning < pi) return;
    const bool is_round = is_own_circle();
    if (is_round && before_ && arc_.radius.mean() > std::sqrt(steady_radius) * before_->radius.mean()) {
      report(agent, spring, before_->streak.onset, [&] { return diagnose(agent); });
    }
    before_ = is_round ? std::optional(arc_) : std::nullopt;
    arc_ = {};
  }

 private:
  /// Of the π·v by which the velocity round the target changes in half a lap. If the target's own velocity changes by
  /// more, the critter is only following a leader that circles. Two equal masses on a link make it a half.
  static constexpr double most_end_turning = 0.6;
  static constexpr double most_variation = 0.3;  ///< Of the radius. A flatter ellipse is a swing, which is damped.

  struct HalfLap {
    Streak streak;
    Winding winding;
    RunningStats radius;
    RunningStats speed;      ///< Relative to the target.
    double end_turning = 0;  ///< The length of all the changes in the target's velocity.
  };

  /// The row of the spring, or -1.
  static int spring_of(const AgentSample& agent) {
    for (int row = 0; row < agent.row_count(); ++row) {
      if (agent.abilities(row).ignores_circling && !is_zero(agent.row(row).asked)) return row;
    }
    return -1;
  }

  bool is_own_circle() const {
    return 2 * arc_.streak.steps >= least_lap_steps && arc_.winding.is_one_way() &&
           arc_.radius.mean() > least_orbit * furthest_ &&
           arc_.radius.deviation() < most_variation * arc_.radius.mean() &&
           arc_.end_turning < most_end_turning * pi * arc_.speed.mean();
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    return {fmt::format("It goes round the other end of its spring without closing in, {} out at {}, a lap in {}.",
                        quantity(arc_.radius.mean(), "m"), quantity(arc_.speed.mean(), "m/s"),
                        quantity(2 * arc_.streak.seconds, "s")),
            Cause::no_braking, "The damping acts only along the spring, so nothing takes the sideways speed off.",
            symptom_of(agent, arc_.radius.mean(), arc_.speed.mean())};
  }

  std::optional<Aim> last_;
  double furthest_ = 0;
  HalfLap arc_;
  std::optional<HalfLap> before_;  ///< The half lap before, if it was a circle of the critter's own making.
};

}  // namespace

extern const FindingType orbiting_finding{"orbiting", "It circles its target, and never closes in.",
                                          make_detector<EachCritter<OrbitingWatch, SpringCirclingWatch>>};

}  // namespace feelforce
