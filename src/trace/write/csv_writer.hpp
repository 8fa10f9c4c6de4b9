// The columns of the trace and the force log. Numbers are written in the fewest digits that read back exactly.
#pragma once

#include <optional>
#include <string>

#include "base/output_file.hpp"
#include "sim/model/recorder.hpp"
#include "sim/model/world_view.hpp"
#include "trace/store/export_columns.hpp"

namespace feelforce {

/// Every trace that we write starts with these.
inline constexpr std::string_view motion_columns = "step,time,critter,kind,x,y,z,vx,vy,vz,qw,qx,qy,qz,wx,wy,wz";
inline constexpr std::string_view force_log_header =
    "step,time,critter,force,status,asked_x,asked_y,asked_z,applied_x,applied_y,applied_z,torque_x,torque_y,torque_z,"
    "type\n";

/// The cells of a trace's row that follow the motion.
struct RowExtras {
  std::optional<double> radius, mass, max_speed;
  std::optional<Vec> target;
  Touching touching = Touching::nothing;
  std::array<std::optional<Vec>, force_sum_names.size()> sums;
  std::string state;
};

/// Writes those of them that a trace has columns for.
struct ExtraColumns : LoggedColumns {
  bool state = true;

  /// The trace's whole first line.
  std::string header() const;
  /// Appends the cells, and ends the line.
  void finish_row(std::string& row, const RowExtras& extras) const;
};

/// Each appends a comma and a cell for each number.
void append_cells(std::string& row, std::initializer_list<double> numbers);
void append_cells(std::string& row, const Vec& vector);
/// The force log's cells from the status on, and the end of the line.
void finish_force_row(std::string& row, const ForceRow& force, std::string_view type);

/// Replaces `row` with the critter's cells of `motion_columns`.
void start_trace_row(std::string& row, const Critter& critter);

/// A row for each force of each critter and each constraint that acted on it, from a recording of the step that leaves
/// `view`.
void write_force_rows(OutputFile& out, const WorldView& view, const Recorder& recorder);

}  // namespace feelforce
