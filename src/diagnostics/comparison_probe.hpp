// The numbers behind an expression's true or false, so that a failed expectation can say by how much it failed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "script/expression.hpp"

namespace feelforce {

/// Four digits, or as many as it takes to tell it from the other number.
std::string number_apart_from(double number, double other);

/// Reads the two sides of one comparison, such as `distance("a", "b") < 1`.
class ComparisonProbe {
 public:
  /// One for each comparison that a valid expression joins with `and`, `or` and `not`.
  static std::vector<ComparisonProbe> all_in(std::string_view expression);

  /// `memory` is that of the whole expression.
  void read(const WorldView& moment, const ExpressionMemory& memory);
  /// "`speed("a")` was 3.2". Empty if the sides were not numbers.
  std::string last_reading() const { return last_ ? words_for(*last_) : ""; }
  /// A sentence on the reading that came nearest to making the whole expression true; empty if there was none.
  std::string best_reading() const;
  /// How far that reading was from making it true. It is infinite if there was none.
  double least_shortfall() const { return best_ ? shortfall(*best_) : unlimited; }

 private:
  struct Side {
    explicit Side(std::string_view text);

    Expression expression;
    bool is_literal;
  };

  struct Reading {
    double time = 0;
    double left = 0;
    double right = 0;
  };

  ComparisonProbe(std::string_view left, std::string_view sign, std::string_view right, bool is_negated);
  double shortfall(const Reading& reading) const;
  std::string words_for(const Reading& reading) const;

  Side left_, right_;
  std::string sign_;
  bool is_negated_;
  std::optional<Reading> last_, best_;
};

}  // namespace feelforce
