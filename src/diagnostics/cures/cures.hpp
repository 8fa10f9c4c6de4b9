// Changes that several findings suggest. For a game's log, which has no parameters, each gives its label alone.
#pragma once

#include "diagnostics/findings/agent_sample.hpp"
#include "diagnostics/findings/finding.hpp"
#include "diagnostics/findings/quantity.hpp"
#include "scene/controls.hpp"

namespace feelforce {

/// Rounds up to two significant digits, as a person would type it.
double rounded_up(double value);
/// Rounds down to two significant digits.
double rounded_down(double value);

/// The force's parameter that has this role, with its path and value. Empty if the force declares none.
std::optional<Control> control_in_role(const Critter& critter, const Force& force, ParamRole role);
/// The highest gain, in kg/s, that takes no more than half of the velocity off in one think.
double highest_calm_gain(const AgentSample& agent);

Suggestion switch_off(const Force& force);
Suggestion switch_off(const AgentSample& agent, int row);
/// Multiplies the force's gain by `factor`, and rounds it down.
Suggestion scale_gain(const Critter& critter, const Force& force, double factor);
/// Replaces policies between a force and its critter with the one under which none starves: those that `is_at_fault`.
Suggestion share_budget(const AgentSample& agent, int row, FunctionRef<bool(const Policy&)> is_at_fault);
/// A dt of at most `longest`, as a plain fraction if it is under a second.
Suggestion shorten_step(double longest);
/// Turns a reaching force into one that stops without swinging, within the critter's max_force and dt.
/// `distance` is about how far the critter has to come. One with a min_speed cannot stop, so it is made to steer
/// harder.
Suggestion damp_arrival(const AgentSample& agent, int row, double distance);

}  // namespace feelforce
