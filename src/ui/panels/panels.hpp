// The panels, with the widgets that they are made of. Each panel fills the Dear ImGui window that is current, and has
// a file of its own. messages_tab.cpp is a short one to copy.
#pragma once

#include "ui/widgets/menu.hpp"
#include "ui/widgets/probe.hpp"
#include "ui/widgets/widgets.hpp"
#include "ui/workbench.hpp"

namespace feelforce::ui {

/// Tiles the screen with the panels.
void lay_out_window(Workbench& bench);

void toolbar(Workbench& bench);
void scene_panel(Workbench& bench);
void inspector(Workbench& bench);
void world_panel(Workbench& bench);
void help_sheet(Workbench& bench);

// These lie over the view of the world, whose place on the screen is `world`.
void legend(const Pane& pane, const ImRect& world);
void notices(Workbench& bench, const ImRect& world);

/// In the inspector: the torques on the selected critter, if it is a rigid body, and its spin.
void turning_section(Workbench& bench);

/// In the inspector: the state of the selected critter, and the values in its conditions.
void state_readings(Workbench& bench, const Critter& critter);

/// A button that does what the key binding of this name does.
void binding_button(Workbench& bench, const std::string& name, const Icon& icon, bool is_on = false);

// Editing.

/// In the toolbar: the File menu and the list of scenes.
void file_menu(Workbench& bench, float combo_width);
/// At the top of the left panel: the tools, undo and redo.
void tool_strip(Workbench& bench);

/// Below the tools: the search box, and the list of everything in the scene.
void outliner(Workbench& bench);
/// The controls that the selected critters share, when there are several.
void several_section(Workbench& bench);

/// A kind's, critter's or spawn's states and transitions, if it has any.
void state_lists(Workbench& bench, const Group& group);
/// The button that gives it another state, or its first.
void state_adder(Workbench& bench, const Group& group);
/// The button that adds one force to each of these tables.
void force_adder_for_all(Workbench& bench, const std::vector<std::string>& tables);
/// A kind's, critter's or spawn's forces, listener and rules, with the means to add more.
void part_lists(Workbench& bench, const Group& group);
/// Call before a table's fold. If the left panel has been asked to show that table, opens the fold and scrolls to it.
void reveal_if_asked(Workbench& bench, const std::string& path);

/// Whether a question, prompt or file picker has the keyboard.
bool has_dialog(const Workbench& bench);
/// Shows the open dialog. `enters` and `escapes` are this frame's keys: ImGui can miss a tap that is shorter than a
/// frame.
void dialogs(Workbench& bench, bool enters, bool escapes);
/// The inside of the file picker. Gives the file once there is one, which is empty for Cancel.
std::optional<std::filesystem::path> file_picker(Workbench& bench, bool is_new, bool enters, bool escapes);
/// Pauses, and opens the dialog that saves a stretch of the timeline.
void ask_for_animation(Workbench& bench);
void animation_dialog(Workbench& bench, bool enters, bool escapes);

// Debugging.

float timeline_height();
void timeline_bar(Workbench& bench);
void findings_tab(Workbench& bench);
void plots_tab(Workbench& bench);
/// In the Plots tab: the box that adds an expression, and each plotted one with its value.
void plotted_expressions(Workbench& bench);
void stages_tab(Workbench& bench);
void breakpoints_tab(Workbench& bench);
void expect_tab(Workbench& bench);
void diff_tab(Workbench& bench);
void profile_tab(Workbench& bench);
void messages_tab(Workbench& bench);

/// The left panel while a trace is open.
void trace_panel(Workbench& bench);
/// Asks for a trace or a scene to lay over the open run.
void pick_run_to_lay_over(Workbench& bench);

/// A time as "2.50 s", or in days if it is very long.
std::string moment_text(double time);
draw::Rgba finding_colour(const Finding& finding);

}  // namespace feelforce::ui
