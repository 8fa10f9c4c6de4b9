// A critter that goes back and forth between two states, or a force whose `if` does, faster than anyone would decide.
// A scene's conditions are there to read. A log has only the states, so its rows are searched for the threshold.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/detectors/hysteresis.hpp"
#include "diagnostics/findings/quantity.hpp"
#include "trace/agent_readings.hpp"

namespace feelforce {
namespace {

/// The latest changes of one value, for as long as they have gone quickly to and fro.
class Alternation {
 public:
  struct Stay {
    int value = -1;
    Streak streak;
  };

  /// Returns whether the value has changed.
  bool see(const AgentSample& agent, int value) {
    const bool has_changed = now_.streak.steps > 0 && value != now_.value;
    if (has_changed) end_stay(value);
    now_.value = value;
    now_.streak.extend(agent);
    return has_changed;
  }

  bool is_flapping() const { return stays_.size() == least_switches; }
  /// Those before the present one, the oldest first.
  const std::deque<Stay>& stays() const { return stays_; }
  Onset onset() const { return stays_.front().streak.onset; }
  double seconds() const {
    double total = 0;
    for (const Stay& stay : stays_) total += stay.streak.seconds;
    return total;
  }
  std::string pace() const { return fmt::format("{} times in {}", stays_.size(), quantity(seconds(), "s")); }

 private:
  void end_stay(int next) {
    if (!stays_.empty() &&
        (stays_.back().value != next || stays_.back().streak.game_seconds + now_.streak.game_seconds > longest_flap))
      stays_.clear();
    if (is_flapping()) stays_.pop_front();
    if (now_.streak.game_seconds <= longest_flap && now_.value >= 0) stays_.push_back(now_);
    now_ = {};
  }

  Stay now_;
  std::deque<Stay> stays_;
};

Diagnosis flapping_between(const AgentSample& agent, const Alternation& states, std::string_view one,
                           std::string_view other) {
  return {.message = fmt::format("It flaps between the states {} and {}, switching {}.", in_quotes(one),
                                 in_quotes(other), states.pace()),
          .symptom = symptom_of(agent)};
}

class SceneFlappingWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    return !agent.is_logged() && (agent.traits().has_gates || agent.traits().machine.is_set());
  }

  void see(const AgentSample& agent, const Reporter& report) {
    const Traits& traits = agent.traits();
    const bool has_switched = states_.see(agent, state_index(agent));
    if (has_switched && states_.is_flapping()) judge_states(agent, report);
    // A change of state opens and shuts gates too, which is no fault of their conditions.
    if (has_switched) gates_.clear();
    gates_.resize(traits.forces.size());
    for (int row = 0; row < traits.force_count(); ++row) {
      const Force& force = traits.force(row);
      if (!force.gate.compiled) continue;
      Alternation& gate = gates_[static_cast<std::size_t>(row)];
      const bool is_group_shut = force.parent >= 0 && traits.force(force.parent).is_shut_for(agent);
      const int value = is_group_shut ? -1 : static_cast<int>(force.is_shut_for(agent));
      if (gate.see(agent, value) && gate.is_flapping() && !is_timed(force))
        report(agent, row, gate.onset(), [&] { return diagnose_gate(agent, force, gate); });
    }
  }

 private:
  void judge_states(const AgentSample& agent, const Reporter& report) const {
    const StateMachine& machine = agent.traits().machine;
    const int one = states_.stays()[0].value;
    const int other = states_.stays()[1].value;
    if (is_timed(machine, one, other)) return;
    report(agent, -1, states_.onset(), [&] {
      Diagnosis diagnosis = flapping_between(agent, states_, machine.names[static_cast<std::size_t>(one)],
                                             machine.names[static_cast<std::size_t>(other)]);
      explain_flapping(agent, one, other, diagnosis);
      return diagnosis;
    });
  }

  static Diagnosis diagnose_gate(const AgentSample& agent, const Force& force, const Alternation& gate) {
    Diagnosis diagnosis{
        .message = fmt::format("The `if` of '{}' flaps, switching it on or off {}.", force.label, gate.pace()),
        .symptom = symptom_of(agent)};
    explain_flapping(agent, force, diagnosis);
    return diagnosis;
  }

  Alternation states_;
  std::vector<Alternation> gates_;  ///< One for each force.
};

/// Quantities that a game might switch on, each with its name.
using Quantities = std::vector<std::pair<std::string, double>>;

Quantities quantities_of(const AgentSample& agent, const LoggedAgent& logged) {
  constexpr int most_compared_agents = 16;  // Among more, some distance would fit by chance.
  Quantities all;
  if (agent.goal) all.emplace_back("its distance from its target", length(agent.goal->offset));
  for (int other = 0; agent.world().state.count() <= most_compared_agents && other < agent.world().state.count();
       ++other) {
    const Critter critter = agent.world().critter(other);
    if (other != agent.index())
      all.emplace_back("its distance from " + critter.name(), length(agent.offset_to(critter.position())));
  }
  for (const auto& [name, value] : own_numbers(*agent.trace, logged)) all.emplace_back(in_quotes(name), value);
  all.emplace_back("its speed", length(agent.velocity()));
  return all;
}

class LoggedFlappingWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.is_logged() && agent.trace->states().count() > 0; }

  void see(const AgentSample& agent, const Reporter& report) {
    if (is_reported_) return;
    const LoggedAgent& logged = agent.trace->agent(agent.step(), agent.id());
    std::shift_left(rows_.begin(), rows_.end(), 1);
    // The quantities cost more than all else here, so they are read only while the state is unsettled.
    rows_.back() = unsettled_ > 0 ? quantities_of(agent, logged) : Quantities();
    unsettled_ -= agent.game_dt;
    if (!states_.see(agent, logged.state)) return;
    unsettled_ = longest_flap;
    switches_.push_back(rows_);
    if (switches_.size() > judged_switches) switches_.pop_front();
    if (states_.is_flapping()) judge(agent, report);
  }

 private:
  /// The first switch of a flapping has no rows read before it.
  static constexpr std::size_t judged_switches = least_switches - 1;
  /// The row with the new state, and the two before it. A game may log a state before or after the move that it led to.
  using Rows = std::array<Quantities, 3>;

  void judge(const AgentSample& agent, const Reporter& report) {
    const NameTable& names = agent.trace->states();
    Diagnosis diagnosis =
        flapping_between(agent, states_, names[states_.stays()[0].value], names[states_.stays()[1].value]);
    const auto [one, other] = std::array{steps_in(0), steps_in(1)};
    // A timer gives a state the same number of frames each time, give or take one.
    const auto is_timer = [](std::pair<int, int> steps) { return steps.first > 2 && steps.second - steps.first <= 1; };
    diagnosis.evidence = shared_threshold();
    if (diagnosis.evidence.empty() && (is_timer(one) || is_timer(other)))
      return report.note(agent, -1, states_.onset(), [&] { return diagnosis; });
    if (diagnosis.evidence.empty() && std::max(one.first, other.first) <= 2)
      diagnosis.evidence =
          "It leaves each state within two frames of entering it, so the test for leaving holds almost at once.";
    if (!diagnosis.evidence.empty()) diagnosis.cause = Cause::no_hysteresis;
    diagnosis.message += " Leave a gap between the threshold that enters a state and the one that leaves it.";
    report(agent, -1, states_.onset(), [&] { return diagnosis; });
    is_reported_ = true;
  }

  /// The fewest and the most rows in every other stay.
  std::pair<int, int> steps_in(std::size_t first) const {
    std::pair range(states_.stays()[first].streak.steps, 0);
    for (std::size_t at = first; at < states_.stays().size(); at += 2) {
      const int steps = states_.stays()[at].streak.steps;
      range = {std::min(range.first, steps), std::max(range.second, steps)};
    }
    return range;
  }

  /// The value that a quantity crosses at every switch, upwards and downwards in turn, between `row` and the next.
  std::optional<double> value_crossed(const std::string& name, std::size_t row) const {
    constexpr double rounding = 1e-5;  // Of the value. A steady speed wavers by this much in single precision.
    double low = -unlimited;
    double high = unlimited;
    double last_change = 0;
    for (const Rows& rows : switches_) {
      const auto before = std::ranges::find(rows.at(row), name, &Quantities::value_type::first);
      const auto after = std::ranges::find(rows.at(row + 1), name, &Quantities::value_type::first);
      if (before == rows.at(row).end() || after == rows.at(row + 1).end()) return std::nullopt;
      const double change = after->second - before->second;
      if (std::abs(change) <= rounding * std::abs(before->second)) return std::nullopt;
      if (change * std::exchange(last_change, change) > 0) return std::nullopt;
      low = std::max(low, std::min(before->second, after->second));
      high = std::min(high, std::max(before->second, after->second));
    }
    return low <= high ? std::optional((low + high) / 2) : std::nullopt;
  }

  /// A sentence on the threshold that switches both ways; empty if the rows show none.
  std::string shared_threshold() const {
    for (const auto& [name, value] : rows_.back()) {
      for (std::size_t row = 0; row + 1 < rows_.size(); ++row) {
        if (const auto crossed = value_crossed(name, row))
          return fmt::format("One threshold switches both ways: the state changes each time that {} crosses {}.", name,
                             quantity(*crossed, ""));
      }
    }
    return "";
  }

  Alternation states_;
  Rows rows_;
  std::deque<Rows> switches_;
  double unsettled_ = 0;  ///< For how much longer the last switch could be part of a flapping.
  bool is_reported_ = false;
};

}  // namespace

extern const FindingType flapping_finding{"flapping",
                                          "A critter goes back and forth between two states, or a force's `if` does.",
                                          make_detector<EachCritter<SceneFlappingWatch, LoggedFlappingWatch>>};

}  // namespace feelforce
