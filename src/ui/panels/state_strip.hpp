// The selected critter's states, as a coloured strip along the timeline.
#pragma once

#include "draw/chart.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {

/// Fills `place`, whose width stands for `times`. Draws nothing if the critter has no states.
void state_strip(const StateHistory& states, const ImRect& place, const draw::ChartRange& times);
/// For a tooltip: the state at a time, and how long it lasted.
void describe_state(const StateHistory& states, double time);
/// The change of state that is within `reach` seconds of a time, and nearest to it. Null if there is none.
const StateSpan* change_near(const StateHistory& states, double time, double reach);
/// For a tooltip, of a span that `change_near` has given.
void describe_change(const StateSpan& change, bool has_conditions);

}  // namespace feelforce::ui
