// The trace and the force log. Numbers are written in the fewest digits that read back exactly.
#pragma once

#include <string>

#include "sim/recorder.hpp"
#include "sim/stage.hpp"
#include "trace/output_file.hpp"

namespace feelforce {

inline constexpr std::string_view trace_header = "step,time,critter,kind,x,y,z,vx,vy,vz,qw,qx,qy,qz,wx,wy,wz\n";
inline constexpr std::string_view force_log_header =
    "step,time,critter,force,status,asked_x,asked_y,asked_z,applied_x,applied_y,applied_z,torque_x,torque_y,torque_z\n";

/// Each appends a comma and a cell for each number.
void append_cells(std::string& row, std::initializer_list<double> numbers);
void append_cells(std::string& row, const Vec& vector);
/// The force log's cells from the status on.
void append_force_cells(std::string& row, const ForceRow& force);

/// A row for each critter.
void write_trace_rows(OutputFile& out, const Stage& stage);

/// A row for each force of each critter, from a recording of the step that leaves `stage`.
void write_force_rows(OutputFile& out, const Stage& stage, const Recorder& recorder);

}  // namespace feelforce
