#include "experiments/fit/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "experiments/fit/game_words.hpp"

namespace feelforce::fit {
namespace {

/// A name, a value and how certain that is.
using ReportRows = std::vector<std::array<std::string, 3>>;

/// Names and numbers of one controller's unknowns, in the game's words.
class ValueNames {
 public:
  ValueNames(const GameEngine& engine, const Track& track, const Controller& controller)
      : controller_(controller), words_(engine, track, controller) {}

  std::string name(const Unknown& unknown) const { return words_.name(force_of(unknown), unknown.key); }
  double converted(const Unknown& unknown, double ours) const {
    return words_.value(force_of(unknown), unknown.key, ours);
  }

  std::string number(const Unknown& unknown) const {
    if (unknown.component < 0)
      return fmt::format("{:.4g}{}", converted(unknown, unknown.value), words_.unit(unknown.key));
    std::vector<double> components;
    for (const Unknown& each : controller_.unknowns) {
      if (each.force == unknown.force && each.key == unknown.key) components.push_back(each.value);
    }
    return fmt::format("[{:.4g}]", fmt::join(components, ", "));
  }

 private:
  std::string_view force_of(const Unknown& unknown) const {
    return unknown.force < 0 ? "" : controller_.force(unknown.force).text_at("type");
  }

  const Controller& controller_;
  GameWords words_;
};

/// Three digits, with no exponent for a number of everyday size.
std::string rough_number(double value) { return fmt::format("{:g}", to_digits(value, 3)); }

std::string certainty_of(const Estimate& estimate, const ValueNames& names) {
  if (estimate.is_pinned()) return "pinned down";
  // A conversion may turn the range over, as from a gain to a time.
  const auto [low, high] =
      std::minmax({names.converted(estimate.unknown, estimate.low), names.converted(estimate.unknown, estimate.high)});
  std::string text = fmt::format("between {} and {}", rough_number(low), rough_number(high));
  if (high == unlimited) text = "at least about " + rough_number(low);
  if (low == 0) text = "at most about " + rough_number(high);
  if ((low == 0 && high == unlimited) || estimate.unknown.component >= 0) text = "not pinned down";
  std::vector<std::string> tied;
  for (const Unknown& other : estimate.tied_to) tied.push_back(names.name(other));
  return tied.empty() ? text : fmt::format("{}; the log cannot tell it apart from {}", text, fmt::join(tied, " and "));
}

/// A smaller gap is the rounding of the log's numbers.
constexpr double least_told_share = 1e-4;

std::string percent_text(double share) {
  return share < least_told_share ? "under 0.01%" : fmt::format("{:.2g}%", to_digits(100 * share, 2));
}

std::string gap_words(const Identified& found, const Track& track, const Terms& terms, bool of_turning) {
  if (of_turning) return fmt::format("{:.2g}°", 2 * std::asin(std::min(1.0, found.gap / 2)) * 180 / pi);
  if (found.gap < least_told_share * track.trip) return percent_text(0) + " of the trip";
  return fmt::format("{:.3g} {} ({} of the trip)", found.gap, terms.unit("m"), percent_text(found.gap / track.trip));
}

std::string title_of(const Controller& controller) {
  return controller.integrator == semi_implicit_euler_name ? controller.title()
                                                           : controller.title() + ", by " + controller.integrator;
}

/// A limit that was never reached leaves no value, only a bound.
void add_unreached_limit(const Identified& found, const Track& track, const ValueNames& names, ReportRows& rows) {
  const Controller& controller = found.controller;
  if (!controller.steers || track.max_force != unlimited || controller.find(-1, "max_force") != nullptr) return;
  const Unknown limit{.key = "max_force"};
  rows.push_back({names.name(limit), "none",
                  "never reached, so at least about " +
                      rough_number(names.converted(limit, track.mass * track.peak_acceleration()))});
}

std::string report_on_part(const Identified& found, const Track& track, const GameEngine& engine, const Terms& terms,
                           bool of_turning) {
  const std::string who = printable(track.name) + (of_turning ? "'s turning" : "");
  const std::string gap = gap_words(found, track, terms, of_turning);
  const std::string title = title_of(found.controller);
  if (!found.fits()) {
    const bool touches = std::ranges::count(track.touches, true) > 0;
    return fmt::format("{}: nothing fits. The closest is {}, which is {} off at {:.4g} s.{}{}\n", who, title, gap,
                       found.gap_time, touches ? " It touches something on the way, and contacts are not fitted." : "",
                       track.target.empty() ? " Logging its target may help." : "");
  }
  std::string text =
      found.quality != Identified::Quality::sensitive
          ? fmt::format("{}: {}. It retraces the log to {}.\n", who, title, gap)
          : fmt::format(
                "{}: {}. It predicts every step, but small differences grow: a whole run is {} off at {:.4g} s.\n", who,
                title, gap, found.gap_time);
  if (found.quality == Identified::Quality::rough)
    text +=
        "  The fit is rough: the game does something that this model does not, so its values may not be the game's.\n";
  const ValueNames names(engine, track, found.controller);
  ReportRows rows;
  for (const Estimate& estimate : found.estimates)
    rows.push_back({names.name(estimate.unknown), names.number(estimate.unknown), certainty_of(estimate, names)});
  add_unreached_limit(found, track, names, rows);
  std::size_t widest = 0;
  for (const auto& row : rows) widest = std::max(widest, row[0].size());
  for (const auto& row : rows) text += fmt::format("  {:{}}  {:8}  {}\n", row[0], widest, row[1], row[2]);
  std::vector<std::string> others;
  for (const Controller& rival : found.rivals) {
    if (rival.title() != found.controller.title() && std::ranges::count(others, rival.title()) == 0)
      others.push_back(rival.title());
  }
  return others.empty() ? text : text + fmt::format("  It is fitted as well by: {}.\n", fmt::join(others, "; "));
}

}  // namespace

std::string report_on(const AgentFit& fit, const GameEngine& engine, const Terms& terms) {
  const Track& track = fit.track;
  if (track.rows() < least_rows)
    return fmt::format("{}: it has {} rows, and a fit needs {}.\n", printable(track.name), track.rows(), least_rows);
  if (!fit.moving && !fit.turning)
    return printable(track.name) + ": it moves by no more than its noise, so there is nothing to fit.\n";
  std::string text;
  if (fit.moving) text += report_on_part(*fit.moving, track, engine, terms, false);
  if (fit.turning) text += report_on_part(*fit.turning, track, engine, terms, true);
  if (track.rows() == most_rows) text += fmt::format("  Only its first {} rows were fitted.\n", most_rows);
  return text;
}

std::string model_sentence(const AgentFit& fit, const GameEngine& engine) {
  const Identified& found = fit.chosen();
  const bool of_turning = !fit.moving_fits();
  const ValueNames names(engine, fit.track, found.controller);
  std::vector<std::string> values;
  for (const Estimate& estimate : found.estimates)
    values.push_back(fmt::format("{} {}{}", names.name(estimate.unknown), estimate.is_pinned() ? "" : "perhaps ",
                                 names.number(estimate.unknown)));
  std::string how = "predicts every step of the log";
  if (found.quality != Identified::Quality::sensitive)
    how = "retraces the log to " + (of_turning ? gap_words(found, fit.track, {}, true)
                                               : percent_text(found.gap / fit.track.trip) + " of the trip");
  return fmt::format("A fitted model ({}: {}) {}.", title_of(found.controller), fmt::join(values, ", "), how);
}

}  // namespace feelforce::fit
