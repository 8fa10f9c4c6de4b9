#include "diagnostics/cures/cures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

template <class Round>
double to_two_digits(double value, const Round& round) {
  if (!(value > 0) || !std::isfinite(value)) return value;
  const double place = std::pow(10, std::floor(std::log10(value)) - 1);
  // Rounded once more, so that 0.3 is not 0.30000000000000004.
  return to_digits(round(value / place) * place, 3);
}

std::string path_of_force(const Force& force) { return force.owner + "." + force.path; }

std::vector<Control> controls_of_force(const Critter& critter, const Force& force) {
  // A part cannot be copied, and its fields are only read here.
  return controls_of(all_params(const_cast<Force&>(force)), path_of_force(force), critter.world().dimensions());
}

struct ArrivalTuning {
  double gain = 0;
  double slow_radius = 0;
};

/// Within its slow radius R an arrive is a damped spring, m·x″ = −k·(s/R)·x − k·x′, which swings unless
/// k ≥ 4·m·s/R. Braking along it takes m·s²/R, and a step must not undo more than half of the velocity.
ArrivalTuning tune_arrival(const AgentSample& agent, double speed, ArrivalTuning now) {
  constexpr double critical_with_margin = 5;  // For the 4 above.
  // The least gain is within the highest from 10 thinks of travel, and the rest is room to round it up.
  constexpr double least_thinks_in_radius = 12;
  const double think = agent.world().dt() * agent.think_steps();
  const double momentum = agent.mass() * speed;
  const double budget = agent.traits().blend.max_force;
  const double least_radius =
      std::max(least_thinks_in_radius * speed * think, budget > 0 ? momentum * speed / budget : 0);
  const double radius = now.slow_radius >= least_radius ? now.slow_radius : rounded_up(least_radius);
  const double least_gain = critical_with_margin * momentum / radius;
  if (now.gain < least_gain) return {rounded_up(least_gain), radius};
  return {now.gain > highest_calm_gain(agent) ? rounded_down(highest_calm_gain(agent)) : now.gain, radius};
}

/// Empty if the force does not declare a gain and a slow radius.
std::optional<Suggestion> retune_braking(const AgentSample& agent, const Force& force, double speed) {
  const auto gain = control_in_role(agent, force, ParamRole::gain);
  const auto radius = control_in_role(agent, force, ParamRole::slow_radius);
  if (!gain || !radius) return std::nullopt;
  const ArrivalTuning now{gain->value.number, radius->value.number};
  const ArrivalTuning tuned = tune_arrival(agent, speed, now);
  std::vector<Edit> edits;
  std::vector<std::string> words;
  const auto change = [&](const Control& control, const Value& value) {
    edits.push_back({control.path, value});
    words.push_back(
        fmt::format("{} to {}", control.info.name, value.is(Value::Type::text) ? value.text : to_text(value)));
  };
  const auto style = control_in_role(agent, force, ParamRole::style);
  if (style && force.abilities().feedback != Feedback::velocity) change(*style, Value::of_text(style->info.choices[0]));
  if (tuned.gain != now.gain) change(*gain, Value::of_number(tuned.gain));
  if (tuned.slow_radius != now.slow_radius) change(*radius, Value::of_number(tuned.slow_radius));
  // It is tuned well on paper, so something else takes part of its force: give it more room.
  if (edits.empty()) change(*radius, Value::of_number(rounded_up(2 * now.slow_radius)));
  return Suggestion{fmt::format("Set {}", fmt::join(words, ", ")), edits};
}

/// Whether `braking` has a style of this name, other than its default, in which it can come to rest. Tries it on it.
bool can_brake_in_style(const Force& braking, const Param& style, const std::string& name) {
  const auto choice = std::ranges::find(style.choices, name) - style.choices.begin();
  if (choice == 0 || choice == std::ssize(style.choices)) return false;
  const auto& field = std::get<EnumField>(style.field);
  field.set(field.field, static_cast<int>(choice));
  return braking.abilities().feedback == Feedback::velocity;
}

/// The table of a force of a built-in type, with this tuning, the target of `old` and if possible its style.
Value braking_table(const Critter& critter, const Force& old, const std::string& type, ArrivalTuning tuned) {
  Value table = Value::of_table();
  table.set("type", Value::of_text(type));
  const std::vector<ForceType> types = engine_forces();
  const std::unique_ptr<Force> braking = std::ranges::find(types, type, &ForceType::name)->make();
  const std::vector<Control> controls = controls_of_force(critter, old);
  const auto aimed = std::ranges::find(controls, ParamType::target, [](const Control& each) { return each.info.type; });
  const Target& target = *old.targets.front();
  const auto style = control_in_role(critter, old, ParamRole::style);
  for (const Param& param : braking->params()) {
    if (param.role == ParamRole::style && style && can_brake_in_style(*braking, param, style->value.text))
      table.set(param.name, style->value);
    if (param.role == ParamRole::gain) table.set(param.name, Value::of_number(tuned.gain));
    if (param.role == ParamRole::slow_radius) table.set(param.name, Value::of_number(tuned.slow_radius));
    if (param.type != ParamType::target) continue;
    table.set(param.name, aimed->value);
    // Every part with a target has these two keys.
    if (!is_zero(target.offset)) table.set("offset", Value::of_vector(target.offset, critter.world().dimensions()));
    if (target.include_children) table.set("include_children", Value::of_flag(true));
  }
  return table;
}

Suggestion replace_with_braking(const AgentSample& agent, const Force& force, double speed, double distance) {
  const Abilities abilities = force.abilities();
  // A chaser slows as late as it can.
  const double slow_radius = abilities.leads_target ? 0 : rounded_up(distance / 2);
  const ArrivalTuning tuned = tune_arrival(agent, speed, {force.intensity, slow_radius});
  return {fmt::format("Make '{}' an {}{}", force.label, abilities.braking_type,
                      abilities.leads_target ? ", which slows to its quarry's speed as it closes in" : ""),
          {{path_of_force(force), braking_table(agent, force, abilities.braking_type, tuned)}},
          Suggestion::Sort::replace};
}

/// A critter that cannot slow down closes in only by turning harder. Under a pull of even size it swings between two
/// distances, and it takes a pull of many times that of its orbit to make the nearer one small.
Suggestion steer_harder(const AgentSample& agent, int row) {
  constexpr double factor = 8;
  if (agent.row(row).status != Status::clipped) return scale_gain(agent, *agent.force(row), factor);
  const double budget = rounded_up(factor * length(agent.row(row).applied));
  return {fmt::format("Set max_force to {}", budget),
          {{agent.group().path() + ".max_force", Value::of_number(budget)}}};
}

}  // namespace

double rounded_up(double value) {
  return to_two_digits(value, [](double digits) { return std::ceil(digits - 1e-9); });
}

double rounded_down(double value) {
  return to_two_digits(value, [](double digits) { return std::floor(digits + 1e-9); });
}

std::optional<Control> control_in_role(const Critter& critter, const Force& force, ParamRole role) {
  for (Control& control : controls_of_force(critter, force)) {
    if (control.info.role == role) return std::move(control);
  }
  return std::nullopt;
}

double highest_calm_gain(const AgentSample& agent) {
  return 0.5 * agent.mass() / (agent.world().dt() * agent.think_steps());
}

Suggestion switch_off(const Force& force) {
  return {fmt::format("Switch '{}' off", force.label),
          {{path_of_force(force) + ".enabled", Value::of_flag(false)}},
          Suggestion::Sort::switch_off};
}

Suggestion switch_off(const AgentSample& agent, int row) {
  if (const Force* force = agent.force(row)) return switch_off(*force);
  return {fmt::format("Switch '{}' off", agent.label(row))};
}

Suggestion scale_gain(const Critter& critter, const Force& force, double factor) {
  const auto gain = control_in_role(critter, force, ParamRole::gain);
  if (!gain) return {fmt::format("Weaken '{}'", force.label)};
  const double value = rounded_down(gain->value.number * factor);
  return {fmt::format("Set {} to {}", gain->info.name, value), {{gain->path, Value::of_number(value)}}};
}

Suggestion share_budget(const AgentSample& agent, int row, FunctionRef<bool(const Policy&)> is_at_fault) {
  const Policy& fair = **std::ranges::find_if(policies(), [](const auto& each) { return each->shares_alike(); });
  Suggestion cure{"Share the budget with the policy " + fair.name};
  if (agent.is_logged()) return cure;
  const auto change = [&](const Blend& blend, const std::string& table) {
    if (is_at_fault(*blend.policy)) cure.edits.push_back({table + ".policy", Value::of_text(fair.name)});
  };
  for (int parent = agent.info(row).parent; parent >= 0; parent = agent.info(parent).parent) {
    change(*agent.force(parent)->blend(), path_of_force(*agent.force(parent)));
  }
  change(agent.traits().blend, agent.group().path());
  return cure;
}

Suggestion shorten_step(double longest) {
  const bool is_fraction = longest < 1 && longest >= 1e-6;
  const double rate = rounded_up(std::ceil(1 / longest - 1e-9));
  const double dt = is_fraction ? 1 / rate : rounded_down(longest);
  const std::string text = is_fraction ? fmt::format("1/{:.0f}", rate) : fmt::format("{}", dt);
  return {.label = fmt::format("Shorten dt to {} s", text),
          .edits = {{"sim.dt", is_fraction ? Value::of_text(text) : Value::of_number(dt)}},
          .dt = dt};
}

Suggestion damp_arrival(const AgentSample& agent, int row, double distance) {
  const Force* force = row >= 0 && agent.purpose(row) == Purpose::reach ? agent.force(row) : nullptr;
  if (force != nullptr && agent.traits().turning.min_speed > 0) return steer_harder(agent, row);
  const double speed = agent.max_speed() == unlimited ? rounded_up(agent.top_speed) : agent.max_speed();
  std::optional<Suggestion> cure;
  if (force != nullptr) {
    cure = force->abilities().braking_type == nullptr ? retune_braking(agent, *force, speed)
                                                      : replace_with_braking(agent, *force, speed, distance);
  }
  if (!cure) return {"Steer by desired minus present velocity, and lower the desired speed near the target"};
  if (agent.max_speed() == unlimited)
    cure->edits.push_back({agent.group().path() + ".max_speed", Value::of_number(speed)});
  return *cure;
}

}  // namespace feelforce
