#include "diagnostics/detectors/shortfall.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/detectors/chase.hpp"
#include "diagnostics/detectors/declared_params.hpp"
#include "diagnostics/detectors/opposition.hpp"
#include "diagnostics/detectors/turning_circle.hpp"

namespace feelforce {
namespace {

/// Weighs the last three stretches of one critter's trip.
class ShortfallJudge {
 public:
  using Verdict = std::optional<ShortfallVerdict>;

  ShortfallJudge(const AgentSample& agent, const Progress& progress)
      : agent_(agent),
        progress_(progress),
        lately_(progress.lately()),
        distance_(agent.goal->distance),
        opposition_(agent, lately_, progress.goal_force()) {}

  Verdict judge(Traffic& traffic) const {
    if (!is_goal_still()) return is_crawling_after_quarry() ? Verdict(crawls()) : judge_chase(agent_, progress_);
    if (Verdict found = held_up(traffic)) return found;
    if (Verdict found = rebounds()) return found;
    if (Verdict found = circles()) return found;
    if (is_picking_up()) return std::nullopt;
    if (is_stalled() || is_settling_short() || is_sliding_to_a_stop()) return stalls();
    if (Verdict found = recedes()) return found;
    return is_crawling() || is_reined_in() ? Verdict(crawls()) : std::nullopt;
  }

 private:
  static constexpr double unseen_share = 0.02;   ///< Of the way to go. Covering less in three stretches is no progress.
  static constexpr double crawling_share = 0.1;  ///< Of the top speed.
  static constexpr double steady_spread = 0.1;   ///< A speed that varies by less than this share is steady.
  static constexpr double straight_share = 0.9;  ///< Of a path that must be in one direction.
  static constexpr double long_wait_seconds = 10;  ///< Longer than a game leaves an agent waiting on purpose.

  // ---- What the motion shows.

  bool is_goal_still() const { return lately_.goal_path <= std::max(unseen_share * distance_, 0.1 * lately_.path); }
  bool has_own_top_speed() const { return agent_.max_speed() != unlimited; }
  bool has_lasted_most_of_trip(const Stretch& stretch) const {
    return 2 * stretch.streak.seconds >= progress_.seconds();
  }

  /// Whether it is turning round or getting up speed, however slowly.
  bool is_picking_up() const {
    constexpr double clear_rise = 0.03;  // Of the speed.
    constexpr double kept_up = 0.9;      // Of the rise before. A speed that is levelling off rises by less.
    constexpr double rounding = 1e-4;
    const auto& [first, second, third] = progress_.last();
    const double now = third.closing_speed();
    const double earlier = second.closing_speed() - first.closing_speed();
    const double later = now - second.closing_speed();
    if (earlier <= 0 || later <= rounding * std::abs(now)) return false;
    if (later > kept_up * earlier) return true;
    const double limit = now + rest_of_series(earlier, later);
    return limit > now + clear_rise * std::abs(now) && limit > unseen_share * lately_.speed() + std::abs(now) / 4;
  }

  /// The sum of all the later terms of the geometric series that has these two in a row.
  static double rest_of_series(double earlier, double later) { return later * later / (earlier - later); }

  /// Whether it slows by one ratio from stretch to stretch, which will leave it with most of the way still to go.
  bool is_settling_short() const {
    constexpr double clear_slowing = 0.85;
    constexpr double most_share_covered = 0.4;
    const auto& [first, second, third] = progress_.last();
    const double rest = third.streak.seconds * rest_of_series(second.closing_speed(), third.closing_speed());
    return third.closed > 0 && third.closing_speed() < clear_slowing * second.closing_speed() &&
           second.closing_speed() < clear_slowing * first.closing_speed() && rest < most_share_covered * distance_ &&
           lately_.speed() < crawling_share * agent_.top_speed && opposition_.holds_back() &&
           !opposition_.is_from({Purpose::avoid});
  }

  /// Whether it slides along the scenery ever more slowly, towards the point that is nearest to its goal.
  bool is_sliding_to_a_stop() const {
    return lately_.is_against_scenery() && std::abs(lately_.closed) <= unseen_share * distance_ &&
           lately_.speed() < crawling_share * agent_.top_speed &&
           progress_.last()[2].speed() < progress_.last()[0].speed();
  }

  bool is_speed_steady() const {
    return std::ranges::all_of(progress_.last(), [&](const Stretch& each) {
      return std::abs(each.speed() - lately_.speed()) < steady_spread * lately_.speed();
    });
  }

  bool is_stalled() const {
    constexpr double resting_share = 0.01;  // Of the top speed.
    // One that is as slow as that from the start, and keeps it up, is crawling.
    const bool is_under_way = is_speed_steady() && lately_.closed > straight_share * lately_.path &&
                              lately_.speed() > crawling_share * agent_.fastest;
    return std::abs(lately_.closed) <= unseen_share * distance_ && !is_under_way &&
           length(lately_.travel) <=
               std::max(resting_share * agent_.top_speed * lately_.streak.seconds,
                        std::min(unseen_share * distance_, crawling_share * agent_.fastest * lately_.streak.seconds));
  }

  bool is_crawling() const {
    constexpr double least_seconds_to_go = 30;  // A max_speed may be only a safety limit, far above the pace meant.
    if (!has_own_top_speed() || lately_.closed <= 0 || lately_.speed() >= crawling_share * agent_.top_speed)
      return false;
    // One that is easing into its goal is slow too, but soon there. So is one that is coming to a stop.
    const double stretches_to_go = distance_ / lately_.closed;
    return stretches_to_go * lately_.streak.seconds * crawling_share > quickest_trip(agent_) &&
           stretches_to_go * lately_.streak.game_seconds > least_seconds_to_go && is_speed_steady() &&
           (agent_.goal->is_direct || opposition_.holds_back());
  }

  bool is_crawling_after_quarry() const {
    return is_crawling() && lately_.closed > straight_share * lately_.path && lately_.goal_path > 2 * lately_.path;
  }

  /// Whether other steering keeps it well under its speed for good, as a flee that subtracts the velocity does.
  bool is_reined_in() const {
    constexpr double most_share_of_speed = 0.6;  // Two such forces of one weight leave it a half.
    constexpr double least_slant = 0.02;  // As a sine. A force straight against the velocity may be a game's drag.
    if (!has_own_top_speed() || !is_speed_steady() || lately_.closed <= 0) return false;
    const Vec push = lately_.force(opposition_.rival());
    const bool is_slanted = length(glm::cross(unit(push), unit(lately_.travel))) > least_slant;
    const bool may_be_at_fault =
        opposition_.is_from({Purpose::other}) ||
        (agent_.is_from_game() && is_slanted && opposition_.is_from({Purpose::unknown, Purpose::crowd}));
    return may_be_at_fault && lately_.speed() < most_share_of_speed * agent_.top_speed && distance_ > lately_.closed;
  }

  // ---- The verdicts.

  static std::string time_of(const Stretch& stretch) { return quantity(stretch.streak.seconds, "s"); }
  std::string metres(double value) const { return agent_.shown(value, "m"); }
  std::string pace(double value) const { return agent_.shown(value, "m/s"); }

  ShortfallVerdict stalls() const {
    ShortfallVerdict found(agent_, Shortfall::stalls, lately_,
                           fmt::format("It has all but stopped {} short of its goal, on a trip of {}.",
                                       metres(distance_), metres(agent_.furthest)));
    if (has_goal_in_turning_circle(agent_)) {
      blame_turning_circle(found.diagnosis);
    } else if (!agent_.is_logged() && agent_.force(progress_.goal_force())->has_no_way(agent_)) {
      found.diagnosis.cause = Cause::blocked;
      found.diagnosis.evidence = "There is no way round the scenery that is wide enough for it.";
    } else if (const double radius = stop_radius(); distance_ <= radius) {
      found.is_fault = false;
      found.diagnosis.cause = Cause::arrival_radius;
      found.diagnosis.evidence =
          fmt::format("It is within the {} at which it is told to stop, which may be meant.", metres(radius));
    } else if (!opposition_.explain(found.diagnosis)) {
      judge_unopposed_stall(found);
    }
    return found;
  }

  void judge_unopposed_stall(ShortfallVerdict& found) const {
    if (!agent_.is_logged() && lately_.steps_on_scenery > 0) {
      found.diagnosis.cause = Cause::blocked;
      found.diagnosis.evidence = "It keeps bouncing off the scenery, and needs a route round it.";
      return;
    }
    found.is_fault = has_never_set_off() || rests_at_origin();
    if (has_gone_elsewhere() || rests_at_origin()) {
      found.diagnosis.symptom.shortfall = Shortfall::wrong_way;
      found.diagnosis.message += " It went straight to some other place.";
    } else if (!found.is_fault) {
      found.diagnosis.message += " Nothing is seen to hold it, so it may mean to keep that range.";
    }
  }

  /// As its force declares it. Zero if there is none.
  double stop_radius() const {
    if (agent_.is_logged()) return 0;
    for (const Param& param : declared_params(*agent_.force(progress_.goal_force()))) {
      if (param.role == ParamRole::stop_radius) return *std::get<double*>(param.field);
    }
    return 0;
  }

  bool has_never_set_off() const {
    return agent_.fastest == 0 && has_own_top_speed() && lately_.goal_path == 0 &&
           !is_intent_unknown(agent_, progress_);
  }

  /// Whether its trip was straight, and led neither towards its goal nor away from it.
  bool has_gone_elsewhere() const {
    const Stretch& whole = progress_.whole();
    return whole.path > crawling_share * agent_.furthest && length(whole.travel) > straight_share * whole.path &&
           std::abs(whole.closed) < straight_share * whole.path;
  }

  /// A target that was never set is (0, 0, 0). It must have had to leave the way to its goal to get there.
  bool rests_at_origin() const {
    return length(agent_.position()) < unseen_share * distance_ && agent_.nearest < (1 - steady_spread) * distance_;
  }

  ShortfallVerdict crawls() const {
    ShortfallVerdict found(
        agent_, Shortfall::crawls, lately_,
        fmt::format("It moves at {} of a possible {}, so the {} still to go would take it {}.", pace(lately_.speed()),
                    pace(agent_.top_speed), metres(distance_), quantity(distance_ / lately_.closing_speed(), "s")));
    if (opposition_.explain(found.diagnosis)) return found;
    // One that has been quicker may be sneaking up, or sliding along a wall that is not logged.
    found.is_fault = !is_intent_unknown(agent_, progress_) &&
                     (!agent_.is_logged() || agent_.fastest < 2 * crawling_share * agent_.top_speed);
    if (!found.is_fault) return found;
    found.diagnosis.cause = Cause::too_slow;
    found.diagnosis.evidence =
        fmt::format("Nothing is seen to be in its way, and it keeps to {:.2g}% of its top speed.",
                    100 * lately_.speed() / agent_.top_speed);
    return found;
  }

  Verdict recedes() const {
    const bool keeps_receding =
        std::ranges::all_of(progress_.last(), [](const Stretch& each) { return each.closed < 0; });
    if (!keeps_receding ||
        -lately_.closed < unseen_share * std::min(distance_, agent_.top_speed * lately_.streak.seconds))
      return std::nullopt;
    // A way round something, or a flight from a passing danger, is only a part of a trip.
    const bool is_lasting = has_lasted_most_of_trip(progress_.slow());
    ShortfallVerdict found(agent_, Shortfall::blown_away, lately_,
                           fmt::format("It is carried away from its goal at {}, and is now {} from it.",
                                       pace(-lately_.closing_speed()), metres(distance_)));
    if (opposition_.explain(found.diagnosis)) {
      const bool is_passing = !opposition_.is_from(purposes::physical);
      return is_lasting || !is_passing ? std::optional(found) : std::nullopt;
    }
    const bool is_own_doing = agent_.count(purposes::aimless) == 0;
    const bool is_straight = length(lately_.travel) > straight_share * lately_.path;
    if (!is_lasting || !is_straight || !is_own_doing || distance_ < agent_.furthest) return std::nullopt;
    return goes_wrong_way(agent_, progress_, lately_);
  }

  Verdict held_up(Traffic& traffic) const {
    constexpr double least_deadlock_seconds = 5;  // Two that meet in a door take a moment to sort it out.
    const Stretch& slow = progress_.slow();
    if (slow.streak.steps < lately_.streak.steps || lately_.speed() > 3 * crawling_share * agent_.top_speed)
      return std::nullopt;
    const bool has_touched = slow.steps_on_critters > 0;
    const bool is_crowd_force = opposition_.is_from({Purpose::crowd});
    // In a scene only a contact or a force can hold it. A game may hold its agents in ways that it does not log.
    const bool may_be_held =
        has_touched || is_crowd_force ||
        (agent_.is_logged() && !opposition_.holds_back() && agent_.fastest > 2 * crawling_share * agent_.top_speed) ||
        (!agent_.is_logged() && avoids_fellows());
    const Traffic::Jam jam = may_be_held ? traffic.jam_around(agent_) : Traffic::Jam{};
    // A force that avoids scenery as well may be holding it off a wall.
    const bool is_only_for_crowds = is_crowd_force && agent_.info(opposition_.rival()).purpose == Purpose::crowd;
    if (jam.neighbour < 0 && !has_touched && !is_only_for_crowds) return std::nullopt;

    ShortfallVerdict found(agent_, Shortfall::held_up, slow,
                           fmt::format("Others have held it up for {}, and it is still {} from its goal.",
                                       time_of(slow), metres(distance_)));
    const auto name = [&](int index) { return agent_.world().critter(index).name(); };
    const bool has_waited =
        slow.streak.has_lasted(least_deadlock_seconds) && slow.streak.seconds > quickest_trip(agent_);
    if (jam.claimant >= 0 && 2 * distance_ < agent_.furthest) {
      // A pack that keeps its spacing about a goal may be just what was wanted.
      found.is_fault = agent_.is_from_game() ? has_touched || jam.is_pressed : has_touched;
      found.diagnosis.cause = Cause::shared_goal;
      found.diagnosis.evidence =
          fmt::format("'{}' has the same goal, and there is room on it for only one.", name(jam.claimant));
    } else if (jam.oncoming >= 0 && has_waited) {
      found.diagnosis.cause = Cause::deadlock;
      found.diagnosis.evidence =
          fmt::format("'{}' is trying to come the other way, and neither gives way.", name(jam.oncoming));
    } else if (lately_.is_against_scenery()) {
      return std::nullopt;
    } else {
      // A queue moves up. A game's may also wait for something that its log does not show.
      found.is_fault = !agent_.is_from_game() && has_waited && slow.streak.has_lasted(long_wait_seconds) &&
                       (has_touched || (is_crowd_force && jam.neighbour >= 0)) && jam.claimant < 0 &&
                       lately_.closed < unseen_share * distance_ && slow.closed < crawling_share * agent_.furthest;
    }
    return found;
  }

  bool avoids_fellows() const {
    const auto& infos = agent_.traits().force_infos;
    return !opposition_.holds_back() &&
           std::ranges::any_of(infos, [](const ForceInfo& info) { return info.abilities.shuns == Shuns::fellows; });
  }

  /// Whether it has spiralled outwards since it set off, as it does if it steers at right angles to its goal.
  bool goes_sideways() const {
    const Stretch& whole = progress_.whole();
    return agent_.nearest > (1 - unseen_share) * progress_.first_distance() &&
           distance_ >= agent_.furthest * (1 - 1e-3) && distance_ > (1 + unseen_share) * progress_.first_distance() &&
           length(whole.swept) > pi && is_speed_steady();
  }

  static void blame_turning_circle(Diagnosis& found) {
    found.cause = Cause::turning_circle;
    found.evidence = "Its goal is inside the tightest circle that it can turn.";
  }

  /// An elastic critter touches a wall for only a step at a time, and may never come to rest against it.
  Verdict rebounds() const {
    constexpr int least_bounces = 3;
    const Stretch& fruitless = progress_.fruitless();
    const bool keeps_bouncing = fruitless.steps_on_scenery >= least_bounces && !fruitless.is_against_scenery() &&
                                lately_.steps_on_scenery > 0 && fruitless.streak.steps >= lately_.streak.steps;
    // One that works its way along a wall, bounce by bounce, will get round the end.
    const bool gets_nowhere = length(fruitless.travel) < fruitless.path / 2 &&
                              fruitless.streak.seconds > quickest_trip(agent_) && !is_stalled();
    if (agent_.is_logged() || !agent_.goal->is_direct || !keeps_bouncing || !gets_nowhere ||
        agent_.count(purposes::aimless) > 0 || agent_.nearest <= agent_.goal_reach()) {
      return std::nullopt;
    }
    return ShortfallVerdict(agent_, Shortfall::stalls, fruitless,
                            fmt::format("It has bounced off the scenery for {}, and has come no nearer than {}.",
                                        time_of(fruitless), metres(agent_.nearest)));
  }

  Verdict circles() const {
    constexpr double least_trips = 4;  // A long way round may take three times as long as the straight line.
    const Stretch& fruitless = progress_.fruitless();
    if (fruitless.streak.steps < lately_.streak.steps || agent_.count(purposes::aimless) > 0) return std::nullopt;
    const bool has_been_there = agent_.nearest <= std::max(unseen_share * agent_.furthest, agent_.goal_reach());
    const bool is_on_path = !agent_.goal->is_direct && !agent_.follows_route();
    const bool has_lapped = !is_on_path && length(fruitless.swept) > (goes_sideways() ? pi : 2 * pi) &&
                            length(lately_.swept) > unseen_share;
    const bool roams = !agent_.follows_route() && fruitless.streak.has_lasted(long_wait_seconds) &&
                       fruitless.streak.seconds > least_trips * quickest_trip(agent_) &&
                       lately_.speed() > crawling_share * agent_.top_speed &&
                       length(fruitless.travel) < fruitless.path / 2;
    if (has_been_there || (!has_lapped && !roams)) return std::nullopt;
    ShortfallVerdict found(agent_, Shortfall::circles, fruitless,
                           fmt::format("It has {} for {}, and has come no nearer than {}.",
                                       has_lapped ? "gone round its goal" : "moved to and fro", time_of(fruitless),
                                       metres(agent_.nearest)));
    if (has_goal_in_turning_circle(agent_)) blame_turning_circle(found.diagnosis);
    // One that has gone sideways from the very start was never heading there.
    if (agent_.is_from_game() && goes_sideways()) {
      found.diagnosis.symptom.shortfall = Shortfall::wrong_way;
      return found;
    }
    // A game's agent may be on patrol about its target, and a flock mills about one.
    found.is_fault =
        !agent_.is_logged() && !is_intent_unknown(agent_, progress_) && agent_.count({Purpose::crowd}) == 0;
    return found;
  }

  const AgentSample& agent_;
  const Progress& progress_;
  Stretch lately_;
  double distance_;
  Opposition opposition_;
};

}  // namespace

std::optional<ShortfallVerdict> judge_shortfall(const AgentSample& agent, const Progress& progress, Traffic& traffic) {
  return ShortfallJudge(agent, progress).judge(traffic);
}

}  // namespace feelforce
