// The files that panels write. Each is new, and lies beside the scene or trace, or else in the working folder.
#pragma once

#include "ui/workbench.hpp"

namespace feelforce::ui {

/// Writes SCENE-WHAT.EXTENSION, with a number added if that name is taken, and tells the user where or why not.
void export_file(Workbench& bench, std::string_view what, std::string_view extension, const std::string& bytes);
/// Writes the whole run as a scene that replays it.
void save_recording(Workbench& bench);
/// Puts on the clipboard the address at which `page` opens the run, at the step in view.
void copy_link(Workbench& bench, const std::string& page);

}  // namespace feelforce::ui
