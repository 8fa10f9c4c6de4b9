// Reads the conditions behind a flapping in a scene, and writes them again with a gap between two thresholds.
#pragma once

#include "diagnostics/findings/finding_set.hpp"
#include "sim/model/force.hpp"

namespace feelforce {

/// Whether a clock takes the critter from one of two states to the other, so that its author has chosen their pace.
bool is_timed(const StateMachine& machine, int one, int other);
/// Likewise for a force's `if`.
bool is_timed(const Force& force);

/// These fill in the cause, the evidence and the candidates. The critter has only just switched.
void explain_flapping(const Critter& critter, int one, int other, Diagnosis& diagnosis);
void explain_flapping(const Critter& critter, const Force& force, Diagnosis& diagnosis);

}  // namespace feelforce
