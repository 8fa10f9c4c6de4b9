#include "trace/read/value_reader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "trace/read/other_numbers.hpp"

namespace feelforce {
namespace {

Status status_from(const Vec& asked, const Vec& applied) {
  if (is_zero(applied)) return is_zero(asked) ? Status::idle : Status::starved;
  // Games log in single precision or with fewer digits, so a force is clipped only if it loses more than rounding
  // would.
  constexpr double least_share_unclipped = 0.999;
  return applied != asked && length(applied) < least_share_unclipped * length(asked) ? Status::clipped
                                                                                     : Status::applied;
}

}  // namespace

void ValueReader::read(Roles& roles, RowValues& values) {
  forces.clear();
  not_finite.clear();
  roles.is_force_log() ? read_force_log_row(roles) : read_extras(roles, values);
}

bool ValueReader::read_vector(const VectorColumns& columns, Vec& value) {
  if (!record_.vector_by_axis(columns, value)) {
    const auto whole = record_.whole_vector(columns.whole);
    if (!whole || !whole->is_vector()) return false;
    value = whole->xyz();
  }
  if (!lengths_.scales.empty()) value *= lengths_.scale(columns.first());
  return true;
}

/// A vector that moves the agent, so that a NaN in it is a blow-up.
bool ValueReader::read_motion(const VectorColumns& columns, std::string_view what, Vec& value) {
  if (!columns.exists()) return false;
  if (!read_vector(columns, value)) {
    // A column such as "velocity" may well hold a speed, which is kept as a plain number.
    double lone = 0;
    if (!record_.number_if_any(columns.whole, lone) || std::isfinite(lone)) return false;
  } else if (is_finite(value)) {
    return true;
  }
  if (not_finite.empty()) not_finite = what;
  value = {};
  return false;
}

/// 0 if the cell has none that can be a size.
double ValueReader::positive_number(int column) {
  double found = 0;
  return record_.number(column, found) && found > 0 && std::isnormal(found) ? found * lengths_.scale(column) : 0;
}

std::int16_t ValueReader::force_number(std::string_view name) {
  const int number = record_.numbered(rows_.force_names, unpadded(name), "different forces");
  if (number >= max_trace_forces) throw past_limit(max_trace_forces, "different forces", record_.line);
  return static_cast<std::int16_t>(number);
}

void ValueReader::read_extras(Roles& roles, RowValues& values) {
  // A force comes first, as it is the likeliest cause of the rest.
  read_force_columns(roles);
  values.has_acceleration = read_motion(roles.acceleration, "acceleration", values.acceleration);
  values.has_velocity = read_motion(roles.velocity, "velocity", values.velocity);
  rotations_.read(roles, values);
  if (!is_finite(values.spin) || !std::isfinite(glm::dot(values.orientation, values.orientation))) {
    if (not_finite.empty()) not_finite = is_finite(values.spin) ? "rotation" : "spin";
    values.spin = {};
  }
  values.radius = positive_number(roles.radius);
  values.mass = positive_number(roles.mass);
  values.max_speed = positive_number(roles.max_speed);
  if (double limit = 0; record_.number_if_any(roles.max_force, limit) && limit > 0 && std::isnormal(limit))
    values.max_force = limit;
  values.has_state = !record_.name(roles.state).empty();
  if (values.has_state)
    values.state = record_.numbered(rows_.states, unpadded(record_.name(roles.state)), "different states");
  read_touching(roles, values);
  read_target(roles, values);
  if (!roles.others.empty() || !other_numbers.empty())
    read_other_numbers(record_, roles.others, rows_.number_names, other_numbers);
}

void ValueReader::read_touching(const Roles& roles, RowValues& values) {
  if (says_no_value(record_.cell(roles.touching))) return;
  const auto name = std::ranges::find(touching_names, lower_case(record_.cell(roles.touching)));
  if (name == touching_names.end())
    return record_.warn("'touching' is not critter, scenery or target, so it is not used");
  values.touching = static_cast<Touching>(name - touching_names.begin());
}

/// A target that is NaN is none, as a table of numbers has no other way to say so.
void ValueReader::read_target(const Roles& roles, RowValues& values) {
  if (!roles.target.exists()) return;
  const bool has_point = read_vector(roles.target, values.target);
  values.has_target_point = has_point && is_finite(values.target);
  if (!values.has_target_point) values.target = {};
  const std::string_view name = record_.cell(roles.target.whole);
  if (has_point || says_no_value(name)) return;
  // More names than there can be agents are not agents' names, and are no reason to refuse the row.
  values.has_target_name =
      rows_.target_names.count() < record_.limits.names || rows_.target_names.find(unpadded(name)) >= 0;
  if (values.has_target_name) values.target_name = record_.numbered(rows_.target_names, unpadded(name), "targets");
}

void ValueReader::read_force_columns(Roles& roles) {
  for (ForceColumns& columns : roles.forces) {
    LoggedForce force;
    const bool was_finite = not_finite.empty();
    const bool has_asked = read_motion(columns.asked, columns.name, force.asked);
    const bool has_applied = read_motion(columns.applied, columns.name, force.applied);
    if (was_finite && !not_finite.empty()) not_finite = "force " + in_quotes(columns.name);
    if (!has_asked && !has_applied) continue;
    if (!has_asked) force.asked = force.applied;
    if (!has_applied) force.applied = force.asked;
    if (columns.number < 0) columns.number = force_number(columns.name);
    force.name = static_cast<std::int16_t>(columns.number);
    force.status = status_from(force.asked, force.applied);
    forces.push_back(force);
  }
}

void ValueReader::read_force_log_row(const Roles& roles) {
  LoggedForce force;
  read_motion(roles.applied, "force", force.applied);
  if (!read_motion(roles.asked, "force", force.asked)) force.asked = force.applied;
  read_motion(roles.torque, "force", force.torque);
  force.status = status_from(force.asked, force.applied);
  for (int each = 0; each <= static_cast<int>(Status::off); ++each) {
    if (name_of(static_cast<Status>(each)) == record_.cell(roles.status)) force.status = static_cast<Status>(each);
  }
  force.name = force_number(record_.cell(roles.force));
  // In a force log, the column "type" is the force's.
  force.type = record_.numbered(rows_.force_types, unpadded(record_.name(roles.kind)), "types of force");
  forces.push_back(force);
}

}  // namespace feelforce
