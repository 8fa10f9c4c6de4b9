// A critter's state, and what its conditions look at.
#pragma once

#include "diagnostics/condition_probe.hpp"
#include "draw/world.hpp"

namespace feelforce::draw {

/// By its place among the states of its kind, or of its log.
Rgba state_colour(int state);

/// A ring in the colour of its state round each critter that has one, and the state's name where there is room.
void paint_states(const Painter& painter, const WorldContext& context);
/// The ranges, fields of view and lines of sight of a critter's conditions, in the colour of what each leads to.
void paint_conditions(const Painter& painter, const WorldContext& context, const Critter& critter,
                      std::span<const ConditionReading> readings);

}  // namespace feelforce::draw
