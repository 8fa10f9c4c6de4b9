#include "trace/blind_spots.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace feelforce {
namespace {

/// The start of a log is enough to tell how it was written.
constexpr int most_surveyed_rows = 20'000;

/// How the agents' rows follow each other.
struct RowSpacing {
  explicit RowSpacing(const Trace& trace) {
    const RowLog& rows = trace.rows();
    for (int index = 0; index < std::min(trace.row_count(), most_surveyed_rows); ++index) {
      const RowSample sample = trace.frames().sample(index);
      if (sample.next < 0) continue;
      const RowSample next = trace.frames().sample(sample.next);
      gaps.push_back(rows.stamp(next.row).time - rows.stamp(sample.row).time);
      speeds.push_back(length(next.velocity));
    }
    std::ranges::sort(gaps);
    std::ranges::sort(speeds);
  }

  /// The gap that this share of them are shorter than.
  double gap(double share) const {
    return gaps[static_cast<std::size_t>(share * static_cast<double>(gaps.size() - 1))];
  }
  double brisk_speed() const { return speeds[speeds.size() * 9 / 10]; }

  std::vector<double> gaps, speeds;
};

void add_missing_columns(const Trace& trace, std::vector<std::string>& spots) {
  const TraceContents has = trace.contents();
  if (!has.targets && !has.forces) {
    spots.emplace_back(
        "not checked: stuck and orbiting. With no target or force logged, one that is stuck looks like "
        "one at rest, and one that circles its target like a planet or a patrol");
  }
  if (!has.targets)
    spots.emplace_back(
        "not checked: whether agents arrive, or overshoot. Log each one's target, as target_x and target_y");
  if (!has.forces) {
    spots.emplace_back(
        "not checked: forces that cancel or are starved. Log each steering force, as force.NAME.x and "
        "force.NAME.y, and what it asked for, as force.NAME.asked.x and force.NAME.asked.y");
  }
  if (trace.has_derived_velocity())
    spots.emplace_back("not checked: whether agents move as their velocity says. Log it, as vx and vy");
}

void add_rounding(const Trace& trace, const RowSpacing& spacing, std::vector<std::string>& spots) {
  constexpr double least_share_told = 0.05;  // Of a brisk speed.
  const double grain = trace.position_grain();
  const double speed_error = grain / spacing.gap(0.5);
  if (!trace.has_derived_velocity() || speed_error <= least_share_told * spacing.brisk_speed()) return;
  spots.push_back(
      fmt::format("positions are rounded to {0:g} {1}, so derived speeds may be {2:.2g} {1}/s out, derived "
                  "accelerations are mostly "
                  "rounding, and jitter of {0:g} {1} or less is not seen. Log every digit, or the velocity too",
                  grain, trace.rows().length_unit(), speed_error));
}

/// Whether two gaps differ by a power of ten of which both are multiples, as a steady rate's do once times are rounded.
bool is_rounding_step(double step, double gap) {
  const auto is_whole = [](double number) { return std::abs(number - std::round(number)) < 1e-3; };
  return is_whole(std::log10(step)) && is_whole(gap / step);
}

void add_spacing(const RowSpacing& spacing, std::vector<std::string>& spots) {
  constexpr double least_ratio_told = 1.5;
  const double usual = spacing.gap(0.5);
  if (usual > coarse_gap) {
    spots.push_back(fmt::format(
        "not checked: jitter, or anything else that is over in less than the {:.3g} s between rows. Log every frame",
        usual));
    return;
  }
  if (spacing.gap(0.95) <= least_ratio_told * spacing.gap(0.05)) return;
  if (const double step = spacing.gap(0.95) - spacing.gap(0.05); is_rounding_step(step, spacing.gap(0.05))) {
    spots.push_back(
        fmt::format("times are rounded to {:.3g} ms, so frames seem {:.3g} or {:.3g} ms long, and derived speeds "
                    "swing with them. Log the time with every digit",
                    1e3 * step, 1e3 * spacing.gap(0.05), 1e3 * spacing.gap(0.95)));
  } else {
    spots.push_back(
        fmt::format("frames are uneven, from {:.3g} to {:.3g} ms, so what is derived from them is noisy, and "
                    "a long frame may hide a turn. Log the game's own clock, at each fixed step",
                    1e3 * spacing.gap(0.05), 1e3 * spacing.gap(0.95)));
  }
}

/// Motion that follows the frame time looks sound for as long as that time stays the same.
void add_single_frame_rate(const Trace& trace, std::vector<std::string>& spots) {
  constexpr int parts = 16;
  constexpr std::int64_t least_frames_in_part = 8;
  constexpr double least_ratio = 1.2;
  const std::int64_t frames = (trace.frame_count() - 1 - trace.first_frame()) / parts;
  if (frames < least_frames_in_part) return;
  std::vector<double> rates;
  for (std::int64_t at = trace.first_frame(); std::ssize(rates) < parts; at += frames)
    rates.push_back(static_cast<double>(frames) / (trace.time_at(at + frames) - trace.time_at(at)));
  const auto [slowest, fastest] = std::ranges::minmax(rates);
  if (fastest >= least_ratio * slowest || fastest * coarse_gap < 1) return;
  spots.push_back(
      fmt::format("not checked: whether motion depends on the frame rate, which stays near {:.3g} a second. Log a "
                  "second frame rate, by changing it in mid-run, or in another run to compare with `feelforce diff`",
                  (slowest + fastest) / 2));
}

}  // namespace

std::vector<std::string> blind_spots(const Trace& trace) {
  std::vector<std::string> spots;
  // A scene's own trace has every column and digit, at the steps that were asked for.
  if (trace.is_scene_export()) return spots;
  add_missing_columns(trace, spots);
  add_single_frame_rate(trace, spots);
  std::ranges::move(rough_spots(trace), std::back_inserter(spots));
  return spots;
}

std::vector<std::string> rough_spots(const Trace& trace) {
  std::vector<std::string> spots;
  const RowSpacing spacing(trace);
  if (spacing.gaps.empty() || trace.is_scene_export()) return spots;
  add_rounding(trace, spacing, spots);
  add_spacing(spacing, spots);
  return spots;
}

}  // namespace feelforce
