// An agent goes into scenery because its avoidance is too weak, or because another force has spent the budget.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rows/cause_tests.hpp"

namespace feelforce {
namespace {

/// Sums of the lengths of one logged force, over the way in.
struct ForceTally {
  double asked = 0;
  double applied = 0;
};

struct WayIn {
  std::vector<ForceTally> forces;
  std::vector<double> totals;  ///< The length of all the steering, in each frame.

  /// Steering that keeps one length is at its limit.
  bool is_at_limit() const {
    return !totals.empty() && std::ranges::min(totals) > 0 &&
           is_within(std::ranges::min(totals), std::ranges::max(totals), 0.02);
  }
};

WayIn forces_on_way_in(const Track& track, int agent) {
  const Traits& traits = track.trace().model().traits(agent);
  WayIn way{std::vector<ForceTally>(traits.force_infos.size())};
  for (const TrackRow& row : track) {
    std::vector<ForceRow> forces(way.forces.size());
    track.trace().forces_of(track.trace().agent(row.frame, static_cast<Id>(agent)), forces,
                            [](Constraint /*constraint*/, const ForceRow& /*row*/) {});
    Vec total{};
    for (std::size_t k = 0; k < forces.size(); ++k) {
      if (!traits.force_infos[k].steers || traits.force_infos[k].is_group()) continue;
      way.forces[k].asked += length(forces[k].asked);
      way.forces[k].applied += length(forces[k].applied);
      total += forces[k].applied;
    }
    way.totals.push_back(length(total));
  }
  return way;
}

}  // namespace

ShownCause explain_entering_scenery(const Track& track, int agent) {
  constexpr double seconds_of_way_in = 0.5;
  constexpr double starved_share = 0.5;
  if (!track.trace().contents().forces) {
    return {
        Cause::weak_avoidance,
        "Its avoidance is missing, too weak or too late. Log each force, to see whether another leaves it no room."};
  }
  const WayIn way =
      forces_on_way_in(track.part(track.row_at(track.back().time - seconds_of_way_in), track.move_count()), agent);
  const auto& infos = track.trace().model().traits(agent).force_infos;
  const auto winner =
      static_cast<std::size_t>(std::ranges::max_element(way.forces, {}, &ForceTally::applied) - way.forces.begin());
  for (std::size_t k = 0; k < way.forces.size(); ++k) {
    const bool may_avoid = infos[k].purpose == Purpose::avoid || infos[k].purpose == Purpose::unknown;
    if (k == winner || !may_avoid || infos[winner].purpose == Purpose::avoid) continue;
    const auto [asked, applied] = way.forces[k];
    if (applied < starved_share * asked) {
      return {Cause::starved,
              fmt::format("On the way in, '{}' got {:.0f}% of what it asked for, as '{}' took the budget.",
                          infos[k].label, 100 * applied / asked, infos[winner].label)};
    }
    if (applied == asked && way.is_at_limit()) {
      return {Cause::unknown,
              fmt::format("Its steering was at a limit, most of which went to '{0}'. Log what '{1}' asks "
                          "for, as force.{1}.asked.x and so on, to see whether it is weak or starved.",
                          infos[winner].label, infos[k].label)};
    }
  }
  return {Cause::weak_avoidance, "No force that might have turned it aside was cut short, so none asked for enough."};
}

}  // namespace feelforce
