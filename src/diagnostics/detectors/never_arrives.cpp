// A critter that is not going to get to its goal. No run shows "never", so the verdict is provisional: it is reached
// once the trend is plain, kept up to date, and taken back if the critter gets on its way or arrives after all.
#include <fmt/format.h>

#include "diagnostics/detectors/shortfall.hpp"
#include "diagnostics/detectors/turning_circle.hpp"

namespace feelforce {
namespace {

class TripWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.goal.has_value(); }

  void see(const AgentSample& agent, Traffic& traffic, const Reporter& report) {
    if (agent.has_new_goal) end_trip(agent, report);
    if (!agent.goal) return;
    traffic.add(agent, !is_over_ && progress_.slow().streak.steps > 0);
    if (is_over_) return;
    if (agent.is_at_goal() || (agent.traits().is_limited() && has_hit_goal(agent))) return arrive(agent, report);
    at_goal_ = {};
    if (progress_.add(agent) && progress_.has_trend()) judge(agent, traffic, report);
  }

 private:
  static constexpr int least_stay_seconds = 2;  ///< A wind may carry it through its goal, and away on the other side.
  static constexpr double moving_share = 0.01;  ///< Of its top speed. A goal that is quicker need only be caught.

  struct Standing {
    Shortfall shortfall = Shortfall::none;
    double distance = 0;
    Onset onset;
    bool is_fault = false;
  };

  void end_trip(const AgentSample& agent, const Reporter& report) {
    if (standing_) {
      // A chase may be given up, a jam left, and a way round cut short. Other faults have lost it that goal for good.
      const Shortfall way = standing_->shortfall;
      const bool may_be_given_up =
          way == Shortfall::never_gains || way == Shortfall::held_up || way == Shortfall::wrong_way;
      if (standing_->is_fault && !may_be_given_up) report.findings.confirm(report.type, agent.id());
      report.findings.withdraw(report.type, agent.id());
    }
    *this = {};
  }

  void arrive(const AgentSample& agent, const Reporter& report) {
    const bool started_there = at_goal_.steps == 0 && progress_.seconds() == 0;
    at_goal_.extend(agent);
    const bool is_a_hit =
        agent.traits().turning.min_speed > 0 || length(agent.goal->velocity) > moving_share * agent.top_speed;
    is_over_ = started_there || is_a_hit || at_goal_.has_lasted(least_stay_seconds);
    // One that is jostled into range for a moment has not arrived.
    if (!is_over_ && (at_goal_.steps > 1 || (standing_ && standing_->shortfall == Shortfall::held_up))) return;
    // The verdict may date from before an edit, so it is withdrawn whether or not this watch gave it.
    report.findings.withdraw(report.type, agent.id());
    standing_.reset();
  }

  /// Whoever has silenced the same trouble under its more exact name means it.
  static bool is_meant(const AgentSample& agent, const Diagnosis& found, const Reporter& report) {
    const auto is_silenced = [&](std::string_view name) { return report.findings.is_silenced(name, agent); };
    if (found.cause == Cause::starved) return is_silenced("starved");
    if (found.symptom.shortfall == Shortfall::circles) return is_silenced("orbiting") || is_silenced("turning-circle");
    const bool stands = found.symptom.shortfall == Shortfall::stalls || found.symptom.shortfall == Shortfall::held_up;
    return stands && (is_silenced("stuck") || is_silenced("cancelling"));
  }

  void judge(const AgentSample& agent, Traffic& traffic, const Reporter& report) {
    const auto verdict = judge_shortfall(agent, progress_, traffic);
    if (verdict && !is_meant(agent, verdict->diagnosis, report)) {
      const Shortfall shortfall = verdict->diagnosis.symptom.shortfall;
      // By the middle one of the three stretches, the trend had set in.
      const Onset onset = standing_ ? standing_->onset : progress_.last()[1].streak.onset;
      const Severity severity = verdict->is_fault ? Severity::fault : Severity::note;
      standing_ = {shortfall, agent.goal->distance, onset, verdict->is_fault};
      report.findings.add_provisional({report.type, agent, progress_.goal_force(), onset, severity},
                                      verdict->diagnosis);
    } else if (standing_ && is_on_its_way(agent)) {
      report.findings.withdraw(report.type, agent.id());
      standing_.reset();
    }
  }

  bool is_on_its_way(const AgentSample& agent) const {
    constexpr double clear_gain = 0.8;
    switch (standing_->shortfall) {
      case Shortfall::never_gains:
        return !standing_->is_fault && progress_.fruitless().streak.steps == 0;
      case Shortfall::circles:  // It closes in by turns, so only a new nearest counts.
        return progress_.fruitless().streak.steps == 0;
      case Shortfall::crawls:
        return progress_.slow().streak.steps == 0;
      default:
        return progress_.slow().streak.steps == 0 || agent.goal->distance < clear_gain * standing_->distance;
    }
  }

  Progress progress_;
  Streak at_goal_;
  bool is_over_ = false;
  std::optional<Standing> standing_;
};

/// A critter that passes close to its goal at speed, comes round again, and is given the next goal only when it passes
/// closer still, has missed the radius that accepts a waypoint.
class WaypointWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    return agent.goal && (agent.is_logged() || agent.purpose(agent.goal->force) == Purpose::travel);
  }

  void see(const AgentSample& agent, const Reporter& report) {
    if (agent.has_new_goal) {
      if (agent.goal && has_doubled_back(agent)) report(agent, force_, missed_.onset, [&] { return diagnose(agent); });
      *this = {};
    }
    if (!agent.goal || !agent.goal->is_direct) return;
    const double distance = agent.goal->distance;
    if (missed_.steps == 0 && distance > last_distance_ && is_near_miss(agent)) {
      miss_ = last_distance_;
      trip_ = agent.furthest;
      missed_.extend(agent);
    } else if (missed_.steps > 0) {
      missed_.extend(agent);
      swing_ = std::max(swing_, distance);
      goal_travel_ += agent.goal->velocity * agent.dt;
    }
    if (agent.goal->force >= 0 && !agent.has_derived_forces()) force_ = agent.goal->force;
    last_distance_ = distance;
    last_move_ = length(agent.moved);
    longest_move_ = std::max(longest_move_, last_move_);
    last_speed_ = last_move_ / agent.dt;
  }

 private:
  static constexpr double near_share = 0.2;     ///< Of the leg.
  static constexpr double passing_share = 0.5;  ///< Of its fastest. One that has braked means to stop there.
  static constexpr double moving_share = 0.1;   ///< Of its fastest. One that is slower has stopped, and is sent on.
  static constexpr double least_swing = 0.02;   ///< Of the leg, beyond the miss.
  static constexpr double least_moves_in_leg = 3;

  bool is_near_miss(const AgentSample& agent) const {
    return last_distance_ < near_share * agent.furthest && last_speed_ > passing_share * agent.fastest;
  }

  bool has_doubled_back(const AgentSample& agent) const {
    // One that waits on its goal makes tiny legs out of noise.
    const bool is_a_leg = trip_ > least_moves_in_leg * longest_move_;
    return missed_.steps > 0 && is_a_leg && swing_ > miss_ + least_swing * trip_ &&
           last_distance_ < miss_ + last_move_ && last_speed_ > moving_share * agent.fastest &&
           length(goal_travel_) < least_swing * trip_;
  }

  Diagnosis diagnose(const AgentSample& agent) const {
    Symptom symptom = symptom_of(agent, swing_, last_speed_);
    symptom.shortfall = Shortfall::doubles_back;
    symptom.trip = trip_;
    return {fmt::format("It passed a waypoint, swung {} beyond it and had to double back, which cost {}.",
                        agent.shown(swing_, "m"), quantity(missed_.seconds, "s")),
            Cause::arrival_radius,
            fmt::format("Its first pass, at {} after a leg of {}, was not near enough for the waypoint to be accepted.",
                        agent.shown(miss_, "m"), agent.shown(trip_, "m")),
            symptom};
  }

  double last_distance_ = unlimited;
  double last_move_ = 0;
  double longest_move_ = 0;
  double last_speed_ = 0;
  int force_ = -1;
  Streak missed_;  ///< Since its first pass.
  double miss_ = 0;
  double trip_ = 0;
  double swing_ = 0;
  Vec goal_travel_{};
};

class NeverArrives final : public Detector {
 public:
  void see(const AgentSample& agent, const Reporter& report) override {
    if (TripWatch* trip = trips_.of(agent)) trip->see(agent, traffic_, report);
    waypoints_.see(agent, report);
  }

 private:
  WatchTable<TripWatch> trips_;
  Traffic traffic_;
  EachCritter<WaypointWatch> waypoints_;
};

}  // namespace

extern const FindingType never_arrives_finding{"never-arrives", "It is not going to get to its goal.",
                                               make_detector<NeverArrives>};

}  // namespace feelforce
