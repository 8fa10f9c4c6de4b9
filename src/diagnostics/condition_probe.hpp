// Why a transition's or a force's condition is true or false for one critter, clause by clause.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "script/expression.hpp"

namespace feelforce {

struct ClauseReading {
  std::string text;    ///< With the `not` before it.
  std::string values;  ///< Of a comparison's sides that are not plain numbers: "3.97". Empty for any other clause.
  bool holds = false;
};

struct ConditionReading {
  const Transition* transition = nullptr;  ///< Null for a force's.
  const Force* force = nullptr;
  /// The step from this moment takes the transition, or lets the force act as far as its `if` goes.
  bool is_met = false;
  std::vector<ClauseReading> clauses;
  /// What it looks at: a circle for a range, a sector for a field of view, and a line for a line of sight.
  std::vector<Note> figures;
};

/// Keeps the clauses that it has compiled, so it is cheap to ask again.
class ConditionProbe {
 public:
  /// The transitions that leave the critter's state, in order, and then the `if` of each force of that state. The
  /// pointers are into its traits. Nothing throws: a clause that fails does not hold.
  std::vector<ConditionReading> read(const Critter& critter);
  /// Empty if it fails, or is not a number.
  std::optional<double> value_of(std::string_view text, const Critter& critter, bool was_on = false,
                                 std::vector<Note>* figures = nullptr);

 private:
  ConditionReading read_gate(const Gate& gate, const Critter& critter, bool was_on);

  std::map<std::string, Expression, std::less<>> compiled_;
};

}  // namespace feelforce
