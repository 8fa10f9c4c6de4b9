#include "experiments/sweep/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/text.hpp"
#include "run/variant.hpp"
#include "scene/controls.hpp"
#include "script/expression.hpp"

namespace feelforce::sweep {
namespace {

void fill_range(Axis& axis, const std::vector<std::string>& parts) {
  const auto refusal = [&](const char* cause) { return InputError(in_quotes(axis.path) + ": " + cause); };
  axis.is_logarithmic = parts.size() == 4 && parts[3] == "log";
  if (parts.size() != 3 && !axis.is_logarithmic) throw refusal("a range is FROM:TO:COUNT or FROM:TO:COUNT:log");
  const double from = parse_number(parts[0]).value_or(unlimited);
  const double to = parse_number(parts[1]).value_or(unlimited);
  const double count = parse_number(parts[2]).value_or(0);
  if (!std::isfinite(from) || !std::isfinite(to)) throw refusal("a range's ends must be finite numbers");
  if (!(count >= 1 && count <= 1e5) || count != std::round(count)) {
    throw refusal("a range's COUNT must be a whole number from 1 to 100000");
  }
  if (axis.is_logarithmic && std::min(from, to) <= 0) throw refusal("a log range's ends must be more than 0");
  for (int k = 0; k < count; ++k) {
    const double along = k / std::max(count - 1, 1.0);
    double value = axis.is_logarithmic ? from * std::pow(to / from, along) : std::lerp(from, to, along);
    // So that 0.1:0.5:5 has 0.3 in it, and not its neighbour.
    if (!axis.is_logarithmic && std::abs(value) < 1e-14 * std::abs(to - from)) value = 0;
    value = to_digits(value, 14);
    const double end = along == 0 ? from : to;
    axis.values.push_back(Value::of_number(along == 0 || along == 1 ? end : value));
  }
}

}  // namespace

Over parse_over(std::string_view text) {
  for (std::size_t k = 0; k < over_names.size(); ++k) {
    if (lower_case(text) == over_names.at(k)) return static_cast<Over>(k);
  }
  throw InputError("--over must be end, mean, min or max");
}

std::vector<std::string> split_list(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  char quote = 0;
  for (const char letter : text) {
    if (quote != 0) {
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == separator && depth == 0) {
      parts.emplace_back();
      continue;
    } else {
      depth += bracket_change({&letter, 1});
    }
    parts.back() += letter;
  }
  for (std::string& part : parts) part = std::string(trimmed(part));
  return parts;
}

Axis parse_axis(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(in_quotes(text) + " must be PATH=FROM:TO:COUNT or PATH=A,B,C, such as kind.prey.max_speed=1:5:9");
  }
  Axis axis{std::string(trimmed(text.substr(0, equals)))};
  const auto range = split_list(text.substr(equals + 1), ':');
  if (range.size() > 1) {
    fill_range(axis, range);
    return axis;
  }
  for (const std::string& item : split_list(text.substr(equals + 1))) {
    if (item.empty()) throw InputError(in_quotes(axis.path) + ": a value in the list is empty");
    axis.values.push_back(parse_value(item));
  }
  return axis;
}

std::string Plan::add_axis(Axis parsed) {
  Axis& axis = axes.emplace_back(std::move(parsed));
  const std::optional<ParamInfo> param = find_group_param(scene, axis.path);
  if (!param) return "";
  axis.with_unit = axis.values;
  return share_unit(*param, axis.with_unit);
}

std::int64_t Plan::setting_count() const {
  std::int64_t count = 1;
  for (const Axis& axis : axes) count = std::min(count * std::ssize(axis.values), most_runs + 1);
  return count;
}

std::vector<Edit> Plan::edits_of(std::int64_t setting) const {
  std::vector<Edit> chosen(axes.size());
  auto rest = static_cast<std::size_t>(setting);
  for (std::size_t k = axes.size(); k-- > 0;) {
    chosen[k] = {axes[k].path, axes[k].values_to_set()[rest % axes[k].values.size()]};
    rest /= axes[k].values.size();
  }
  return chosen;
}

std::vector<Edit> Plan::edits_of_run(std::int64_t run) const {
  std::vector<Edit> all = edits;
  std::ranges::copy(edits_of(run / seeds), std::back_inserter(all));
  all.push_back({"sim.seed", Value::of_number(static_cast<double>(seed_of(run)))});
  return all;
}

std::string Plan::fingerprint() const {
  // Results files hold the fingerprint, so this text is part of their format.
  const double time = stop && !stop->step ? stop->time : -1;
  const std::int64_t steps = stop ? stop->step.value_or(-1) : -1;
  std::string all = fmt::format("{}\n{}\n{} {} {} {}\n", to_text(scene.document()), score, static_cast<int>(over),
                                seeds, time, steps);
  for (const auto& [name, text] : scene.files()) all += text;
  for (const Edit& edit : edits) all += setting_text(edit) + "\n";
  for (const Axis& axis : axes) all += axis.path + to_text(Value::of_list(axis.values_to_set()));
  return fmt::format("{:012x}", hash_text(all) >> 16U);
}

void Plan::check() const {
  if (run_count() > most_runs) throw InputError(fmt::format("a sweep can have no more than {} runs", most_runs));
  check_runs();
}

void Plan::check_runs() const {
  for (const Axis& axis : axes) {
    if (axis.path == "sim.seed") throw InputError("to vary sim.seed, give the number of seeds");
    if (std::ranges::count(axes, axis.path, &Axis::path) > 1)
      throw InputError(in_quotes(axis.path) + " is varied twice");
  }
  Expression expression(score);
  // Single settings may be refused, and are then rows like any other. If a wide sample all are, the plan is at fault.
  const std::int64_t tries = std::min<std::int64_t>(setting_count(), 50);
  for (std::int64_t k = 0;; ++k) {
    try {
      const std::int64_t setting = (tries - 1 - k) * (setting_count() - 1) / std::max<std::int64_t>(tries - 1, 1);
      const Simulation world = start_variant(scene, edits_of_run(setting * seeds));
      refuse_endless_run(world, stop.value_or(StopRule{.time = world.model().settings.duration}));
      expression.evaluate(world.model(), world.state());
      return;
    } catch (const InputError&) {
      if (k == tries - 1) throw;
    }
  }
}

}  // namespace feelforce::sweep
