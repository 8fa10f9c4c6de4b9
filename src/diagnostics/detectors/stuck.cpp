// A critter that pushes steadily towards somewhere and gets no nearer, because scenery or a physical force holds it.
// One that waits behind other critters is in a queue, and one that its own steering holds back is cancelling.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diagnostics/detectors/detector.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

std::string blocking_evidence(const AgentSample& agent) {
  const std::string name = agent.is_logged() && agent.trace->level() ? agent.trace->level()->touched_name(agent) : "";
  return fmt::format("It is against {}. Steering does not plan a route round what is in the way.",
                     name.empty() ? "the scenery" : name);
}

class StuckWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    return agent.count(purposes::steady) > 0 && !agent.has_derived_forces();
  }

  void see(const AgentSample& agent, const Reporter& report) {
    int force = agent.strongest({Purpose::reach, Purpose::travel, Purpose::unknown});
    if (force < 0 && !agent.goal) force = agent.strongest({Purpose::avoid, Purpose::other});
    const bool is_queueing = agent.touching == Touching::critter;
    if (force < 0 || agent.has_new_goal || agent.has_arrived() || is_queueing) {
      if (force >= 0 || !agent.dithers) *this = {};
      if (streak_.steps > 0) seconds_between_turns_ += agent.dt;
      return;
    }
    if (agent.is_nearly_still()) most_asked_at_rest_ = std::max(most_asked_at_rest_, length(agent.row(force).asked));
    gather(agent, force);
    if (!streak_.has_lasted(least_seconds) ||
        !would_have_moved(agent, length(push_) / streak_.seconds, streak_.seconds))
      return;
    if (is_held_back(agent, force)) {
      report(agent, main_force(), streak_.onset, [&] { return diagnose(agent, main_force()); });
    }
    const double most_asked = most_asked_at_rest_;
    *this = {};
    most_asked_at_rest_ = most_asked;
  }

 private:
  static constexpr int least_seconds = 2;          ///< Sliding round a corner can take one.
  static constexpr double steady_share = 0.8;      ///< Of an impulse that must point one way, or be opposed.
  static constexpr double least_net_share = 0.25;  ///< Of the push. If other steering leaves less, it is cancelling.
  // How far it may end up, and how far stray, as shares of the way that it could have come. Creep is not progress.
  static constexpr double most_progress = 0.03;
  static constexpr double most_stray = 0.1;
  static constexpr double most_speed_change = 0.5;  ///< Of what the push would give. More is a critter turning round.
  // A force has eased off if it asks for less than this share of its most: as logged, or as its gain declares.
  static constexpr double eased_in_log = 0.8;
  static constexpr double eased_by_gain = 0.9;

  void gather(const AgentSample& agent, int force) {
    if (streak_.steps == 0) first_velocity_ = agent.velocity();
    streak_.extend(agent);
    travel_ += agent.moved;
    stray_ = std::max(stray_, length(travel_));
    push_ += agent.row(force).applied * agent.dt;
    effort_ += length(agent.row(force).applied) * agent.dt;
    efforts_.try_emplace(force);
    for (auto& [row, effort] : efforts_) {
      if (row < agent.row_count()) effort += length(agent.row(row).applied) * agent.dt;
    }
    steering_ += agent.applied(purposes::steering) * agent.dt;
    physical_ += agent.applied(purposes::physical) * agent.dt;
    has_touched_ = has_touched_ || agent.touching == Touching::scenery;
  }

  /// The force that has pushed most over the streak. Under a dither, each step has a different strongest.
  int main_force() const {
    return std::ranges::max_element(efforts_, {}, &decltype(efforts_)::value_type::second)->first;
  }

  /// An arrive that hangs a little short of its target, against gravity say, has eased off as it was told to.
  bool has_eased_off(const AgentSample& agent, int force) const {
    if (agent.is_logged())
      return agent.has_yielded() || length(agent.row(force).asked) < eased_in_log * most_asked_at_rest_;
    const double damping = agent.damping(force);
    const bool is_capped = agent.row(force).status == Status::clipped;
    return damping > 0 && !is_capped && length(agent.row(force).asked) < eased_by_gain * damping * agent.top_speed;
  }

  bool is_held_back(const AgentSample& agent, int force) const {
    const double free_speed = length(push_) / agent.mass();
    double room = (agent.max_speed() == unlimited ? free_speed / 2 : agent.max_speed()) * streak_.seconds;
    if (agent.goal) room = std::min(room, agent.goal->distance);
    if (agent.max_speed() == unlimited && agent.top_speed > 0) room = std::min(room, agent.top_speed * streak_.seconds);
    const bool is_steady =
        length(push_) > steady_share * effort_ && glm::dot(steering_, push_) > least_net_share * squared(push_);
    const bool is_still = length(travel_) < most_progress * room && stray_ < most_stray * room &&
                          (has_touched_ || length(agent.velocity() - first_velocity_) < most_speed_change * free_speed);
    const bool pushes_goalwards = !agent.goal || !agent.goal->is_direct || glm::dot(push_, agent.goal->offset) > 0;
    return is_steady && is_still && pushes_goalwards && is_held_by_something(agent, force);
  }

  bool is_held_by_something(const AgentSample& agent, int force) const {
    if (has_touched_) return true;
    // A game's log may not say what the agent touches.
    if (is_zero(physical_)) return agent.is_logged() && !agent.trace->contents().touching;
    // A force with nowhere to get to may well be meant to hover.
    const bool means_to_move = agent.goal || agent.is_among(force, {Purpose::reach, Purpose::travel});
    return means_to_move && glm::dot(physical_, steering_) < -steady_share * squared(steering_) &&
           !has_eased_off(agent, force);
  }

  /// The physical force that is most against the push; -1 if none is.
  int opposing_force(const AgentSample& agent) const {
    int found = -1;
    double most = 0;
    for (int force = 0; force < agent.row_count(); ++force) {
      const double against = -glm::dot(agent.row(force).applied, push_);
      if (agent.purpose(force) != Purpose::physical || against <= most) continue;
      most = against;
      found = force;
    }
    return found;
  }

  Diagnosis diagnose(const AgentSample& agent, int force) const {
    const double seconds = streak_.seconds + seconds_between_turns_;
    const std::string seen =
        fmt::format("'{}' has pushed with {}{} for {} and it has moved {}{}.", agent.label(force),
                    agent.dithers ? "a mean of " : "", agent.shown(efforts_.at(force) / seconds, "N"),
                    quantity(seconds, "s"), agent.shown(length(travel_), "m"),
                    agent.goal ? ", with " + agent.shown(agent.goal->distance, "m") + " still to go" : "");
    Symptom symptom = symptom_of(agent, agent.goal ? agent.goal->distance : 0, length(travel_) / seconds);
    if (has_touched_) return {seen, Cause::blocked, blocking_evidence(agent), symptom};
    const int held_by = opposing_force(agent);
    if (held_by < 0) return {.message = seen + " Something that is not logged holds it.", .symptom = symptom};
    symptom.rival = agent.label(held_by);
    return {
        seen, Cause::opposed_forces,
        fmt::format("'{}' holds it back with {}.", symptom.rival, agent.shown(length(agent.row(held_by).applied), "N")),
        symptom};
  }

  Streak streak_;
  double seconds_between_turns_ = 0;  ///< For which a dither has applied no such force. They are not in the streak.
  Vec first_velocity_{};
  Vec travel_{};
  double stray_ = 0;  ///< The furthest that it has been from where the streak began.
  bool has_touched_ = false;
  double most_asked_at_rest_ = 0;  ///< The longest request at a standstill since it got this goal.

  // Impulses over the streak.
  Vec push_{};                     ///< Of the strongest force that takes it somewhere.
  double effort_ = 0;              ///< Of that force's length.
  std::map<int, double> efforts_;  ///< Of the length of each row that has been that force.
  Vec steering_{};
  Vec physical_{};
};

/// With no forces logged, all that shows is an agent that stays put against the scenery, well short of its target. One
/// that touches nothing may have meant to stop, which is for never-arrives to weigh.
class PinnedWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    return agent.goal && agent.has_derived_forces() && agent.touching == Touching::scenery;
  }

  void see(const AgentSample& agent, const Reporter& report) {
    const double distance = agent.goal ? agent.goal->distance : 0;
    travel_ += agent.moved;
    steps_touching_ += agent.touching == Touching::scenery ? 1 : 0;
    if (agent.has_new_goal || !agent.goal || agent.has_arrived() || agent.is_at_goal() ||
        length(travel_) > most_share_covered * distance ||
        length(travel_) > most_share_of_speed * agent.top_speed * (streak_.seconds + grace_steps * agent.dt)) {
      *this = {};
      return;
    }
    streak_.extend(agent);
    if (!streak_.has_lasted(least_seconds)) return;
    if (2 * steps_touching_ > streak_.steps) report(agent, -1, streak_.onset, [&] { return diagnose(agent); });
    *this = {};
  }

 private:
  static constexpr int least_seconds = 3;  ///< A second more than it takes when the push is known.
  // It must cover under a fiftieth of the way to go, and under a tenth of what its top speed would in the time.
  static constexpr double most_share_covered = 0.02;
  static constexpr double most_share_of_speed = 0.1;
  static constexpr int grace_steps = 30;  ///< So that noise in the first frames does not end the streak.

  Diagnosis diagnose(const AgentSample& agent) const {
    return {fmt::format("It has moved {} in {}, and is still {} from its target.", agent.shown(length(travel_), "m"),
                        quantity(streak_.seconds, "s"), agent.shown(agent.goal->distance, "m")),
            Cause::blocked, blocking_evidence(agent),
            symptom_of(agent, agent.goal->distance, length(travel_) / streak_.seconds)};
  }

  Streak streak_;
  int steps_touching_ = 0;
  Vec travel_{};
};

}  // namespace

extern const FindingType stuck_finding{"stuck", "It pushes towards its target, and something holds it still.",
                                       make_detector<EachCritter<StuckWatch, PinnedWatch>>};

}  // namespace feelforce
