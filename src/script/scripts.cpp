#include "script/scripts.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "script/call_context.hpp"
#include "script/lua_condition.hpp"
#include "script/lua_formula.hpp"
#include "script/script.hpp"
#include "script/vectors.hpp"

namespace feelforce {
namespace {

using ScriptEntry = ScriptInstance::Entry;

[[noreturn]] void refuse_result(ScriptInstance& instance, const std::string& cause) {
  throw LuaFailure(cause, instance.entry_line());
}

/// Takes the force and the torque that a script returned. Nil is none.
Wrench take_wrench(ScriptInstance& instance, int dimensions) {
  lua_State* lua = instance.lua();
  const auto force = lua_isnil(lua, -2) ? Vec{} : vector_at(lua, -2);
  if (!force) refuse_result(instance, "force must return a vector such as vec(1, 0), not " + kind_of_value(lua, -2));
  const bool is_about_z = lua_isnil(lua, -1) || lua_type(lua, -1) == LUA_TNUMBER;
  const auto torque = is_about_z ? Vec(0, 0, lua_tonumber(lua, -1)) : vector_at(lua, -1);
  if (!torque) refuse_result(instance, "a second result of force is a torque, not " + kind_of_value(lua, -1));
  lua_pop(lua, 2);
  if (dimensions == 3) return {*force, *torque};
  // What is not finite is left to the engine, which explains a blow-up.
  if (is_finite(*force) && force->z != 0) refuse_result(instance, "force returned a vector with a z, in a 2D world");
  return {{force->x, force->y, 0}, {0, 0, torque->z}};
}

class ScriptForce final : public Force {
 public:
  explicit ScriptForce(std::shared_ptr<ScriptCache> cache) : cache_(std::move(cache)) {}

  void open(const Value& table, ReadFile read) override {
    const Value* file = table.find("file");
    if (file == nullptr) throw ValueError("needs the key file");
    if (!file->is(Value::Type::text)) throw ValueError("file must be a name in quotes", file->line);
    script_ = cache_->open(file->text, read);
    if (!script_->defines(ScriptEntry::force)) {
      throw ValueError(printable(file->text) + " does not define function force(self, world, params)");
    }
    const ScriptDeclaration& declared = script_->declaration();
    role = declared.role;
    settings_ = declared.settings;
    if (!declared.about.empty()) help = declared.about;
  }

  Purpose purpose() const override { return steers() ? Purpose::unknown : Purpose::physical; }

  bool makes_torque() const override { return true; }

  Params params() override {
    Params all{param::text("file", file_, "A Lua file, in the scene's folder or below it.").required().or_file(".lua"),
               intensity_param("", 10, "Multiplies what the script returns.")};
    for (ScriptParam& setting : settings_) all.push_back(setting.param());
    return all;
  }

  int memory_size() const override { return script_ ? script_->declaration().memory.size() : 0; }
  bool decides() const override { return script_ && script_->defines(ScriptEntry::decide); }

  void evaluate(const Batch& batch) const override {
    int current = -1;
    const auto work = [&](ScriptInstance& instance) {
      for (const int index : batch.critters) {
        current = index;
        const Self self = batch.self(index);
        CallContext context = context_for(self, &self);
        instance.call_for(ScriptEntry::force, context, 2);
        const Wrench result = take_wrench(instance, batch.view.dimensions());
        batch.put(index, Wrench{intensity * result.force, intensity * result.torque});
      }
    };
    script_->run(work, [&] { return describe_call(batch.self(current < 0 ? batch.first : current)); });
  }

  void decide(Decision& decision) const override {
    CallContext context = context_for(decision.self, &decision.self);
    context.decision = &decision;
    context.random = decision.self.random(key);
    script_->run([&](ScriptInstance& instance) { instance.call_for(ScriptEntry::decide, context, 0); },
                 [&] { return describe_call(decision.self); });
  }

  std::optional<double> potential(const Critter& self) const override {
    if (!script_->defines(ScriptEntry::potential)) return std::nullopt;
    CallContext context = context_for(self, nullptr);
    double energy = 0;
    const auto work = [&](ScriptInstance& instance) {
      instance.call_for(ScriptEntry::potential, context, 1);
      if (lua_type(instance.lua(), -1) != LUA_TNUMBER) refuse_result(instance, "potential must return a number");
      energy = lua_tonumber(instance.lua(), -1);
      lua_pop(instance.lua(), 1);
    };
    script_->run(work, [&] { return describe_call(self); });
    return intensity * energy;
  }

 private:
  CallContext context_for(const Critter& self, const Self* noted) const {
    return {.view = self.world(),
            .self = self.index(),
            .noted = noted,
            .settings = settings_,
            .layout = &script_->declaration().memory,
            .memory_at = memory_at};
  }

  static std::string describe_call(const Critter& self) {
    const State& state = self.world().state;
    return fmt::format("for {}, at step {}, t = {:g} s", self.name(), state.clock.step, state.time());
  }

  std::shared_ptr<ScriptCache> cache_;
  std::shared_ptr<const Script> script_;
  std::string file_;
  std::vector<ScriptParam> settings_ = plain_declaration().settings;
};

class ScriptPolicy final : public Policy {
 public:
  explicit ScriptPolicy(std::shared_ptr<const Script> script) : script_(std::move(script)) {
    name = script_->name();
    help = script_->declaration().about.empty() ? "Written in Lua." : script_->declaration().about;
    if (!script_->defines(ScriptEntry::policy)) {
      throw ValueError(printable(name) + " does not define function policy(asked, max_force)");
    }
  }

  void share(std::span<const Vec> asked, const Blend& blend, std::span<double> shares) const override {
    // A force that has blown up is for the engine to blame, and is no fault of the policy.
    if (!std::ranges::all_of(asked, [](const Vec& request) { return is_finite(request); })) {
      std::ranges::fill(shares, 1);
      return;
    }
    const auto work = [&](ScriptInstance& instance) {
      ask(instance, asked, blend.max_force);
      take_shares(instance, shares);
    };
    script_->run(work, [] { return std::string("as a policy"); });
    Vec total{};
    for (std::size_t k = 0; k < asked.size(); ++k) total += asked[k] * shares[k];
    const double size = length(total);
    // Rounding alone must not show as clipping.
    if (size <= blend.max_force * (1 + 1e-12)) return;
    for (double& each : shares) each *= blend.max_force / size;
  }

 private:
  static void ask(ScriptInstance& instance, std::span<const Vec> asked, double max_force) {
    lua_State* lua = instance.lua();
    instance.push(ScriptEntry::policy);
    lua_createtable(lua, static_cast<int>(asked.size()), 0);
    lua_Integer place = 0;
    for (const Vec& request : asked) {
      push_read_only(lua, request);
      lua_rawseti(lua, -2, ++place);
    }
    lua_pushnumber(lua, max_force);
    instance.call(2, 1);
  }

  static void take_shares(ScriptInstance& instance, std::span<double> shares) {
    lua_State* lua = instance.lua();
    lua_pushglobaltable(lua);
    // Reading a missing entry of the globals would raise an error, with nobody to catch it.
    const bool is_list = lua_istable(lua, -2) && lua_rawequal(lua, -1, -2) == 0;
    lua_pop(lua, 1);
    if (!is_list) {
      refuse_result(instance, "policy must return a list with each force's share, not " + kind_of_value(lua, -1));
    }
    lua_Integer place = 0;
    for (double& share : shares) {
      const int type = lua_geti(lua, -1, ++place);
      share = lua_tonumber(lua, -1);
      lua_pop(lua, 1);
      if ((type != LUA_TNUMBER && type != LUA_TNIL) || !std::isfinite(share) || share < 0) {
        refuse_result(instance, fmt::format("share {} must be a finite number, zero or more", place));
      }
    }
    lua_pop(lua, 1);
  }

  std::shared_ptr<const Script> script_;
};

}  // namespace

Registry with_scripts(Registry registry) {
  const auto cache = std::make_shared<ScriptCache>();
  registry.forces.push_back({"script", "A force of your own, in Lua. The file declares its role and its other keys.",
                             [cache]() -> std::unique_ptr<Force> { return std::make_unique<ScriptForce>(cache); },
                             true});
  registry.load_policy = [cache](const std::string& file, ReadFile read) -> std::shared_ptr<const Policy> {
    return std::make_shared<ScriptPolicy>(cache->open(file, read));
  };
  registry.compile_formula = compile_formula;
  registry.compile_condition = [conditions = std::make_shared<ConditionCache>()](const std::string& text) {
    return conditions->compile(text);
  };
  return registry;
}

}  // namespace feelforce
