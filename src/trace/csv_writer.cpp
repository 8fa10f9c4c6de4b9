#include "trace/csv_writer.hpp"

#include <fmt/format.h>

#include "sim/force.hpp"

namespace feelforce {

void append_cells(std::string& row, std::initializer_list<double> numbers) {
  // Adding zero turns −0 into 0.
  for (const double number : numbers) fmt::format_to(std::back_inserter(row), ",{}", number + 0.0);
}

void append_cells(std::string& row, const Vec& vector) { append_cells(row, {vector.x, vector.y, vector.z}); }

void append_force_cells(std::string& row, const ForceRow& force) {
  row.append(",").append(name_of(force.status));
  append_cells(row, force.asked);
  append_cells(row, force.applied);
  append_cells(row, force.torque);
}

namespace {

std::string moment_cells(const Stage& stage) { return fmt::format("{},{},", stage.state.clock.step, stage.time); }

}  // namespace

void write_trace_rows(OutputFile& out, const Stage& stage) {
  const std::string moment = moment_cells(stage);
  std::string row;
  for (int index = 0; index < stage.state.count(); ++index) {
    const Critter critter = stage.critter(index);
    const Quat orientation = critter.orientation();
    row.assign(moment).append(critter.name()).append(",").append(stage.model.kind_name(critter.traits()));
    append_cells(row, critter.position());
    append_cells(row, stage.motion.velocity[index]);
    append_cells(row, {orientation.w, orientation.x, orientation.y, orientation.z});
    append_cells(row, critter.spin());
    out.write(row += '\n');
  }
}

void write_force_rows(OutputFile& out, const Stage& stage, const Recorder& recorder) {
  const std::string moment = moment_cells(stage);
  std::string row;
  for (int index = 0; index < stage.state.count(); ++index) {
    const Critter critter = stage.critter(index);
    int next = 0;
    for (const ForceRow& recorded : recorder.rows_of(index, critter.traits())) {
      const Force& force = critter.traits().force(next++);
      // A group's row would count its members twice.
      if (force.blend() != nullptr) continue;
      row.assign(moment).append(critter.name()).append(",").append(force.label);
      append_force_cells(row, recorded);
      out.write(row += '\n');
    }
  }
}

}  // namespace feelforce
