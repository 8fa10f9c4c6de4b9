// What the text of a valid expression shows of its value, before it is ever evaluated.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/lua_tokens.hpp"

namespace feelforce {

/// Whether the value is a distance, a speed or the like, which is never below zero.
bool is_magnitude(TokenRange tokens);
/// A whole turn in the value's unit, if it is a direction that jumps at half a turn, as a bearing does; otherwise 0.
double period_of(TokenRange tokens);

/// Whether the expression is an overshoot, a settling time or a time to something, or a weighted sum of those.
bool is_better_when_low(std::string_view expression);
/// Throws InputError if a measure stands where true or false is wanted. An infinite time would count as true.
void refuse_measure_as_condition(std::string_view condition);
/// The names that the expression compares a `state` with.
std::vector<std::string> states_compared(std::string_view expression);
/// The paths that the expression names.
std::vector<std::string> paths_named(std::string_view expression);
/// The expression, comparing a `state` with `name` wherever it did with `old_name`.
std::string with_state_renamed(std::string_view expression, std::string_view old_name, std::string_view name);
/// The expression, with `self` replaced by the critter of this name.
std::string with_self_named(std::string_view expression, const std::string& name);

}  // namespace feelforce
