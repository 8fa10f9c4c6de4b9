#include "script/critters.hpp"

#include <array>

#include "base/error.hpp"
#include "script/expression_form.hpp"
#include "script/logged_fields.hpp"
#include "script/orientations.hpp"
#include "script/vectors.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/model/rule.hpp"
#include "sim/step/conserved.hpp"

namespace feelforce {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// Says what stands in for a field once the critter has died. An axial or an orientation is a number in 2D.
enum class FieldType { number, vector, axial, orientation, text, flag };

struct CritterField {
  std::string_view name;
  int (*push)(lua_State* lua, const Critter& critter);
  FieldType type = FieldType::number;
  bool is_location = false;
};

/// What the script is deciding for this critter, so that it reads back what it has just set. Null for any other.
Decision* decision_for(lua_State* lua, int index) {
  const CallContext& context = context_of(lua);
  return index == context.self ? context.decision : nullptr;
}

Vec velocity_seen(lua_State* lua, const Critter& critter) {
  const Decision* decision = decision_for(lua, critter.index());
  return decision == nullptr ? critter.velocity() : cut(decision->velocity, critter.max_speed());
}

/// Empty unless the script has just set the heading.
std::optional<Quat> orientation_set(lua_State* lua, const Critter& critter) {
  const Decision* decision = decision_for(lua, critter.index());
  return decision != nullptr && decision->holds_heading ? std::optional(decision->orientation) : std::nullopt;
}

int push_heading(lua_State* lua, const Critter& critter) {
  const auto set = orientation_set(lua, critter);
  return push_read_only(lua, set ? *set * x_axis : critter.heading());
}

int push_critter_orientation(lua_State* lua, const Critter& critter) {
  const Quat orientation = orientation_set(lua, critter).value_or(critter.orientation());
  if (critter.world().dimensions() == 3) return push_orientation(lua, orientation);
  const Vec heading = orientation * x_axis;
  return push_number(lua, std::atan2(heading.y, heading.x));
}

/// A quantity about an axis, which in 2D is always z and so needs only a number.
int push_axial(lua_State* lua, const Critter& critter, const Vec& value) {
  return critter.world().dimensions() == 2 ? push_number(lua, value.z) : push_read_only(lua, value);
}

int push_angular_momentum(lua_State* lua, const Critter& critter) {
  return push_axial(lua, critter, angular_momentum(critter.inertia(), critter.orientation(), critter.spin()));
}

using CritterRef = const Critter&;

/// For a field that only a scene's critters have, unless a log has a column of that name.
CritterRef in_scene(lua_State* lua, CritterRef critter) {
  if (critter.world().model.is_log) raise_in(lua, "the log has no column " + in_quotes(string_at(lua, 2)));
  return critter;
}

constexpr std::array<CritterField, 23> critter_fields{{
    {"position", [](lua_State* lua, CritterRef c) { return push_read_only(lua, c.position()); }, FieldType::vector,
     true},
    {"velocity", [](lua_State* lua, CritterRef c) { return push_read_only(lua, velocity_seen(lua, c)); },
     FieldType::vector},
    {"heading", push_heading, FieldType::vector},
    {"mass", [](lua_State* lua, CritterRef c) { return push_number(lua, c.mass()); }},
    {"max_speed", [](lua_State* lua, CritterRef c) { return push_number(lua, c.max_speed()); }},
    {"radius", [](lua_State* lua, CritterRef c) { return push_number(lua, c.radius()); }},
    {"speed", [](lua_State* lua, CritterRef c) { return push_number(lua, length(velocity_seen(lua, c))); }},
    {"x", [](lua_State* lua, CritterRef c) { return push_number(lua, c.position().x); }, FieldType::number, true},
    {"y", [](lua_State* lua, CritterRef c) { return push_number(lua, c.position().y); }, FieldType::number, true},
    {"z", [](lua_State* lua, CritterRef c) { return push_number(lua, c.position().z); }, FieldType::number, true},
    {"max_force", [](lua_State* lua, CritterRef c) { return push_number(lua, c.traits().blend.max_force); }},
    {"spin", [](lua_State* lua, CritterRef c) { return push_axial(lua, c, c.spin()); }, FieldType::axial},
    {"orientation", push_critter_orientation, FieldType::orientation},
    {"inertia", [](lua_State* lua, CritterRef c) { return push_axial(lua, c, c.inertia()); }, FieldType::axial},
    {"angular_momentum", push_angular_momentum, FieldType::axial},
    {"health", [](lua_State* lua, CritterRef c) { return push_number(lua, c.health()); }},
    {"age", [](lua_State* lua, CritterRef c) { return push_number(lua, c.age()); }},
    {"kinetic_energy", [](lua_State* lua, CritterRef c) { return push_number(lua, kinetic_energy(c)); }},
    {"name", [](lua_State* lua, CritterRef c) { return push_text(lua, c.name()); }, FieldType::text},
    {"kind", [](lua_State* lua, CritterRef c) { return push_text(lua, c.world().model.kind_name(c.traits())); },
     FieldType::text},
    {"state", [](lua_State* lua, CritterRef c) { return push_text(lua, state_name(in_scene(lua, c))); },
     FieldType::text},
    {"time_in_state", [](lua_State* lua, CritterRef c) { return push_number(lua, time_in_state(in_scene(lua, c))); }},
    {"alive", [](lua_State* lua, CritterRef /*c*/) { return push_flag(lua, true); }, FieldType::flag},
}};

/// An expression that reads coordinates may be working a distance out by hand, so the critters' separations are logged.
void log_location(lua_State* lua, const Critter& critter) {
  constexpr std::size_t most_located = 8;  // The number of pairs grows as its square.
  EvaluationLog* log = context_of(lua).log;
  if (log == nullptr || log->located.size() == most_located || std::ranges::count(log->located, critter.index()) > 0)
    return;
  for (const int other : log->located) measure(lua, critter.offset_to(critter.world().motion.position[other]));
  log->located.push_back(critter.index());
}

int read_critter_field(lua_State* lua) {
  const int index = object_at<CritterObject>(lua, 1)->index;
  const std::string_view name = string_at(lua, 2);
  if (context_of(lua).view.model.is_log && !hides_logged_column(name) && push_logged_field(lua, index, name)) return 1;
  const CritterField& field = entry_for_key(lua, critter_fields, "a critter", logged_field_names);
  const WorldView& view = context_of(lua).view;
  if (index >= 0 && field.is_location) log_location(lua, view.critter(index));
  if (index >= 0) return field.push(lua, view.critter(index));
  const bool is_3d = view.dimensions() == 3;
  if (field.type == FieldType::vector || (field.type == FieldType::axial && is_3d)) {
    return push_read_only(lua, Vec(no_number));
  }
  if (field.type == FieldType::orientation && is_3d) return push_orientation(lua, Quat(no_number, Vec(no_number)));
  if (field.type == FieldType::text) return push_text(lua, "");
  if (field.type != FieldType::flag) return push_number(lua, no_number);
  if (EvaluationLog* log = context_of(lua).log) log->asks_who_is_alive = true;
  return push_flag(lua, false);
}

/// The vector that is being assigned to the field called `name`.
Vec check_assigned_vector(lua_State* lua, const std::string& name) {
  const Vec vector = check_vector(lua, 3);
  if (!is_finite(vector)) raise_in(lua, "a " + name + " must be finite");
  if (context_of(lua).view.dimensions() == 2 && vector.z != 0) raise_in(lua, "a " + name + " has no z in a 2D world");
  return vector;
}

/// Turns the short way, so that a rigid body in 3D keeps its roll. A zero vector holds the heading as it is.
void set_heading(Decision& decision, const Vec& direction) {
  decision.holds_heading = true;
  if (length(direction) < tiny) return;
  decision.orientation = rotation(turn_between(decision.orientation * x_axis, unit(direction))) * decision.orientation;
}

int write_critter_field(lua_State* lua) {
  Decision* decision = decision_for(lua, object_at<CritterObject>(lua, 1)->index);
  const std::string name(string_at(lua, 2));
  if (decision == nullptr || (name != "velocity" && name != "heading")) {
    raise_in(lua, "cannot set a critter's " + in_quotes(name) +
                      ". Only decide changes anything: self.velocity, self.heading, and what is in memory");
  }
  if (name == "velocity") decision->velocity = check_assigned_vector(lua, name);
  if (name == "heading") set_heading(*decision, check_assigned_vector(lua, name));
  decision->has_acted = true;
  return 0;
}

int are_same_critter(lua_State* lua) {
  const auto* a = object_at<CritterObject>(lua, 1);
  const auto* b = object_at<CritterObject>(lua, 2);
  return push_flag(lua, a != nullptr && b != nullptr && a->index == b->index && a->index >= 0);
}

int critter_text(lua_State* lua) {
  const int index = check_critter(lua, 1);
  return push_text(lua, index < 0 ? "a dead critter" : context_of(lua).view.critter(index).name());
}

bool descends_from(const Model& model, int kind, int ancestor) {
  while (kind >= 0 && kind != ancestor) kind = model.kinds[static_cast<std::size_t>(kind)].parent;
  return kind == ancestor;
}

/// Whether some rule or listener makes critters of this kind.
bool is_spawned(const Model& model, int kind) {
  const std::string& name = model.group(kind).name;
  // A built-in kind may be named in any case.
  const auto makes_it = [&](const auto& part) { return lower_case(part->spawned_kind()) == lower_case(name); };
  return std::ranges::any_of(model.groups, [&](const Group& group) {
    return std::ranges::any_of(group.traits->rules, makes_it) || std::ranges::any_of(group.traits->forces, makes_it);
  });
}

/// Looks a critter up for an expression, which must not take a name that is out of date for a critter that has died.
int logged_index_of(lua_State* lua, std::string_view name, CritterName found) {
  const WorldView& view = context_of(lua).view;
  const Group& group = view.model.group(found.group);
  const int index = view.state.index_of(view.model, found);
  if (index < 0 && group.origin == Group::Origin::kind && view.state.births[found.group] == 0 &&
      !is_spawned(view.model, found.group)) {
    raise_in(lua, "no critter is called " + in_quotes(name) +
                      ": no spawn has that name, and nothing makes critters of the kind " + in_quotes(group.name));
  }
  context_of(lua).log->lookups.note(Lookup::Type::critter, name, index >= 0);
  return index;
}

std::optional<Vec> offset_of_arguments(lua_State* lua) {
  const auto from = check_place(lua, 1);
  const auto to = check_place(lua, 2);
  return from && to ? std::optional(context_of(lua).view.model.world.offset(*from, *to)) : std::nullopt;
}

}  // namespace

bool hides_logged_column(std::string_view name) {
  return !is_among(name, {"health", "age", "state", "time_in_state"}) &&
         std::ranges::count(critter_fields, name, &CritterField::name) > 0;
}

void require_critter_field(std::string_view name) {
  if (std::ranges::count(critter_fields, name, &CritterField::name) > 0) return;
  std::vector<std::string> names;
  names.reserve(critter_fields.size());
  for (const CritterField& field : critter_fields) names.emplace_back(field.name);
  throw InputError("a critter has no " + in_quotes(name) + suggestion(name, names));
}

void open_critters(lua_State* lua) {
  open_orientations(lua);
  define_object<CritterObject>(lua, "critter",
                               {{"__index", read_critter_field},
                                {"__newindex", write_critter_field},
                                {"__eq", are_same_critter},
                                {"__tostring", critter_text}});
  set_global_functions(lua, {{"distance", 2, distance_between}, {"offset", 2, offset_between}});
}

int push_critter_or_nil(lua_State* lua, int index) {
  if (index >= 0) return push_critter(lua, index);
  lua_pushnil(lua);
  return 1;
}

int push_critters(lua_State* lua, std::span<const int> indices) {
  lua_createtable(lua, static_cast<int>(indices.size()), 0);
  lua_Integer place = 0;
  for (const int index : indices) {
    push_critter(lua, index);
    lua_rawseti(lua, -2, ++place);
  }
  return 1;
}

int check_critter(lua_State* lua, int at) {
  if (const auto* critter = object_at<CritterObject>(lua, at)) return critter->index;
  if (lua_type(lua, at) != LUA_TSTRING) raise_in(lua, "expected a critter or its name, not " + kind_of_value(lua, at));
  const WorldView& view = context_of(lua).view;
  const std::string_view name = string_at(lua, at);
  if (const auto found = view.model.find_name(name)) {
    return context_of(lua).log == nullptr ? view.state.index_of(view.model, *found)
                                          : logged_index_of(lua, name, *found);
  }
  if (std::ranges::find(view.model.groups, name, &Group::name) != view.model.groups.end()) {
    raise_in(lua, "no critter is called " + in_quotes(name) +
                      ", which is a kind or a spawn; choose one of its members with nearest or critters");
  }
  std::vector<std::string> names;
  for (const Group& group : view.model.groups) {
    if (group.origin != Group::Origin::kind && group.start.count > 0) names.push_back(group.member_name(0));
  }
  raise_in(lua, "no critter is called " + in_quotes(name) + suggestion(name, names));
}

std::optional<Vec> check_place(lua_State* lua, int at) {
  if (const auto point = vector_at(lua, at)) return point;
  const int index = check_critter(lua, at);
  return index < 0 ? std::nullopt : std::optional(context_of(lua).view.motion.position[index]);
}

std::vector<bool> groups_named(const Model& model, std::string_view name, bool include_children) {
  const auto kind = static_cast<int>(std::ranges::find(model.kinds, name, &Kind::name) - model.kinds.begin());
  const bool is_kind = kind < std::ssize(model.kinds);
  const int spawn = is_kind ? -1 : model.find_group("spawn." + std::string(name));
  std::vector<bool> wanted;
  for (int group = 0; (is_kind || spawn >= 0) && group < std::ssize(model.groups); ++group) {
    const int own = model.traits(group).kind;
    wanted.push_back(is_kind ? own == kind || (include_children && descends_from(model, own, kind)) : group == spawn);
  }
  return wanted;
}

bool is_only_a_parent(const Model& model, std::string_view name) {
  const auto kind = static_cast<int>(std::ranges::find(model.kinds, name, &Kind::name) - model.kinds.begin());
  const auto is_placed = [&](const Group& group) {
    return group.origin != Group::Origin::kind && group.traits->kind == kind;
  };
  return std::ranges::count(model.kinds, kind, &Kind::parent) > 0 && std::ranges::none_of(model.groups, is_placed) &&
         !is_spawned(model, kind);
}

std::vector<int> check_members(lua_State* lua, int at, bool include_children) {
  const WorldView& view = context_of(lua).view;
  const bool wants_all = lua_isnoneornil(lua, at);
  const std::string_view name = wants_all ? "" : luaL_checkstring(lua, at);
  const std::vector<bool> wanted = groups_named(view.model, name, include_children);
  if (!wants_all && wanted.empty()) {
    std::vector<std::string> names;
    for (const Group& group : view.model.groups) {
      if (group.origin != Group::Origin::critter) names.push_back(group.name);
    }
    raise_in(lua, "no kind or spawn is called " + in_quotes(name) + suggestion(name, names));
  }
  LuaSandbox::of(lua).charge(view.state.count() / 4.0);
  std::vector<int> members;
  for (int index = 0; index < view.state.count(); ++index) {
    if (wants_all || wanted[static_cast<std::size_t>(view.state.group[index])]) members.push_back(index);
  }
  return members;
}

int distance_between(lua_State* lua) {
  const auto offset = offset_of_arguments(lua);
  return push_number(lua, offset ? measure(lua, *offset) : unlimited);
}

int offset_between(lua_State* lua) {
  const auto offset = offset_of_arguments(lua);
  if (offset) measure(lua, *offset);  // An expression may be working a distance out from it by hand.
  return push_vector(lua, offset.value_or(Vec(no_number)));
}

}  // namespace feelforce
