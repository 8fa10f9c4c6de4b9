// What one critter can make out of another, for expressions.
#pragma once

#include <lua.hpp>

namespace feelforce {

/// Defines bearing, in_view and line_of_sight.
void open_senses(lua_State* lua);

}  // namespace feelforce
