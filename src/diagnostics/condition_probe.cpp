#include "diagnostics/condition_probe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/clauses.hpp"
#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/numbers.hpp"
#include "diagnostics/comparison_probe.hpp"
#include "sim/model/force.hpp"

namespace feelforce {
namespace {

bool is_true_number(std::optional<double> value) { return value && *value != 0 && !std::isnan(*value); }

/// Adds a circle for each limit on the critter's own distance from something. A field of view reaches only as far as
/// such a limit, and then stands for it.
void add_ranges(std::string_view condition, const Critter& critter, bool was_on, std::vector<Note>& figures) {
  for (const Threshold& threshold : thresholds_in(condition)) {
    const std::vector<std::string_view> tokens = lua_tokens(threshold.quantity);
    if (tokens.size() < 6 || tokens[0] != "distance" || tokens.back() != ")") continue;
    if (tokens[2] != "self" && tokens[tokens.size() - 2] != "self") continue;
    const double radius = was_on ? threshold.value_while_on : threshold.value;
    const auto view = std::ranges::find(figures, Note::Figure::sector, &Note::figure);
    if (view != figures.end() && threshold.is_upper && std::exchange(view->label, "range") != "range") {
      view->radius = radius;
    } else {
      figures.push_back({Note::Figure::circle, "range", critter.position(), critter.position(), radius});
    }
  }
}

}  // namespace

std::optional<double> ConditionProbe::value_of(std::string_view text, const Critter& critter, bool was_on,
                                               std::vector<Note>* figures) {
  constexpr std::size_t most_kept = 64;  // Dragging a threshold makes a new clause in every frame.
  try {
    auto known = compiled_.find(text);
    if (known == compiled_.end()) {
      if (compiled_.size() >= most_kept) compiled_.clear();
      known = compiled_.emplace(text, Expression(std::string(text))).first;
    }
    return known->second.evaluate(critter.world(), critter.id(), was_on, figures);
  } catch (const InputError&) {
    return std::nullopt;  // It is a name or a vector, or an `and` before it guards it.
  }
}

ConditionReading ConditionProbe::read_gate(const Gate& gate, const Critter& critter, bool was_on) {
  ConditionReading reading{.is_met = is_true_number(value_of(gate.condition, critter, was_on))};
  for (const Clause& clause : clauses_in(gate.condition)) {
    const auto truth = value_of(clause.text, critter, was_on, &reading.figures);
    std::vector<std::string> values;
    const auto left = clause.sign.empty() ? std::nullopt : value_of(clause.left, critter, was_on);
    const auto right = left ? value_of(clause.right, critter, was_on) : std::nullopt;
    if (right && !parse_exactly(clause.left)) values.push_back(number_apart_from(*left, *right));
    if (right && !parse_exactly(clause.right)) values.push_back(number_apart_from(*right, *left));
    const std::string text =
        clause.is_negated && !clause.sign.empty() ? fmt::format("({})", clause.text) : std::string(clause.text);
    reading.clauses.push_back({clause.is_negated ? "not " + text : text, fmt::format("{}", fmt::join(values, ", ")),
                               truth && is_true_number(truth) != clause.is_negated});
  }
  add_ranges(gate.condition, critter, was_on, reading.figures);
  return reading;
}

std::vector<ConditionReading> ConditionProbe::read(const Critter& critter) {
  std::vector<ConditionReading> readings;
  const std::string_view state = state_name(critter);
  bool has_fired = false;
  for (const Transition& transition : critter.traits().machine.transitions) {
    if (!transition.leaves(state)) continue;
    ConditionReading& reading = readings.emplace_back(read_gate(transition.gate, critter, false));
    reading.transition = &transition;
    reading.is_met = reading.is_met && !std::exchange(has_fired, true);
  }
  for (const auto& force : critter.traits().forces) {
    if (!force->enabled || !force->gate.compiled || !force->gate.covers(state)) continue;
    readings.emplace_back(read_gate(force->gate, critter, !force->is_shut_for(critter))).force = force.get();
  }
  return readings;
}

}  // namespace feelforce
