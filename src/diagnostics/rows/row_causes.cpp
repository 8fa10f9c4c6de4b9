#include "diagnostics/rows/row_causes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/findings/finding_set.hpp"
#include "diagnostics/rows/advice.hpp"
#include "diagnostics/rows/cause_tests.hpp"
#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {

extern const FindingType enters_scenery_finding, orbiting_finding, wobble_finding;

namespace {

/// Frames to each side of a finding: half a minute at 240 a second.
constexpr int frames_about_finding = 7200;

/// Whether the target of row k + 1 is another than that of row k. One that only moves makes similar moves around it.
bool swaps_target(const Track& track, int k) {
  constexpr double jump_ratio = 5;
  if (track[k].target.has_value() != track[k + 1].target.has_value()) return true;
  const auto shift = [&](int at) {
    const bool is_known = at >= 0 && at < track.move_count() && track[at].target && track[at + 1].target;
    return is_known ? length(*track[at + 1].target - *track[at].target) : 0;
  };
  const double usual = std::max({shift(k - 1), shift(k + 1), length(track.move(k)), track.position_precision.error()});
  return shift(k) > jump_ratio * usual;
}

std::optional<Leg> leg_at(const Track& track, double time) {
  const int onset = track.row_at(time);
  int first = onset;
  int last = onset;
  while (first > 0 && !swaps_target(track, first - 1)) --first;
  while (last < track.move_count() && !swaps_target(track, last)) ++last;
  if (!track[onset].target || last == onset) return std::nullopt;
  return Leg{track.part(first, last), onset - first, first > 0 || last < track.move_count(), last < track.move_count()};
}

/// Whether something else may have moved the agent at this row, so that its motion is not its steering's alone.
bool is_jostled(const Trace& trace, const TrackRow& row, int agent) {
  constexpr double radii_of_influence = 2;
  if (row.touching == Touching::critter || row.touching == Touching::scenery) return true;
  const double radius = trace.agent(row.frame, static_cast<Id>(agent)).radius;
  return std::ranges::any_of(trace.agents(row.frame, Interpolation::none), [&](const LoggedAgent& other) {
    return other.id != static_cast<Id>(agent) && other.position != row.target &&
           length(other.position - row.position) < radii_of_influence * (radius + other.radius);
  });
}

using CauseTest = std::optional<ShownCause> (*)(const Leg&);

/// In the order in which they are tried.
std::vector<CauseTest> tests_for(const Finding& finding) {
  if (finding.name == orbiting_finding.name)
    return {explain_by_direction, explain_by_second_pass, explain_by_circle, explain_by_braking};
  switch (finding.symptom.shortfall) {
    case Shortfall::none:
      return {explain_by_long_lerp, explain_by_reversals, explain_by_second_pass, explain_by_circle,
              explain_by_braking};
    case Shortfall::stalls:
      return {explain_by_reversals,   explain_by_rounding,  explain_by_unspent_velocity,
              explain_by_unseen_wall, explain_by_direction, explain_by_dead_stop};
    case Shortfall::crawls:
      return {explain_by_unseen_wall, explain_by_direction};
    case Shortfall::circles:
      return {explain_by_reversals,   explain_by_direction, explain_by_setting_off,
              explain_by_second_pass, explain_by_circle,    explain_by_braking};
    case Shortfall::wrong_way:
      return {explain_by_unseen_wall, explain_by_direction, explain_by_setting_off, explain_going_astray};
    case Shortfall::never_gains:
      return {explain_by_lead, explain_by_direction};
    default:
      return {};
  }
}

std::optional<ShownCause> explain_motion(const Track& track, const Finding& finding, int agent) {
  const auto leg = leg_at(track, finding.time);
  if (!leg || is_jostled(track.trace(), leg->track[leg->onset], agent)) return std::nullopt;
  for (const CauseTest test : tests_for(finding)) {
    if (auto found = test(*leg)) return found;
  }
  return std::nullopt;
}

/// Motion that shakes while the logged state keeps switching is the doing of the switch.
std::optional<ShownCause> explain_by_state(const Track& track, const Finding& finding, int agent) {
  constexpr int span_size = 24;
  constexpr int least_switches = 8;
  const int onset = track.row_at(finding.time);
  const Track span = track.part(onset, std::min(onset + span_size, track.move_count()));
  const auto state_at = [&](int row) { return track.trace().agent(span[row].frame, static_cast<Id>(agent)).state; };
  int switches = 0;
  for (int k = 0; k < span.move_count(); ++k) switches += state_at(k) != state_at(k + 1) ? 1 : 0;
  if (switches < least_switches) return std::nullopt;
  return ShownCause{Cause::no_hysteresis,
                    fmt::format("Its state switches {} times in {:.2g} s.", switches, span.duration())};
}

std::optional<ShownCause> explain_from_rows(const Trace& trace, const Finding& finding) {
  const int agent = trace.rows().agents.find(finding.critter);
  if (agent < 0 || !trace.has_agent(static_cast<Id>(agent))) return std::nullopt;
  std::vector<TrackRow> rows = rows_around(trace, agent, trace.frame_by(finding.time), frames_about_finding);
  const bool is_blow_up = finding.is_failure && finding.expression.empty();
  if (is_blow_up) std::erase_if(rows, [&](const TrackRow& row) { return row.time >= finding.time; });
  if (rows.empty()) return std::nullopt;
  const Track track(trace, rows);
  if (is_blow_up) return explain_blow_up(track, agent);
  if (finding.name == enters_scenery_finding.name)
    return explain_entering_scenery(track.part(0, track.row_at(finding.time)), agent);
  if (finding.name == wobble_finding.name) return explain_flicking_heading(track.part(0, track.row_at(finding.time)));
  if (finding.is_failure) return std::nullopt;
  // A state may only mirror the motion, as one that picks an animation does, so it is the last resort.
  const auto shown = explain_motion(track, finding, agent);
  return shown ? shown : explain_by_state(track, finding, agent);
}

/// A crowd that presses for one spot pushes its members about, whether or not the log says that they touch.
std::optional<ShownCause> explain_by_crowd(const Finding& finding, const std::vector<Finding>& findings) {
  const auto crowd = std::ranges::find_if(findings, [&](const Finding& each) {
    return each.cause == Cause::shared_goal && std::ranges::count(each.critters, finding.critter) > 0;
  });
  if (crowd == findings.end() || finding.is_failure || finding.cause != Cause::unknown) return std::nullopt;
  return ShownCause{crowd->cause, crowd->evidence};
}

}  // namespace

void name_causes_from_rows(const Trace& trace, std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    // A log that does not say what its forces asked for makes starved avoidance look weak.
    const bool is_open = finding.cause == Cause::unknown || finding.cause == Cause::weak_avoidance;
    std::optional<ShownCause> shown = explain_by_crowd(finding, findings);
    if (!shown && is_open) shown = explain_from_rows(trace, finding);
    if (shown && (shown->cause != finding.cause || finding.evidence.empty())) {
      finding.cause = shown->cause;
      finding.evidence = shown->evidence;
      if (shown->is_never_meant) finding.severity = Severity::fault;
    }
    if (finding.expression.empty() && finding.suggestion.label.empty())
      finding.suggestion.label = advice_for(finding.cause, trace);
  }
}

std::optional<Finding> frame_dependence_between(const Trace& a, const Trace& b) {
  // One loop moves all the agents, so a few of them are enough.
  constexpr int most_agents = 32;
  for (int agent = 0; agent < std::min(b.agent_count(), most_agents); ++agent) {
    const std::string& name = b.rows().agents[agent];
    const int twin = a.agent_count() == 1 && b.agent_count() == 1 ? 0 : a.rows().agents.find(name);
    const std::vector<TrackRow> before = rows_around(a, twin, 0, frames_about_finding);
    const std::vector<TrackRow> after = rows_around(b, agent, 0, frames_about_finding);
    if (before.size() < 2 || after.size() < 2) continue;
    auto fault = find_frame_dependence(Track(a, before), Track(b, after));
    if (!fault) continue;
    return Finding{.name = std::string(frame_dependent_name),
                   .critter = name,
                   .id = static_cast<Id>(agent),
                   .time = after.front().time,
                   .step = after.front().frame,
                   .message = std::move(fault->message),
                   .suggestion = {advice_for(fault->cause, b)},
                   .critters = {name},
                   .cause = fault->cause,
                   .evidence = std::move(fault->evidence)};
  }
  return std::nullopt;
}

}  // namespace feelforce
