// Changing the states and transitions of a kind, critter or spawn in a document. `scene` is what the document says
// before the change, and `group` the path of a table that has the states, itself or by inheritance. All throw
// InputError.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace feelforce {

/// The table in which a group's states are listed: the oldest of its lineage that has any, or else its own.
std::string owner_of_states(const Value& document, const std::string& group);

/// The group's first state becomes the one that it starts in.
void add_state(Value& document, const Scene& scene, const std::string& group, const std::string& name);
/// Renames it in transitions, forces and conditions, and in expectations and events unless another kind has the name.
void rename_state(Value& document, const Scene& scene, const std::string& group, const std::string& old_name,
                  const std::string& name);
/// Removes its transitions too, and mutes the forces that acted only in it.
void remove_state(Value& document, const Scene& scene, const std::string& group, const std::string& name);
void set_first_state(Value& document, const Scene& scene, const std::string& group, const std::string& name);

/// Adds one that goes on from the state that the last one enters, with a condition that never holds.
void add_transition(Value& document, const Scene& scene, const std::string& group);
/// Sets a key of the transition at `path`, such as "kind.guard.transitions.0.to", or with no key removes the
/// transition.
void edit_transition(Value& document, const Scene& scene, const Edit& edit);
/// Swaps the transition at `path` with the one before it in its table.
void raise_transition(Value& document, const std::string& path);

}  // namespace feelforce
