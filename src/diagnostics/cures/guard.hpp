// Turns a cure into a test.
#pragma once

#include "diagnostics/cures/trials.hpp"

namespace feelforce {

/// An [[expect]] table about the finding's critter that fails in `scene`, and holds with the finding's cure. Both have
/// been run. Of the type `none` if no simple measure tells the two runs apart.
Task<Value> find_guard(Scene scene, Finding finding, CureSearch search);

}  // namespace feelforce
