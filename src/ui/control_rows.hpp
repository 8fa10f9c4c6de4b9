// A row for any parameter, made from its description alone.
#pragma once

#include "scene/controls.hpp"
#include "ui/workbench.hpp"

namespace feelforce::ui {

/// The parameter's name and its editor, with a mark that takes a change back.
void control_row(Workbench& bench, const Control& control);
/// The editor alone.
void control_editor(Workbench& bench, const Control& control, float width);

}  // namespace feelforce::ui
