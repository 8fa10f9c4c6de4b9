#include "script/remembering_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "script/expression_form.hpp"
#include "script/lua_sandbox.hpp"

namespace feelforce {
namespace {

bool is_measure_at(TokenRange tokens, std::size_t at) {
  return is_call_at(tokens, at) && std::ranges::count(Measure::names, tokens[at]) > 0;
}

bool remembers_at(TokenRange tokens, std::size_t at) {
  return is_measure_at(tokens, at) || (is_call_at(tokens, at) && is_among(tokens[at], {"path_progress", "laps"}));
}

bool remembers_anywhere(TokenRange tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (remembers_at(tokens, at)) return true;
  }
  return false;
}

/// A size is never below zero, so its overshoot would be nil however wildly the critter swings.
void refuse_overshoot_of_size(TokenRange arguments) {
  const TokenRange value = tokens_until(arguments, 0, {","});
  if (arguments.size() != value.size() + 2 || parse_number(arguments.back()) != 0.0 || !is_magnitude(value)) return;
  throw LuaFailure(fmt::format("{} is never below 0, so it cannot overshoot 0. Measure something that has a sign: "
                               "overshoot(position(a), position(b)), or overshoot(bearing(a, b), 0) for a turn",
                               source_of(value)),
                   0);
}

class CallHoister {
 public:
  /// `tokens` are those of an expression in brackets.
  RememberingSource hoist(TokenRange tokens) {
    token_count_ = tokens.size() - 2;
    result_.statements = return_statement(tokens);
    return result_;
  }

 private:
  std::string return_statement(TokenRange tokens) {
    std::string locals;
    const std::string value = rewritten_tokens(tokens, &locals);
    return locals + "return " + value;
  }

  /// Adds the calls that remember to `locals`, and leaves their names. In a function's statements, `locals` is null.
  std::string rewritten_tokens(TokenRange tokens, std::string* locals) {
    std::string text;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at] == "function") {
        const TokenRange body = tokens_until(tokens, at + 1);
        ++functions_entered_;
        text += "function " + rewritten_tokens(body, nullptr);
        --functions_entered_;
        at += body.size();
      } else if (tokens[at] == "return") {
        const TokenRange value = tokens_until(tokens, at + 1, {"else", "elseif"});
        text += return_statement(value);
        at += value.size();
      } else if (remembers_at(tokens, at) || is_remembering_fold(tokens, at)) {
        const TokenRange call = tokens.subspan(at, tokens_until(tokens, at + 2).size() + 3);
        text += rewritten_call(call, locals) + " ";
        at += call.size() - 1;
      } else {
        text.append(tokens[at]).append(" ");
      }
    }
    return text;
  }

  static bool is_remembering_fold(TokenRange tokens, std::size_t at) {
    return is_call_at(tokens, at) && is_among(tokens[at], {"min", "max", "mean", "sum", "any", "all"}) &&
           remembers_anywhere(tokens_until(tokens, at + 2));
  }

  std::string rewritten_call(TokenRange call, std::string* locals) {
    const TokenRange arguments = call.subspan(2, call.size() - 3);
    std::vector<std::string> given;
    if (remembers_at(call, 0)) given.push_back(std::to_string(note_call(call)));
    if (is_measure_at(call, 0)) given.push_back(fmt::format("{}", period_of(tokens_until(arguments, 0, {","}))));
    if (!arguments.empty()) given.push_back(rewritten_tokens(arguments, locals));
    std::string text = fmt::format("{}{}({})", remembers_at(call, 0) ? "__" : "", call[0], fmt::join(given, ", "));
    if (locals == nullptr) return text;
    constexpr int most_measures = 100;  // Each takes one of the 200 locals that Lua allows a function.
    if (locals_made_ == most_measures)
      throw InputError(fmt::format("an expression has more than {} measures, which is the limit", most_measures));
    std::string name = fmt::format("__value{}", ++locals_made_);
    *locals += fmt::format("local {} = {}; ", name, text);
    return name;
  }

  /// Returns its key. That comes from its text, so a part of an expression can read the memory of the whole.
  std::uint64_t note_call(TokenRange call) {
    std::uint64_t key = 0;
    for (const std::string_view token : call) key = mix(key, hash_text(token));
    key >>= 1U;  // Lua's integers have a sign.
    result_.has_memory = true;
    if (!is_measure_at(call, 0)) return key;
    result_.has_measures = true;
    const TokenRange arguments = call.subspan(2, call.size() - 3);
    if (call[0] == "overshoot") refuse_overshoot_of_size(arguments);
    if (functions_entered_ > 0 || std::ranges::count(result_.calls, key, &MeasureCall::key) > 0) return key;
    const auto type = static_cast<Measure::Type>(std::ranges::find(Measure::names, call[0]) - Measure::names.begin());
    const std::string subject(source_of(tokens_until(arguments, 0, {","})));
    result_.calls.push_back({key, type, subject, call.size() == token_count_});
    return key;
  }

  RememberingSource result_;
  std::size_t token_count_ = 0;
  int functions_entered_ = 0;
  int locals_made_ = 0;
};

}  // namespace

RememberingSource with_remembering_calls_first(const std::string& expression) {
  const std::string bracketed = "(" + expression + "\n)";
  const std::vector<std::string_view> tokens = lua_tokens(bracketed);
  return remembers_anywhere(tokens) ? CallHoister().hoist(tokens) : RememberingSource{"return " + bracketed};
}

}  // namespace feelforce
