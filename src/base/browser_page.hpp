// For the browser's build only.
#pragma once

#include <emscripten/val.h>

namespace feelforce::browser {

/// The object that web/page.js makes, through which the program reaches everything outside itself.
inline emscripten::val page() { return emscripten::val::module_property("page"); }

}  // namespace feelforce::browser
