// The live link in the window.
#pragma once

#include "ui/workbench.hpp"

namespace feelforce::ui {

/// At the top of the left panel while a link is open: its state, and a slider for each of the game's values.
void link_section(Workbench& bench);
/// At the end of the timeline: whether the present is in view, or a button that goes there.
void live_button(Workbench& bench);
/// Above the findings: since when a live game has been judged, and what was wrong before that.
void judged_afresh_note(const Session& session);
/// Sends the game a finding's proved change. Shows nothing if the game cannot take it.
void send_cure_button(Workbench& bench, const Finding& finding, const std::string& id);

}  // namespace feelforce::ui
