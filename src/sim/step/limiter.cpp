#include "sim/step/limiter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/model/turning_circle.hpp"
#include "sim/step/constraint_meter.hpp"

namespace feelforce {
namespace {

// Shares of the desired speed that a critter keeps while it turns round. With a turning radius it has to drive round.
// With a turn rate alone it pivots, and needs only enough speed for its velocity to have a direction.
constexpr double driving_share = 0.5;
constexpr double pivoting_share = 0.01;
/// Of the top speed. A slower desired speed is the tail of an arrival, and not worth a whole turning circle.
constexpr double least_share_to_drive_round = 0.1;
/// In radians. One Euler step cannot turn a velocity by a right angle, since it adds to it at a right angle.
constexpr double most_euler_turn = 1.5;

/// `max_speed` wins over a `min_speed` that is higher.
double least_speed_of(const Traits& traits) { return std::min(traits.turning.min_speed, traits.max_speed); }

bool is_first_order(const WorldView& world) { return integrator_named(world.model.settings.integrator).order == 1; }

/// The time over which a speed or a direction is brought to its limit. A first-order step can land on it. The others
/// see the approach as a drag, and yoshida4 is not stable under one that acts within a single step.
double approach_time(const WorldView& world) { return is_first_order(world) ? world.dt() : 2 * world.dt(); }

/// Zero if the force has no answer, as a script that divides by the speed of a missile that never stops may not.
Vec request_at_rest(const Critter& at_rest, const Force& force) {
  const int index = at_rest.index();
  Wrench asked;
  try {
    force.evaluate({at_rest.world(), at_rest.traits(), {&index, 1}, index, &asked.force, &asked.torque, -1, nullptr});
  } catch (const ScriptError&) {
    return {};
  }
  return is_finite(asked.force) ? asked.force : Vec{};
}

/// An acceleration, split into the parts that change the speed and the direction.
struct SplitAcceleration {
  double along = 0;
  Vec lateral{};
};

/// Steering by desired minus present velocity reaches a goal astern by stopping and reversing, which a vehicle cannot
/// do. So it spends the effort on turning instead, and keeps enough speed to turn with.
void turn_round(const Critter& critter, const Vec& forward, const Intent& intent, SplitAcceleration& change) {
  const bool drives = critter.traits().turning.min_turn_radius > 0;
  const double desired_speed = length(intent.velocity);
  const double top_speed = critter.max_speed() == unlimited ? 0 : critter.max_speed();
  if (desired_speed < tiny || (drives && desired_speed < least_share_to_drive_round * top_speed)) return;
  const Vec desired = intent.velocity / desired_speed;
  const double ahead = glm::dot(desired, forward);
  const double kept_speed = (drives ? driving_share : pivoting_share) * desired_speed * std::min(1.0, 1 - ahead);
  const double to_kept_speed = (kept_speed - length(critter.velocity())) / approach_time(critter.world());
  change.along = std::max(change.along, std::min(intent.effort, to_kept_speed));
  if (ahead < 0 && length(change.lateral) < intent.effort)
    change.lateral = side_towards(forward, desired) * intent.effort;
}

/// The most lateral acceleration that turns the velocity no faster than its limits allow, and by no more than `angle`
/// in a step. That is speed × rate. A first-order method holds it for the whole step and so turns by the arc tangent,
/// which is allowed for.
double most_lateral(const Critter& critter, double speed, double along, double angle) {
  const TurnLimits& limits = critter.traits().turning;
  const double dt = critter.world().dt();
  if (!is_first_order(critter.world()))
    return speed * std::min(limits.rate_at(speed), angle / approach_time(critter.world()));
  const double turn = std::min({limits.rate_at(speed + along * dt / 2) * dt, angle, most_euler_turn});
  return std::max(0.0, speed + along * dt) * std::tan(turn) / dt;
}

}  // namespace

Intent intent_of(const Critter& at_rest, const Force& force, const Vec& applied) {
  // A constant push from ahead is only ever a brake.
  if (force.abilities().feedback == Feedback::none && glm::dot(applied, at_rest.heading()) < 0) return {};
  const Vec asked = request_at_rest(at_rest, force);
  // From rest, Reynolds's rule asks for gain × desired velocity. A force that declares no gain is taken to want the
  // speed at which it could hold the critter on its tightest circle.
  const double gain = force.response(at_rest.traits()).damping;
  const TurnLimits& limits = at_rest.traits().turning;
  const double acceleration = length(asked) / at_rest.mass();
  const double circling_speed = limits.min_turn_radius > 0 ? std::sqrt(acceleration * limits.min_turn_radius)
                                                           : acceleration * at_rest.world().dt() / pivoting_share;
  const double speed = gain > 0 ? length(asked) / gain : circling_speed;
  return {unit(asked) * std::min(speed, at_rest.max_speed()), length(applied) / at_rest.mass()};
}

Vec allowed_acceleration(const Critter& critter, const Vec& wanted, const Intent& intent) {
  if (!is_finite(wanted)) return wanted;
  const double approach = approach_time(critter.world());
  const double speed = length(critter.world().motion.velocity[critter.index()]);
  const Vec forward = course_of(critter);
  const SplitAcceleration asked{glm::dot(wanted, forward), across(wanted, forward)};
  SplitAcceleration change = asked;
  turn_round(critter, forward, intent, change);
  // The speed may come up to either limit, and no further. Thrust past the top speed would dilute the turn.
  change.along = std::clamp(change.along, std::min(0.0, (least_speed_of(critter.traits()) - speed) / approach),
                            std::max(0.0, (critter.max_speed() - speed) / approach));
  // Turning past the direction of the force would make a strong one swing the velocity to and fro.
  const double angle = std::max(angle_between(forward, wanted), std::atan2(length(change.lateral), asked.along));
  change.lateral = cut(change.lateral, most_lateral(critter, speed, change.along, angle));
  const bool is_whole = change.along == asked.along && change.lateral == asked.lateral;
  return is_whole ? wanted : forward * change.along + change.lateral;
}

bool has_turn_limits(const StepContext& step) {
  return std::ranges::any_of(step.chunks, [](const CritterChunk& chunk) { return chunk.traits->is_limited(); });
}

void VelocityLimiter::begin(const StepContext& step) {
  courses_.set_count(has_turn_limits(step) ? step.state.count() : 0);
  if (courses_.empty()) return;
  const WorldView view(step.model, step.state);
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    for (int i = chunk.first; chunk.traits->is_limited() && i < chunk.last; ++i) {
      const Critter critter(view, i, *chunk.traits);
      courses_[i] = {course_of(critter), std::max(length(critter.velocity()), least_speed_of(*chunk.traits))};
    }
  });
}

Vec VelocityLimiter::allowed(int index, const Traits& traits, const Vec& velocity, double dt) const {
  if (!is_finite(velocity)) return velocity;
  const Course& before = courses_[index];
  const double speed = std::max(length(velocity), least_speed_of(traits));
  const double mean_speed = (before.speed + std::min(speed, traits.max_speed)) / 2;
  const double most_turn = traits.turning.rate_at(mean_speed) * dt;
  const Vec turn = turn_between(before.direction, unit(velocity));
  if (length(turn) <= most_turn && speed == length(velocity)) return velocity;
  return rotation(cut(turn, most_turn)) * before.direction * speed;
}

void VelocityLimiter::limit(const StepContext& step, Motion& motion) const {
  if (courses_.empty()) return;
  const ConstraintMeter meter(step, Constraint::turn_limits, motion);
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    for (int i = chunk.first; chunk.traits->is_limited() && i < chunk.last; ++i)
      motion.velocity[i] = allowed(i, *chunk.traits, motion.velocity[i], step.model.settings.dt);
  });
}

}  // namespace feelforce
