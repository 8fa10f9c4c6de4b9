// What a finding's root is: the thing to change.
#pragma once

#include <array>
#include <string_view>

namespace feelforce {

/// docs/checking.md says what each means.
enum class Cause {
  unknown,
  force_limit,
  underdamped,
  no_braking,
  arrival_radius,
  turning_circle,
  no_hysteresis,
  opposed_forces,
  starved,
  weak_avoidance,
  weak_separation,
  over_prediction,
  blocked,
  deadlock,
  shared_goal,
  wrong_direction,
  too_fast,
  too_slow,
  step_too_long,
  integrator,
  frame_rate,
  velocity_mismatch,
  no_interpolation,
  rounded_position,
  zero_vector,
  quaternion_drift,
};

inline constexpr std::array cause_names{
    "unknown",       "force-limit",     "underdamped", "no-braking",        "arrival-radius",   "turning-circle",
    "no-hysteresis", "opposed-forces",  "starved",     "weak-avoidance",    "weak-separation",  "over-prediction",
    "blocked",       "deadlock",        "shared-goal", "wrong-direction",   "too-fast",         "too-slow",
    "step-too-long", "integrator",      "frame-rate",  "velocity-mismatch", "no-interpolation", "rounded-position",
    "zero-vector",   "quaternion-drift"};
static_assert(cause_names.size() == static_cast<std::size_t>(Cause::quaternion_drift) + 1);

constexpr std::string_view name_of(Cause cause) { return cause_names[static_cast<std::size_t>(cause)]; }

/// Whether the fault lies in how the game advances its agents, and not in how they steer. Until it is mended, nothing
/// else that such an agent does can be judged.
constexpr bool is_loop_fault(Cause cause) {
  return cause == Cause::too_fast || cause == Cause::step_too_long || cause >= Cause::frame_rate;
}

}  // namespace feelforce
