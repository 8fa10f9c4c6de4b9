// One Lua interpreter that is safe to give a stranger's code: it reaches nothing outside itself, has a budget of time
// and memory, and once frozen keeps nothing from one call to the next.
#pragma once

#include <chrono>
#include <lua.hpp>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace feelforce {

struct CallContext;

/// The user's code failed. Whoever catches this knows the code's name.
class LuaFailure : public std::runtime_error {
 public:
  LuaFailure(const std::string& cause, int line) : std::runtime_error(cause), line_(line) {}
  /// "NAME:LINE: cause"
  std::string in(const std::string& name) const;

 private:
  int line_;
};

class LuaSandbox {
 public:
  static constexpr double max_instructions = 1e7;
  static constexpr double max_seconds = 2;
  static constexpr std::size_t max_bytes = std::size_t{64} << 20U;
  static constexpr std::size_t max_string_bytes = std::size_t{64} << 10U;

  LuaSandbox();
  LuaSandbox(const LuaSandbox&) = delete;
  LuaSandbox& operator=(const LuaSandbox&) = delete;

  static LuaSandbox& of(lua_State* lua) { return **static_cast<LuaSandbox**>(lua_getextraspace(lua)); }
  lua_State* lua() const { return state_.get(); }

  /// Throws LuaFailure.
  void check_syntax(std::string_view text);
  /// Pushes the user's code as a function. Throws LuaFailure.
  void compile(std::string_view text);
  /// Pushes one of this folder's .lua files as a function.
  void compile_library(std::string_view file);
  /// As lua_call, with a fresh budget of instructions. Throws LuaFailure.
  void call(int arguments, int results);
  /// The calls that follow share `max_seconds`.
  void restart_clock() { seconds_ = 0; }
  /// Makes every table and vector that the globals lead to read-only. From now on, a call fails if it has changed a
  /// local that outlives it.
  void freeze();

  /// For work that Lua's own count misses. Raises a Lua error once the budget is spent.
  void charge(double instructions);
  /// Whether the call has overrun a budget, which the code may not catch.
  bool has_overrun() const { return !overrun_.empty(); }
  /// Differs from one call to the next.
  lua_Integer call_number() const { return calls_; }
  /// Where the function of the last call is defined.
  int entry_line() const;

  /// What the code may look at; null while it is loading.
  CallContext* context = nullptr;

 private:
  struct Closer {
    void operator()(lua_State* lua) const { lua_close(lua); }
  };

  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void on_count(lua_State* lua, lua_Debug* where);
  static int on_error(lua_State* lua);
  void load(std::string_view text, const char* chunk_name);
  void check_budgets();
  void stop(const std::string& cause);
  void note_line();
  void refuse_changed_locals() const;
  LuaFailure take_failure();

  std::size_t bytes_ = 0;
  bool made_long_string_ = false;
  lua_Integer calls_ = 0;
  double instructions_ = 0;
  double seconds_ = 0;
  std::chrono::steady_clock::time_point last_check_;
  std::string overrun_;
  int line_ = 0;
  int watched_ = 0;  ///< The length of the list of locals.
  std::unique_ptr<lua_State, Closer> state_;
};

/// Raises a Lua error, from a function that Lua called.
[[noreturn]] void raise_in(lua_State* lua, const std::string& message);

/// The string at this place on the stack; empty if it is anything else.
std::string_view string_at(lua_State* lua, int index);
void push_string(lua_State* lua, std::string_view text);

}  // namespace feelforce
