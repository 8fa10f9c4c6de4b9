// The panels that compare: twins, the lab and sweeps.
#pragma once

#include "ui/panels/exports.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {

/// The toolbar's "+ twin".
void twin_button(Workbench& bench);
/// Shows the twins side by side, if they are. Returns the part of `world` left for the main one.
ImRect twin_views(Workbench& bench, const ImRect& world);
/// Says at the top of `room` what the latest switch has changed, and returns the height that it took. Call it only
/// while the switch has its twin.
float switch_banner(Workbench& bench, const ImRect& room);
/// Names each twin, in its colour, with its gap.
void twin_tags(const Workbench& bench, const ImRect& world);
/// How far down the world those names reach.
float twin_tags_height(const Workbench& bench);

void twins_tab(Workbench& bench);
void lab_tab(Workbench& bench);
void sweep_tab(Workbench& bench);

// What those tabs share.

/// Draws `controls` in a column `points` wide and `results` beside it.
void controls_and_results(Workbench& bench, float points, void (*controls)(Workbench&), void (*results)(Workbench&));
/// Run, or a progress bar with Cancel while the job does. True when Run is pressed.
bool job_button(const std::string& id, BackgroundJob& job, std::string_view help, std::string_view words = "Run");
/// A table that the commands print too.
void text_table(const TextTable& table);
/// Queues a change of the twins.
void change_twins(Workbench& bench, std::function<void(Twins&, const Timeline&)> action);
/// Reads a typed number. Throws InputError unless it is finite and more than 0.
double typed_number(const std::string& text, std::string_view what);

}  // namespace feelforce::ui
