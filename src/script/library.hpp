#pragma once

#include <lua.hpp>

namespace feelforce {

/// Opens the standard libraries that library.lua starts from, and pushes the table of tools that it alone may use.
void open_library(lua_State* lua);

}  // namespace feelforce
