#include "script/operators.hpp"

#include <cmath>

#include "base/function_ref.hpp"
#include "base/lua_tokens.hpp"
#include "script/objects.hpp"

namespace feelforce {
namespace {

struct LengthOperand {
  ObjectTag tag = ObjectTag::length_operand;
};

struct TruthOperand {
  ObjectTag tag = ObjectTag::truth_operand;
};

/// Its address keys the value that `__truth` last tested, in Lua's registry.
char last_tested_key = 0;

/// `__length ^ x` stands for `#x`.
int length_of_operand(lua_State* lua) {
  if (lua_istable(lua, 2)) return push_integer(lua, table_length(lua, 2));
  lua_len(lua, 2);
  return 1;
}

/// `x < __truth` is whether x is true. A comparison can only give a boolean, so x is kept for `__truth()` to return.
int test_operand(lua_State* lua) {
  lua_pushvalue(lua, 1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_tested_key);
  return push_flag(lua, is_true_value(lua, 1));
}

int push_last_tested(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &last_tested_key);
  return 1;
}

/// Lua's own text would have an address in it.
int operand_text(lua_State* lua) { return push_text(lua, "operator"); }

using Tokens = std::vector<std::string_view>;

/// `source`, with each token replaced by what `replace` returns for its index.
std::string rewritten(std::string_view source, const Tokens& tokens,
                      FunctionRef<std::string_view(std::size_t)> replace) {
  std::string result;
  const char* copied_to = source.data();
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    result.append(copied_to, tokens[at].data()).append(replace(at));
    copied_to = tokens[at].data() + tokens[at].size();
  }
  return result.append(copied_to, source.data() + source.size());
}

/// The last of `wanted` before token `at`, within the same brackets; empty if there is none.
std::string_view keyword_before(const Tokens& tokens, std::size_t at, std::initializer_list<std::string_view> wanted) {
  for (int depth = 0; at-- > 0 && depth <= 0;) {
    depth += bracket_change(tokens[at]);
    if (depth == 0 && std::ranges::find(wanted, tokens[at]) != wanted.end()) return tokens[at];
  }
  return {};
}

/// Whether the `or` at `at` is that of Lua's conditional, `test and a or b`, with a plain number as a or b. Those are
/// values to choose between, and a zero must be chosen like any other.
bool chooses_a_number(const Tokens& tokens, std::size_t at) {
  if (keyword_before(tokens, at, {"and", "or", ",", "=", "return", "if", "elseif", "while"}) != "and") return false;
  if (tokens[at - 2] == "and" && is_number_token(tokens[at - 1])) return true;
  const std::size_t number = tokens[at + 1] == "-" ? at + 2 : at + 1;
  const std::string_view after = number + 1 < tokens.size() ? tokens[number + 1] : ")";
  return is_number_token(tokens[number]) && (bracket_change(after) < 0 || after == "," || after == "end");
}

}  // namespace

void open_operators(lua_State* lua) {
  define_object<LengthOperand>(lua, "operator", {{"__pow", length_of_operand}, {"__tostring", operand_text}});
  push_object(lua, LengthOperand());
  lua_setglobal(lua, "__length");
  define_object<TruthOperand>(lua, "operator",
                              {{"__lt", test_operand},
                               {"__call", push_last_tested},
                               {"__tostring", operand_text},
                               {"__pow", [](lua_State* on) { return push_flag(on, !is_true_value(on, 2)); }}});
  push_object(lua, TruthOperand());
  lua_setglobal(lua, "__truth");
}

lua_Integer table_length(lua_State* lua, int index) {
  const int top = lua_gettop(lua);
  index = lua_absindex(lua, index);
  // A frozen table keeps its contents there.
  if (luaL_getmetafield(lua, index, "__index") == LUA_TTABLE) index = top + 1;
  const auto has = [&](lua_Integer key) {
    const bool is_there = lua_rawgeti(lua, index, key) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_there;
  };
  // Double until a key is missing, and then bisect.
  lua_Integer present = 0;
  lua_Integer missing = 1;
  while (missing <= LUA_MAXINTEGER / 2 && has(missing)) {
    present = missing;
    missing *= 2;
  }
  while (missing - present > 1) {
    const lua_Integer middle = present + (missing - present) / 2;
    (has(middle) ? present : missing) = middle;
  }
  lua_settop(lua, top);
  return present;
}

std::string with_repeatable_length(std::string_view source) {
  const Tokens tokens = lua_tokens(source);
  return rewritten(source, tokens, [&](std::size_t at) { return tokens[at] == "#" ? " __length^ " : tokens[at]; });
}

bool is_true_value(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TNUMBER) return lua_toboolean(lua, index) != 0;
  const double number = lua_tonumber(lua, index);
  return number != 0 && !std::isnan(number);
}

// A comparison binds just more tightly than `and`, so `< __truth` takes in the whole operand to its left.
std::string with_zero_false(std::string_view source) {
  const Tokens tokens = lua_tokens(source);
  return rewritten(source, tokens, [&](std::size_t at) -> std::string_view {
    const std::string_view token = tokens[at];
    if (token == "not") return " __truth^ ";
    if (token == "and") return " <__truth and";
    if (token == "or" && !chooses_a_number(tokens, at)) return " <__truth and __truth() or";
    if (token == "then") return " <__truth then";
    if (token == "do" && keyword_before(tokens, at, {"while", "for", "do"}) == "while") return " <__truth do";
    return token;
  });
}

}  // namespace feelforce
