// The inspector's table as text and as JSON: one critter, and how each of its forces fares in the next step.
#pragma once

#include "base/value.hpp"
#include "diagnostics/condition_probe.hpp"
#include "run/run_source.hpp"

namespace feelforce {

class ForceBreakdown {
 public:
  /// The critter is the recorder's focus. `trace` is null for a scene. The world must outlive it.
  ForceBreakdown(const Critter& critter, const Recorder& recorder, const Trace* trace);

  std::string text() const;
  Value table() const;

 private:
  std::string condition_lines() const;
  std::string motion_lines() const;
  std::string turning_lines() const;
  std::string force_lines() const;
  Value force_entry(const NamedRow& row) const;
  /// The terms into which a force has split its torque, such as a controller's stiffness and damping.
  std::vector<Note> torque_terms_of(const NamedRow& row) const;
  /// What a force says of itself, such as that there is no way to its target.
  std::vector<std::string> remarks_of(const NamedRow& row) const;

  bool is_flat() const { return critter_.world().dimensions() == 2; }
  /// False for a log with no forces, whose one row is an acceleration.
  bool has_forces() const;
  std::string unit_of(std::string_view si) const { return critter_.terms().unit(si); }
  Value vector_value(const Vec& vector) const { return Value::of_vector(vector, critter_.world().dimensions()); }
  std::string vector_words(Vec vector) const;
  /// In 2D, a torque or a spin is one number.
  std::string axial_words(const Vec& axial) const;

  Critter critter_;
  const Trace* trace_;
  std::vector<NamedRow> rows_;  ///< Its forces with their groups, then the constraints that act.
  std::vector<Note> notes_;
  ForceRow net_;
  double budget_used_;
  Vec spin_;
  std::vector<ConditionReading> conditions_;
  // If a log gives them.
  std::optional<Vec> target_;
  std::string state_;
  std::vector<std::pair<std::string, double>> own_numbers_;
};

}  // namespace feelforce
