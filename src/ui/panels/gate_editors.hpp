// The editors for `states` and `if`. Each gives the new value when there is one.
#pragma once

#include "scene/controls.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {

/// A list of the control's `choices`, to tick. With none ticked it shows `unset`, and gives no value.
std::optional<Value> edit_states(const Control& control, const char* unset, float width);
/// The text, a list of tests to add to it, and on the lines below a slider for each threshold in it.
std::optional<Value> edit_condition(const Control& control, const Model& model, float width);

}  // namespace feelforce::ui
