// A heading that swings past where it should point. Where the aim is known, one clear overshoot shows it. Where it is
// not, the sign is that of any damped spring: swings of one period, each shorter than the last by one ratio.
#include <fmt/format.h>

#include "diagnostics/detectors/detector.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/model/inertia.hpp"

namespace feelforce {
namespace {

constexpr double least_seen_swing = 2 * pi / 180;   ///< Less is hard to see, and may be noise.
constexpr double least_whole_turn = 10 * pi / 180;  ///< A smaller turn is only a correction.

std::string in_degrees(double angle) { return quantity(glm::degrees(angle), "deg"); }

/// The row of the force that turns a body by a torque of its own choosing, or -1.
int turning_row(const AgentSample& agent) {
  for (int row = 0; !agent.is_logged() && agent.traits().is_body() && row < agent.row_count(); ++row) {
    const bool aims =
        agent.force(row)->turning_response(agent.traits()).stiffness > 0 || agent.purpose(row) == Purpose::unknown;
    if (aims && !is_zero(agent.row(row).torque)) return row;
  }
  return -1;
}

/// A heading that is turned towards a known target.
class AimWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    if (agent.is_logged()) return agent.goal && agent.has_logged_heading;
    const int row = turning_row(agent);
    return row >= 0 && !agent.force(row)->targets.empty();
  }

  void see(const AgentSample& agent, const Reporter& report) {
    if (row_ < 0) row_ = turning_row(agent);
    const Vec sight = unit(offset_to_mark(agent));
    const Vec error = turn_between(sight, agent.heading());
    const Vec sight_turn = turn_between(std::exchange(last_sight_, sight), sight);
    turn_.sight_turn += sight_turn;
    if (is_zero(sight) || agent.touches() || length(turn_.sight_turn) > most_sight_turn * length(turn_.error))
      turn_ = {};
    const double beyond = -glm::dot(error, unit(turn_.error));
    // The error changes sign at half a turn too.
    const bool has_crossed = beyond > 0 && (turn_.beyond.steps > 0 || length(error) < pi / 2);
    if (!has_crossed) {
      if (turn_.beyond.steps > 0 || beyond > 0 || squared(error) >= squared(turn_.error)) turn_ = {error};
      turn_.was_limited = turn_.was_limited || is_at_torque_limit(agent);
      return;
    }
    turn_.beyond.extend(agent);
    turn_.overshoot = std::max(turn_.overshoot, beyond);
    if (beyond > turned_back * turn_.overshoot) return;
    if (is_overshoot()) report(agent, row_, turn_.beyond.onset, [&] { return diagnose(agent); });
    turn_ = {error};
  }

 private:
  static constexpr double least_overshoot = 0.1;  ///< Of the turn: a damping ratio under 0.6.
  static constexpr double most_sight_turn = 0.1;  ///< Of the turn. A mark that moves more may have caused the miss.
  static constexpr double turned_back = 0.9;

  struct Turn {
    Vec error{};  ///< At its widest, as axis × angle.
    Vec sight_turn{};
    Streak beyond;
    double overshoot = 0;
    bool was_limited = false;
  };

  /// Zero if it has none. A logged agent that is on the move may be facing the way that it goes.
  Vec offset_to_mark(const AgentSample& agent) const {
    constexpr double standing_share = 0.01;  // Of the distance, in a second.
    if (agent.is_logged()) {
      const bool stands = agent.goal && length(agent.moved) <= standing_share * agent.goal->distance * agent.game_dt &&
                          !agent.is_at_goal();
      return stands ? agent.goal->offset : Vec{};
    }
    const auto mark =
        agent.row(row_).status == Status::off ? std::nullopt : aim(agent, *agent.force(row_)->targets.front());
    return mark ? mark->offset : Vec{};
  }

  /// Whether it is braking as hard as it may.
  bool is_at_torque_limit(const AgentSample& agent) const {
    if (agent.is_logged()) return false;
    const Vec& torque = agent.row(row_).torque;
    return glm::dot(torque, agent.spin()) < 0 &&
           length(torque) >= (1 - 1e-6) * agent.force(row_)->turning_response(agent.traits()).max_torque;
  }

  bool is_overshoot() const {
    const double turn = length(turn_.error);
    return turn > least_whole_turn && turn_.overshoot > std::max(least_seen_swing, least_overshoot * turn) &&
           turn_.beyond.steps > 2;
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    Diagnosis found{
        .message = fmt::format("It turned {} to face its target, and swung {} past it before it turned back.",
                               in_degrees(length(turn_.error)), in_degrees(turn_.overshoot)),
        .symptom = {.trip = length(turn_.error), .distance = turn_.overshoot}};
    const TurningResponse gains =
        agent.is_logged() ? TurningResponse{} : agent.force(row_)->turning_response(agent.traits());
    if (gains.stiffness == 0) return found;
    const double critical = critical_damping(gains.stiffness, agent.inertia());
    if (gains.damping < turned_back * critical) {
      found.cause = gains.damping == 0 ? Cause::no_braking : Cause::underdamped;
      found.evidence = fmt::format("Its damping is {}, and its stiffness and inertia need {}.",
                                   quantity(gains.damping, "N·m·s/rad"), quantity(critical, "N·m·s/rad"));
    } else if (turn_.was_limited) {
      found.cause = Cause::force_limit;
      found.evidence = fmt::format("It is damped enough, but its max_torque of {} cannot stop its spin in time.",
                                   quantity(gains.max_torque, "N·m"));
    }
    return found;
  }

  int row_ = -1;
  Vec last_sight_{};
  Turn turn_;
};

/// A heading whose aim is not known.
class RingingHeadingWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    if (agent.is_logged()) return agent.has_logged_heading;
    const int row = turning_row(agent);
    return row >= 0 && agent.force(row)->targets.empty();
  }

  void see(const AgentSample& agent, const Reporter& report) {
    const Vec heading = agent.heading();
    if (!is_zero(last_heading_)) angle_ += turn_between(last_heading_, heading);
    last_heading_ = heading;
    if (agent.touches()) ringing_ = {};
    if (row_ < 0) row_ = turning_row(agent);
    if (squared(angle_ - start_.angle) >= squared(end_.angle - start_.angle))
      end_ = {angle_, {agent.time(), agent.step()}};
    // The swing has ended once the heading is clearly on its way back, so that noise at the far end does not split it.
    const double swing = length(end_.angle - start_.angle);
    if (swing - length(angle_ - start_.angle) <= std::max(least_seen_swing / 4, clear_return * swing)) return;
    add_swing(swing, end_.when.time - start_.when.time, end_.when.step - start_.when.step);
    start_ = std::exchange(end_, {angle_, {agent.time(), agent.step()}});
    judge(agent, report);
  }

 private:
  static constexpr double clear_return = 0.02;   ///< Of the swing.
  static constexpr double alike = 0.1;           ///< How far the periods of a linear swing may differ.
  static constexpr int least_steps = 3;          ///< A quicker swing is a flicker, which has no period to measure.
  static constexpr double clearly_damped = 0.5;  ///< The last swing against the first.
  static constexpr int enough_slow_swings = 8;   ///< So many that shrink by one ratio are no chance, however slowly.
  static constexpr int enough_flickers = 24;

  struct Extreme {
    Vec angle{};
    Onset when;
  };

  /// A series of swings that are alike.
  struct Ringing {
    Onset onset;
    int swings = 0;
    double first = 0;
    double last = 0;
    double seconds = 0;  ///< Of the last.
    double ratio = 0;    ///< Of the second to the first.
    bool has_always_shrunk = true;
  };

  /// The swings of two beating waves shrink too, but ever faster.
  static bool is_same_decay(double ratio, double first_ratio) {
    constexpr double sampling_error = 0.02;  // A frame seldom falls on the very end of a swing.
    constexpr double drift = 0.15;           // Of the logarithmic decrement.
    return std::abs(std::log(ratio / first_ratio)) < sampling_error + drift * std::abs(std::log(first_ratio));
  }

  void add_swing(double swing, double seconds, std::int64_t steps) {
    const bool is_flicker =
        steps < least_steps && swing > least_seen_swing && std::abs(swing - ringing_.last) < alike * swing;
    flickers_ = is_flicker ? flickers_ + 1 : 0;
    const double ratio = ringing_.swings > 0 ? swing / ringing_.last : 0;
    // The first swing may start at any speed, and after any wait, so its length in time is not compared.
    const bool is_alike =
        ringing_.swings > 0 && steps >= least_steps && swing > least_seen_swing / 2 &&
        (ringing_.swings == 1 || (is_same_decay(ratio, ringing_.ratio) &&
                                  std::abs(seconds / ringing_.seconds - 1) < alike + 2.0 / static_cast<double>(steps)));
    if (!is_alike) ringing_ = {.onset = end_.when, .first = swing};
    if (ringing_.swings == 1) ringing_.ratio = ratio;
    ringing_.has_always_shrunk = ringing_.has_always_shrunk && (ringing_.swings == 0 || ratio < 1 - clear_return / 4);
    ++ringing_.swings;
    ringing_.last = swing;
    ringing_.seconds = seconds;
  }

  void judge(const AgentSample& agent, const Reporter& report) const {
    if (flickers_ == enough_flickers && agent.is_logged()) {
      report(agent, row_, start_.when, [&] {
        return Diagnosis{fmt::format("Its heading flicks {} to and fro at every frame or two, and does not settle.",
                                     in_degrees(ringing_.last))};
      });
    }
    if (ringing_.first < least_whole_turn) return;
    // Three swings are enough where they shrink as fast as a chance wander hardly does.
    const bool is_damped = ringing_.has_always_shrunk && ringing_.swings >= (ringing_.ratio < clearly_damped ? 3 : 4) &&
                           (ringing_.last < clearly_damped * ringing_.first || ringing_.swings >= enough_slow_swings);
    if (is_damped) {
      report(agent, row_, ringing_.onset, [&] { return diagnose_damped(); });
    } else if (ringing_.swings >= enough_slow_swings && clearly_damped * ringing_.last > ringing_.first) {
      report(agent, row_, ringing_.onset, [&] { return diagnose_growing(); });
    } else if (ringing_.swings == enough_slow_swings) {
      report.note(agent, row_, ringing_.onset, [&] { return diagnose_undamped(); });
    }
  }

  Symptom symptom() const { return {.trip = ringing_.first, .distance = ringing_.last}; }

  /// Each swing of a damped spring is exp(−ζπ/√(1 − ζ²)) of the one before.
  Diagnosis diagnose_damped() const {
    const double decrement = std::log(ringing_.first / ringing_.last) / (ringing_.swings - 1);
    return {
        fmt::format("Its heading swings to and fro about where it settles: by {} at first, and by {} after {} swings.",
                    in_degrees(ringing_.first), in_degrees(ringing_.last), ringing_.swings - 1),
        Cause::underdamped,
        fmt::format("Each swing takes {} and keeps {:.0f}% of the last. That is a damping ratio of {:.2g}, and it "
                    "needs 1 not to swing past.",
                    quantity(ringing_.seconds, "s"), 100 * std::exp(-decrement), decrement / std::hypot(pi, decrement)),
        symptom()};
  }

  Diagnosis diagnose_growing() const {
    return {
        .message = fmt::format("Its heading swings to and fro ever wider: by {} at first, and by {} after {} swings.",
                               in_degrees(ringing_.first), in_degrees(ringing_.last), ringing_.swings - 1),
        .symptom = symptom()};
  }

  Diagnosis diagnose_undamped() const {
    return {fmt::format("Its heading sweeps {} to and fro every {}, and does not settle. It may be meant to scan.",
                        in_degrees(ringing_.last), quantity(ringing_.seconds, "s")),
            Cause::no_braking, "The swings do not shrink, so if a torque turns it, nothing brakes its spin.",
            symptom()};
  }

  int row_ = -1;
  Vec last_heading_{};
  Vec angle_{};          ///< All its turning so far, as axis × angle.
  Extreme start_, end_;  ///< Of the present swing, so far.
  Ringing ringing_;
  int flickers_ = 0;  ///< In a row.
};

}  // namespace

extern const FindingType wobble_finding{"wobble", "Its heading swings past where it should point.",
                                        make_detector<EachCritter<AimWatch, RingingHeadingWatch>>};

}  // namespace feelforce
