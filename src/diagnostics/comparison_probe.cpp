#include "diagnostics/comparison_probe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/clauses.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/time_text.hpp"
#include "script/expression_form.hpp"

namespace feelforce {

std::string number_apart_from(double number, double other) {
  if (std::isnan(number)) return "not a number";
  if (std::isinf(number)) return number > 0 ? "infinite" : "minus infinity";
  int digits = 4;
  while (digits < 17 && number != other &&
         fmt::format("{:.{}g}", number, digits) == fmt::format("{:.{}g}", other, digits))
    ++digits;
  return fmt::format("{:.{}g}", number + 0.0, digits);
}

std::vector<ComparisonProbe> ComparisonProbe::all_in(std::string_view expression) {
  std::vector<ComparisonProbe> probes;
  try {
    for (const Clause& clause : clauses_in(expression)) {
      if (clause.sign.empty() || is_among(clause.right, {"true", "false", "nil"})) continue;
      probes.push_back({clause.left, clause.sign, clause.right, clause.is_negated});
    }
  } catch (const InputError&) {
    // A function body outside any brackets was cut in the wrong place. The expression is still tested, without numbers.
    probes.clear();
  }
  return probes;
}

ComparisonProbe::Side::Side(std::string_view text)
    : expression(std::string(text)), is_literal(parse_number(text).has_value()) {}

ComparisonProbe::ComparisonProbe(std::string_view left, std::string_view sign, std::string_view right, bool is_negated)
    : left_(left), right_(right), sign_(sign), is_negated_(is_negated) {}

void ComparisonProbe::read(const WorldView& moment, const ExpressionMemory& memory) {
  for (Side* side : {&left_, &right_}) side->expression.recall(memory);
  try {
    last_ = {moment.time, left_.expression.evaluate(moment), right_.expression.evaluate(moment)};
  } catch (const InputError&) {
    // It compares names or vectors, or an `and` before it guards it.
    last_.reset();
    return;
  }
  if (shortfall(*last_) < (best_ ? shortfall(*best_) : unlimited)) best_ = last_;
}

double ComparisonProbe::shortfall(const Reading& reading) const {
  const double excess = reading.left - reading.right;
  const double gap = sign_ == "=="     ? std::abs(excess)
                     : sign_ == "~="   ? -std::abs(excess)
                     : sign_[0] == '<' ? excess
                                       : -excess;
  return is_negated_ ? -gap : gap;
}

std::string ComparisonProbe::best_reading() const {
  const std::string words = best_ ? words_for(*best_) : "";
  if (!best_ || words.empty()) return "";
  return fmt::format("At best, {}, at t = {} s.", words, time_text(best_->time));
}

std::string ComparisonProbe::words_for(const Reading& reading) const {
  std::vector<std::string> sides;
  const auto add = [&](const Side& side, double value, double other) {
    if (!side.is_literal)
      sides.push_back(fmt::format("`{}` was {}", side.expression.text(), number_apart_from(value, other)));
  };
  add(left_, reading.left, reading.right);
  add(right_, reading.right, reading.left);
  return fmt::format("{}", fmt::join(sides, " and "));
}

}  // namespace feelforce
