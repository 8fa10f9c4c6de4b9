// Forces and policies that users write in Lua.
#pragma once

#include <stdexcept>

#include "sim/registry.hpp"

namespace feelforce {

/// A script failed or overran its budget during a step. The message starts "FILE:LINE: " and is fit to show as it is.
/// The step is left undone, but what Decide had already changed stays changed.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `registry`, with the force `script` and with policies that name a file.
Registry with_scripts(Registry registry);

}  // namespace feelforce
