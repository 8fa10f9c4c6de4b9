#include "diagnostics/detectors/hysteresis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/clauses.hpp"
#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/text.hpp"
#include "script/expression.hpp"
#include "script/expression_form.hpp"

namespace feelforce {
namespace {

/// The gaps that are tried, as shares of the threshold.
constexpr std::array gap_shares{0.025, 0.05, 0.1, 0.25, 0.5, 0.75};
/// A threshold of zero has no scale of its own, and is given this many of the critter's radii for one.
constexpr double radii_for_zero = 8;
/// The least stays that are tried where no threshold can be moved, in seconds. A shorter one may be all that fits.
constexpr std::array least_stays{2.0, 1.0};

bool reads_clock(std::string_view text) {
  return std::ranges::any_of(lua_tokens(text), [](std::string_view token) {
    return is_among(token, {"time", "time_in_state", "step", "age"});
  });
}

/// Whether a clock decides it. `time > 5 and distance(...) < 4` is still decided by the distance, from 5 s on.
bool is_paced(std::string_view condition) {
  return std::ranges::count(lua_tokens(condition), "time_in_state") > 0 ||
         std::ranges::all_of(clauses_in(condition), [](const Clause& clause) { return reads_clock(clause.text); });
}

std::vector<const Gate*> gates_between(const StateMachine& machine, int from, int to) {
  std::vector<const Gate*> gates;
  for (const Transition& each : machine.transitions) {
    if (each.leaves(machine.names[static_cast<std::size_t>(from)]) && machine.index_of(each.to) == to)
      gates.push_back(&each.gate);
  }
  return gates;
}

/// The quantity's value now; empty for a clock, or if it cannot be worked out on its own.
std::optional<double> present_value(const Critter& critter, std::string_view quantity) {
  try {
    const double value = Expression(std::string(quantity)).evaluate(critter.world(), critter.id());
    return reads_clock(quantity) || !std::isfinite(value) ? std::nullopt : std::optional(value);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

double scale_of_threshold(const Critter& critter, double value) {
  return value == 0 ? radii_for_zero * critter.radius() : std::abs(value);
}

/// A threshold that switches on, and the one on the same quantity that switches off again.
struct ThresholdPair {
  Threshold on;
  double off_value = 0;
  const Gate* off_gate = nullptr;
  Threshold off;  ///< In `off_gate`.

  /// Positive if the quantity has to come back some way before it switches off.
  double gap() const { return on.is_upper ? off_value - on.value : on.value - off_value; }
};

/// Of the pairs, the one that is being crossed: its quantity is nearest to its thresholds. Null if none is near.
const ThresholdPair* pair_in_play(const Critter& critter, const std::vector<ThresholdPair>& pairs) {
  double least = 0.25;  // Of the threshold. A quantity that has just crossed it is seldom further off than this.
  const ThresholdPair* nearest = nullptr;
  for (const ThresholdPair& pair : pairs) {
    const auto value = present_value(critter, pair.on.quantity);
    if (!value) continue;
    const auto [low, high] = std::minmax(pair.on.value, pair.off_value);
    const double miss = std::abs(*value - std::clamp(*value, low, high)) / scale_of_threshold(critter, pair.on.value);
    if (miss >= least) continue;
    least = miss;
    nearest = &pair;
  }
  return nearest;
}

/// `rewrite` gives the text of the condition that switches off, for another value of its threshold.
void offer_gaps(const Critter& critter, const ThresholdPair& pair, FunctionRef<std::string(double)> rewrite,
                Diagnosis& diagnosis) {
  diagnosis.cause = Cause::no_hysteresis;
  const std::string_view quantity = pair.on.quantity;
  if (pair.gap() == 0) {
    diagnosis.evidence = fmt::format("One threshold switches both ways: `{}` at {:g}.", quantity, pair.on.value);
  } else {
    diagnosis.evidence =
        fmt::format("`{}` switches one way at {:g} and back at {:g}, {}.", quantity, pair.on.value, pair.off_value,
                    pair.gap() < 0 ? "so between the two both tests hold" : "and that gap is crossed at once");
  }
  for (const double share : gap_shares) {
    const double gap = to_digits(share * scale_of_threshold(critter, pair.on.value), 2);
    const double value = to_digits(pair.on.value + (pair.on.is_upper ? gap : -gap), 12);
    if (gap <= pair.gap()) continue;
    diagnosis.candidates.push_back({fmt::format("Switch back at {:g}, not {:g}", value, pair.off_value),
                                    {{pair.off_gate->place + ".if", Value::of_text(rewrite(value))}}});
  }
}

/// The text of a test that one of the gates asks for and the other denies; empty if there is none.
std::string_view opposed_clause(const Gate& one, const Gate& other) {
  for (const Clause& first : clauses_in(one.condition)) {
    for (const Clause& second : clauses_in(other.condition)) {
      if (first.is_negated != second.is_negated && lua_tokens(first.text) == lua_tokens(second.text)) return first.text;
    }
  }
  return {};
}

void gather_pairs(const Gate& there, const Gate& back, std::vector<ThresholdPair>& pairs) {
  for (const Threshold& on : thresholds_in(there.condition)) {
    for (const Threshold& off : thresholds_in(back.condition)) {
      if (on.is_upper != off.is_upper && lua_tokens(on.quantity) == lua_tokens(off.quantity))
        pairs.push_back({on, off.value, &back, off});
    }
  }
}

}  // namespace

bool is_timed(const StateMachine& machine, int one, int other) {
  const auto are_paced = [](const std::vector<const Gate*>& gates) {
    return std::ranges::all_of(gates, [](const Gate* gate) { return is_paced(gate->condition); });
  };
  return are_paced(gates_between(machine, one, other)) || are_paced(gates_between(machine, other, one));
}

bool is_timed(const Force& force) { return is_paced(force.gate.condition); }

void explain_flapping(const Critter& critter, int one, int other, Diagnosis& diagnosis) {
  const StateMachine& machine = critter.traits().machine;
  // The threshold for leaving the usual state is the one that its author has chosen, so the way back is what changes.
  if (other == machine.first || (one != machine.first && other < one)) std::swap(one, other);
  const std::vector<const Gate*> ways_back = gates_between(machine, other, one);
  std::vector<ThresholdPair> pairs;
  std::string_view opposed;
  for (const Gate* there : gates_between(machine, one, other)) {
    for (const Gate* back : ways_back) {
      gather_pairs(*there, *back, pairs);
      if (opposed.empty()) opposed = opposed_clause(*there, *back);
    }
  }
  if (const ThresholdPair* pair = pair_in_play(critter, pairs)) {
    const auto rewrite = [&](double value) { return with_threshold(pair->off_gate->condition, pair->off, value); };
    offer_gaps(critter, *pair, rewrite, diagnosis);
  } else if (!opposed.empty()) {
    diagnosis.cause = Cause::no_hysteresis;
    diagnosis.evidence = fmt::format("One test switches both ways: `{}`.", opposed);
  }
  for (const double seconds : least_stays) {
    Suggestion& stay = diagnosis.candidates.emplace_back(Suggestion{
        fmt::format("Stay in {} for at least {:g} s", machine.names[static_cast<std::size_t>(other)], seconds)});
    for (const Gate* back : ways_back) {
      stay.edits.push_back({back->place + ".if", Value::of_text(with_clause(
                                                     back->condition, fmt::format("time_in_state > {:g}", seconds)))});
    }
  }
}

void explain_flapping(const Critter& critter, const Force& force, Diagnosis& diagnosis) {
  const Gate& gate = force.gate;
  std::vector<ThresholdPair> pairs;
  for (const Threshold& each : thresholds_in(gate.condition)) pairs.push_back({each, each.value_while_on, &gate, each});
  if (const ThresholdPair* pair = pair_in_play(critter, pairs)) {
    const auto rewrite = [&](double value) { return with_threshold(gate.condition, pair->on, pair->on.value, value); };
    return offer_gaps(critter, *pair, rewrite, diagnosis);
  }
  if (std::ranges::count(lua_tokens(gate.condition), "was_on") > 0) return;
  diagnosis.cause = Cause::no_hysteresis;
  diagnosis.evidence = fmt::format("One test switches it both on and off: `{}`.", gate.condition);
}

int SwitchTally::value_of(const Critter& critter) const {
  if (force_.empty()) return state_index(critter);
  for (const auto& force : critter.traits().forces) {
    if (force->label == force_) return static_cast<int>(force->is_shut_for(critter));
  }
  return -1;
}

void SwitchTally::see(const Critter& critter) {
  if (!is_wanted_) return;
  const int before = std::exchange(value_, value_of(critter));
  if (before == value_ || before < 0 || value_ < 0) return;
  ++count_;
  if (force_.empty() && is_timed(critter.traits().machine, before, value_)) return;
  times_.push_back(critter.world().time);
  if (times_.size() <= least_switches) return;
  const double round_trip = 2 * (times_.back() - times_.front()) / static_cast<double>(least_switches);
  quickest_round_trip_ = std::min(quickest_round_trip_, round_trip);
  times_.pop_front();
}

}  // namespace feelforce
