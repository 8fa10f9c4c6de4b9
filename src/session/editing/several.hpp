// Editing several critters at once.
#pragma once

#include "scene/controls.hpp"

namespace feelforce {

/// One parameter of several tables. Its path and value are those of the first.
struct SharedControl : Control {
  std::vector<std::string> other_paths;
  bool is_mixed = false;  ///< The tables have different values.
};

/// What all the tables have in common: their own keys, under an empty title, or the keys of one force.
struct SharedSection {
  std::string title;
  std::vector<SharedControl> controls;
};

/// `tables` are paths of critters and spawns. The controls' paths lead into those tables, so an edit of an inherited
/// force gives each a copy, and leaves the rest of their kind alone. Where they start is left out.
std::vector<SharedSection> shared_controls(const Scene& scene, const std::vector<std::string>& tables);

}  // namespace feelforce
