#include "trace/standard_form.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "trace/read/column_names.hpp"
#include "trace/store/force_purposes.hpp"
#include "trace/write/csv_writer.hpp"

namespace feelforce {
namespace {

/// The step, the time and the agent.
std::string leading_cells(const RowLog& rows, const RowSample& sample, const RowValues& values) {
  const RowStamp stamp = rows.stamp(sample.row);
  const std::int64_t step = rows.has_frame_numbers ? std::llround(values.frame) : sample.frame;
  return fmt::format(FMT_COMPILE("{},{},{},"), step, stamp.time + 0.0, name_cell(rows.agents[stamp.agent]));
}

RowExtras extras_of(const RowLog& rows, const LoggedAgent& agent, const RowValues& values,
                    std::span<const LoggedForce> forces) {
  const auto if_logged = [](double value) { return value > 0 ? std::optional(value) : std::nullopt; };
  RowExtras extras{if_logged(values.radius), if_logged(values.mass), if_logged(values.max_speed), agent.target,
                   agent.touching};
  for (const LoggedForce& force : forces) {
    for (std::size_t sum = 0; sum < force_sum_names.size(); ++sum) {
      if (rows.force_names[force.name] == force_sum_names.at(sum))
        extras.sums.at(sum) = rows.in_engine_axes(force.applied);
    }
  }
  return extras;
}

/// The places in `number_names` of the numbers that are written. One whose name has a meaning lost its role to another
/// column, or gave the heading, and would be taken for that role when the standard form is read.
std::vector<int> written_numbers(const RowLog& rows) {
  std::vector<int> places;
  for (int place = 0; place < rows.number_names.count(); ++place) {
    if (!meaning_of(rows.number_names[place])) places.push_back(place);
  }
  return places;
}

/// A scene's trace has the column even if no critter has a state.
bool writes_states(const RowLog& rows) { return rows.states.count() > 0 || rows.columns.sums; }

/// Puts the cells that only a game's log has before the end of the line.
void add_own_cells(std::string& row, const RowLog& rows, int source_row, const RowValues& values,
                   std::span<const int> numbers) {
  const auto add = [&](std::optional<double> number) { number ? append_cells(row, {*number}) : row.push_back(','); };
  row.pop_back();
  if (rows.has_max_force) add(values.max_force > 0 ? std::optional(values.max_force) : std::nullopt);
  if (writes_states(rows)) row += "," + (values.has_state ? name_cell(rows.states[values.state]) : "");
  for (const int place : numbers) add(rows.number(source_row, place));
  row += '\n';
}

}  // namespace

std::string standard_header(const Trace& trace) {
  const RowLog& rows = trace.rows();
  std::string header = ExtraColumns{rows.columns, false}.header();
  header.pop_back();
  if (rows.has_max_force) header += ",max_force";
  if (writes_states(rows)) header += ",state";
  for (const int place : written_numbers(rows)) header += "," + name_cell(rows.number_names[place]);
  return header + '\n';
}

void write_rows(OutputFile& out, const Trace& trace, std::int64_t frame) {
  const RowLog& rows = trace.rows();
  const std::vector<int> numbers = written_numbers(rows);
  std::vector<LoggedForce> forces;
  for (const LoggedAgent& agent : trace.agents(frame, Interpolation::none)) {
    const RowSample sample = trace.frames().sample(agent.sample);
    forces.clear();
    const RowValues values = rows.values(sample.row, &forces);
    std::string row = leading_cells(rows, sample, values);
    row += name_cell(trace.model().kind_name(trace.model().traits(static_cast<int>(agent.id))));
    append_cells(row, agent.position);
    append_cells(row, agent.velocity);
    const bool keeps_orientation =
        values.has_orientation && rows.trusts_orientations && rows.axes == LogAxes::as_written;
    const Quat orientation = keeps_orientation ? values.orientation : facing(agent.heading);
    append_cells(row, {orientation.w, orientation.x, orientation.y, orientation.z});
    append_cells(row, rows.axial_in_engine_axes(values.spin));
    ExtraColumns{rows.columns, false}.finish_row(row, extras_of(rows, agent, values, forces));
    add_own_cells(row, rows, sample.row, values, numbers);
    out.write(row);
  }
}

void write_forces(OutputFile& out, const Trace& trace, std::int64_t frame) {
  std::vector<ForceRow> forces;
  for (const LoggedAgent& agent : trace.agents(frame, Interpolation::none)) {
    const std::vector<ForceInfo>& infos = trace.model().traits(static_cast<int>(agent.id)).force_infos;
    forces.resize(infos.size());
    std::vector<NamedRow> constraints;
    const auto keep = [&](Constraint constraint, const ForceRow& row) {
      constraints.push_back({row, &info_of(constraint)});
    };
    if (!trace.forces_of(agent, forces, keep)) continue;
    const RowSample sample = trace.frames().sample(agent.sample);
    const std::string start = leading_cells(trace.rows(), sample, trace.rows().values(sample.row));
    for (std::size_t each = 0; each < infos.size(); ++each) {
      std::string row = start + name_cell(infos[each].name);
      finish_force_row(row, forces[each], infos[each].type == untyped_force ? "" : name_cell(infos[each].type));
      out.write(row);
    }
    for (const NamedRow& constraint : constraints) {
      std::string row = start + constraint.info->name;
      finish_force_row(row, constraint, constraint_type);
      out.write(row);
    }
  }
}

}  // namespace feelforce
