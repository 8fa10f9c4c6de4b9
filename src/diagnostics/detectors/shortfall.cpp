#include "diagnostics/detectors/shortfall.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/detectors/turning_circle.hpp"
#include "sim/forces/geometry.hpp"

namespace feelforce {
namespace {

/// Weighs the last three stretches of one critter's trip.
class ShortfallJudge {
 public:
  using Verdict = std::optional<ShortfallVerdict>;

  ShortfallJudge(const AgentSample& agent, const Progress& progress)
      : agent_(agent), progress_(progress), lately_(progress.lately()), distance_(agent.goal->distance) {
    find_rival();
  }

  Verdict judge(Traffic& traffic) const {
    if (!is_goal_still()) return is_crawling_after_quarry() ? Verdict(crawls()) : never_gains();
    if (Verdict found = held_up(traffic)) return found;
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
  static constexpr double opposing_share = 0.5;  ///< Of the goal force's pull. A rival that takes more holds it back.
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
           lately_.speed() < crawling_share * agent_.top_speed && is_opposed() &&
           agent_.purpose(rival_) != Purpose::avoid;
  }

  /// Whether it slides along the scenery ever more slowly, towards the point that is nearest to its goal.
  bool is_sliding_to_a_stop() const {
    return 2 * lately_.steps_on_scenery > lately_.streak.steps &&
           std::abs(lately_.closed) <= unseen_share * distance_ &&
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
           (agent_.goal->is_direct || is_opposed());
  }

  bool is_crawling_after_quarry() const {
    return is_crawling() && lately_.closed > straight_share * lately_.path && lately_.goal_path > 2 * lately_.path;
  }

  /// Whether other steering keeps it well under its speed for good, as a flee that subtracts the velocity does.
  bool is_reined_in() const {
    constexpr double most_share_of_speed = 0.6;  // Two such forces of one weight leave it a half.
    constexpr double least_slant = 0.02;  // As a sine. A force straight against the velocity may be a game's drag.
    if (!is_opposed() || !has_own_top_speed() || !is_speed_steady() || lately_.closed <= 0) return false;
    const Purpose purpose = agent_.purpose(rival_);
    const bool is_slanted = length(glm::cross(unit(lately_.force(rival_)), unit(lately_.travel))) > least_slant;
    const bool may_be_at_fault =
        purpose == Purpose::other ||
        (agent_.is_from_game() && is_slanted && (purpose == Purpose::unknown || purpose == Purpose::crowd));
    return may_be_at_fault && lately_.speed() < most_share_of_speed * agent_.top_speed && distance_ > lately_.closed;
  }

  // ---- What the forces show.

  double towards_goal(const Vec& force) const { return glm::dot(force, way_); }
  double pull() const { return towards_goal(lately_.force(progress_.goal_force())); }
  bool is_opposed() const { return rival_ >= 0 && pull() > 0 && opposition_ > opposing_share * pull(); }

  bool is_starved() const {
    constexpr double crumbs = 0.05;
    return rival_ >= 0 && agent_.is_among(rival_, purposes::steering) && towards_goal(lately_.asked) > 0 &&
           length(lately_.force(progress_.goal_force())) * lately_.streak.seconds < crumbs * length(lately_.asked);
  }

  void find_rival() {
    way_ = unit(agent_.goal->is_direct ? agent_.goal->offset : lately_.asked);
    double most = 0;
    for (int row = 0; row < agent_.row_count(); ++row) {
      if (row == progress_.goal_force() || agent_.info(row).is_group()) continue;
      const double against = -towards_goal(lately_.force(row));
      opposition_ += against;
      if (against <= most) continue;
      most = against;
      rival_ = row;
    }
  }

  /// Whether a script has the goal. Its target may as well be something to flee or to keep watch on.
  bool is_intent_unknown() const {
    return !agent_.is_logged() && agent_.purpose(progress_.goal_force()) == Purpose::unknown;
  }

  /// Names what holds it back, if the scenery or its forces show that. Returns whether they do.
  bool explain(Diagnosis& found) const {
    if (2 * lately_.steps_on_scenery > lately_.streak.steps) {
      found.cause = Cause::blocked;
      found.evidence = "It is against the scenery. Steering does not plan a route round what is in the way.";
      return true;
    }
    if ((!is_opposed() && !is_starved()) || agent_.is_among(rival_, {Purpose::wander, Purpose::player})) return false;
    found.symptom.rival = agent_.label(rival_);
    const std::string& own = agent_.label(progress_.goal_force());
    const std::string push = agent_.shown(-towards_goal(lately_.force(rival_)), "N");
    if (is_starved()) {
      found.cause = Cause::starved;
      found.evidence =
          fmt::format("'{}' asks for {} and gets next to nothing, while '{}' pushes it back with {}.", own,
                      agent_.shown(length(lately_.asked) / lately_.streak.seconds, "N"), found.symptom.rival, push);
    } else {
      found.cause = agent_.info(rival_).purpose == Purpose::avoid ? Cause::blocked : Cause::opposed_forces;
      found.evidence = fmt::format("'{}' pulls it towards its goal with {}, and '{}' pushes it back with {}.", own,
                                   agent_.shown(pull(), "N"), found.symptom.rival, push);
    }
    return true;
  }

  // ---- The verdicts.

  ShortfallVerdict verdict(Shortfall shortfall, const Stretch& over, const std::string& message) const {
    Symptom symptom = symptom_of(agent_, over.streak.seconds, distance_, over.speed());
    symptom.shortfall = shortfall;
    symptom.closing_speed = over.closing_speed();
    symptom.goal_speed = over.goal_speed();
    return {.onset = progress_.last()[1].streak.onset, .diagnosis = {.message = message, .symptom = symptom}};
  }

  static Severity fault_if(bool is_fault) { return is_fault ? Severity::fault : Severity::note; }
  static std::string time_of(const Stretch& stretch) { return quantity(stretch.streak.seconds, "s"); }
  std::string metres(double value) const { return agent_.shown(value, "m"); }
  std::string pace(double value) const { return agent_.shown(value, "m/s"); }

  ShortfallVerdict stalls() const {
    ShortfallVerdict found = verdict(Shortfall::stalls, lately_,
                                     fmt::format("It has all but stopped {} short of its goal, on a trip of {}.",
                                                 metres(distance_), metres(agent_.furthest)));
    if (has_goal_in_turning_circle(agent_)) {
      blame_turning_circle(found.diagnosis);
    } else if (!agent_.is_logged() && agent_.force(progress_.goal_force())->has_no_way(agent_)) {
      found.diagnosis.cause = Cause::blocked;
      found.diagnosis.evidence = "There is no way round the scenery that is wide enough for it.";
    } else if (const double radius = stop_radius(); distance_ <= radius) {
      found.severity = Severity::note;
      found.diagnosis.cause = Cause::arrival_radius;
      found.diagnosis.evidence =
          fmt::format("It is within the {} at which it is told to stop, which may be meant.", metres(radius));
    } else if (!explain(found.diagnosis)) {
      found.severity = fault_if(has_never_set_off() || rests_at_origin());
      if (found.severity == Severity::note)
        found.diagnosis.message += " Nothing is seen to hold it, so it may mean to keep that range.";
    }
    return found;
  }

  /// As its force declares it. Zero if there is none.
  double stop_radius() const {
    if (agent_.is_logged()) return 0;
    // A part cannot be copied, and its fields are only read here.
    for (const Param& param : const_cast<Force*>(agent_.force(progress_.goal_force()))->params()) {
      if (param.role == ParamRole::stop_radius) return *std::get<double*>(param.field);
    }
    return 0;
  }

  bool has_never_set_off() const {
    return agent_.fastest == 0 && has_own_top_speed() && lately_.goal_path == 0 && !is_intent_unknown();
  }

  /// A target that was never set is (0, 0, 0). It must have had to leave the way to its goal to get there.
  bool rests_at_origin() const {
    return length(agent_.position()) < unseen_share * distance_ && agent_.nearest < (1 - steady_spread) * distance_;
  }

  ShortfallVerdict crawls() const {
    ShortfallVerdict found = verdict(
        Shortfall::crawls, lately_,
        fmt::format("It moves at {} of a possible {}, so the {} still to go would take it {}.", pace(lately_.speed()),
                    pace(agent_.top_speed), metres(distance_), quantity(distance_ / lately_.closing_speed(), "s")));
    if (explain(found.diagnosis)) return found;
    // One that has been quicker may be sneaking up, or sliding along a wall that is not logged.
    found.severity = fault_if(!is_intent_unknown() &&
                              (!agent_.is_logged() || agent_.fastest < 2 * crawling_share * agent_.top_speed));
    if (found.severity == Severity::note) return found;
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
    ShortfallVerdict found = verdict(Shortfall::blown_away, lately_,
                                     fmt::format("It is carried away from its goal at {}, and is now {} from it.",
                                                 pace(-lately_.closing_speed()), metres(distance_)));
    if (explain(found.diagnosis)) {
      const bool is_passing = rival_ < 0 || agent_.is_among(rival_, purposes::steering);
      return is_lasting || !is_passing ? std::optional(found) : std::nullopt;
    }
    const bool is_own_doing = agent_.count({Purpose::wander, Purpose::player}) == 0;
    const bool is_straight = length(lately_.travel) > straight_share * lately_.path;
    if (!is_lasting || !is_straight || !is_own_doing || distance_ < agent_.furthest) return std::nullopt;
    found.severity = fault_if(!is_intent_unknown());
    found.diagnosis.symptom.shortfall = Shortfall::wrong_way;
    found.diagnosis.message = fmt::format("It goes steadily away from its goal: it was {} from it, and is now {}.",
                                          metres(agent_.nearest), metres(distance_));
    return found;
  }

  Verdict held_up(Traffic& traffic) const {
    constexpr double least_deadlock_seconds = 5;  // Two that meet in a door take a moment to sort it out.
    const Stretch& slow = progress_.slow();
    if (slow.streak.steps < lately_.streak.steps || lately_.speed() > 3 * crawling_share * agent_.top_speed)
      return std::nullopt;
    const bool has_touched = slow.steps_on_critters > 0;
    const bool is_crowd_force = is_opposed() && agent_.purpose(rival_) == Purpose::crowd;
    // In a scene only a contact or a force can hold it. A game may hold its agents in ways that it does not log.
    const bool may_be_held =
        has_touched || is_crowd_force ||
        (agent_.is_logged() && !is_opposed() && agent_.fastest > 2 * crawling_share * agent_.top_speed) ||
        (!agent_.is_logged() && avoids_fellows());
    const Traffic::Jam jam = may_be_held ? traffic.jam_around(agent_) : Traffic::Jam{};
    // A force that avoids scenery as well may be holding it off a wall.
    const bool is_only_for_crowds = is_crowd_force && agent_.info(rival_).purpose == Purpose::crowd;
    if (jam.neighbour < 0 && !has_touched && !is_only_for_crowds) return std::nullopt;

    ShortfallVerdict found = verdict(Shortfall::held_up, slow,
                                     fmt::format("Others have held it up for {}, and it is still {} from its goal.",
                                                 time_of(slow), metres(distance_)));
    const auto name = [&](int index) { return agent_.world().critter(index).name(); };
    const bool has_waited =
        slow.streak.has_lasted(least_deadlock_seconds) && slow.streak.seconds > quickest_trip(agent_);
    if (jam.claimant >= 0 && 2 * distance_ < agent_.furthest) {
      // A pack that keeps its spacing about a goal may be just what was wanted.
      found.severity = fault_if(agent_.is_from_game() ? has_touched || jam.is_pressed : has_touched);
      found.diagnosis.cause = Cause::shared_goal;
      found.diagnosis.evidence =
          fmt::format("'{}' has the same goal, and there is room on it for only one.", name(jam.claimant));
    } else if (jam.oncoming >= 0 && has_waited) {
      found.diagnosis.cause = Cause::deadlock;
      found.diagnosis.evidence =
          fmt::format("'{}' is trying to come the other way, and neither gives way.", name(jam.oncoming));
    } else {
      // A queue moves up. A game's may also wait for something that its log does not show.
      found.severity =
          fault_if(!agent_.is_from_game() && has_waited && slow.streak.has_lasted(long_wait_seconds) &&
                   (has_touched || (is_crowd_force && jam.neighbour >= 0)) && jam.claimant < 0 &&
                   lately_.closed < unseen_share * distance_ && slow.closed < crawling_share * agent_.furthest);
    }
    return found;
  }

  bool avoids_fellows() const {
    const auto& infos = agent_.traits().force_infos;
    return !is_opposed() &&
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

  Verdict circles() const {
    constexpr double least_trips = 4;  // A long way round may take three times as long as the straight line.
    const Stretch& fruitless = progress_.fruitless();
    if (fruitless.streak.steps < lately_.streak.steps || agent_.count({Purpose::wander, Purpose::player}) > 0)
      return std::nullopt;
    const bool has_been_there = agent_.nearest <= std::max(unseen_share * agent_.furthest, agent_.goal_reach());
    const bool is_on_path = !agent_.goal->is_direct && !agent_.follows_route();
    const bool has_lapped = !is_on_path && length(fruitless.swept) > (goes_sideways() ? pi : 2 * pi) &&
                            length(lately_.swept) > unseen_share;
    const bool roams = !agent_.follows_route() && fruitless.streak.has_lasted(long_wait_seconds) &&
                       fruitless.streak.seconds > least_trips * quickest_trip(agent_) &&
                       lately_.speed() > crawling_share * agent_.top_speed &&
                       length(fruitless.travel) < fruitless.path / 2;
    if (has_been_there || (!has_lapped && !roams)) return std::nullopt;
    ShortfallVerdict found = verdict(Shortfall::circles, fruitless,
                                     fmt::format("It has {} for {}, and has come no nearer than {}.",
                                                 has_lapped ? "gone round its goal" : "moved to and fro",
                                                 time_of(fruitless), metres(agent_.nearest)));
    if (has_goal_in_turning_circle(agent_)) blame_turning_circle(found.diagnosis);
    // One that has gone sideways from the very start was never heading there.
    if (agent_.is_from_game() && goes_sideways()) {
      found.diagnosis.symptom.shortfall = Shortfall::wrong_way;
      return found;
    }
    // A game's agent may be on patrol about its target, and a flock mills about one.
    found.severity = fault_if(!agent_.is_logged() && !is_intent_unknown() && agent_.count({Purpose::crowd}) == 0);
    return found;
  }

  Verdict never_gains() const {
    constexpr double flat_out = 0.75;       // Of the fastest that it has gone.
    constexpr double kept_station = 0.85;   // A follower's least distance is within this share of its greatest.
    constexpr double close_quarters = 0.2;  // Of the trip. From there on, a miss is a part of the chase.
    const Stretch& chase = progress_.whole();
    const Stretch& fruitless = progress_.fruitless();
    const bool keeps_station =
        lately_.nearest > kept_station * lately_.furthest && fruitless.nearest > kept_station * fruitless.furthest;
    if (chase.path == 0 || chase.speed() < flat_out * agent_.fastest ||
        agent_.nearest < close_quarters * agent_.furthest || !agent_.goal->is_direct ||
        agent_.count({Purpose::wander, Purpose::player}) > 0 || keeps_station) {
      return std::nullopt;
    }
    ShortfallVerdict found =
        verdict(Shortfall::never_gains, chase,
                fmt::format("It has chased its quarry for {} at {} against {}, and has come no nearer than {}.",
                            time_of(chase), pace(chase.speed()), pace(chase.goal_speed()), metres(agent_.nearest)));
    if (!should_have_gained()) {
      found.severity = Severity::note;
      const bool is_outrun = chase.goal_path > chase.path && fruitless.streak.steps >= lately_.streak.steps;
      return is_outrun ? std::optional(found) : std::nullopt;
    }
    // To meet its quarry it need only match the quarry's speed across the line between them.
    constexpr double clear_excess = 1.2;
    const bool leads_too_far = chase.ahead > clear_excess * chase.goal_aside && chase.ahead > flat_out * chase.aside;
    // A game's agent may be going round walls that its log does not show.
    found.severity =
        fault_if(agent_.is_logged() ? leads_too_far
                                    : !is_intent_unknown() && agent_.count({Purpose::crowd, Purpose::avoid}) == 0);
    if (leads_too_far) {
      found.diagnosis.cause = Cause::over_prediction;
      found.diagnosis.evidence =
          fmt::format("It aims so far ahead that it moves across the line to its quarry at {}, where {} would meet it.",
                      pace(chase.ahead / chase.streak.seconds), pace(chase.goal_aside / chase.streak.seconds));
    }
    return found;
  }

  /// Heading straight for a quarry closes the gap by at least the difference of the speeds, whatever the quarry does.
  bool should_have_gained() const {
    constexpr double clear_lead = 1.15;  // Of the quarry's speed. A follower on the outside of a bend has less.
    constexpr double clear_loss = 0.25;  // Of the trip.
    const Stretch& chase = progress_.whole();
    const double assured = chase.path - chase.goal_path;
    const double gained = progress_.first_distance() - distance_;
    return chase.path > clear_lead * chase.goal_path && assured - gained > clear_loss * agent_.furthest &&
           agent_.nearest > 4 * agent_.goal_reach();
  }

  const AgentSample& agent_;
  const Progress& progress_;
  Stretch lately_;
  double distance_;
  Vec way_{};              ///< The direction in which it has to go.
  int rival_ = -1;         ///< The row that pushes most against that.
  double opposition_ = 0;  ///< How hard all its other forces together do.
};

}  // namespace

std::optional<ShortfallVerdict> judge_shortfall(const AgentSample& agent, const Progress& progress, Traffic& traffic) {
  return ShortfallJudge(agent, progress).judge(traffic);
}

}  // namespace feelforce
