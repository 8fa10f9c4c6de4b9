// A row for any parameter, made from its description alone.
#pragma once

#include "scene/controls.hpp"
#include "ui/workbench.hpp"

namespace feelforce::ui {

/// The parameter's name and its editor, with a mark that takes a change back. A change goes to `other_paths` too.
void control_row(Workbench& bench, const Control& control, std::span<const std::string> other_paths = {});
/// Rows for the controls for which `is_main` holds, then a fold with the rest.
void control_rows(Workbench& bench, const std::string& id, std::vector<Control> controls,
                  const std::function<bool(const Control&)>& is_main);
bool is_one_of(const Control& control, std::initializer_list<std::string_view> names);
/// The parameter's editor without its name.
void control_editor(Workbench& bench, const Control& control, float width,
                    std::span<const std::string> other_paths = {});
/// The fold that hides the controls that are seldom wanted. True while open.
bool more_fold(const std::string& id, std::ptrdiff_t count);

}  // namespace feelforce::ui
