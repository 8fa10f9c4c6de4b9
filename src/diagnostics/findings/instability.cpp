#include "diagnostics/findings/instability.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/integrators/integrator.hpp"
#include "sim/step/conserved.hpp"

namespace feelforce {
namespace {

/// A speed in m/s or rad/s that cannot be seen. Where an accurate run is at rest, a stable one may tremble so much.
constexpr double unseen_speed = 1e-3;

/// Whether a limit would hold an instability down, so that it could not show by growing.
bool has_motion_limit(const Traits& traits) {
  const auto limits_torque = [&](const auto& force) { return force->turning_response(traits).max_torque != unlimited; };
  return traits.max_speed != unlimited || traits.blend.max_force != unlimited ||
         (traits.is_body() && std::ranges::any_of(traits.forces, limits_torque));
}

/// Whether dt is past the point where the method is surely unstable, with a limit that may leave no chatter to show for
/// it. For an explicit method of higher order that is its safe step. An Euler step only reverses the error there, and
/// makes it grow from twice that on.
bool is_held_only_by_limit(const Model& model, const Traits& traits, const SafeStep& safe) {
  const Integrator& method = integrator_named(model.settings.integrator);
  return has_motion_limit(traits) && traits.think_every == 0 && !method.is_adaptive &&
         method.spring_limit != unlimited && is_past(safe, model.settings.dt / (method.order > 1 ? 1 : 2));
}

}  // namespace

bool Reversals::add(const Vec& value) {
  const Vec before = std::exchange(last_, value);
  const bool has_reversed = glm::dot(value, before) < 0;
  const double growth = has_reversed ? length(value) / length(before) : 0;
  constexpr double undecayed = 0.999;
  persists_ = growth * std::exchange(growth_, growth) > undecayed;
  growing_steps_ = growth > 1 ? growing_steps_ + 1 : 0;
  if (growing_steps_ == 1) first_size_ = length(before);
  return has_reversed;
}

// A stable swing that is too quick for dt reverses at every step too, and beats. From each lull it grows in a straight
// line, so by the time that it is 30 times the size, its pace is under a third of its mean. An instability keeps its
// pace.
bool Reversals::explodes() const {
  constexpr double kept_pace = 0.6;
  if (growing_steps_ < enough_steps || length(last_) < enough_growth * first_size_) return false;
  return std::log(growth_) * growing_steps_ >= kept_pace * std::log(length(last_) / first_size_);
}

bool StepSigns::Swings::add(bool has_swung) {
  if (has_swung) ++count_;
  if (std::exchange(has_paused_, !has_swung) && !has_swung) count_ = 0;
  return count_ >= Reversals::enough_steps;
}

// A force that only switches, as at a target, chatters too, but by ever less as dt shrinks. So a swing counts if it is
// wide, or if dt is past the declared limit and the swing does not die away.
StepSigns::Sign StepSigns::add(const Critter& critter, const Vec& velocity_before, const Vec& spin_before,
                               const SafeStep& safe) {
  constexpr double wide_swing = 0.25;  // Of `max_speed`.
  constexpr double wide_turn = 0.05;   // In radians a step: about three degrees.
  const double dt = critter.world().dt();
  const Vec velocity = critter.velocity();
  const Vec spin = critter.spin();
  const double change = length(velocity - velocity_before);
  const double spin_change = length(spin - spin_before);
  velocity_change_.add(velocity - velocity_before);
  spin_change_.add(spin - spin_before);

  const bool hits_limit = glm::dot(velocity, velocity_before) < 0 && change > wide_swing * critter.max_speed() &&
                          std::max(length(velocity_before), length(velocity)) > critter.max_speed() * (1 - 1e-9);
  const bool rings_on =
      velocity_change_.persists() && change > unseen_speed && has_motion_limit(critter.traits()) && is_past(safe, dt);
  // A spring may swing undiminished at every step and be stable, if it is declared to be or the method is implicit.
  const auto is_spin_held_by_limit = [&] {
    if (is_past(safe, dt)) return spin_change > unseen_speed && has_motion_limit(critter.traits());
    return spin_change * dt > wide_turn && !safe.is_turning &&
           integrator_named(critter.world().model.settings.integrator).spring_limit != unlimited;
  };
  const bool spin_rings_on = spin_change_.persists() && glm::dot(spin, spin_before) < 0 && is_spin_held_by_limit();
  // Rounding errors reverse too, and then a real force is a leap. So the change before must have shown as well.
  if (velocity_change_.explodes() && change / velocity_change_.growth() > unseen_speed) return Sign::force_grows;
  if (spin_change_.explodes() && spin_change / spin_change_.growth() > unseen_speed) return Sign::torque_grows;
  steps_ringing_ = rings_on ? steps_ringing_ + 1 : 0;
  steps_spin_ringing_ = spin_rings_on ? steps_spin_ringing_ + 1 : 0;
  if (against_limit_.add(hits_limit) || steps_ringing_ >= Reversals::enough_steps) return Sign::velocity_chatters;
  return steps_spin_ringing_ >= Reversals::enough_steps ? Sign::spin_chatters : Sign::none;
}

std::string StepSigns::text(Sign sign, const std::string& name) {
  switch (sign) {
    case Sign::velocity_chatters:
      return fmt::format("'{}' chatters against its max_speed or max_force", name);
    case Sign::spin_chatters:
      return fmt::format("the spin of '{}' reverses at every step, and does not die away", name);
    case Sign::force_grows:
      return fmt::format("the force on '{}' reverses and grows at every step", name);
    case Sign::torque_grows:
      return fmt::format("the torque on '{}' reverses and grows at every step", name);
    case Sign::none:
      break;
  }
  return "";
}

int Envelope::energy_trend(const WorldView& view) const {
  if (!energy) return 0;
  const Totals now = totals(view.model, view.state);
  const double gain = now.potential ? now.kinetic + *now.potential - *energy : 0;
  if (std::abs(gain) <= std::max(whole.kinetic, now.kinetic) / 4) return 0;
  return gain > 0 ? 1 : -1;
}

bool Envelope::is_exceeded_by(const Extremes& run, double time) const {
  const double tremble = is_loose ? 1 : unseen_speed;
  const double durations = std::max(1.0, time / duration);
  // Near its limit, semi-implicit Euler swings a spring far too fast and is yet stable: with 100 times the energy at
  // 0.5% from it. But it does so from the first steps, whereas an instability has to grow.
  const double peak = std::max(whole.kinetic, whole.mass * tremble * tremble / 2);
  const double most_kinetic = is_loose ? 100 * peak : std::clamp(2 * run.initial_kinetic, 4 * peak, 100 * peak);
  if (run.kinetic > most_kinetic * durations * durations) return true;

  // One critter may be too light to show in the energy of them all. What falls or cruises away in the accurate run
  // may go on doing so, but instability grows faster than any power.
  constexpr double still_growing = 1.2;
  const bool speeds_up = whole.speed > still_growing * first_half.speed || whole.spin > still_growing * first_half.spin;
  const bool travels = speeds_up || whole.distance > still_growing * first_half.distance;
  const double faster = Reversals::enough_growth * (speeds_up ? durations : 1);
  const double further = faster * (travels ? durations : 1);
  return run.speed > faster * std::max(whole.speed, tremble) || run.spin > faster * std::max(whole.spin, tremble) ||
         run.distance > further * std::max(whole.distance, tremble);
}

bool InstabilityMonitor::watch(const RunSource& run, Recorder& recorder) {
  const Model& model = run.model();
  if (!centre_) add_extremes(run.view());
  runaway_.add(run.view());
  if (safe_steps_.empty()) {
    for (const Group& group : model.groups) safe_steps_.push_back(safe_step(model, *group.traits));
  }
  const auto is_in_doubt = [&](int group) {
    return is_past(safe_steps_[group], model.settings.dt) &&
           (!was_past_safe_step_ || is_held_only_by_limit(model, model.traits(group), safe_steps_[group]));
  };
  if (!is_unstable() && std::ranges::any_of(run.state().group, is_in_doubt)) return recorder.watch_all = true;
  steps_past_safe_ = 0;  // One long frame among short ones does no harm.
  return false;
}

void InstabilityMonitor::see_forces(const RunSource& /*run*/, const WorldView& start, const Recorder& recorder) {
  for (int index = 0; index < start.state.count(); ++index) {
    const SafeStep& safe = safe_steps_[start.state.group[index]];
    if (!is_past(safe, start.dt()) || !start.critter(index).traits().is_free()) continue;
    const AgentSample agent(start.critter(index), recorder, nullptr);
    if (!overcorrects(agent, safe)) continue;
    was_past_safe_step_ = true;
    if (!is_held_only_by_limit(start.model, agent.traits(), safe)) continue;
    if (++steps_past_safe_ >= Reversals::enough_steps) {
      sign_ = fmt::format("'{}' overcorrects '{}' at any dt over {:.3g} s, and only a limit holds it",
                          agent.label(safe.force), agent.name(), safe.dt);
    }
    return;
  }
}

void InstabilityMonitor::see_step(const RunSource& run, const StepReport& report) {
  if (!report.path) return;
  add_extremes(run.view());
  runaway_.add(run.view());
  has_exploded_ = has_exploded_ || runaway_.is_exploding();
  if (is_unstable()) return;
  watch_whole_run(run.view());
  const WorldView end(run.model(), *report.path->end);
  histories_.set_count(end.state.count());
  for (int index = 0; index < end.state.count() && !is_unstable(); ++index) {
    History& history = histories_[index];
    if (history.id != end.state.id[index]) history = {end.state.id[index]};
    const Critter critter = end.critter(index);
    const Motion& start = *report.path->start;
    const Vec spin_before = critter.traits().is_body() ? start.spin[index] : Vec{};
    const auto sign =
        history.signs.add(critter, start.velocity[index], spin_before, safe_steps_[end.state.group[index]]);
    if (sign != StepSigns::Sign::none) sign_ = StepSigns::text(sign, critter.name());
  }
}

void InstabilityMonitor::watch_whole_run(const WorldView& view) {
  if (has_exploded_ && (accurate_ == nullptr || !accurate_->explodes)) {
    sign_ = "the motion has grown a thousandfold, and keeps doubling";
  }
  if (accurate_ == nullptr) return;
  if (accurate_->is_exceeded_by(extremes_, view.time)) sign_ = "it went far faster or further than the reference";
  // The energy can cost as much as a step, so it is taken at every step only while it is too high.
  constexpr int steps_between_looks = 10;
  if (steps_with_energy_gained_ == 0 && view.state.clock.step % steps_between_looks != 0) return;
  steps_with_energy_gained_ = accurate_->energy_trend(view) > 0 ? steps_with_energy_gained_ + 1 : 0;
  if (steps_with_energy_gained_ >= energy_window_steps)
    sign_ = "it gained energy that the scene conserves, and kept it";
}

void InstabilityMonitor::add_extremes(const WorldView& view) {
  constexpr std::int64_t initial_steps = 8;
  if (!centre_) {
    Vec sum{};
    for (const Vec& position : view.motion.position) sum += position;
    centre_ = sum / static_cast<double>(std::max(1, view.state.count()));
  }
  const Vec centre = *centre_;
  double kinetic = 0;
  double mass = 0;
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    extremes_.distance = std::max(extremes_.distance, length(critter.position() - centre));
    extremes_.speed = std::max(extremes_.speed, length(critter.velocity()));
    extremes_.spin = std::max(extremes_.spin, length(critter.spin()));
    if (!critter.traits().is_free()) continue;
    kinetic += kinetic_energy(critter);
    mass += critter.mass();
  }
  extremes_.kinetic = std::max(extremes_.kinetic, kinetic);
  extremes_.mass = std::max(extremes_.mass, mass);
  if (view.state.clock.step <= initial_steps) extremes_.initial_kinetic = extremes_.kinetic;
}

}  // namespace feelforce
