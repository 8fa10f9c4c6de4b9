// The tests that a condition joins with `and`, `or` and `not`, for explaining it and for changing its thresholds.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelforce {

/// Its texts are views into the expression.
struct Clause {
  std::string_view text;  ///< Without the `not` before it.
  bool is_negated = false;
  // The parts of a comparison. They are empty for any other test, such as `line_of_sight(self, "thief")`.
  std::string_view left, sign, right;
};

/// In the order written. The expression must be valid.
std::vector<Clause> clauses_in(std::string_view expression);

/// A clause that compares a quantity with a plain number, such as `distance(self, "thief") < 4`.
struct Threshold {
  std::string_view quantity;
  std::string_view limit;  ///< The number, or in a force's `if` two of them: `(was_on and 5 or 4)`.
  double value = 0;        ///< The number that switches it on.
  double value_while_on = 0;
  bool is_upper = true;  ///< The clause, with its `not`, is true below the number.
};

std::vector<Threshold> thresholds_in(std::string_view expression);

/// The expression that `threshold` was found in, with other numbers for it.
std::string with_threshold(std::string_view expression, const Threshold& threshold, double value,
                           std::optional<double> value_while_on = std::nullopt);

/// The expression with one more clause that must hold.
std::string with_clause(std::string_view expression, std::string_view clause);

}  // namespace feelforce
