#include "script/expression.hpp"

#include <set>

#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "script/critters.hpp"
#include "script/expression_globals.hpp"
#include "script/lua_formula.hpp"
#include "script/operators.hpp"
#include "script/paths.hpp"
#include "script/remembering.hpp"
#include "script/senses.hpp"
#include "script/touching.hpp"
#include "script/vectors.hpp"
#include "sim/neighbours/neighbours.hpp"
#include "sim/step/conserved.hpp"
#include "sim/step/step_path.hpp"

namespace feelforce {
namespace {

/// A step is evaluated again at no more than this many moments, the closest approaches first. Each costs as much as
/// the whole expression, and a crowd has one for some member in every step.
constexpr std::size_t most_moments = 32;

/// The members of the kind or spawn named at `at`, child kinds included.
std::vector<int> logged_members(lua_State* lua, int at) {
  std::vector<int> members = check_members(lua, at, true);
  if (!lua_isnoneornil(lua, at))
    context_of(lua).log->lookups.note(Lookup::Type::member, string_at(lua, at), !members.empty());
  return members;
}

/// Kinetic energy, and the potential of each force that has one.
int total_energy(lua_State* lua) {
  const WorldView& world = context_of(lua).view;
  LuaSandbox::of(lua).charge(world.state.count());
  Neighbours neighbours;
  neighbours.forget_members(world.model);
  const WorldView view(world.model, world.state, &neighbours);
  double energy = 0;
  try {
    for (int index = 0; index < view.state.count(); ++index) {
      const Critter critter = view.critter(index);
      if (critter.traits().fixed) continue;
      energy += kinetic_energy(critter);
      for (const int force : critter.traits().physical) {
        const Force& part = critter.traits().force(force);
        if (!part.is_shut_for(critter)) energy += part.potential(critter).value_or(0);
      }
    }
  } catch (const std::runtime_error& error) {
    raise_in(lua, error.what());
  }
  return push_number(lua, energy);
}

int total_momentum(lua_State* lua) {
  Vec momentum{};
  for (const int index : logged_members(lua, 1)) {
    const Critter critter = context_of(lua).view.critter(index);
    if (!critter.traits().fixed) momentum += critter.mass() * critter.velocity();
  }
  return push_vector(lua, momentum);
}

/// nearest(from, kind): never `from` itself. With nobody there, it is a critter that is not alive.
int nearest_to_place(lua_State* lua) {
  const WorldView& view = context_of(lua).view;
  const auto from = check_place(lua, 1);
  const int except = vector_at(lua, 1) ? -1 : check_critter(lua, 1);
  int best = -1;
  double least = unlimited;
  for (const int index : logged_members(lua, 2)) {
    const double gap = from ? measure(lua, view.model.world.offset(*from, view.motion.position[index])) : unlimited;
    if (index == except || gap >= least) continue;
    best = index;
    least = gap;
  }
  return push_critter(lua, best);
}

int push_selected(lua_State* lua) {
  if (!context_of(lua).has_self) raise_in(lua, "there is no self here, as no critter is selected");
  return push_critter(lua, context_of(lua).self);
}

/// (kind, include_children), for `count` and `critters`.
std::vector<int> chosen_members(lua_State* lua) {
  const bool include_children =
      lua_isnoneornil(lua, 2) ? is_only_a_parent(context_of(lua).view.model, string_at(lua, 1)) : is_true_value(lua, 2);
  return check_members(lua, 1, include_children);
}

int measure_number(lua_State* lua) {
  measure(lua, {luaL_checknumber(lua, 1), 0, 0});
  return 0;
}

/// (function, member). Measures in the function keep a memory for each member.
int call_for_member(lua_State* lua) {
  const CallContext& context = context_of(lua);
  const std::uint64_t outer = context.log->members;
  context.log->members = mix(outer, context.view.critter(check_critter(lua, 2)).key());
  lua_call(lua, 1, 1);
  context.log->members = outer;
  return 1;
}

int push_time_in_state(lua_State* lua) {
  push_selected(lua);
  lua_getfield(lua, -1, "time_in_state");
  return 1;
}

}  // namespace

void open_expressions(LuaSandbox& sandbox) {
  lua_State* lua = sandbox.lua();
  open_critters(lua);
  open_paths(lua);
  open_senses(lua);
  open_remembering(lua);
  set_global_functions(lua,
                       {{"critter", 1, [](lua_State* on) { return push_critter(on, check_critter(on, 1)); }},
                        {"critters", 2, [](lua_State* on) { return push_critters(on, chosen_members(on)); }},
                        {"count", 2, [](lua_State* on) { return push_integer(on, std::ssize(chosen_members(on))); }},
                        {"nearest", 2, nearest_to_place},
                        {"contacts", 2, count_touches},
                        {"energy", 0, total_energy},
                        {"momentum", 1, total_momentum}});
  push_functions(lua, {{"time", [](lua_State* on) { return push_number(on, context_of(on).view.time); }},
                       {"step", [](lua_State* on) { return push_integer(on, context_of(on).view.state.clock.step); }},
                       {"dt", [](lua_State* on) { return push_number(on, context_of(on).view.dt()); }},
                       {"score", [](lua_State* on) { return push_number(on, context_of(on).view.state.score); }},
                       {"self", push_selected},
                       {"time_in_state", push_time_in_state},
                       {"was_on", [](lua_State* on) { return push_flag(on, context_of(on).log->was_on); }}});
  lua_setfield(lua, LUA_REGISTRYINDEX, "live_globals");
  sandbox.compile_library("maths.lua");
  sandbox.call(0, 0);
  sandbox.compile_library("expression.lua");
  push_functions(lua, {{"members", [](lua_State* on) { return push_critters(on, logged_members(on, 1)); }},
                       {"is_true", [](lua_State* on) { return push_flag(on, is_true_value(on, 1)); }},
                       {"measure", measure_number},
                       {"call_for", call_for_member},
                       {"limited", push_limited}});
  sandbox.call(1, 0);
  sandbox.freeze();
}

namespace {

double take_result(lua_State* lua) {
  const int type = lua_type(lua, -1);
  const double number = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1);
  const bool fits = type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TNIL;
  const std::string given = fits ? "" : kind_of_value(lua, -1);
  lua_pop(lua, 1);
  if (fits) return number;
  const char* advice = type == LUA_TSTRING ? "; compare it, as in self.state == \"chase\"" : "";
  if (given == "a vector") advice = "; take its .x, its .y or its length()";
  throw LuaFailure("it gives " + given + ", not a number or true or false" + advice, 0);
}

/// A moment inside a step that is worth evaluating.
struct Approach {
  double fraction = 0;
  double miss = 0;  ///< The length of the separation then, if it changed steadily.
  /// Which of the log's separations is shortest then, and the length that it must be under if that is a true minimum.
  /// Two critters that circle each other seem to dip as well, by the chord's sag, and on the curved path they do not.
  std::size_t separation = 0;
  double must_beat = unlimited;
};

/// Pairs the two logs' separations by their order. A wrong pair does no harm, as any moment is a true one to test.
std::vector<Approach> find_approaches(const EvaluationLog& start, const EvaluationLog& end) {
  std::vector<Approach> approaches;
  for (const double fraction : end.touch_fractions) approaches.push_back({fraction});
  for (std::size_t k = 0; k < std::min(start.separations.size(), end.separations.size()); ++k) {
    const Vec& from = start.separations[k];
    const Vec& to = end.separations[k];
    const double fraction = closest_approach(from, to);
    const double miss = length(glm::mix(from, to, fraction));
    approaches.push_back({fraction, miss, k, (miss + std::min(length(from), length(to))) / 2});
  }
  std::erase_if(approaches, [](const Approach& each) {
    return !(each.fraction > 0 && each.fraction < 1 && each.miss < each.must_beat);
  });
  std::ranges::stable_sort(approaches, {}, &Approach::miss);
  approaches.resize(std::min(approaches.size(), most_moments));
  std::ranges::stable_sort(approaches, {}, &Approach::fraction);
  return approaches;
}

InputError expression_error(const std::string& text, const LuaFailure& failure) {
  return InputError("in " + in_quotes(text) + ": " + failure.what());
}

}  // namespace

struct Expression::Compiled {
  LuaSandbox sandbox;
  int function = LUA_NOREF;
};

Expression::Expression(std::string text) : text_(std::move(text)), compiled_(std::make_unique<Compiled>()) {
  if (trimmed(text_).empty()) throw InputError("an expression cannot be empty");
  LuaSandbox& sandbox = compiled_->sandbox;
  try {
    open_expressions(sandbox);
    check_expression_syntax(sandbox, text_);
    source_ = with_remembering_calls_first(text_);
    sandbox.compile(with_zero_false("local _ENV <const> = _ENV; " + source_.statements));
    compiled_->function = luaL_ref(sandbox.lua(), LUA_REGISTRYINDEX);
  } catch (const LuaFailure& failure) {
    throw expression_error(text_, failure);
  }
}

Expression::Expression(Expression&& other) noexcept = default;
Expression& Expression::operator=(Expression&& other) noexcept = default;
Expression::~Expression() = default;

std::vector<std::string> Expression::names() const {
  static const std::set<std::string_view> take_one{
      "critter", "critters", "count", "momentum", "speed", "position", "velocity",      "health",        "alive",
      "min",     "max",      "mean",  "sum",      "any",   "all",      "path_distance", "path_progress", "laps"};
  static const std::set<std::string_view> take_two{"distance", "offset",  "nearest",      "touching",
                                                   "contacts", "bearing", "line_of_sight"};
  const std::vector<std::string_view> tokens = lua_tokens(text_);
  std::vector<std::string> found;
  std::vector<std::string_view> calls{""};  // What stands before each bracket that is open.
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    if (bracket_change(token) > 0) calls.push_back(token == "(" ? tokens[at - 1] : "");
    if (bracket_change(token) < 0 && calls.size() > 1) calls.pop_back();
    const bool is_whole_argument =
        (token[0] == '"' || token[0] == '\'') && (tokens[at + 1] == "," || tokens[at + 1] == ")");
    const bool is_first = tokens[at - 1] == "(";
    const bool is_second = at >= 3 && tokens[at - 1] == "," && tokens[at - 3] == "(";
    const bool takes_name = ((is_first || is_second) && calls.back() == "in_view") ||
                            (is_first && take_one.contains(calls.back())) ||
                            ((is_first || tokens[at - 1] == ",") && take_two.contains(calls.back()));
    if (is_whole_argument && takes_name) found.emplace_back(token.substr(1, token.size() - 2));
  }
  return found;
}

double Expression::evaluate(const WorldView& view, Id self, bool was_on, std::vector<Note>* figures) {
  EvaluationLog log{.was_on = was_on, .figures = figures};
  const double value = run(view, self, log);
  memory_.update(log.learnt);
  return value;
}

void Expression::evaluate_within(const Model& model, const StepPath& path,
                                 FunctionRef<void(const WorldView& moment, double value)> visit, Id self) {
  PathSampler sampler(model, path);
  EvaluationLog start{.searches_step = true};
  EvaluationLog end{.searches_step = true, .step_start = path.start};
  double at_end = run(sampler.at(1), self, end);
  if (!end.separations.empty()) run(sampler.at(0), self, start);
  const std::vector<Approach> approaches = find_approaches(start, end);
  for (const Approach& approach : approaches) {
    const WorldView moment = sampler.at(approach.fraction);
    EvaluationLog log{.searches_step = true};
    const double value = run(moment, self, log);
    if (approach.separation < log.separations.size() &&
        !(length(log.separations[approach.separation]) < approach.must_beat))
      continue;
    memory_.update(log.learnt);
    visit(moment, value);
  }
  if (has_memory() && !approaches.empty()) {
    // The end was evaluated before the moments that lead up to it.
    end = {};
    at_end = run(sampler.at(1), self, end);
  }
  memory_.update(end.learnt);
  lookups_ = end.lookups;
  visit(sampler.at(1), at_end);
}

std::string Expression::unfinished() const {
  for (const auto& [key, each] : memory_.measures) {
    if (each.result() != unlimited) continue;
    if (each.type() == Measure::Type::settling_time) return "the value of settling_time had not settled";
    if (each.type() == Measure::Type::time_to) return "the condition of time_to had never held";
  }
  return "";
}

double Expression::run(const WorldView& view, Id self, EvaluationLog& log) {
  CallContext context{
      .view = view, .self = self == nobody ? -1 : view.state.index_of(self), .has_self = self != nobody, .log = &log};
  log.memory = &memory_;
  LuaSandbox& sandbox = compiled_->sandbox;
  sandbox.context = &context;
  sandbox.restart_clock();
  try {
    lua_rawgeti(sandbox.lua(), LUA_REGISTRYINDEX, compiled_->function);
    sandbox.call(0, 1);
    std::erase_if(log.lookups, [&](const Lookup& each) {
      return log.asks_who_is_alive && each.type == Lookup::Type::critter && !each.is_present;
    });
    lookups_ = log.lookups;
    return take_result(sandbox.lua());
  } catch (const LuaFailure& failure) {
    throw expression_error(text_, failure);
  }
}

}  // namespace feelforce
