#include "script/lua_condition.hpp"

#include <algorithm>
#include <cctype>

#include "base/clauses.hpp"
#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/text.hpp"
#include "script/critters.hpp"
#include "script/expression.hpp"
#include "script/expression_form.hpp"
#include "script/expression_globals.hpp"
#include "script/sandbox_pool.hpp"

namespace feelforce {
namespace {

/// Whether the token reads a global, in an expression that defines no function and so has no locals.
bool reads_global_at(TokenRange tokens, std::size_t at) {
  const std::string_view token = tokens[at];
  const bool is_name = std::isalpha(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_';
  const bool is_field = at > 0 && is_among(tokens[at - 1], {".", ":"});
  const bool is_key = at + 1 < tokens.size() && tokens[at + 1] == "=";
  return is_name && !is_field && !is_key && !is_among(token, {"and", "or", "not"});
}

/// Throws LuaFailure, as reading it in a run would.
void require_global(LuaSandbox& sandbox, const std::string& name) {
  lua_State* lua = sandbox.lua();
  lua_getfield(lua, LUA_REGISTRYINDEX, "live_globals");
  const bool is_live = lua_getfield(lua, -1, name.c_str()) != LUA_TNIL;
  lua_pop(lua, 2);
  if (is_live) return;
  sandbox.compile("return " + name);
  sandbox.call(0, 0);
}

/// Requires the field, if the tokens from `at` are `self.NAME` or `critter(...).NAME`, or the like with `nearest`.
void require_field_after(TokenRange tokens, std::size_t at) {
  const bool is_call = is_among(tokens[at], {"critter", "nearest"}) && is_call_at(tokens, at);
  if (!is_call && tokens[at] != "self") return;
  const std::size_t dot = at + 1 + (is_call ? tokens_until(tokens, at + 2).size() + 2 : 0);
  if (dot + 1 < tokens.size() && tokens[dot] == ".") require_critter_field(tokens[dot + 1]);
}

/// A condition may first be evaluated late in a run, or never, so its names are looked up as the scene loads.
void refuse_unknown_names(const std::string& text) {
  const std::vector<std::string_view> tokens = lua_tokens(text);
  if (std::ranges::count(tokens, "function") > 0) return;
  LuaSandbox sandbox;
  open_expressions(sandbox);
  try {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (!reads_global_at(tokens, at)) continue;
      require_global(sandbox, std::string(tokens[at]));
      require_field_after(tokens, at);
    }
  } catch (const std::runtime_error& error) {
    throw InputError("in " + in_quotes(text) + ": " + error.what());
  }
}

/// A distance is true unless it is exactly zero, so the comparison has been forgotten.
void refuse_bare_magnitude(const std::string& text) {
  for (const Clause& clause : clauses_in(text)) {
    if (clause.sign.empty() && is_magnitude(lua_tokens(clause.text)))
      throw InputError("in " + in_quotes(text) + ": " + in_quotes(clause.text) +
                       " is a number. Compare it, as with < 5");
  }
}

/// An Expression serves one thread at a time, so each thread borrows a copy.
class LuaCondition final : public Condition {
 public:
  explicit LuaCondition(std::string text) : text_(std::move(text)) {
    auto first = std::make_unique<Expression>(text_);
    if (first->has_memory()) {
      throw InputError("in " + in_quotes(text_) +
                       ": a condition sees only the present moment, so it cannot use a measure or progress along a "
                       "path. To remember something, add a state; time_in_state counts the seconds in it");
    }
    refuse_unknown_names(text_);
    refuse_bare_magnitude(text_);
    names = first->names();
    states = states_compared(text_);
    paths = paths_named(text_);
    pool_.add(std::move(first));
  }

  bool holds(const Critter& self, bool was_on) const override {
    double value = 0;
    try {
      pool_.lend([&] { return std::make_unique<Expression>(text_); },
                 [&](Expression& lent) { value = lent.evaluate(self.world(), self.id(), was_on); });
    } catch (const InputError& error) {
      throw ScriptError(error.what());
    }
    return value != 0 && !std::isnan(value);
  }

 private:
  std::string text_;
  SandboxPool<Expression> pool_;
};

}  // namespace

std::shared_ptr<const Condition> ConditionCache::compile(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = by_text_.find(text); known != by_text_.end()) {
    if (auto condition = known->second.lock()) return condition;
  }
  std::erase_if(by_text_, [](const auto& entry) { return entry.second.expired(); });
  try {
    auto condition = std::make_shared<const LuaCondition>(text);
    by_text_[text] = condition;
    return condition;
  } catch (const InputError& error) {
    throw ValueError(error.what());
  }
}

}  // namespace feelforce
