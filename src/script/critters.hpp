// Critters as Lua sees them, and the ways of naming them.
#pragma once

#include "script/call_context.hpp"
#include "script/objects.hpp"

namespace feelforce {

struct CritterObject {
  ObjectTag tag = ObjectTag::critter;
  int index = -1;  ///< -1 for one that has died.
};

void open_critters(lua_State* lua);
/// Whether a critter's own field of this name comes before a log's column. A game's `speed` is often only the speed
/// that it wants. Health, age and state give way, since a log's motion says nothing of them.
bool hides_logged_column(std::string_view name);
/// Throws InputError unless a scene's critters have this field.
void require_critter_field(std::string_view name);

inline int push_critter(lua_State* lua, int index) { return push_object(lua, CritterObject{.index = index}); }
/// Pushes nil for -1.
int push_critter_or_nil(lua_State* lua, int index);
/// Pushes a list.
int push_critters(lua_State* lua, std::span<const int> indices);

/// The index of a critter given as itself or by name; -1 if it is not alive. A name that none could have is an error.
int check_critter(lua_State* lua, int at);
/// The position of a critter, a name or a point; empty for a critter that is not alive.
std::optional<Vec> check_place(lua_State* lua, int at);

/// For each of the model's groups, whether it is of the kind or is the spawn with this name. Empty if there is neither.
std::vector<bool> groups_named(const Model& model, std::string_view name, bool include_children = false);
/// Whether this is a kind with child kinds and no critters of its very own.
bool is_only_a_parent(const Model& model, std::string_view name);
/// The living members of the kind or spawn named at this place on the stack, or everyone for nil.
std::vector<int> check_members(lua_State* lua, int at, bool include_children = false);

/// distance(a, b), the short way round if the world wraps. Infinite if either has died.
int distance_between(lua_State* lua);
/// offset(from, to), likewise.
int offset_between(lua_State* lua);

}  // namespace feelforce
