// Adding, removing and arranging the forces and rules of a document. All throw InputError.
#pragma once

#include "ui/editing/editor.hpp"

namespace feelforce::ui {

/// Adds a force or rule to the end of a list, whose path is "forces", "rules" or "forces.GROUP.forces". `table` needs
/// only a type: what else the type requires is filled in so that `scene` loads with it. Returns its name.
std::string add_part(Value& document, const Scene& scene, const PartPlace& list, Value table);
void add_listener(Value& document, const Scene& scene, const std::string& group, const std::string& type);
/// From the table that declares it.
void remove_part(Value& document, const PartPlace& part);
/// The copy follows the original.
void duplicate_part(Value& document, const PartPlace& part);
/// Puts it in the list with this path, before the part of that name or, with no name, last.
void move_part(Value& document, const PartPlace& part, const std::string& list, const std::string& before);
/// Gives the group a copy of its own of an inherited part.
void override_part(Value& document, const PartPlace& part);

/// The fewest edits that give a policy to everything that steers.
std::vector<Edit> policy_edits(const Sandbox& sandbox, const std::string& policy);

}  // namespace feelforce::ui
