#include "base/clauses.hpp"

#include <fmt/format.h>

#include "base/lua_tokens.hpp"
#include "base/numbers.hpp"

namespace feelforce {
namespace {

void gather_clauses(TokenRange tokens, bool is_negated, std::vector<Clause>& clauses) {
  if (tokens.empty()) return;
  const TokenRange first = tokens_until(tokens, 0, {"or", "and"});
  const TokenRange left = tokens_until(tokens, 0, {"<=", ">=", "==", "~=", "<", ">"});
  if (first.size() < tokens.size()) {
    gather_clauses(first, is_negated, clauses);
    gather_clauses(tokens.subspan(first.size() + 1), is_negated, clauses);
  } else if (left.size() < tokens.size()) {
    clauses.push_back({source_of(tokens), is_negated, source_of(left), tokens[left.size()],
                       source_of(tokens.subspan(left.size() + 1))});
  } else if (tokens[0] == "not") {
    gather_clauses(tokens.subspan(1), !is_negated, clauses);
  } else if (tokens[0] == "(" && tokens_until(tokens, 1).size() + 2 == tokens.size()) {
    gather_clauses(tokens.subspan(1, tokens.size() - 2), is_negated, clauses);
  } else {
    clauses.push_back({source_of(tokens), is_negated});
  }
}

/// Empty unless `limit` is a number, or chooses between two by `was_on`.
std::optional<Threshold> as_threshold(std::string_view quantity, std::string_view limit, bool is_upper) {
  if (const auto value = parse_exactly(limit)) return Threshold{quantity, limit, *value, *value, is_upper};
  const std::vector<std::string_view> tokens = lua_tokens(limit);
  if (tokens.size() < 7 || tokens[0] != "(" || tokens[1] != "was_on" || tokens[2] != "and") return std::nullopt;
  const TokenRange while_on = tokens_until(tokens, 3, {"or"});
  const std::size_t rest = 4 + while_on.size();
  if (rest >= tokens.size()) return std::nullopt;
  const auto on = parse_exactly(source_of(while_on));
  const auto off = parse_exactly(source_of(TokenRange(tokens).subspan(rest, tokens.size() - rest - 1)));
  if (!on || !off) return std::nullopt;
  return Threshold{quantity, limit, *off, *on, is_upper};
}

}  // namespace

std::vector<Clause> clauses_in(std::string_view expression) {
  std::vector<Clause> clauses;
  gather_clauses(lua_tokens(expression), false, clauses);
  return clauses;
}

std::vector<Threshold> thresholds_in(std::string_view expression) {
  std::vector<Threshold> thresholds;
  for (const Clause& clause : clauses_in(expression)) {
    if (!is_among(clause.sign, {"<", "<=", ">", ">="})) continue;
    const bool is_left_less = (clause.sign[0] == '<') != clause.is_negated;
    auto threshold = as_threshold(clause.left, clause.right, is_left_less);
    if (!threshold) threshold = as_threshold(clause.right, clause.left, !is_left_less);
    if (threshold) thresholds.push_back(*threshold);
  }
  return thresholds;
}

std::string with_threshold(std::string_view expression, const Threshold& threshold, double value,
                           std::optional<double> value_while_on) {
  // In an expression zero counts as false, and `was_on and 0 or 1` would always be 1.
  constexpr double nearly_zero = 1e-9;
  const double on = value_while_on.value_or(value);
  const std::string limit =
      on == value ? fmt::format("{}", value) : fmt::format("(was_on and {} or {})", on == 0 ? nearly_zero : on, value);
  const auto place = static_cast<std::size_t>(threshold.limit.data() - expression.data());
  return std::string(expression).replace(place, threshold.limit.size(), limit);
}

std::string with_clause(std::string_view expression, std::string_view clause) {
  const std::vector<std::string_view> tokens = lua_tokens(expression);
  const std::string_view so_far = source_of(tokens);
  if (is_among(so_far, {"", "true", "false"})) return std::string(clause);
  const bool needs_brackets = tokens_until(tokens, 0, {"or"}).size() < tokens.size();
  return needs_brackets ? fmt::format("({}) and {}", so_far, clause) : fmt::format("{} and {}", so_far, clause);
}

}  // namespace feelforce
