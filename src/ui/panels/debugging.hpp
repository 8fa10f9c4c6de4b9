// The debugger's panels: the timeline, its tabs in the dock, and those of a game's trace.
#pragma once

#include "ui/panels/panels.hpp"

namespace feelforce::ui {

/// In points.
inline constexpr float timeline_height = 38;

void timeline_bar(Workbench& bench);
void findings_tab(Workbench& bench);
void plots_tab(Workbench& bench);
void stages_tab(Workbench& bench);
void breakpoints_tab(Workbench& bench);
void expect_tab(Workbench& bench);

/// Takes the left panel's place while a trace is open.
void trace_panel(Workbench& bench);
/// Asks for a trace to lay over the scene.
void pick_trace_to_lay_over(Workbench& bench);

/// Writes the whole run, beside the scene, as a scene that replays it.
void save_recording(Workbench& bench);
/// Writes a new file beside the scene or trace, and says how that went.
void save_and_tell(Workbench& bench, std::string_view what, std::string_view extension, const std::string& bytes);
/// "2.50 s", or days if there are many.
std::string moment_text(double time);
draw::Rgba finding_colour(const Finding& finding);

}  // namespace feelforce::ui
