#include "script/expression_form.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/text.hpp"
#include "script/measure.hpp"

namespace feelforce {
namespace {

TokenRange without_outer_brackets(TokenRange tokens) {
  while (tokens.size() > 2 && tokens[0] == "(" && tokens_until(tokens, 1).size() == tokens.size() - 2)
    tokens = tokens.subspan(1, tokens.size() - 2);
  return tokens;
}

/// The operands that these operators join, each without its own brackets.
std::vector<TokenRange> operands_of(TokenRange tokens, std::initializer_list<std::string_view> operators) {
  tokens = without_outer_brackets(tokens);
  std::vector<TokenRange> operands;
  for (std::size_t at = 0; at < tokens.size();) {
    const TokenRange operand = tokens_until(tokens, at, operators);
    if (operand.size() == tokens.size()) return {tokens};
    std::ranges::copy(operands_of(operand, operators), std::back_inserter(operands));
    at += operand.size() + 1;
  }
  return operands;
}

/// The name of the function, if the tokens are one call and nothing more.
std::string_view sole_call(TokenRange tokens) {
  return is_call_at(tokens, 0) && tokens_until(tokens, 2).size() + 3 == tokens.size() ? tokens[0] : "";
}

TokenRange arguments_of_call(TokenRange call) { return call.subspan(2, call.size() - 3); }

bool has_two_arguments(TokenRange call) { return tokens_until(call, 2, {","}).size() < arguments_of_call(call).size(); }

/// Whether the tokens are one value with no operator, and end with these.
bool is_chain_ending(TokenRange tokens, std::initializer_list<std::string_view> ending) {
  return tokens.size() > ending.size() && std::ranges::equal(tokens.last(ending.size()), ending) &&
         tokens_until(tokens, 0, {"+", "-", "*", "/", "%", "and", "or"}).size() == tokens.size();
}

/// Whether the value is made by `operators` from plain numbers and at least one operand that passes the test.
bool is_weighted_sum(TokenRange tokens, std::initializer_list<std::string_view> operators, bool (*passes)(TokenRange)) {
  std::vector<TokenRange> operands = operands_of(tokens, operators);
  std::erase_if(operands, [](TokenRange each) { return each.size() == 1 && is_number_token(each[0]); });
  return !operands.empty() && std::ranges::all_of(operands, passes);
}

/// Views into the expression, without their quotes.
std::vector<std::string_view> state_names_in(std::string_view expression) {
  const std::vector<std::string_view> tokens = lua_tokens(expression);
  std::vector<std::string_view> names;
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (!is_among(tokens[at], {"==", "~="})) continue;
    const bool is_reversed = is_chain_ending(tokens_until(tokens, at + 1, {"and", "or", ","}), {".", "state"});
    const std::string_view name = tokens[is_reversed ? at - 1 : at + 1];
    if ((is_reversed || tokens[at - 1] == "state") && (name[0] == '"' || name[0] == '\''))
      names.emplace_back(name.substr(1, name.size() - 2));
  }
  return names;
}

}  // namespace

bool is_magnitude(TokenRange tokens) {
  return is_weighted_sum(tokens, {"+", "*", "/"}, [](TokenRange operand) {
    const std::string_view call = sole_call(operand);
    if (is_among(call, {"deg", "rad"})) return is_magnitude(arguments_of_call(operand));
    return is_among(call, {"distance", "path_distance", "length", "abs", "sqrt", "speed"}) ||
           (call == "angle" && has_two_arguments(operand)) || is_chain_ending(operand, {":", "length", "(", ")"}) ||
           is_chain_ending(operand, {".", "speed"}) ||
           (operand.size() > 2 && operand[0] == "math" && is_among(sole_call(operand.subspan(2)), {"abs", "sqrt"}));
  });
}

double period_of(TokenRange tokens) {
  tokens = without_outer_brackets(tokens);
  if (!tokens.empty() && tokens[0] == "-") return period_of(tokens.subspan(1));
  const std::string_view call = sole_call(tokens);
  if (call == "deg") return glm::degrees(period_of(arguments_of_call(tokens)));
  const bool wraps = call == "bearing" || (call == "angle" && !has_two_arguments(tokens)) ||
                     is_chain_ending(tokens, {".", "orientation"});
  return wraps ? 2 * pi : 0;
}

bool is_better_when_low(std::string_view expression) {
  return is_weighted_sum(lua_tokens(expression), {"+", "*"}, [](TokenRange operand) {
    return is_among(sole_call(operand), {"overshoot", "settling_time", "time_to"});
  });
}

void refuse_measure_as_condition(std::string_view condition) {
  const std::vector<std::string_view> tokens = lua_tokens(condition);
  for (const TokenRange operand : operands_of(tokens, {"and", "or", "not"})) {
    if (std::ranges::count(Measure::names, sole_call(operand)) == 0) continue;
    throw InputError(fmt::format("in {}: {} gives a number, not true or false. Compare it with a limit: {}(...) < 2",
                                 in_quotes(condition), operand[0], operand[0]));
  }
}

std::vector<std::string> states_compared(std::string_view expression) {
  const std::vector<std::string_view> names = state_names_in(expression);
  return {names.begin(), names.end()};
}

std::vector<std::string> paths_named(std::string_view expression) {
  const std::vector<std::string_view> tokens = lua_tokens(expression);
  std::vector<std::string> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!is_call_at(tokens, at) || !is_among(tokens[at], {"path_length", "path_distance", "path_progress", "laps"}))
      continue;
    const std::size_t skipped = tokens[at] == "path_length" ? 0 : tokens_until(tokens, at + 2, {","}).size() + 1;
    const TokenRange path = tokens_until(tokens, std::min(at + 2 + skipped, tokens.size()), {","});
    if (path.size() == 1 && (path[0][0] == '"' || path[0][0] == '\''))
      names.emplace_back(path[0].substr(1, path[0].size() - 2));
  }
  return names;
}

std::string with_state_renamed(std::string_view expression, std::string_view old_name, std::string_view name) {
  std::string text(expression);
  const std::vector<std::string_view> names = state_names_in(expression);
  for (auto each = names.rbegin(); each != names.rend(); ++each) {
    if (*each == old_name) text.replace(static_cast<std::size_t>(each->data() - expression.data()), each->size(), name);
  }
  return text;
}

std::string with_self_named(std::string_view expression, const std::string& name) {
  std::string text(expression);
  const std::vector<std::string_view> tokens = lua_tokens(expression);
  for (std::size_t at = tokens.size(); at-- > 0;) {
    if (tokens[at] != "self") continue;
    const auto place = static_cast<std::size_t>(tokens[at].data() - expression.data());
    text.replace(place, tokens[at].size(), fmt::format("critter(\"{}\")", name));
  }
  return text;
}

}  // namespace feelforce
