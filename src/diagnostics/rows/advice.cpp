#include "diagnostics/rows/advice.hpp"

#include <fmt/format.h>

namespace feelforce {
namespace {

/// A name in braces stands for the engine's word.
std::string_view advice_pattern(Cause cause) {
  using enum Cause;
  switch (cause) {
    case force_limit:
      return "Raise {max_force}, or lower {max_speed}, or start braking further out";
    case underdamped:
      return "Brake from further out, or add damping: take away a share of the velocity, or of the spin in a turn";
    case no_braking:
      return "Lower the speed as it nears the target, and never move or turn further in a frame than is left";
    case arrival_radius:
      return "Accept a waypoint from further than one frame's move and its turning circle, and give the last target a "
             "small radius of its own";
    case turning_circle:
      return "Raise {max_turn_rate}, or slow down while the target is off to one side";
    case no_hysteresis:
      return "Use two thresholds, one to switch on and a wider one to switch off, or a least time in each state";
    case opposed_forces:
      return "Shorten the range or lower the weight of the opposing force, and subtract the velocity once, from the "
             "sum of the desired velocities";
    case starved:
      return "Put the starved force before the one that spends {max_force}, or add the forces first and limit their "
             "sum";
    case weak_avoidance:
      return "Look further ahead, or give avoidance more weight than the force that drives it on";
    case weak_separation:
      return "Add a separation force, or give it a wider range and more weight";
    case over_prediction:
      return "Look ahead by no more than the distance to the quarry over {max_speed}";
    case blocked:
      return "Give it a route round what is in its way, and steer for the route's next corner";
    case deadlock:
      return "Let one of them give way: by priority, by always passing on the same side, or by taking turns";
    case shared_goal:
      return "Give each its own spot near the goal, or let one stop when it touches another that has arrived";
    case wrong_direction:
      return "Steer along the target's position minus its own, and check the signs, the axes and the unit of any angle";
    case too_fast:
      return "Normalise the direction before multiplying by {max_speed}, and limit the length of the whole velocity";
    case too_slow:
      return "Check the speed's unit, and that {dt} is applied once: many functions that move a body apply it "
             "themselves";
    case step_too_long:
      return "Use a share of 1 - exp(-rate * {dt}) in place of rate * {dt}, or lower the gain, or take shorter fixed "
             "steps";
    case integrator:
      return "Update the velocity first, and then move by the new velocity";
    case frame_rate:
      return "Multiply each speed and acceleration by {dt} exactly once, and use exp(-rate * {dt}) for a damping or a "
             "lerp";
    case velocity_mismatch:
      return "Move it once in each frame, by its velocity times {dt} in seconds";
    case no_interpolation:
      return "Draw it between its last two fixed steps, by the time left over divided by the step";
    case rounded_position:
      return "Keep the position as a floating-point number, near the origin or in 64 bits, and round only to draw";
    case zero_vector:
      return "Test a vector's length before normalising it, and use zero if it has none";
    case quaternion_drift:
      return "Normalise the quaternion after each step";
    case unknown:
      break;
  }
  return "";
}

std::string what_else_to_log(const Trace& trace) {
  std::vector<std::string_view> wanted;
  if (!trace.contents().targets) wanted.emplace_back("its target (target_x, target_y)");
  if (trace.has_derived_velocity()) wanted.emplace_back("its velocity (vx, vy)");
  if (!trace.contents().forces) wanted.emplace_back("each force (force.NAME.x, force.NAME.y)");
  if (!trace.contents().touching && !trace.level()) wanted.emplace_back("what it touches (touching)");
  if (wanted.empty()) return "";
  return fmt::format("The rows do not show the cause. Log {}", fmt::join(wanted, ", "));
}

}  // namespace

std::string advice_for(Cause cause, const Trace& trace) {
  if (cause == Cause::unknown) return what_else_to_log(trace);
  const auto word = [&](std::string_view ours) { return trace.model().terms.word(ours); };
  return fmt::format(fmt::runtime(advice_pattern(cause)), fmt::arg("dt", word("dt")),
                     fmt::arg("max_speed", word("max_speed")), fmt::arg("max_force", word("max_force")),
                     fmt::arg("max_turn_rate", word("max_turn_rate")));
}

}  // namespace feelforce
