#include "script/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <vector>

#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "script/call_context.hpp"
#include "script/lua_sandbox.hpp"
#include "script/objects.hpp"
#include "script/operators.hpp"
#include "script/pattern_cost.hpp"
#include "script/vectors.hpp"

namespace feelforce {
namespace {

/// The upvalues are the most arguments that a function takes, and the function.
int call_limited(lua_State* lua) {
  refuse_spare_arguments(lua, static_cast<int>(lua_tointeger(lua, lua_upvalueindex(1))));
  if (const lua_CFunction direct = lua_tocfunction(lua, lua_upvalueindex(2))) return direct(lua);
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

int tool_charge(lua_State* lua) {
  LuaSandbox::of(lua).charge(lua_tonumber(lua, 1));
  return 0;
}

/// (text, pattern, from, most matches, can anchor, is plain). Returns the number of matches. Arguments that Lua's own
/// function will refuse cost nothing.
int tool_charge_search(lua_State* lua) {
  constexpr double steps_in_instruction = 4;  // A step takes about a quarter as long.
  if (lua_isstring(lua, 1) == 0 || lua_isstring(lua, 2) == 0) return push_integer(lua, 0);
  for (const int index : {1, 2}) lua_tostring(lua, index);  // A number becomes a string in place.
  const std::string_view text = string_at(lua, 1);
  const lua_Integer from = lua_tointeger(lua, 3);
  const lua_Integer skipped = from < 0 ? std::ssize(text) + from : from - 1;
  const PatternSearch search{text,
                             string_at(lua, 2),
                             static_cast<std::size_t>(std::clamp<lua_Integer>(skipped, 0, std::ssize(text))),
                             lua_toboolean(lua, 6) != 0,
                             lua_toboolean(lua, 5) != 0,
                             lua_isnil(lua, 4) ? unlimited : lua_tonumber(lua, 4)};
  const PatternCost cost = cost_of_search(search, LuaSandbox::max_instructions * steps_in_instruction);
  LuaSandbox::of(lua).charge(cost.steps / steps_in_instruction);
  return push_number(lua, cost.matches);
}

/// Numbers come first, then strings, then booleans.
int key_rank(lua_State* lua, int index) {
  constexpr std::array ordered{LUA_TNUMBER, LUA_TSTRING, LUA_TBOOLEAN};
  const auto found = std::ranges::find(ordered, lua_type(lua, index));
  if (found == ordered.end()) raise_in(lua, "only numbers, strings and booleans have an order as keys");
  return static_cast<int>(found - ordered.begin());
}

bool is_key_less(lua_State* lua, int first, int second) {
  if (lua_type(lua, first) != lua_type(lua, second)) return key_rank(lua, first) < key_rank(lua, second);
  if (lua_isboolean(lua, first)) return lua_toboolean(lua, first) < lua_toboolean(lua, second);
  return lua_compare(lua, first, second, LUA_OPLT) != 0;
}

/// Calls `see` with each key of the table at 1 on top of the stack, and charges for that.
void for_each_key(lua_State* lua, FunctionRef<void()> see) {
  if (!lua_istable(lua, 1)) raise_in(lua, std::string("expected a table, not ") + luaL_typename(lua, 1));
  lua_Integer count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
    lua_pop(lua, 1);
    key_rank(lua, -1);
    see();
  }
  LuaSandbox::of(lua).charge(static_cast<double>(count));
}

int tool_first_key(lua_State* lua) {
  lua_settop(lua, 2);
  for_each_key(lua, [&] {
    if (lua_isnil(lua, 2) || is_key_less(lua, 3, 2)) lua_copy(lua, 3, 2);
  });
  return 1;
}

int tool_sorted_keys(lua_State* lua) {
  lua_settop(lua, 1);
  lua_newtable(lua);
  std::vector<lua_Integer> order;
  for_each_key(lua, [&] {
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, 2, order.emplace_back(std::ssize(order) + 1));
  });
  const auto is_less = [&](lua_Integer first, lua_Integer second) {
    lua_rawgeti(lua, 2, first);
    lua_rawgeti(lua, 2, second);
    const bool is_before = is_key_less(lua, 3, 4);
    lua_pop(lua, 2);
    return is_before;
  };
  // The charge must not depend on the order in which Lua happens to keep the keys.
  LuaSandbox::of(lua).charge(static_cast<double>(order.size()) * static_cast<double>(std::bit_width(order.size())));
  if (std::ranges::is_sorted(order, is_less)) return 1;
  std::ranges::sort(order, is_less);
  lua_createtable(lua, static_cast<int>(order.size()), 0);
  for (lua_Integer place = 0; const lua_Integer from : order) {
    lua_rawgeti(lua, 2, from);
    lua_rawseti(lua, 3, ++place);
  }
  return 1;
}

int tool_has_overrun(lua_State* lua) {
  lua_pushboolean(lua, LuaSandbox::of(lua).has_overrun() ? 1 : 0);
  return 1;
}

int tool_seal(lua_State* lua) {
  if (auto* vector = object_at<VectorObject>(lua, 1)) vector->is_read_only = true;
  return 0;
}

int tool_write_line(lua_State* lua) {
  const std::string line = printable(string_at(lua, 1)) + "\n";
  std::fwrite(line.data(), 1, line.size(), stderr);
  return 0;
}

/// (name, list of valid names)
int tool_refuse_name(lua_State* lua) {
  std::vector<std::string> valid;
  for (lua_Integer k = 1; lua_rawgeti(lua, 2, k) == LUA_TSTRING; ++k) {
    valid.emplace_back(string_at(lua, -1));
    lua_pop(lua, 1);
  }
  const std::string advice = suggestion(string_at(lua, 1), valid);
  // One or two letters are close to every short name, so a guess would only mislead.
  const bool is_good_guess = advice.ends_with('?') && string_at(lua, 1).size() > 2;
  raise_in(lua, "unknown name " + in_quotes(string_at(lua, 1)) + (is_good_guess ? advice : ""));
}

Random& draws_of(lua_State* lua) {
  CallContext* context = LuaSandbox::of(lua).context;
  if (context == nullptr || !context->random) {
    raise_in(lua, "random numbers are drawn only in decide, which runs once a step; keep the draw in memory");
  }
  return *context->random;
}

int draw_uniform(lua_State* lua) {
  lua_pushnumber(lua, draws_of(lua).uniform());
  return 1;
}

int draw_normal(lua_State* lua) {
  lua_pushnumber(lua, draws_of(lua).normal());
  return 1;
}

int draw_direction(lua_State* lua) {
  Random& random = draws_of(lua);
  return push_vector(lua, random.direction(context_of(lua).view.dimensions()));
}

}  // namespace

void refuse_spare_arguments(lua_State* lua, int most) {
  const int given = lua_gettop(lua);
  if (given <= most) return;
  lua_Debug call{};
  if (lua_getstack(lua, 0, &call) != 0) lua_getinfo(lua, "n", &call);
  raise_in(lua, fmt::format("{} takes at most {} argument{}, and was given {}",
                            call.name == nullptr ? "this function" : in_quotes(call.name), most, most == 1 ? "" : "s",
                            given));
}

int push_limited(lua_State* lua) {
  lua_pushcclosure(lua, call_limited, 2);
  return 1;
}

void set_global_functions(lua_State* lua, std::initializer_list<LuaFunction> functions) {
  for (const LuaFunction& each : functions) {
    lua_pushinteger(lua, each.most_arguments);
    lua_pushcfunction(lua, each.call);
    push_limited(lua);
    lua_setglobal(lua, each.name);
  }
}

void open_library(lua_State* lua) {
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
  lua_pop(lua, 4);
  open_vectors(lua);
  open_operators(lua);

  push_functions(lua,
                 {{"charge", tool_charge},
                  {"charge_search", tool_charge_search},
                  {"first_key", tool_first_key},
                  {"sorted_keys", tool_sorted_keys},
                  {"call_number", [](lua_State* on) { return push_integer(on, LuaSandbox::of(on).call_number()); }},
                  {"has_overrun", tool_has_overrun},
                  {"seal", tool_seal},
                  {"limited", push_limited},
                  {"is_limited", [](lua_State* on) { return push_flag(on, lua_tocfunction(on, 1) == call_limited); }},
                  {"length", [](lua_State* on) { return push_integer(on, table_length(on, 1)); }},
                  {"write_line", tool_write_line},
                  {"refuse_name", tool_refuse_name},
                  {"uniform", draw_uniform},
                  {"normal", draw_normal},
                  {"direction", draw_direction}});
  lua_pushcfunction(lua, luaopen_debug);
  lua_call(lua, 0, 1);
  lua_setfield(lua, -2, "debug");
  lua_pushinteger(lua, LuaSandbox::max_string_bytes);
  lua_setfield(lua, -2, "max_string_bytes");
}

}  // namespace feelforce
