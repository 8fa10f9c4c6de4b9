// What keys, menus and tools do to the things in a scene. They act at once, so panels call them through
// Workbench::later. A thing is named by its table's path.
#pragma once

#include "ui/workbench.hpp"

namespace feelforce::ui {

/// Whether a group is a built-in kind that the scene neither describes nor has made a critter of. Lists leave it out.
bool is_unused_kind(const Session& session, int index);

/// The tables of the selected path, wall or critters.
std::vector<std::string> selected_things(Workbench& bench);
/// The table that places a critter. Empty, with a message, for one that was made while the scene ran.
std::string thing_of_critter(Workbench& bench, int index);
void select_thing(Workbench& bench, const std::string& thing);

/// `make` adds a table to the document and returns its path. The new thing is selected.
void make_thing(Workbench& bench, const std::function<std::string(Value&)>& make);
/// Each is one step to undo. The copies are selected.
void copy_things(Workbench& bench, const std::vector<std::string>& things);
void delete_things(Workbench& bench, const std::vector<std::string>& things);

/// Gives the control that waits for a target a kind's nearest member, or else the first of the critters.
void pick_thing(Workbench& bench, const std::string& thing, const std::vector<Id>& critters);

void ask_for_new_kind(Workbench& bench, const std::string& parent);
/// Adds a fixed, solid kind, which the Critter tool then places.
void make_obstacle_kind(Workbench& bench);
void warn_if_walls_stop_nobody(Workbench& bench);
void ask_for_new_name(Workbench& bench, const std::string& thing);
/// Adds a force or rule to a list. If the type reads a file, as a script does, it first asks for the name.
void add_part_of_type(Workbench& bench, const PartPlace& list, const std::string& type, bool reads_file);

/// Choosing the tool that is already chosen goes back to the Select tool.
void choose_tool(Workbench& bench, Tool tool);
/// Makes a path of the points so far, if there are enough.
void finish_path(Workbench& bench, bool is_closed);

}  // namespace feelforce::ui
