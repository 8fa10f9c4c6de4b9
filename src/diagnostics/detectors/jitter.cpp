// Steering that reverses every step or few, and does not die down. It is a fault if the critter shakes, and only a note
// if it moves on smoothly. A flock's rules flicker as neighbours come and go, so they do not count.
#include <fmt/format.h>

#include "base/running_stats.hpp"
#include "diagnostics/detectors/detector.hpp"
#include "trace/blind_spots.hpp"

namespace feelforce {
namespace {

/// Counts the reversals of an acceleration, in episodes with no long gap.
class Chatter {
 public:
  static constexpr int enough_reversals = 24;  ///< A dozen cycles: more than any one manoeuvre has.

  struct Episode {
    Streak streak;
    int reversals = 0;
    int snaps = 0;
    int straight_back = 0;  ///< The reversals that were along the line of the push before.
    int turnabouts = 0;     ///< How often the velocity has reversed, stopped dead or started from rest meanwhile.
    double early_size = 0;  ///< The sum of the pushes in the first half of the episode.
    RunningStats size;
  };

  /// Returns whether it has reversed.
  bool add(const AgentSample& agent, const Vec& push, const Vec& velocity) {
    if (episode_.reversals == enough_reversals) episode_ = {};
    const double size = length(push);
    const bool is_noticeable = size * agent.dt * agent.think_steps() > least_kick * agent.top_speed;
    const double along = glm::dot(push, last_push_);
    const bool reverses = is_noticeable && along < 0 && along < reversal_cosine * size * length(last_push_);
    const Vec before = std::exchange(previous_push_, push);
    if (reverses || episode_.reversals > 0) {
      episode_.streak.extend(agent);
      const double faster = std::max(squared(velocity), squared(last_velocity_));
      episode_.turnabouts += squared(velocity - last_velocity_) > jolt * jolt * faster ? 1 : 0;
    }
    last_velocity_ = velocity;
    if (reverses) {
      episode_.snaps += glm::dot(push, before) < -least_snap * std::max(squared(push), squared(before)) ? 1 : 0;
      episode_.straight_back += along < straight_cosine * size * length(last_push_) ? 1 : 0;
      episode_.early_size += 2 * episode_.reversals++ < enough_reversals ? size : 0;
      episode_.size.add(size);
      quiet_steps_ = 0;
    } else if (++quiet_steps_ > longest_gap * agent.think_steps()) {
      episode_ = {};
    }
    if (reverses || is_zero(last_push_) || quiet_steps_ > longest_gap * agent.think_steps()) last_push_ = push;
    return reverses;
  }

  /// Whether the episode is complete, was quick, and has not died down.
  bool is_jitter(const AgentSample& agent) const {
    const int mean_gap = episode_.snaps >= mostly_snaps * enough_reversals ? snap_gap : smooth_gap;
    const double late_size = episode_.size.mean() * enough_reversals - episode_.early_size;
    return episode_.reversals == enough_reversals && late_size > undamped_share * episode_.early_size &&
           episode_.streak.steps <= enough_reversals * mean_gap * agent.think_steps();
  }

  const Episode& episode() const { return episode_; }

  /// "reversed 24 times in ..."
  std::string words(const AgentSample& agent) const {
    return fmt::format("reversed {} times in {} steps ({}), by {} each way", enough_reversals, episode_.streak.steps,
                       quantity(episode_.streak.seconds, "s"), agent.shown(episode_.size.mean(), "m/s²"));
  }

  static Symptom symptom(const AgentSample& agent) {
    return symptom_of(agent, agent.goal ? agent.goal->distance : 0, length(agent.velocity()));
  }

 private:
  static constexpr double reversal_cosine = -0.5;  ///< A turn of the push by over 120° is a reversal.
  static constexpr double straight_cosine = -0.95;
  static constexpr double jolt = 0.9;            ///< Of the speed. A change of as much in one step is no smooth motion.
  static constexpr double least_kick = 1e-4;     ///< Of the top speed, in one think. Less is rounding.
  static constexpr double undamped_share = 0.7;  ///< Late pushes against early ones. Less is dying down by itself.

  // A snap is a reversal within one step, from at least a quarter of the push one way. It is two rules taking turns at
  // a boundary, which momentum stretches out. A smooth reversal that is as slow is only a swing. Gaps are in thinks.
  static constexpr double least_snap = 0.25;
  static constexpr double mostly_snaps = 0.75;
  static constexpr int smooth_gap = 5;    ///< The longest mean gap between smooth reversals.
  static constexpr int snap_gap = 15;     ///< The longest mean gap between snaps.
  static constexpr int longest_gap = 30;  ///< A longer gap ends the episode.

  Vec last_push_{};      ///< The push at the last reversal.
  Vec previous_push_{};  ///< The push in the step before.
  Vec last_velocity_{};
  int quiet_steps_ = 0;
  Episode episode_;
};

/// Follows the steering forces, and finds the one to blame.
class ChatteringForces {
 public:
  /// Returns whether it has reported a fault.
  bool see(const AgentSample& agent, const Reporter& report) {
    forces_.resize(agent.rows.size());
    if (!chatter_.add(agent, steering_push(agent), agent.velocity())) return false;
    add_reversal(agent);
    if (!chatter_.is_jitter(agent)) return false;
    const int force = culprit(agent);
    const bool shakes = chatter_.episode().turnabouts >= least_turnabouts;
    report.findings.add(
        {report.type, agent, force, chatter_.episode().streak.onset, shakes ? Severity::fault : Severity::note},
        [&] { return diagnose(agent, force, shakes); });
    return shakes;
  }

 private:
  static constexpr double interrupted_weight = 0.1;  ///< The blame for a force that only gives way to another.
  static constexpr int least_turnabouts = 6;         ///< Three cycles: a turn or a bounce reverses it only once.

  /// One force's part in an episode.
  struct ForceHistory {
    Vec latest{};       ///< When it last had a turn, under a dither.
    Vec last{};         ///< At the last reversal.
    double change = 0;  ///< How far it has jumped, in all, from one reversal to the next.
    int reversals = 0;
  };

  /// The acceleration from the steady steering; zero while the restless steering is the stronger.
  Vec steering_push(const AgentSample& agent) {
    const Vec own = agent.dithers ? sum_of_turns(agent) : agent.applied(purposes::steady);
    return squared(own) > squared(agent.applied(purposes::restless)) ? own / agent.mass() : Vec{};
  }

  /// Forces that take turns are meant to differ, so each counts as it was in its last turn.
  Vec sum_of_turns(const AgentSample& agent) {
    Vec sum{};
    for (int row = 0; row < agent.row_count(); ++row) {
      Vec& latest = forces_[static_cast<std::size_t>(row)].latest;
      if (agent.row(row).status != Status::skipped) latest = agent.row(row).applied;
      if (agent.is_among(row, purposes::steady)) sum += latest;
    }
    return sum;
  }

  void add_reversal(const AgentSample& agent) {
    const bool is_first = chatter_.episode().reversals == 1;
    for (int force = 0; force < agent.row_count(); ++force) {
      ForceHistory& history = forces_[static_cast<std::size_t>(force)];
      const Vec now = agent.dithers ? history.latest : agent.row(force).applied;
      if (is_first) history = {history.latest, now};
      if (agent.is_among(force, purposes::steering)) history.change += length(now - history.last);
      history.reversals += glm::dot(now, history.last) < 0 ? 1 : 0;
      history.last = now;
    }
  }

  /// The force that jumps most. Where one only takes turns with the goal's, the one that cuts in is named.
  int culprit(const AgentSample& agent) const {
    int found = -1;
    double most = 0;
    for (int force = 0; force < agent.row_count(); ++force) {
      const bool is_interrupted = agent.goal && agent.goal->force == force && !reverses_alone(force);
      const double change = forces_[static_cast<std::size_t>(force)].change * (is_interrupted ? interrupted_weight : 1);
      if (change <= most) continue;
      most = change;
      found = force;
    }
    return found;
  }

  bool reverses_alone(int force) const {
    return 2 * forces_[static_cast<std::size_t>(force)].reversals > Chatter::enough_reversals;
  }

  Diagnosis diagnose(const AgentSample& agent, int force, bool shakes) const {
    Diagnosis found{.symptom = Chatter::symptom(agent)};
    if (force < 0) {
      found.message = fmt::format("Its steering {}.", chatter_.words(agent));
    } else if (reverses_alone(force)) {
      found.message = fmt::format("'{}' {}. Each correction goes too far, and the next has to undo it.",
                                  agent.label(force), chatter_.words(agent));
    } else {
      found.message = fmt::format("Its steering {}, as '{}' cuts in and out against the other forces.",
                                  chatter_.words(agent), agent.label(force));
      if (agent.goal && agent.goal->force >= 0 && agent.goal->force != force)
        found.symptom.rival = agent.label(agent.goal->force);
    }
    if (!shakes) found.message += " It moves on smoothly all the same.";
    return found;
  }

  Chatter chatter_;
  std::vector<ForceHistory> forces_;
};

/// Follows a logged agent's positions, whatever else is logged. Only shaking that can be seen counts: rounded positions
/// make an acceleration that reverses all the time, but they never make a moving agent step backwards.
class ShakingPositions {
 public:
  /// Returns whether the agent shakes.
  bool see(const AgentSample& agent) {
    const Vec velocity = agent.moved / agent.dt;
    const Vec before = std::exchange(last_velocity_, velocity);
    const bool shows = glm::dot(velocity, before) < 0 && !is_flicker(agent);
    return chatter_.add(agent, shows ? (velocity - before) / agent.dt : Vec{}, velocity) && chatter_.is_jitter(agent) &&
           is_regular(agent) && chatter_.episode().size.mean() * agent.dt > least_visible_change * agent.top_speed;
  }

  Onset onset() const { return chatter_.episode().streak.onset; }
  Diagnosis diagnose(const AgentSample& agent) const {
    return {.message = fmt::format("Its acceleration {}.", chatter_.words(agent)), .symptom = Chatter::symptom(agent)};
  }

 private:
  static constexpr double least_visible_change = 0.01;  ///< Of the top speed, in one frame.

  /// A coordinate that rests where the rounding changes flickers by a whole step, however little the agent moves.
  static bool is_flicker(const AgentSample& agent) {
    constexpr double faint_share = 0.1;
    if (!agent.trace->has_derived_velocity()) {
      const double speed = length(agent.moved) / agent.dt;
      return speed < faint_share * agent.top_speed && length(agent.velocity()) < faint_share * speed;
    }
    const Vec move = glm::abs(agent.moved);
    return std::max({move.x, move.y, move.z}) < 1.5 * agent.trace->position_grain();
  }

  /// Noise in a measured position reverses too, but by any amount and in any direction: its sizes vary by about half
  /// of their mean. A controller that overcorrects repeats itself.
  bool is_regular(const AgentSample& agent) const {
    constexpr double most_variation = 0.2;
    const Chatter::Episode& episode = chatter_.episode();
    // Beside a logged velocity only the largest of the noise gets past `is_flicker`: seldom, and at about one size.
    const bool is_picked = !agent.trace->has_derived_velocity() && episode.streak.steps > 2 * episode.reversals;
    return (!is_picked && episode.size.deviation() < most_variation * episode.size.mean()) ||
           episode.straight_back == Chatter::enough_reversals;
  }

  Chatter chatter_;
  Vec last_velocity_{};
};

class JitterWatch {
 public:
  static bool applies_to(const AgentSample& agent) { return agent.is_from_game() || agent.count(purposes::steady) > 0; }

  void see(const AgentSample& agent, const Reporter& report) {
    // Between rows that are far apart, an ordinary turn looks like a reversal.
    if (is_reported_ || (agent.is_from_game() && agent.dt > coarse_gap)) return;
    if (!agent.has_derived_forces() && forces_.see(agent, report)) {
      // The forces tell more than the positions did.
      report.findings.withdraw(report.type, agent.id());
      is_reported_ = true;
    } else if (!has_shaken_ && (agent.is_from_game() || agent.has_derived_forces()) && positions_.see(agent)) {
      report.findings.add_provisional({report.type, agent, -1, positions_.onset()}, positions_.diagnose(agent));
      has_shaken_ = true;
    }
  }

 private:
  ChatteringForces forces_;
  ShakingPositions positions_;
  bool has_shaken_ = false;
  bool is_reported_ = false;
};

}  // namespace

extern const FindingType jitter_finding{"jitter", "The steering reverses every step or few, and does not die down.",
                                        make_detector<EachCritter<JitterWatch>>};

}  // namespace feelforce
