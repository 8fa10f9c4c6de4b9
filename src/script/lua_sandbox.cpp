#include "script/lua_sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "script/library.hpp"
#include "script/objects.hpp"
#include "script/operators.hpp"

namespace feelforce {

// Made at build time from the .lua files in this folder.
std::map<std::string_view, std::string_view> script_library_files();

namespace {

constexpr int instructions_per_check = 1000;
constexpr std::string_view user_chunk = "=script";

/// What the sandbox keeps at the bottom of its stack.
enum SandboxSlot { handler_slot = 1, freezer_slot, watched_slot, entry_slot };

std::string memory_overrun() {
  return fmt::format("used more than its {} MiB of memory", LuaSandbox::max_bytes >> 20U);
}

/// Takes "CHUNK:LINE: " off the front of a message, and returns the line or 0.
int strip_place(std::string_view& message, std::string_view chunk) {
  if (!message.starts_with(chunk)) return 0;
  int line = 0;
  const char* end = std::from_chars(message.data() + chunk.size(), message.data() + message.size(), line).ptr;
  if (line > 0) message.remove_prefix(std::min(message.size(), static_cast<std::size_t>(end - message.data()) + 2));
  return line;
}

bool are_top_two_identical(lua_State* lua) {
  if (lua_type(lua, -1) != LUA_TNUMBER || lua_type(lua, -2) != LUA_TNUMBER) return lua_rawequal(lua, -1, -2) != 0;
  const double a = lua_tonumber(lua, -1);
  const double b = lua_tonumber(lua, -2);
  if (std::isnan(a)) return std::isnan(b);
  return lua_rawequal(lua, -1, -2) != 0 && std::signbit(a) == std::signbit(b) &&
         lua_isinteger(lua, -1) == lua_isinteger(lua, -2);
}

}  // namespace

std::string LuaFailure::in(const std::string& name) const {
  return printable(name) + (line_ > 0 ? ":" + std::to_string(line_) : "") + ": " + what();
}

LuaSandbox::LuaSandbox() {
  state_.reset(lua_newstate(allocate, this));
  if (!state_) throw std::bad_alloc();
  *static_cast<LuaSandbox**>(lua_getextraspace(lua())) = this;
  lua_pushcfunction(lua(), on_error);
  lua_settop(lua(), entry_slot);
  compile_library("library.lua");
  open_library(lua());
  call(1, 1);
  lua_replace(lua(), freezer_slot);
}

void LuaSandbox::check_syntax(std::string_view text) {
  load(text, user_chunk.data());
  lua_pop(lua(), 1);
}

void LuaSandbox::compile(std::string_view text) {
  check_syntax(text);
  load(with_repeatable_length(text), user_chunk.data());
}

void LuaSandbox::compile_library(std::string_view file) { load(script_library_files().at(file), "=library"); }

void LuaSandbox::load(std::string_view text, const char* chunk_name) {
  // "t" refuses bytecode, which Lua does not check.
  if (luaL_loadbufferx(lua(), text.data(), text.size(), chunk_name, "t") != LUA_OK) throw take_failure();
}

void LuaSandbox::call(int arguments, int results) {
  ++calls_;
  instructions_ = 0;
  line_ = 0;
  last_check_ = {};
  made_long_string_ = false;
  overrun_.clear();
  lua_copy(lua(), -arguments - 1, entry_slot);
  lua_sethook(lua(), on_count, LUA_MASKCOUNT, instructions_per_check);
  if (lua_pcall(lua(), arguments, results, handler_slot) != LUA_OK) throw take_failure();
  refuse_changed_locals();
}

void LuaSandbox::freeze() {
  lua_pushvalue(lua(), freezer_slot);
  call(0, 2);
  watched_ = static_cast<int>(lua_tointeger(lua(), -1));
  lua_pop(lua(), 1);
  lua_replace(lua(), watched_slot);
}

/// Lua has no hook for a write to an upvalue, so the sandbox looks afterwards. The list holds triples: a function,
/// the number of one of its upvalues, and the value that it had.
void LuaSandbox::refuse_changed_locals() const {
  for (int at = 1; at < watched_; at += 3) {
    for (int k = 0; k < 3; ++k) lua_rawgeti(lua(), watched_slot, at + k);
    const char* name = lua_getupvalue(lua(), -3, static_cast<int>(lua_tointeger(lua(), -2)));
    const bool is_unchanged = are_top_two_identical(lua());
    lua_pop(lua(), 4);
    if (is_unchanged) continue;
    throw LuaFailure(fmt::format("this function changed {}, a local that outlives the call. Declare it inside the "
                                 "function, or keep it in memory and change it in decide",
                                 in_quotes(name)),
                     entry_line());
  }
}

int LuaSandbox::entry_line() const {
  if (!lua_isfunction(lua(), entry_slot)) return 0;
  lua_Debug entry{};
  lua_pushvalue(lua(), entry_slot);
  lua_getinfo(lua(), ">S", &entry);
  return entry.source == user_chunk ? entry.linedefined : 0;
}

LuaFailure LuaSandbox::take_failure() {
  const std::string whole(string_at(lua(), -1));
  lua_settop(lua(), entry_slot);
  std::string_view message = whole;
  strip_place(message, "library:");
  int line = strip_place(message, "script:");
  if (line == 0 || has_overrun()) line = line_ > 0 ? line_ : entry_line();
  if (has_overrun()) message = overrun_;
  return {message.empty() ? "an error with no message" : printable(message.substr(0, 1000)), line};
}

/// Lua cannot say where it was when it ran out of memory. So it may overdraw, and is stopped at its next instruction.
void* LuaSandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  LuaSandbox& self = *static_cast<LuaSandbox*>(sandbox);
  // For a new block, Lua passes the type of object in place of the old size.
  const bool is_long_string = block == nullptr && old_size == LUA_TSTRING && size > max_string_bytes + 64;
  if (block == nullptr) old_size = 0;
  if (size == 0) {
    self.bytes_ -= old_size;
    std::free(block);
    return nullptr;
  }
  if (size > old_size && self.bytes_ + (size - old_size) > 4 * max_bytes) {
    self.overrun_ = memory_overrun();
    return nullptr;
  }
  void* moved = std::realloc(block, size);
  if (moved == nullptr) return nullptr;
  self.bytes_ += size - old_size;
  self.made_long_string_ = self.made_long_string_ || is_long_string;
  if (is_long_string || self.bytes_ > max_bytes) lua_sethook(self.lua(), on_count, LUA_MASKCOUNT, 1);
  return moved;
}

void LuaSandbox::on_count(lua_State* lua, lua_Debug* /*where*/) {
  LuaSandbox& self = of(lua);
  self.instructions_ += lua_gethookcount(lua);
  self.note_line();
  self.check_budgets();
  lua_sethook(lua, on_count, LUA_MASKCOUNT, instructions_per_check);
}

int LuaSandbox::on_error(lua_State* lua) {
  of(lua).note_line();
  // `error` takes any value, and only a string is a message as it stands.
  if (lua_type(lua, 1) == LUA_TSTRING || lua_isnil(lua, 1)) return 1;
  if (lua_type(lua, 1) != LUA_TNUMBER && !lua_isboolean(lua, 1)) {
    return push_text(lua, "an error with " + kind_of_value(lua, 1) + " for its message");
  }
  luaL_tolstring(lua, 1, nullptr);
  return 1;
}

void LuaSandbox::charge(double instructions) {
  instructions_ += instructions;
  if (!(instructions_ <= max_instructions)) {
    stop(fmt::format("ran for more than {:.0f} million instructions; is there an endless loop?",
                     max_instructions / 1e6));
  }
}

void LuaSandbox::check_budgets() {
  if (made_long_string_) stop(fmt::format("made a string of more than {} KiB", max_string_bytes >> 10U));
  if (bytes_ > max_bytes) lua_gc(lua(), LUA_GCCOLLECT);
  if (bytes_ > max_bytes) stop(memory_overrun());
  charge(0);

  // Instructions on long strings are slow, so the clock is a second guard. A long gap counts for little, since it
  // means that the process was suspended.
  const auto now = std::chrono::steady_clock::now();
  if (last_check_ != decltype(now)()) {
    seconds_ += std::min(0.5, std::chrono::duration<double>(now - last_check_).count());
  }
  last_check_ = now;
  if (seconds_ > max_seconds) stop(fmt::format("ran for more than {} s; is there an endless loop?", max_seconds));
}

void LuaSandbox::stop(const std::string& cause) {
  note_line();
  overrun_ = cause;
  raise_in(lua(), cause);
}

/// Notes the innermost line of the user's own code.
void LuaSandbox::note_line() {
  lua_Debug frame{};
  for (int level = 0; !has_overrun() && level < 50 && lua_getstack(lua(), level, &frame) != 0; ++level) {
    lua_getinfo(lua(), "Sl", &frame);
    if (frame.source != user_chunk) continue;
    line_ = frame.currentline;
    return;
  }
}

void raise_in(lua_State* lua, const std::string& message) {
  push_string(lua, message);
  lua_error(lua);
  std::abort();  // lua_error does not return, but is not declared so.
}

std::string_view string_at(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TSTRING) return {};
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

void push_string(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

}  // namespace feelforce
