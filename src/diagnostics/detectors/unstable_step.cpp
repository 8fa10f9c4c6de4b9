// A drag, spring or steering gain that is too strong for the step and the mass. Forces declare their response, which
// gives the limit before any harm is done. A force that declares none, such as a script, shows
// as a force or a torque that reverses and grows at every step, as chatter against a limit, or as an explosion.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/findings/instability.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/model/inertia.hpp"

namespace feelforce {
namespace {

/// An Euler step multiplies an error by 1 − k·dt. Where that is negative the error reverses, and the rate k is the same
/// from step to step however uneven the frames are.
class Overcorrection {
 public:
  /// Returns whether it has reversed often enough at one rate.
  bool add(const AgentSample& agent, const Vec& value) {
    const Vec before = std::exchange(last_, value);
    const double earlier_dt = std::exchange(last_dt_, agent.dt);
    const double along = glm::dot(value, before);
    if (along == 0 || along * along < collinear * squared(value) * squared(before)) return restart();
    const double ratio = along / squared(before);
    // A log may give a row the dt that led to it, or the one that leaves it.
    const std::array rates{(1 - ratio) / agent.dt, (1 - ratio) / earlier_dt};
    bool is_steady = false;
    for (std::size_t k = 0; k < rates.size(); ++k) {
      holds_[k] = holds_[k] && (streak_.steps == 0 || std::abs(rates[k] / rates_[k] - 1) < rate_tolerance);
      is_steady = is_steady || holds_[k];
    }
    if (!is_steady) restart();
    if (streak_.steps == 0 && ratio >= 0) return false;
    if (streak_.steps == 0) first_size_ = length(before);
    rates_ = rates;
    streak_.extend(agent);
    // One that reverses at one size is held by a limit, and that is jitter.
    if (ratio < 0 && std::abs(ratio + 1) > rate_tolerance) ++reversals_;
    if (ratio < 0) ratio_ = -ratio;
    // Uneven frames or noise can keep up a rate by chance, but not while the size doubles or halves.
    const bool has_changed = length(value) > 2 * first_size_ || 2 * length(value) < first_size_;
    return ratio < 0 && reversals_ >= Reversals::enough_steps && has_changed;
  }

  Onset onset() const { return streak_.onset; }
  double rate() const { return holds_[0] ? rates_[0] : rates_[1]; }
  double ratio() const { return ratio_; }  ///< The size after the last reversal over the size before.
  double first_size() const { return first_size_; }

 private:
  static constexpr double collinear = 0.98;  ///< As a squared cosine.
  static constexpr double rate_tolerance = 0.02;

  bool restart() {
    streak_ = {};
    reversals_ = 0;
    holds_ = {true, true};
    return false;
  }

  Vec last_{};
  double last_dt_ = 1;
  std::array<double, 2> rates_{};
  std::array<bool, 2> holds_{true, true};
  Streak streak_;
  int reversals_ = 0;
  double ratio_ = 0;
  double first_size_ = 0;
};

class UnstableStepWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.row_count() > 0 || agent.is_logged(); }

  void see(const AgentSample& agent, const Reporter& report) {
    if (is_reported_) return;
    if (agent.is_logged()) return watch_log(agent, report);
    if (agent.is_fresh) {
      safe_ = safe_step(agent.world().model, agent.traits());
      is_doomed_ = is_past(safe_, agent.world().dt()) && is_surely_unstable(agent.world().model, agent.traits(), safe_);
    }
    if (is_past(safe_, agent.world().dt())) watch_declared(agent, report);
    if (!is_reported_) watch_reversals(agent, report);
    if (!is_reported_ && agent.traits().is_body()) watch_torque(agent, report);
    if (!is_reported_) watch_motion(agent, report);
  }

 private:
  static constexpr Purposes judged = purposes::physical | purposes::steady;
  static constexpr double least_kick = 1e-3;        ///< Of the top speed, or in rad/s, in one step. Less is unseen.
  static constexpr int enough_spin_reversals = 24;  ///< A dozen cycles, as for jitter.

  /// Past the declared limit, it is enough that the motion reverses step upon step.
  void watch_declared(const AgentSample& agent, const Reporter& report) {
    const Vec motion = safe_.is_turning ? agent.spin() : agent.velocity();
    const bool has_reversed = glm::dot(motion, safe_.is_turning ? last_spin_ : last_velocity_) < 0 && !agent.touches();
    if (!has_reversed) reversing_ = {};
    if (reversing_.steps == 0)
      is_reversal_seen_ = length(motion) > least_kick * (safe_.is_turning ? 1 : agent.top_speed);
    reversing_.extend(agent);
    const bool rings = is_reversal_seen_ && reversing_.steps > Reversals::enough_steps && is_own_doing(agent);
    if (!overcorrects(agent, safe_) || !(is_doomed_ || rings)) return;
    is_reported_ = true;
    report(agent, safe_.force, is_doomed_ ? Onset{agent.time(), agent.step()} : reversing_.onset,
           [&] { return diagnose_declared(agent); });
  }

  /// Critters that crowd one spot are thrown to and fro by each other, at any dt.
  static bool is_own_doing(const AgentSample& agent) {
    return squared(agent.applied(purposes::restless)) <= squared(agent.applied(judged)) / 4;
  }

  void report_found(const AgentSample& agent, int row, Onset onset, const Reporter& report,
                    FunctionRef<Diagnosis()> diagnose) {
    is_reported_ = true;
    // What the forces declare says more than what the motion shows.
    if (is_past(safe_, agent.world().dt()))
      return report(agent, safe_.force, onset, [&] { return diagnose_declared(agent); });
    report(agent, row, onset, diagnose);
  }

  /// A log declares nothing, so an overcorrection has to show by its even rate: in the moves, or in the forces.
  void watch_log(const AgentSample& agent, const Reporter& report) {
    const Vec force = agent.applied(judged);
    const bool has_reversed = glm::dot(agent.moved, std::exchange(last_velocity_, agent.moved)) < 0;
    const bool moves_ring =
        moves_.add(agent, agent.moved / agent.dt) && moves_.first_size() > least_kick * agent.top_speed;
    const bool forces_ring = !agent.has_derived_forces() && forces_.add(agent, force) &&
                             (has_reversed || forces_.ratio() > 1) &&
                             length(force) / agent.mass() * agent.dt > least_kick * agent.top_speed;
    if (moves_ring || forces_ring) {
      const Overcorrection& ringing = forces_ring ? forces_ : moves_;
      const int culprit = agent.strongest(judged);
      report_found(agent, culprit, ringing.onset(), report,
                   [&] { return diagnose_growth(agent, culprit, ringing.ratio(), 1 / ringing.rate()); });
    } else {
      watch_reversals(agent, report);
    }
  }

  void watch_reversals(const AgentSample& agent, const Reporter& report) {
    const Vec force = agent.applied(judged);
    const bool has_reversed = force_.add(force);
    const double growth = force_.growth();
    if (!has_reversed || growth <= 1) growing_ = {};
    if (!has_reversed) return;
    if (growth > 1) growing_.extend(agent);

    // Two steady forces that all but cancel can leave a remainder that flips, and neither is to blame for that.
    const int culprit = agent.strongest(judged);
    const bool is_its_own =
        glm::dot(agent.row(culprit).applied, std::exchange(last_strongest_, agent.row(culprit).applied)) < 0;
    // Rounding errors reverse too, and then a real force is a leap. So the one before must have shown as well.
    // A force that is derived from noisy positions reverses often, and now and then grows by chance, but stays small.
    const double least = agent.has_derived_forces() ? Reversals::enough_growth * least_kick : least_kick;
    const bool shows = length(force) / growth / agent.mass() * agent.dt > least * agent.top_speed;
    if (!is_its_own || !shows || !force_.explodes() || !is_own_doing(agent)) return;
    report_found(agent, culprit, growing_.onset, report,
                 [&] { return diagnose_growth(agent, culprit, growth, agent.dt / (1 + growth)); });
  }

  static int strongest_torque(const AgentSample& agent) {
    const auto size = [](const ForceRow& row) { return squared(row.torque); };
    return static_cast<int>(std::ranges::max_element(agent.rows, {}, size) - agent.rows.begin());
  }

  void watch_torque(const AgentSample& agent, const Reporter& report) {
    const Vec torque = net_torque(agent.traits(), agent.rows);
    const int culprit = strongest_torque(agent);
    if (!torque_.add(torque) || torque_.growth() <= 1) growing_torque_ = {};
    growing_torque_.extend(agent);
    if (torque_.explodes() && length(torque) / torque_.growth() / length(agent.inertia()) * agent.dt > least_kick) {
      return report_found(agent, culprit, growing_torque_.onset, report, [&] {
        return diagnose_growth(agent, culprit, torque_.growth(), agent.dt / (1 + torque_.growth()));
      });
    }
    // A limit on the torque may stop the growth while the spin is still small. A stiff spring that is declared to be
    // stable, or that an implicit method integrates, may rightly swing as fast.
    const bool chatters =
        glm::dot(agent.spin(), last_spin_) < 0 && torque_.persists() && !agent.touches() &&
        length(agent.spin() - last_spin_) > least_kick &&
        (!safe_.is_turning || agent.force(culprit)->turning_response(agent.traits()).stiffness == 0) &&
        integrator_named(agent.world().model.settings.integrator).spring_limit != unlimited;
    if (!chatters) chattering_spin_ = {};
    chattering_spin_.extend(agent);
    if (chattering_spin_.steps <= enough_spin_reversals) return;
    report_found(agent, culprit, chattering_spin_.onset, report,
                 [&] { return diagnose_motion(agent, StepSigns::Sign::spin_chatters); });
  }

  /// The signs that the lab and sweeps go by. They show a step later than the forces do, and say less of the cause.
  void watch_motion(const AgentSample& agent, const Reporter& report) {
    using Sign = StepSigns::Sign;
    const Vec velocity = std::exchange(last_velocity_, agent.velocity());
    const Vec spin = std::exchange(last_spin_, agent.spin());
    // A contact or a crowd turns a critter back whatever its forces are.
    if (agent.touches() || !is_own_doing(agent)) signs_ = {};
    const Sign sign =
        agent.is_fresh ? Sign::none : signs_.add(agent, velocity, spin, safe_.is_turning ? safe_ : SafeStep{});
    runaway_.add(agent);
    if (sign == Sign::none && !runaway_.is_exploding()) return;
    const bool is_spin = sign == Sign::spin_chatters || sign == Sign::torque_grows;
    const int culprit = is_spin ? strongest_torque(agent) : agent.strongest(purposes::physical | purposes::steering);
    report_found(agent, culprit, {agent.time(), agent.step()}, report, [&] { return diagnose_motion(agent, sign); });
  }

  /// A limit hides how far past the safe step dt is, and a force that only switches chatters at any dt, so neither sign
  /// settles the cause.
  Diagnosis diagnose_motion(const AgentSample& agent, StepSigns::Sign sign) const {
    if (sign != StepSigns::Sign::none) {
      return {fmt::format("At dt = {} each step overcorrects: {}.", quantity(agent.dt, "s"),
                          StepSigns::text(sign, agent.name()))};
    }
    return {
        fmt::format("Its motion has grown a thousandfold, and doubles every {}. If a shorter dt does not slow "
                    "that, a force has the wrong sign.",
                    quantity(runaway_.steps_to_double() * agent.dt, "s"))};
  }

  Diagnosis diagnose_declared(const AgentSample& agent) const {
    const Settings& settings = agent.world().model.settings;
    const std::string load = safe_.is_turning ? "an inertia of " + quantity(least_moment(agent.inertia()), "kg·m²")
                                              : "a mass of " + quantity(agent.mass(), "kg");
    const std::string evidence =
        swing_growth_rate(agent.world().model, safe_, safe_.dt) > 0
            ? fmt::format("A shorter dt only puts that off, since {} adds energy to a spring at every step.",
                          settings.integrator)
            : fmt::format("The largest safe dt is {}; a lower {} or a heavier critter raises it.",
                          quantity(safe_.dt, "s"), safe_.is_turning ? "gain" : "intensity");
    return {fmt::format("'{}' is too strong for {} at dt = {} under {}, so each step overcorrects.",
                        agent.label(safe_.force), load, quantity(settings.dt, "s"), settings.integrator),
            Cause::step_too_long,
            evidence,
            {.safe_dt = safe_.dt}};
  }

  /// An Euler step multiplies a velocity by 1 − c·dt/m. If that is −g, then dt / (1 + g) just brings it to rest;
  /// a spring that grows as fast allows a little more.
  static Diagnosis diagnose_growth(const AgentSample& agent, int force, double growth, double safe) {
    const std::string_view dt = agent.terms().word("dt");
    const bool is_named = force >= 0 && !agent.has_derived_forces();
    return {fmt::format("{} reverses at every step, to {} times its size, at {} = {}.",
                        is_named ? "'" + agent.label(force) + "'" : "Its motion", quantity(growth, ""), dt,
                        quantity(agent.dt, "s")),
            Cause::step_too_long,
            fmt::format("Each step corrects {} times its error. The largest safe {} is about {}.",
                        quantity(1 + growth, ""), dt, quantity(safe, "s")),
            {.safe_dt = safe}};
  }

  SafeStep safe_;
  bool is_doomed_ = false;  ///< What its forces declare is enough to be sure.
  Streak reversing_;
  bool is_reversal_seen_ = false;  ///< It was fast enough to be seen as that streak began.
  Reversals force_, torque_;
  Overcorrection moves_, forces_;
  Vec last_strongest_{};
  Streak growing_, growing_torque_, chattering_spin_;
  StepSigns signs_;
  Runaway runaway_;
  Vec last_velocity_{}, last_spin_{};
  bool is_reported_ = false;
};

}  // namespace

extern const FindingType unstable_step_finding{.name = "unstable-step",
                                               .help = "A drag, spring or gain is too strong for dt and the mass.",
                                               .make = make_detector<EachCritter<UnstableStepWatch>>};

}  // namespace feelforce
