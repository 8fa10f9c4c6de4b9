#include "cli/force_breakdown.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time_text.hpp"
#include "sim/model/force.hpp"
#include "trace/agent_readings.hpp"
#include "trace/trace.hpp"

namespace feelforce {
namespace {

using BreakdownLine = std::vector<std::string>;

std::string limit_words(double limit) { return limit == unlimited ? "" : fmt::format(" of {:.4g}", limit); }

std::string size_words(const Vec& vector) { return fmt::format("{:.4g}", length(vector)); }

/// The first `columns` cells of each line, aligned on the left.
std::string in_columns(const std::vector<BreakdownLine>& lines, std::size_t columns) {
  std::vector<std::size_t> widths(columns);
  for (const BreakdownLine& line : lines) {
    for (std::size_t k = 0; k < columns; ++k) widths[k] = std::max(widths[k], line[k].size());
  }
  std::string text;
  for (const BreakdownLine& line : lines) {
    for (std::size_t k = 0; k + 1 < columns; ++k) text += fmt::format("{:{}}  ", line[k], widths[k]);
    text += line[columns - 1] + "\n";
  }
  return text;
}

}  // namespace

ForceBreakdown::ForceBreakdown(const Critter& critter, const Recorder& recorder, const Trace* trace)
    : critter_(critter),
      trace_(trace),
      notes_(recorder.notes),
      net_(recorder.net_of(critter.index(), critter.traits())),
      budget_used_(budget_used(critter.traits().blend, recorder.rows_of(critter.index(), critter.traits()))),
      spin_(critter.spin()) {
  int next = 0;
  for (const ForceRow& row : recorder.rows_of(critter.index(), critter.traits())) {
    rows_.push_back({row, &critter.traits().info(next++)});
  }
  std::ranges::copy(recorder.constraints_of(critter.index()), std::back_inserter(rows_));
  state_ = state_name(critter);
  conditions_ = ConditionProbe().read(critter);
  if (trace == nullptr || !trace->has_agent(critter.id())) return;
  const LoggedAgent& agent = trace->agent(critter.world().state.clock.step, critter.id());
  target_ = agent.target;
  own_numbers_ = own_numbers(*trace, agent);
  if (agent.state >= 0) state_ = trace->states()[agent.state];
  spin_ = trace->rows().axial_in_engine_axes(trace->rows().values(trace->frames().sample(agent.sample).row).spin);
}

bool ForceBreakdown::has_forces() const { return trace_ == nullptr || !trace_->has_derived_forces(); }

std::string ForceBreakdown::vector_words(Vec vector) const {
  vector += 0.0;  // No "-0".
  return is_flat() ? fmt::format("({:.4g}, {:.4g})", vector.x, vector.y)
                   : fmt::format("({:.4g}, {:.4g}, {:.4g})", vector.x, vector.y, vector.z);
}

std::string ForceBreakdown::axial_words(const Vec& axial) const {
  return is_flat() ? fmt::format("{:.4g}", axial.z + 0.0) : vector_words(axial);
}

std::vector<Note> ForceBreakdown::torque_terms_of(const NamedRow& row) const {
  std::vector<Note> terms;
  std::ranges::copy_if(notes_, std::back_inserter(terms), [&](const Note& note) {
    return note.figure == Note::Figure::torque && &critter_.traits().info(note.force) == row.info;
  });
  return terms;
}

std::vector<std::string> ForceBreakdown::remarks_of(const NamedRow& row) const {
  std::vector<std::string> remarks;
  for (const Note& note : notes_) {
    if (note.figure == Note::Figure::remark && &critter_.traits().info(note.force) == row.info)
      remarks.push_back(note.label);
  }
  return remarks;
}

std::string ForceBreakdown::text() const {
  const std::string_view kind = critter_.world().model.kind_name(critter_.traits());
  std::string text = fmt::format(
      "{}{} at t = {} s ({} {})\n", critter_.name(), kind.empty() ? "" : fmt::format(", of kind {},", kind),
      time_text(critter_.world().time, 6), trace_ == nullptr ? "step" : "frame", critter_.world().state.clock.step);
  if (!state_.empty()) text += "state     " + printable(state_) + "\n";
  text += condition_lines() + motion_lines() + turning_lines();
  for (const auto& [name, value] : own_numbers_) text += fmt::format("{:9} {:g}\n", printable(name), value);
  if (const Blend& blend = critter_.traits().blend; !blend.members.empty()) {
    text += fmt::format("steering  {:.4g}{} N, by the policy {}\n", budget_used_, limit_words(blend.max_force),
                        blend.policy_name);
  }
  if (has_forces()) return text + "\n" + (rows_.empty() ? "No force acts on it.\n" : force_lines());
  return text + fmt::format(
                    "\nacceleration  {} {}, from the change of velocity\nThe trace has no forces. Log each one to see "
                    "what it asked for and what it got.\n",
                    vector_words(net_.applied), unit_of("m/s²"));
}

std::string ForceBreakdown::condition_lines() const {
  std::string text;
  for (const ConditionReading& condition : conditions_) {
    const char* verdict = condition.force != nullptr ? "acts" : "fires now";
    text += fmt::format("  {}: {}\n",
                        condition.force != nullptr ? condition.force->label : "to " + condition.transition->to,
                        condition.is_met ? verdict : "not now");
    for (const ClauseReading& clause : condition.clauses) {
      text += fmt::format("    {:5}  {}{}\n", clause.holds, printable(clause.text),
                          clause.values.empty() ? "" : ", at " + clause.values);
    }
  }
  return text;
}

std::string ForceBreakdown::motion_lines() const {
  const bool is_derived = trace_ != nullptr && trace_->has_derived_velocity();
  std::string text = fmt::format("position  {} {}\nvelocity  {} {}{}\nspeed     {}{} {}\n",
                                 vector_words(critter_.position()), unit_of("m"), vector_words(critter_.velocity()),
                                 unit_of("m/s"), is_derived ? ", from the change of position" : "",
                                 size_words(critter_.velocity()), limit_words(critter_.max_speed()), unit_of("m/s"));
  if (target_) {
    text += fmt::format("target    {} {}, {} {} away\n", vector_words(*target_), unit_of("m"),
                        size_words(critter_.offset_to(*target_)), unit_of("m"));
  }
  if (has_forces()) text += fmt::format("mass      {:.4g} kg\n", critter_.mass());
  return text;
}

std::string ForceBreakdown::turning_lines() const {
  std::string text = "heading   " + heading_words(critter_, trace_) + "\n";
  if (critter_.traits().is_body() || !is_zero(spin_)) text += fmt::format("spin      {} rad/s\n", axial_words(spin_));
  if (critter_.traits().is_body()) text += fmt::format("inertia   {} kg m²\n", axial_words(critter_.inertia()));
  return text;
}

std::string ForceBreakdown::force_lines() const {
  std::vector<BreakdownLine> lines{{"force", "status", "asked, " + unit_of("N"), "size", "applied, " + unit_of("N"),
                                    "size", "torque, " + unit_of("N·m")}};
  bool has_torques = critter_.traits().is_body();
  std::string remarks;
  for (const NamedRow& row : rows_) {
    for (const std::string& remark : remarks_of(row)) remarks += fmt::format("{}: {}\n", row.info->label, remark);
    has_torques = has_torques || !is_zero(row.torque);
    lines.push_back({row.info->label, std::string(name_of(row.status)), vector_words(row.asked), size_words(row.asked),
                     vector_words(row.applied), size_words(row.applied), axial_words(row.torque)});
    for (const Note& term : torque_terms_of(row))
      lines.push_back({"  " + term.label, "", "", "", "", "", axial_words(term.to)});
  }
  lines.push_back({"net", "", "", "", vector_words(net_.applied), size_words(net_.applied), axial_words(net_.torque)});
  return in_columns(lines, lines.front().size() - (has_torques ? 0 : 1)) + (remarks.empty() ? "" : "\n" + remarks);
}

Value ForceBreakdown::table() const {
  Value table = Value::of_table();
  table.set("critter", Value::of_text(critter_.name()));
  table.set("kind", Value::of_text(std::string(critter_.world().model.kind_name(critter_.traits()))));
  table.set("time", Value::of_number(critter_.world().time));
  table.set("step", Value::of_number(static_cast<double>(critter_.world().state.clock.step)));
  table.set("position", vector_value(critter_.position()));
  table.set("velocity", vector_value(critter_.velocity()));
  if (has_forces()) table.set("mass", Value::of_number(critter_.mass()));
  table.set("max_speed", Value::of_number(critter_.max_speed()));
  if (trace_ == nullptr) {
    table.set("policy", Value::of_text(critter_.traits().blend.policy_name));
    table.set("max_force", Value::of_number(critter_.traits().blend.max_force));
    table.set("budget_used", Value::of_number(budget_used_));
  }
  if (has_forces()) {
    Value forces = Value::of_list();
    for (const NamedRow& row : rows_) forces.items.push_back(force_entry(row));
    table.set("forces", forces);
    table.set("net_force", vector_value(net_.applied));
    table.set("net_torque", Value::of_vector(net_.torque, 3));
  }
  table.set("acceleration", vector_value(net_.applied / critter_.mass()));
  table.set("heading", vector_value(critter_.heading()));
  table.set("spin", Value::of_vector(spin_, 3));
  if (!state_.empty()) table.set("state", Value::of_text(state_));
  if (target_) table.set("target", vector_value(*target_));
  Value columns = Value::of_table();
  for (const auto& [name, value] : own_numbers_) columns.set(name, Value::of_number(value));
  if (trace_ != nullptr) table.set("columns", columns);
  return table;
}

Value ForceBreakdown::force_entry(const NamedRow& row) const {
  Value entry = Value::of_table();
  entry.set("force", Value::of_text(row.info->label));
  entry.set("type", Value::of_text(row.info->type));
  entry.set("status", Value::of_text(std::string(name_of(row.status))));
  entry.set("asked", vector_value(row.asked));
  entry.set("applied", vector_value(row.applied));
  entry.set("torque", Value::of_vector(row.torque, 3));
  Value terms = Value::of_table();
  const std::vector<Note> noted = torque_terms_of(row);
  for (const Note& term : noted) terms.set(term.label, Value::of_vector(term.to, 3));
  if (!noted.empty()) entry.set("torque_terms", terms);
  Value remarks = Value::of_list();
  for (const std::string& remark : remarks_of(row)) remarks.items.push_back(Value::of_text(remark));
  if (!remarks.items.empty()) entry.set("remarks", remarks);
  return entry;
}

}  // namespace feelforce
