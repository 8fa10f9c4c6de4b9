#pragma once

#include "script/lua_sandbox.hpp"

namespace feelforce {

/// Gives a sandbox every name that an expression can use, and freezes it. Those whose values change, such as `time`,
/// are the keys of the registry's table "live_globals".
void open_expressions(LuaSandbox& sandbox);

}  // namespace feelforce
