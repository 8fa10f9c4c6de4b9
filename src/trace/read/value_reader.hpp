// What a row has besides its time, agent and position: its motion, size, state, target and forces.
#pragma once

#include "trace/read/length_units.hpp"
#include "trace/read/rotation_reader.hpp"

namespace feelforce {

class ValueReader {
 public:
  ValueReader(Record& record, RowLog& rows, const LengthUnits& lengths, RotationReader& rotations)
      : record_(record), rows_(rows), lengths_(lengths), rotations_(rotations) {}

  /// Reads one agent's cells of the record in hand, into `values` and the members below. Throws ValueError.
  void read(Roles& roles, RowValues& values);

  std::vector<LoggedForce> forces;
  std::vector<double> other_numbers;
  std::string not_finite;  ///< The first of the row's vectors that is not; empty if all are.

 private:
  bool read_vector(const VectorColumns& columns, Vec& value);
  bool read_motion(const VectorColumns& columns, std::string_view what, Vec& value);
  double positive_number(int column);
  std::int16_t force_number(std::string_view name);
  void read_extras(Roles& roles, RowValues& values);
  void read_touching(const Roles& roles, RowValues& values);
  void read_target(const Roles& roles, RowValues& values);
  void read_force_columns(Roles& roles);
  void read_force_log_row(const Roles& roles);

  Record& record_;
  RowLog& rows_;
  const LengthUnits& lengths_;
  RotationReader& rotations_;
};

}  // namespace feelforce
