#include "analysis/lab/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace feelforce::lab {
namespace {

std::string figure(const std::optional<double>& value) { return value ? fmt::format("{:.3g}", *value) : ""; }
std::string signed_figure(const std::optional<double>& value) { return value ? fmt::format("{:+.3g}", *value) : ""; }
std::string exact_figure(const std::optional<double>& value) { return value ? fmt::format("{}", *value) : ""; }

std::string error_cell(const Row& row, const Accuracy& accuracy) {
  if (!accuracy.fault.empty()) return "failed";
  if (accuracy.has_run_away) return "unstable";
  const double floor = 4 * row.reference_error.value_or(0);
  if (accuracy.position_error && *accuracy.position_error <= floor) return fmt::format("< {:.2g}", 1.25 * floor);
  return figure(accuracy.position_error);
}

/// Whether only the turning is in error, as for a free spinning body. Position errors are then left out.
bool only_turns(const Comparison& comparison) {
  return std::ranges::all_of(comparison.rows, [](const Row& row) {
    return row.accuracy.orientation_error && !row.accuracy.has_run_away && !row.is_resolved();
  });
}

/// Without the figures of a run that exploded.
Accuracy telling_part(const Accuracy& accuracy) { return accuracy.has_run_away ? Accuracy{} : accuracy; }

TextTable accuracy_table(const Comparison& comparison) {
  const bool turns = only_turns(comparison);
  TextTable table{"Accuracy and cost",
                  {"integrator", "policy", "dt (s)", "evaluations", "time (ms)", "error (m)", "turn error (rad)",
                   "order", "energy drift", "momentum drift", "ang. mom. drift"},
                  2};
  for (const Row& row : comparison.rows) {
    const Accuracy accuracy = telling_part(row.accuracy);
    table.rows.push_back({row.method.integrator, row.method.policy, dt_text(row.method.dt),
                          std::to_string(row.evaluations), fmt::format("{:.1f}", 1000 * row.seconds),
                          turns ? "" : error_cell(row, row.accuracy), figure(accuracy.orientation_error),
                          row.order ? fmt::format("{:.2f}", *row.order) : "", signed_figure(accuracy.drift[energy]),
                          figure(accuracy.drift[momentum]), figure(accuracy.drift[angular_momentum])});
  }
  return table;
}

TextTable uneven_table(const Comparison& comparison) {
  const Unevenness& frames = comparison.plan.unevenness;
  const bool turns = only_turns(comparison);
  const std::string error = turns ? "turn error (rad)" : "error (m)";
  TextTable table{fmt::format("Uneven frames: ±{:g}% jitter, and 1 frame in 50 is {:g} times as long",
                              100 * frames.jitter, frames.hitch),
                  {"integrator", "policy", "mean dt (s)", "even " + error, "uneven " + error, "even energy drift",
                   "uneven energy drift"},
                  2};
  for (const Row& row : comparison.rows) {
    if (!row.uneven) continue;
    const auto cell = [&](const Accuracy& run) {
      return turns && run.orientation_error ? figure(run.orientation_error) : error_cell(row, run);
    };
    table.rows.push_back({row.method.integrator, row.method.policy, dt_text(row.method.dt), cell(row.accuracy),
                          cell(*row.uneven), signed_figure(telling_part(row.accuracy).drift[energy]),
                          signed_figure(telling_part(*row.uneven).drift[energy])});
  }
  return table;
}

std::string stable_cell(const StableStep& stable) {
  const double dt = stable.method.dt;
  switch (stable.kind) {
    case StableStep::Kind::limit:
      return fmt::format("{:.3g} s", dt);
    case StableStep::Kind::creeping:
      return fmt::format("{:.3g} s lasts {} steps; a longer run needs less", dt, StableStep::probe_steps);
    case StableStep::Kind::beyond:
      return fmt::format("still bounded at {:.3g} s", dt);
    case StableStep::Kind::never:
      break;
  }
  return fmt::format("none down to {:.3g} s", dt);
}

TextTable stability_table(const Comparison& comparison) {
  TextTable table{"Stability", {"integrator", "policy", "largest stable dt"}, 3};
  for (const StableStep& stable : comparison.stable_steps) {
    table.rows.push_back({stable.method.integrator, stable.method.policy, stable_cell(stable)});
  }
  return table;
}

std::string spread_cell(const Row& row, Measure measure) {
  const auto spread = spread_of(row.conduct, measure);
  if (!spread) return "";
  const auto text = [](double value) { return value >= 100 ? fmt::format("{:.0f}", value) : figure(value); };
  return spread->deviation == 0 ? text(spread->mean) : text(spread->mean) + " ± " + text(spread->deviation);
}

TextTable conduct_table(const Comparison& comparison) {
  const std::size_t expected = comparison.plan.subject.scene.checks().expectations.size();
  TextTable table{fmt::format("Policies: mean ± standard deviation over {} seed{}", comparison.plan.seeds,
                              comparison.plan.seeds == 1 ? "" : "s"),
                  {"policy", "integrator", "dt (s)", "contacts", "effort (N)", "roughness (N/s)", "forces evaluated",
                   fmt::format("expectations met, of {}", expected), "blew up"},
                  2};
  for (const Row& row : comparison.rows) {
    if (row.conduct.empty()) continue;
    const auto failures = std::ranges::count(row.conduct, false, &Conduct::has_value);
    table.rows.push_back({row.method.policy, row.method.integrator, dt_text(row.method.dt), spread_cell(row, contacts),
                          spread_cell(row, effort), spread_cell(row, roughness), spread_cell(row, forces),
                          expected > 0 ? spread_cell(row, expectations) : "",
                          failures > 0 ? std::to_string(failures) : ""});
  }
  return table;
}

std::string method_text(const Method& method) {
  return fmt::format("{} at dt = {} s{}", method.integrator, dt_text(method.dt),
                     method.policy.empty() ? "" : " under " + method.policy);
}

/// The policy of the critters that steer, or "mixed".
std::string policy_in(const Model& model) {
  std::string name;
  for (const Group& group : model.groups) {
    const Blend& blend = group.traits->blend;
    if (!blend.members.empty()) name = name.empty() || name == blend.policy_name ? blend.policy_name : "mixed";
  }
  return name.empty() && !model.groups.empty() ? model.groups.back().traits->blend.policy_name : name;
}

std::optional<double> stable_dt_of(const Comparison& comparison, const Method& method) {
  for (const StableStep& stable : comparison.stable_steps) {
    const bool is_same = stable.method.integrator == method.integrator && stable.method.policy == method.policy;
    if (is_same && stable.kind == StableStep::Kind::limit) return stable.method.dt;
  }
  return std::nullopt;
}

const char* status_word(const Accuracy& accuracy) {
  if (!accuracy.fault.empty()) return "failed";
  if (accuracy.has_run_away) return "unstable";
  return accuracy.position_error ? "ok" : "no-reference";
}

}  // namespace

std::string dt_text(double dt) {
  std::string decimal = fmt::format("{:.4g}", dt);
  const bool is_exact = fmt::format("{:.12g}", dt) == decimal;
  for (int above = 1; above <= 8 && !is_exact; ++above) {
    const double below = std::round(above / dt);
    const bool is_fraction = below > 1 && below < 1e7 && std::abs(dt * below / above - 1) < 1e-9;
    if (is_fraction) return fmt::format("{}/{:.0f}", above, below);
  }
  return decimal;
}

std::vector<TextTable> tables_of(const Comparison& comparison) {
  std::vector tables{accuracy_table(comparison), uneven_table(comparison), stability_table(comparison),
                     conduct_table(comparison)};
  std::erase_if(tables, [](const TextTable& table) { return table.rows.empty(); });
  for (TextTable& table : tables) table.drop_empty_columns();
  return tables;
}

std::vector<std::string> reference_notes(const Comparison& comparison) {
  std::vector<std::string> notes;
  for (std::size_t k = 0; k < comparison.references.size(); ++k) {
    const Reference& reference = comparison.references[k];
    if (!reference.has_converged()) continue;
    const std::string policy = comparison.plan.policies.empty() ? "" : comparison.plan.policies[k];
    const bool has_bodies = reference.trial.end.scene.model().has_bodies;
    notes.push_back(fmt::format("Reference: {}, good to {:.2g} m{}.", method_text({"rk4", policy, reference.dt}),
                                reference.error,
                                has_bodies ? fmt::format(" and {:.2g} rad", reference.turn_error) : ""));
  }
  return notes;
}

std::string verdict_of(const Comparison& comparison) {
  const Plan& plan = comparison.plan;
  const Row* cheapest = comparison.cheapest();
  const Row& row = cheapest != nullptr ? *cheapest : *std::ranges::min_element(comparison.rows, {}, &Row::worst_error);
  const auto is_lost = [](const Row& each) { return each.accuracy.has_run_away || !each.accuracy.fault.empty(); };
  if (std::ranges::all_of(comparison.rows, is_lost)) return "Every run failed or was unstable. Try a shorter dt.";
  if (!row.accuracy.position_error) return "No verdict on accuracy, as no error could be measured.";
  const auto& turn = row.accuracy.orientation_error;
  const std::string aim =
      fmt::format("within {:g} m{} after {:g} s", plan.tolerance, turn ? " and rad" : "", plan.subject.time);
  const std::string metres = only_turns(comparison) ? "" : error_cell(row, row.accuracy) + (turn ? " m and " : " m");
  const std::string found = fmt::format("{}: error {}{}, {} evaluations", method_text(row.method), metres,
                                        turn ? figure(turn) + " rad" : "", row.evaluations);
  if (cheapest != nullptr) return fmt::format("The cheapest {} is {}.", aim, found);
  return fmt::format("None is known to come {}. The closest is {}.", aim, found);
}

std::string csv_of(const Comparison& comparison) {
  std::string csv =
      "integrator,policy,dt,evaluations,seconds,position_error,energy_drift,order,reference_error,orientation_error,"
      "momentum_drift,angular_momentum_drift,uneven_position_error,uneven_energy_drift,stable_dt,contacts,contacts_sd,"
      "effort,effort_sd,roughness,roughness_sd,forces_evaluated,forces_evaluated_sd,expectations_met,"
      "expectations_met_sd,status\n";
  const std::string own_policy = policy_in(comparison.plan.subject.scene.model());
  for (const Row& row : comparison.rows) {
    const Accuracy& even = row.accuracy;
    const Accuracy uneven = row.uneven.value_or(Accuracy{});
    csv +=
        fmt::format("{},{},{},{},{}", row.method.integrator, row.method.policy.empty() ? own_policy : row.method.policy,
                    row.method.dt, row.evaluations, row.seconds);
    for (const auto& value : {even.position_error, even.drift[energy], row.order, row.reference_error,
                              even.orientation_error, even.drift[momentum], even.drift[angular_momentum],
                              uneven.position_error, uneven.drift[energy], stable_dt_of(comparison, row.method)}) {
      csv += "," + exact_figure(value);
    }
    for (const Measure measure : {contacts, effort, roughness, forces, expectations}) {
      const auto spread = spread_of(row.conduct, measure);
      csv += spread ? fmt::format(",{},{}", spread->mean, spread->deviation) : ",,";
    }
    csv += fmt::format(",{}\n", status_word(even));
  }
  return csv;
}

}  // namespace feelforce::lab
