// Energy that the integrator makes or loses, where the forces would keep it. A critter that is tied only to things
// at rest has an account of its own; those that pull on each other share one. Anything that may rightly change the
// energy (an inelastic contact, the speed limit, an edit) opens the account anew. A body that no torque acts on keeps
// the energy of its spin whatever else moves it, so that has an account too. Where forces keep no energy, as with a
// damper, the critter still may not speed up without their doing work on it.
#include <fmt/format.h>

#include "diagnostics/detectors/declared_params.hpp"
#include "diagnostics/detectors/detector.hpp"
#include "sim/contacts/touches.hpp"
#include "sim/step/conserved.hpp"

namespace feelforce {
namespace {

/// The energy of one or more critters at one moment.
struct EnergyReading {
  double kinetic = 0;
  double total = 0;
  double power = 0;                          ///< F·v
  double stress = 0;                         ///< F²/m
  std::optional<AgentSample> most_stressed;  ///< The one to name.
  double most_stress = -1;
  bool is_spin = false;

  void add(const AgentSample& agent, double potential) {
    Wrench net;
    for (const ForceRow& row : agent.rows) net = {net.force + row.applied, net.torque + row.torque};
    double own_stress = squared(net.force) / agent.mass();
    if (agent.traits().is_body()) {
      const Vec torque = glm::conjugate(agent.orientation()) * net.torque;
      for (int axis = 0; axis < 3; ++axis)
        own_stress += torque[axis] == 0 ? 0 : torque[axis] * torque[axis] / agent.inertia()[axis];
    }
    kinetic += kinetic_energy(agent);
    total += kinetic_energy(agent) + potential;
    power += glm::dot(net.force, agent.velocity()) + glm::dot(net.torque, agent.spin());
    stress += own_stress;
    if (own_stress <= most_stress) return;
    most_stress = own_stress;
    most_stressed = agent;
  }

  /// The energy of a body's spin alone. It turns as a spring of its own rate would swing, whose F²/m peaks at 2·E·ω².
  static EnergyReading of_spin(const AgentSample& body) {
    const double energy = glm::dot(body.spin(), angular_momentum(body.inertia(), body.orientation(), body.spin())) / 2;
    return {.kinetic = energy,
            .total = energy,
            .stress = 2 * energy * squared(body.spin()),
            .most_stressed = body,
            .is_spin = true};
  }
};

/// Compares readings of an energy that should be constant with the first of them.
class EnergyAccount {
 public:
  void enter(const EnergyReading& reading, const Reporter& report) {
    const AgentSample& agent = *reading.most_stressed;
    const double dt = agent.world().dt();
    // Semi-implicit Euler's energy wobbles and never drifts: what it keeps, to first order, is E + F·v·dt/2
    // (Hairer, Lubich and Wanner, "Geometric Numerical Integration", 2006). Second-order wobble goes as F²·dt²/m.
    const double shadow = reading.total + reading.power * dt / 2;
    if (readings_++ == 0) {
      onset_ = {agent.time(), agent.step()};
      first_total_ = reading.total;
      first_shadow_ = shadow;
    }
    most_kinetic_ = std::max(most_kinetic_, reading.kinetic);
    most_stress_ = std::max(most_stress_, reading.stress);
    if (std::exchange(has_traded_, false)) {
      first_total_ += reading.total - last_total_;
      first_shadow_ += reading.total - last_total_;
    }
    last_total_ = reading.total;
    const double drift = std::min(std::abs(reading.total - first_total_), std::abs(shadow - first_shadow_));
    const double allowed = most_drift * most_kinetic_ + most_stress_ * dt * dt / 4 + 1e-12 * std::abs(first_total_);
    readings_off_ = drift > allowed ? readings_off_ + 1 : 0;
    if (readings_off_ != enough_readings) return;
    const int force = reading.is_spin ? -1 : agent.strongest(purposes::physical);
    report(agent, force, onset_, [&] { return diagnose(agent, reading); });
  }

  /// An elastic collision has moved energy to or from another account. The drift so far still counts.
  void trade() { has_traded_ = readings_ > 0; }

 private:
  static constexpr double most_drift = 0.05;  ///< Of the peak kinetic energy: about 2.5% of the speed, which shows.
  static constexpr int enough_readings = 3;   ///< In a row, since a close pass can throw one reading off.

  Diagnosis diagnose(const AgentSample& agent, const EnergyReading& reading) const {
    const Settings& settings = agent.world().model.settings;
    const double change = reading.total - first_total_;
    return {fmt::format("It has {} {} in {}, which is {:.0f}% of the most that was ever in motion.",
                        change > 0 ? "gained" : "lost", quantity(std::abs(change), "J"),
                        quantity(agent.time() - onset_.time, "s"), 100 * std::abs(change) / most_kinetic_),
            Cause::integrator,
            fmt::format("{}, so the change is the error of {} at dt = {}.",
                        reading.is_spin ? "With no torque its spin should keep its energy" : "Its forces keep energy",
                        settings.integrator, quantity(settings.dt, "s"))};
  }

  int readings_ = 0;
  int readings_off_ = 0;  ///< How many in a row have drifted.
  Onset onset_;
  double first_total_ = 0;
  double first_shadow_ = 0;
  double most_kinetic_ = 0;
  double most_stress_ = 0;
  double last_total_ = 0;
  bool has_traded_ = false;
};

/// By the work-energy theorem, a critter can beat its highest kinetic energy so far only by as much work as its forces
/// have done since. That needs no potential, so it holds for dampers, drags and scripts too.
class WorkAccount {
 public:
  void enter(const AgentSample& agent, const Vec& force, const Reporter& report) {
    work_ += glm::dot(force + std::exchange(last_force_, force), agent.moved) / 2;
    const double kinetic = agent.mass() * squared(agent.velocity()) / 2;
    most_stress_ = std::max(most_stress_, squared(force) / agent.mass());
    ++steps_since_record_;
    if (kinetic <= record_) return;
    // Small errors in the work add up over a long wait, so a record after one counts as earned.
    if (record_ == 0 || work_ > earned_share * (kinetic - earned_) || steps_since_record_ > longest_wait) {
      earned_ = kinetic;
      work_ = 0;
      onset_ = {agent.time(), agent.step()};
    }
    record_ = kinetic;
    steps_since_record_ = 0;
    // A stable method's energy wobbles by about F²·dt²/m.
    if (kinetic <= clear_gain * earned_ + most_stress_ * agent.dt * agent.dt || work_ > 0) return;
    // The strongest force changes in the course of a swing, and each would make a finding of its own.
    if (std::exchange(is_reported_, true)) return;
    report(agent, agent.strongest(purposes::physical), onset_, [&] { return diagnose(agent); });
  }

 private:
  static constexpr double earned_share = 0.25;  ///< Of the rise in energy.
  static constexpr double clear_gain = 2;
  static constexpr int longest_wait = 600;  ///< In steps. No swing that is so finely stepped gains much.

  Diagnosis diagnose(const AgentSample& agent) const {
    const Settings& settings = agent.world().model.settings;
    return {
        fmt::format("Its swing keeps growing: its peak kinetic energy has gone from {} to {} in {}.",
                    quantity(earned_, "J"), quantity(record_, "J"), quantity(agent.time() - onset_.time, "s")),
        Cause::integrator,
        fmt::format("Its forces have only taken energy from it meanwhile, so the gain is the error of {} at dt = {}.",
                    settings.integrator, quantity(settings.dt, "s"))};
  }

  Vec last_force_{};
  double record_ = 0;  ///< Its highest kinetic energy.
  double earned_ = 0;  ///< The last record that its forces paid for.
  double work_ = 0;    ///< Since then.
  double most_stress_ = 0;
  int steps_since_record_ = 0;
  bool is_reported_ = false;
  Onset onset_;
};

/// What a critter's contacts in the last step should have done to its energy.
enum class Bounce { none, keeps, trades, may_lose };

Bounce bounce_of(const AgentSample& agent) {
  const auto is_elastic = [](const Traits& traits) { return traits.bounciness == 1 && traits.friction == 0; };
  if (!agent.touches()) return Bounce::none;
  const WorldView& view = agent.world();
  const std::vector<Touch> touches =
      is_elastic(agent.traits()) ? touches_of(view.state, agent.index()) : std::vector<Touch>();
  // An edge of the world mirrors a critter that has passed it, which lifts it. A lasting contact has no bounce.
  if (touches.size() != 1 || !touches[0].is_new || touches[0].friction_impulse != 0 || touches[0].impulse == 0)
    return Bounce::may_lose;
  if (touches[0].other < 0) return agent.is_at_edge() ? Bounce::may_lose : Bounce::keeps;
  const Traits& other = view.critter(touches[0].other).traits();
  if (!is_elastic(other)) return Bounce::may_lose;
  return other.fixed ? Bounce::keeps : Bounce::trades;
}

bool is_anchor(const Traits& traits) { return traits.fixed || (traits.forces.empty() && traits.is_free()); }

/// What is known of one critter's energy.
struct EnergyWatch {
  static bool applies_to(const AgentSample& agent) {
    return !agent.is_logged() && (agent.traits().is_body() || !agent.traits().physical.empty());
  }

  /// Reads what the critter's physical forces tie it to.
  void start(const AgentSample& agent) {
    const Traits& traits = agent.traits();
    is_conservative = !traits.decides && traits.blend.members.empty() && !traits.physical.empty();
    for (const int row : traits.physical) {
      const Force& force = traits.force(row);
      for (const Param& param : declared_params(force)) {
        if (const auto* kind = std::get_if<KindSet*>(&param.field)) crowds.push_back((*kind)->crowd);
      }
      for (const Target* target : force.targets) {
        const auto end = aim(agent, *target);
        is_coupled = is_coupled || !end || (end->index >= 0 && !is_anchor(agent.world().critter(end->index).traits()));
      }
    }
  }

  /// Whether a critter at rest that its forces are tied to has come, gone, moved or grown since the last call.
  bool has_anchor_changed(const AgentSample& agent) {
    Vec checksum{};
    const auto add = [&](int index) {
      const Critter other = agent.world().critter(index);
      const bool is_at_rest = other.traits().fixed || (is_anchor(other.traits()) && is_zero(other.velocity()));
      if (is_at_rest) checksum += other.position() + other.heading() + other.mass();
    };
    for (const int row : agent.traits().physical) {
      for (const Target* target : agent.force(row)->targets) {
        if (const auto end = aim(agent, *target); end && end->index >= 0) add(end->index);
      }
    }
    for (const int crowd : crowds) std::ranges::for_each(agent.world().members(crowd), add);
    return std::exchange(anchor_checksum, checksum) != checksum;
  }

  bool is_conservative = false;  ///< It has only physical forces, which may all keep energy.
  bool has_potential = true;     ///< They did at the last reading.
  bool is_coupled = false;       ///< It pulls on something that can pull back.
  std::vector<int> crowds;       ///< Those that its physical forces act from.
  Vec anchor_checksum{};
  EnergyAccount account;
  EnergyAccount spin;
  WorkAccount work;
  Vec last_velocity{};
  Vec last_force{};
};

class EnergyDrift final : public Detector {
 public:
  void see(const AgentSample& agent, const Reporter& report) override {
    EnergyWatch* watch = watches_.of(agent);
    if (watch == nullptr) return;
    if (agent.is_fresh) watch->start(agent);
    const Vec force = agent.applied(purposes::physical);
    const bool is_disturbed = has_met_limit(agent) || (!agent.touches() && was_kicked(agent, *watch, force));
    if (watch->is_conservative) keep_account(is_disturbed ? Bounce::may_lose : bounce_of(agent), *watch);
    if (is_disturbed || agent.touches()) watch->work = {};
    if (watch->is_conservative && !watch->has_potential && !agent.traits().has_rod)
      watch->work.enter(agent, force, report);
    watch->last_velocity = agent.velocity();
    watch->last_force = force;
    if (agent.traits().is_body()) follow_spin(agent, watch->spin, report);
    if (agent.step() % reading_interval == 0) take_reading(agent, *watch, report);
  }

  void end_step(const WorldView& view, const Trace* /*trace*/, const Reporter& report) override {
    if (view.state.clock.step % reading_interval != 0) return;
    const Coupled coupled = std::exchange(coupled_, {});
    if (std::exchange(coupled_count_, coupled.count) != coupled.count || !coupled.keeps_energy) shared_ = {};
    if (coupled.keeps_energy && coupled.reading.most_stressed) shared_.enter(coupled.reading, report);
  }

 private:
  /// A potential can cost as much as a step. This is prime, so as not to keep time with a swing.
  static constexpr int reading_interval = 7;

  /// The coupled critters that have been seen so far in this step.
  struct Coupled {
    int count = 0;
    bool keeps_energy = true;
    EnergyReading reading;
  };

  EnergyAccount& account_of(EnergyWatch& watch) { return watch.is_coupled ? shared_ : watch.account; }

  static void follow_spin(const AgentSample& body, EnergyAccount& account, const Reporter& report) {
    const auto turns_it = [](const ForceRow& row) { return !is_zero(row.torque); };
    if (body.traits().decides || body.touches() || std::ranges::any_of(body.rows, turns_it)) {
      account = {};
    } else if (body.step() % reading_interval == 0) {
      account.enter(EnergyReading::of_spin(body), report);
    }
  }

  void keep_account(Bounce bounce, EnergyWatch& watch) {
    if (bounce == Bounce::may_lose || (bounce == Bounce::trades && watch.is_coupled)) account_of(watch) = {};
    if (bounce == Bounce::trades) watch.account.trade();
  }

  /// Whether its velocity has changed by more than its forces explain, as when a rule has given it a shove.
  static bool was_kicked(const AgentSample& agent, const EnergyWatch& watch, const Vec& force) {
    constexpr double margin = 4;  // A force may peak within a step.
    const double most = margin * agent.dt / agent.mass();
    return squared(agent.velocity() - watch.last_velocity) >
           most * most * std::max(squared(force), squared(watch.last_force));
  }

  /// Whether an edit, the speed limit or the wrapping of the world may have changed its energy in the last step.
  static bool has_met_limit(const AgentSample& agent) {
    constexpr double at_speed_limit = 0.999;  // Of max_speed, to allow for rounding.
    const Bounds& world = agent.world().model.world;
    const Vec came_from = agent.position() - agent.moved;
    return agent.is_fresh || (world.wraps() && world.wrapped(came_from) != came_from) ||
           length(agent.velocity()) > at_speed_limit * agent.max_speed();
  }

  void take_reading(const AgentSample& agent, EnergyWatch& watch, const Reporter& report) {
    // The shared account means nothing unless everyone is in it.
    const bool is_useful = !watch.is_coupled || (coupled_.keeps_energy && !agent.has_unwatched_fellows);
    const auto potential = watch.is_conservative && is_useful ? potential_energy(agent) : std::nullopt;
    watch.has_potential = potential.has_value();
    if (!potential || watch.has_anchor_changed(agent)) account_of(watch) = {};
    if (watch.is_coupled) {
      ++coupled_.count;
      coupled_.keeps_energy = potential.has_value();
      if (potential) coupled_.reading.add(agent, *potential);
    } else if (potential) {
      EnergyReading alone;
      alone.add(agent, *potential);
      if (alone.most_stressed) watch.account.enter(alone, report);
    }
  }

  WatchTable<EnergyWatch> watches_;
  EnergyAccount shared_;
  Coupled coupled_;
  int coupled_count_ = 0;  ///< At the last reading.
};

}  // namespace

extern const FindingType energy_drift_finding{
    "energy-drift", "The integrator makes or loses energy that the forces keep.", make_detector<EnergyDrift>};

}  // namespace feelforce
