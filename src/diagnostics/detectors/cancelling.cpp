// Steering forces that pull hard against each other while the critter stands still. Forces that add up to nothing at
// speed are only holding a course, and a flock's rules are meant to balance, so neither counts.
#include <fmt/format.h>

#include "diagnostics/detectors/detector.hpp"

namespace feelforce {
namespace {

class CancellingWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.count(purposes::steady) > 1; }

  void see(const AgentSample& agent, const Reporter& report) {
    if (is_reported_) return;
    if (agent.dithers) return see_turns(agent, report);
    judge(agent, agent.is_nearly_still(), report);
  }

 private:
  /// Forces that take turns act as their means do, so those are judged, once in a while.
  void see_turns(const AgentSample& agent, const Reporter& report) {
    turns_.streak.extend(agent);
    turns_.travel += agent.moved;
    turns_.impulses.resize(agent.rows.size());
    for (std::size_t row = 0; row < agent.rows.size(); ++row) {
      turns_.impulses[row].asked += agent.rows[row].asked * agent.dt;
      turns_.impulses[row].applied += agent.rows[row].applied * agent.dt;
    }
    if (!turns_.streak.has_lasted(least_seconds)) return;
    Turns turns = std::exchange(turns_, {});
    const double seconds = turns.streak.seconds;
    for (ForceRow& row : turns.impulses) row = {row.asked / seconds, row.applied / seconds};
    AgentSample mean = agent;
    mean.rows = turns.impulses;
    mean.dt = seconds;
    mean.game_dt = turns.streak.game_seconds;
    judge(mean, length(turns.travel) <= negligible_share * agent.top_speed * seconds, report);
  }

  void judge(const AgentSample& agent, bool is_still, const Reporter& report) {
    for (int row = 0; row < agent.row_count(); ++row) {
      if (agent.is_among(row, purposes::steady)) most_asked_ = std::max(most_asked_, length(agent.row(row).asked));
    }
    if (!is_deadlocked(agent, is_still)) {
      streak_ = {};
      return;
    }
    streak_.extend(agent);
    // One mean may balance by chance.
    if (!streak_.has_lasted(agent.dithers ? 2 * least_seconds : least_seconds)) return;
    const int lead = leading_force(agent);
    is_reported_ =
        streak_.has_lasted(most_seconds) || would_have_moved(agent, length(agent.row(lead).applied), streak_.seconds);
    if (is_reported_) report(agent, lead, streak_.onset, [&] { return diagnose(agent, lead, is_still); });
  }

  static constexpr int least_seconds = 1;  ///< Forces pass through balance in any turn.
  static constexpr int most_seconds = 10;  ///< A standstill this long counts, however weak the forces are.
  /// A force that is a tenth of another makes no difference that can be seen beside it.
  static constexpr double negligible_share = 0.1;
  /// Of all the effort. One of two forces that cancel has half, so this allows for avoidance in several parts.
  static constexpr double barrier_share = 0.2;

  /// The sum of the lengths of the steady steering forces, as they are applied or as they are asked for.
  static double effort(const AgentSample& agent, Vec ForceRow::*which = &ForceRow::applied) {
    double sum = 0;
    for (int row = 0; row < agent.row_count(); ++row) {
      if (agent.is_among(row, purposes::steady)) sum += length(agent.row(row).*which);
    }
    return sum;
  }

  /// Whether some force corrects the velocity, and so may rightly add up to nothing with the rest at a steady speed.
  static bool corrects_velocity(const AgentSample& agent) {
    for (int row = 0; row < agent.row_count(); ++row) {
      const Force* force = agent.force(row);
      if (!agent.is_among(row, purposes::steady) || (force != nullptr && !force->enabled)) continue;
      const Feedback feedback = agent.abilities(row).feedback;
      if (feedback == Feedback::velocity || feedback == Feedback::velocity_sign) return true;
    }
    return false;
  }

  bool is_deadlocked(const AgentSample& agent, bool is_still) const {
    if (!(length(agent.applied(purposes::steady)) < negligible_share * effort(agent))) return false;
    if (agent.has_arrived() || agent.has_yielded() || has_faded(agent)) return false;
    return is_still || !corrects_velocity(agent);
  }

  /// Forces that have faded to little are the sign of a critter that has as good as arrived.
  bool has_faded(const AgentSample& agent) const {
    const double damping = agent.goal && agent.goal->force >= 0 ? agent.damping(agent.goal->force) : 0;
    return effort(agent, &ForceRow::asked) < negligible_share * std::max(most_asked_, damping * agent.top_speed);
  }

  /// The first force in the list that has at least half of the mean length, so that rounding cannot change the choice.
  static int leading_force(const AgentSample& agent) {
    const double least = effort(agent) / agent.row_count() / 2;
    int row = 0;
    while (!agent.is_among(row, purposes::steady) || length(agent.row(row).applied) < least) ++row;
    return row;
  }

  /// The steering force that is most against the leading one.
  static int rival_of(const AgentSample& agent, int lead) {
    const auto against = [&](int row) {
      return agent.is_among(row, purposes::steady) ? -glm::dot(agent.row(row).applied, agent.row(lead).applied) : 0;
    };
    int rival = lead;
    for (int row = 0; row < agent.row_count(); ++row) rival = against(row) > against(rival) ? row : rival;
    return rival;
  }

  Diagnosis diagnose(const AgentSample& agent, int lead, bool is_still) const {
    const int rival = rival_of(agent, lead);
    Diagnosis found{fmt::format("Its steering forces cancel, so it has {} for {}.",
                                is_still ? "all but stood still" : "drifted unsteered", quantity(streak_.seconds, "s")),
                    Cause::opposed_forces,
                    fmt::format("'{}' pulls with {}{} and '{}' with {}, which leaves {}.", agent.label(lead),
                                agent.dithers ? "a mean of " : "", agent.shown(length(agent.row(lead).applied), "N"),
                                agent.label(rival), agent.shown(length(agent.row(rival).applied), "N"),
                                agent.shown(length(agent.applied(purposes::steady)), "N")),
                    symptom_of(agent, agent.goal ? agent.goal->distance : 0, length(agent.velocity()))};
    found.symptom.rival = agent.label(rival);
    // Neither force is at fault where one wants to go on, and avoidance has rightly stopped it.
    if (length(agent.applied({Purpose::avoid})) > barrier_share * effort(agent)) {
      found.cause = Cause::blocked;
      found.evidence += " Steering does not plan a route: what it wants lies beyond what it must avoid.";
    }
    return found;
  }

  /// What a dithering critter's forces have done since they were last judged.
  struct Turns {
    Streak streak;
    Vec travel{};
    std::vector<ForceRow> impulses;
  };

  Turns turns_;
  Streak streak_;
  double most_asked_ = 0;
  bool is_reported_ = false;
};

}  // namespace

extern const FindingType cancelling_finding{"cancelling",
                                            "Steering forces pull against each other, and it gets nowhere.",
                                            make_detector<EachCritter<CancellingWatch>>};

}  // namespace feelforce
