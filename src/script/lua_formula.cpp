#include "script/lua_formula.hpp"

#include "base/error.hpp"
#include "script/operators.hpp"
#include "script/sandbox_pool.hpp"
#include "script/vectors.hpp"

namespace feelforce {
namespace {

/// A sandbox that has maths and vectors but no world, with one expression compiled in it.
class FormulaSandbox : public LuaSandbox {
 public:
  explicit FormulaSandbox(const std::string& text) {
    compile_library("maths.lua");
    call(0, 0);
    freeze();
    check_expression_syntax(*this, text);
    compile(with_zero_false("local _ENV <const> = _ENV; local time, index = ...; return (" + text + "\n)"));
    function_ = luaL_ref(lua(), LUA_REGISTRYINDEX);
  }

  Vec point_at(double time, std::uint32_t member) {
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, function_);
    lua_pushnumber(lua(), time);
    lua_pushinteger(lua(), member);
    call(2, 1);
    const std::optional<Vec> point = vector_at(lua(), -1);
    if (!point) throw LuaFailure("it gives " + kind_of_value(lua(), -1) + ", not a position", 0);
    lua_pop(lua(), 1);
    return *point;
  }

 private:
  int function_ = LUA_NOREF;
};

class LuaFormula final : public Formula {
 public:
  explicit LuaFormula(std::string text) : text_(std::move(text)) {
    try {
      pool_.add(make_sandbox());
    } catch (const LuaFailure& failure) {
      throw ValueError(described(failure));
    }
  }

  Vec point_at(double time, std::uint32_t member) const override {
    Vec point{};
    try {
      pool_.lend([&] { return make_sandbox(); }, [&](FormulaSandbox& lent) { point = lent.point_at(time, member); });
    } catch (const LuaFailure& failure) {
      throw ScriptError(described(failure));
    }
    return point;
  }

 private:
  std::unique_ptr<FormulaSandbox> make_sandbox() const { return std::make_unique<FormulaSandbox>(text_); }

  std::string described(const LuaFailure& failure) const {
    const std::string cause = failure.what();
    return "in " + in_quotes(text_) + ": " + cause + (cause.ends_with('?') ? "" : ".") +
           " A motion is a formula of time alone, such as vec(10 * time, sin(time))";
  }

  std::string text_;
  SandboxPool<FormulaSandbox> pool_;
};

}  // namespace

std::shared_ptr<const Formula> compile_formula(const std::string& text) { return std::make_shared<LuaFormula>(text); }

void check_expression_syntax(LuaSandbox& sandbox, const std::string& text) {
  try {
    // The first form gives the clearer message, and the second refuses a list such as "1, 2".
    sandbox.check_syntax("return " + text);
    sandbox.check_syntax("return (" + text + "\n)");
  } catch (const LuaFailure& failure) {
    const auto has = [&](const char* foreign) { return text.find(foreign) != std::string::npos; };
    if (has("!=") || has("&&") || has("||"))
      throw LuaFailure(failure.what() + std::string("; Lua writes ~=, and, or"), 0);
    if (has(" = ")) throw LuaFailure(failure.what() + std::string("; to compare, write =="), 0);
    throw;
  }
}

}  // namespace feelforce
