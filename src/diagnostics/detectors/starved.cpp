// A steering force that keeps asking and never gets anything. Giving way for a while is what priorities are for, so
// the wait must outlast anything that the winner could need: several times what it takes to reach top speed.
#include <fmt/format.h>

#include "diagnostics/detectors/detector.hpp"

namespace feelforce {
namespace {

class StarvedWatch {
 public:
  /// A flock's rules give way to each other all the time, so there must be some other steering.
  static bool applies_to(const AgentSample& agent) {
    return agent.count(purposes::steering) > std::max(1, agent.count({Purpose::crowd}));
  }

  void see(const AgentSample& agent, const Reporter& report) {
    waits_.resize(agent.rows.size());
    for (int row = 0; row < agent.row_count(); ++row) {
      Wait& wait = waits_[static_cast<std::size_t>(row)];
      if (!is_zero(agent.row(row).applied)) {
        wait = {.was_served = true};
      } else if (!is_zero(agent.row(row).asked) && agent.is_among(row, purposes::steering)) {
        extend_wait(agent, row, wait, report);
      }
    }
  }

 private:
  static constexpr int least_seconds = 3;
  /// The winner's impulse, in units of what reaches top speed from rest. A full reversal takes 2.
  static constexpr double enough_impulse = 3;
  /// Of the winner's force. A critter on its target asks for next to nothing, and loses nothing by not getting it.
  static constexpr double least_request = 0.01;

  struct Wait {
    Streak streak;
    double winner_impulse = 0;
    bool was_served = false;
    bool is_reported = false;
  };

  static void extend_wait(const AgentSample& agent, int row, Wait& wait, const Reporter& report) {
    const int winner = agent.strongest(purposes::steering);
    if (winner < 0) return;
    const double won = length(agent.row(winner).applied);
    if (length(agent.row(row).asked) < least_request * won) return;
    if (agent.purpose(row) == Purpose::crowd && agent.purpose(winner) == Purpose::crowd) return;
    // A wander is what to do when there is nothing better, so it is enough that it has had a turn.
    if (wait.was_served && agent.is_among(row, {Purpose::wander, Purpose::player})) return;
    wait.streak.extend(agent);
    wait.winner_impulse += won * agent.dt;
    const bool may_let_up = agent.max_speed() != unlimited && agent.abilities(winner).feedback != Feedback::none;
    const double needed = may_let_up ? enough_impulse * agent.mass() * agent.max_speed() : 0;
    if (wait.is_reported || !wait.streak.has_lasted(least_seconds) || wait.winner_impulse < needed) return;
    wait.is_reported = true;
    report(agent, row, wait.streak.onset, [&] { return diagnose(agent, row, winner, wait.streak); });
  }

  static Diagnosis diagnose(const AgentSample& agent, int force, int winner, const Streak& streak) {
    Symptom symptom = symptom_of(agent);
    symptom.rival = agent.label(winner);
    return {fmt::format("'{}' has asked for {} and got nothing.", agent.label(force), quantity(streak.seconds, "s")),
            Cause::starved,
            fmt::format("It wants {}, and '{}' takes {} first.", agent.shown(length(agent.row(force).asked), "N"),
                        agent.label(winner), agent.shown(length(agent.row(winner).applied), "N")),
            symptom};
  }

  std::vector<Wait> waits_;  ///< One for each row.
};

}  // namespace

extern const FindingType starved_finding{"starved", "A steering force keeps asking, and the policy gives it nothing.",
                                         make_detector<EachCritter<StarvedWatch>>};

}  // namespace feelforce
