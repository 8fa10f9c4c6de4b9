#include "trace/write/csv_writer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "trace/read/cells.hpp"

namespace feelforce {
namespace {

void append_if_any(std::string& row, const std::optional<double>& number) {
  if (number) return append_cells(row, {*number});
  row += ',';
}

void append_if_any(std::string& row, const std::optional<Vec>& vector) {
  if (vector && is_finite(*vector)) return append_cells(row, *vector);
  row += ",,,";
}

void start_row(std::string& row, const Critter& critter) {
  row.clear();
  fmt::format_to(std::back_inserter(row), FMT_COMPILE("{},{},{},"), critter.world().state.clock.step,
                 critter.world().time, name_cell(critter.name()));
}

}  // namespace

void append_cells(std::string& row, std::initializer_list<double> numbers) {
  // Adding zero turns −0 into 0.
  for (const double number : numbers) fmt::format_to(std::back_inserter(row), FMT_COMPILE(",{}"), number + 0.0);
}

void append_cells(std::string& row, const Vec& vector) { append_cells(row, {vector.x, vector.y, vector.z}); }

std::string ExtraColumns::header() const {
  std::string line(motion_columns);
  if (radius) line += ",radius";
  if (mass) line += ",mass";
  if (max_speed) line += ",max_speed";
  if (target) line += ",target_x,target_y,target_z";
  if (touching) line += ",touching";
  for (const std::string_view name : force_sum_names) {
    if (sums) line += fmt::format(",force.{0}.x,force.{0}.y,force.{0}.z", name);
  }
  if (state) line += ",state";
  return line + '\n';
}

void ExtraColumns::finish_row(std::string& row, const RowExtras& extras) const {
  if (radius) append_if_any(row, extras.radius);
  if (mass) append_if_any(row, extras.mass);
  if (max_speed) append_if_any(row, extras.max_speed);
  if (target) append_if_any(row, extras.target);
  if (touching) row.append(",").append(touching_names.at(static_cast<std::size_t>(extras.touching)));
  for (const std::optional<Vec>& sum : extras.sums) {
    if (sums) append_if_any(row, sum);
  }
  if (state) row.append(",").append(extras.state.empty() ? "" : name_cell(extras.state));
  row += '\n';
}

void finish_force_row(std::string& row, const ForceRow& force, std::string_view type) {
  row.append(",").append(name_of(force.status));
  append_cells(row, force.asked);
  append_cells(row, force.applied);
  append_cells(row, force.torque);
  row.append(",").append(type).append("\n");
}

void start_trace_row(std::string& row, const Critter& critter) {
  const WorldView& view = critter.world();
  const Quat orientation = critter.orientation();
  start_row(row, critter);
  row.append(name_cell(view.model.kind_name(critter.traits())));
  append_cells(row, critter.position());
  append_cells(row, view.motion.velocity[critter.index()]);
  append_cells(row, {orientation.w, orientation.x, orientation.y, orientation.z});
  append_cells(row, critter.spin());
}

void write_force_rows(OutputFile& out, const WorldView& view, const Recorder& recorder) {
  std::string row;
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    for (const NamedRow& recorded : recorder.terms_of(index, critter.traits())) {
      const ForceInfo& force = *recorded.info;
      start_row(row, critter);
      finish_force_row(row.append(name_cell(force.label)), recorded,
                       force.purpose == Purpose::player ? listener_type : force.type);
      out.write(row);
    }
  }
}

}  // namespace feelforce
