#include "diagnostics/rows/track.hpp"

#include <algorithm>

#include "diagnostics/findings/quantity.hpp"

namespace feelforce {
namespace {

/// Half of the third difference, which is zero under a steady acceleration and about the size of any white noise. A
/// game that leaves dt out, or applies it twice, is smooth against another power of dt, so the calmest view counts.
double scatter_of(std::span<const Vec> values, std::span<const TrackRow> rows) {
  constexpr std::size_t enough_places = 128;
  constexpr double median_over_calmest_tenth = 6;  // At most, for white noise: 5.4 along a line, and 2.6 in a plane.
  double least = unlimited;
  for (const int power : {0, 1, 2}) {
    const auto bend = [&](std::size_t k) {
      const double ratio = (rows[k + 1].time - rows[k].time) / (rows[k].time - rows[k - 1].time);
      return values[k] - glm::mix(values[k - 1], values[k + 1], 1 / (1 + std::pow(ratio, power)));
    };
    std::vector<double> sizes;
    std::vector<double> while_moving;
    for (std::size_t k = 1; k + 2 < values.size(); k += 1 + values.size() / enough_places) {
      sizes.push_back(length(bend(k + 1) - bend(k)) / 2);
      if (values[k] != values[k + 1]) while_moving.push_back(sizes.back());
    }
    // An agent that hops to and fro is as rough as noise for as long as it does, but noise has no calm stretches.
    least = std::min({least, median_of(sizes), median_over_calmest_tenth * quantile_of(while_moving, 0.1)});
  }
  return least;
}

}  // namespace

TrackRow::TrackRow(const Trace& trace, int sample) {
  const RowLog& rows = trace.rows();
  const FrameIndex& frames = trace.frames();
  const RowSample own = frames.sample(sample);
  const RowValues values = rows.values(own.row);
  time = rows.stamp(own.row).time;
  frame = own.frame;
  position = rows.in_engine_axes(values.position);
  max_speed = values.max_speed;
  touching = values.touching;
  if (values.has_velocity) velocity = own.velocity;
  if (values.has_orientation && rows.trusts_orientations) orientation = values.orientation;
  if (values.has_target_point) target = rows.in_engine_axes(values.target);
  if (!values.has_target_name) return;
  const int other = frames.find(own.frame, rows.agents.find(rows.target_names[values.target_name]));
  if (other >= 0) target = rows.in_engine_axes(rows.values(frames.sample(other).row).position);
}

std::vector<TrackRow> rows_around(const Trace& trace, int agent, std::int64_t frame, int reach) {
  std::vector<TrackRow> rows;
  const std::int64_t end = std::min(frame + reach, trace.frame_count());
  for (std::int64_t at = std::max(frame - reach, trace.first_frame()); at < end; ++at) {
    const int sample = trace.frames().find(static_cast<int>(at), agent);
    if (sample >= 0) rows.emplace_back(trace, sample);
  }
  return rows;
}

Track::Track(const Trace& trace, std::span<const TrackRow> rows) : trace_(&trace), rows_(rows) {
  std::vector<Vec> values;
  values.reserve(rows.size());
  for (const TrackRow& row : rows) values.push_back(row.position);
  // Whole numbers may have been rounded by the game, but x += 0.1 that is printed as 0.10000 was not rounded at all.
  const double grain = decimal_grain(values);
  const double printed = std::pow(10.0, -trace.rows().position_decimals);
  position_precision = {grain == 1 ? 1 : std::min(grain, printed), scatter_of(values, rows)};
  if (trace.has_derived_velocity()) return;
  values.clear();
  for (const TrackRow& row : rows) values.push_back(row.velocity.value_or(Vec{}));
  velocity_precision = {decimal_grain(values), scatter_of(values, rows)};
}

Track Track::part(int first, int last) const {
  Track some = *this;
  some.rows_ = rows_.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(last - first) + 1);
  return some;
}

int Track::row_at(double time) const {
  return std::min(static_cast<int>(std::ranges::lower_bound(rows_, time, {}, &TrackRow::time) - begin()), size() - 1);
}

int Track::clear_stride() const {
  constexpr double errors_in_stride = 20;
  constexpr int longest_stride = 32;
  const double wanted = errors_in_stride * position_precision.error();
  int stride = 1;
  for (; stride < longest_stride && 16 * stride <= move_count(); stride *= 2) {
    int clear = 0;
    for (int k = 0; k + stride <= move_count(); k += stride) clear += length(move(k, stride)) >= wanted ? 1 : 0;
    if (clear >= 3) break;
  }
  return stride;
}

double Track::top_speed() const {
  const int stride = clear_stride();
  double top = 0;
  for (int k = 0; k + 3 * stride <= move_count(); k += stride)
    top = std::max(top, std::min({speed(k, stride), speed(k + stride, stride), speed(k + 2 * stride, stride)}));
  return top;
}

double Track::coarsest_float_grain() const {
  double largest = 0;
  for (const TrackRow& row : rows_)
    largest = std::max({largest, std::abs(row.position.x), std::abs(row.position.y), std::abs(row.position.z)});
  return float_grain(largest);
}

bool Track::has_float_positions() const {
  const double slack = coarsest_float_grain() / 10;
  return std::ranges::all_of(rows_, [&](const TrackRow& row) {
    const Vec& at = row.position;
    return length(at - Vec{as_float(at.x), as_float(at.y), as_float(at.z)}) <= slack;
  });
}

std::string Track::text(double value, std::string_view si_unit) const { return quantity(value, terms().unit(si_unit)); }

double degrees_between(const Vec& a, const Vec& b) {
  return std::atan2(length(glm::cross(a, b)), glm::dot(a, b)) * 180 / pi;
}

double as_float(double number) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(number, -largest, largest));
}

double float_grain(double number) {
  return std::ldexp(1.0, std::ilogb(std::max(std::abs(number), tiny)) + 1 - std::numeric_limits<float>::digits);
}

double decimal_grain(std::span<const Vec> values) {
  constexpr double finest_scale = 1e6;
  constexpr double slack = 1e-4;  // A float that is printed in full misses a round number by a little.
  double scale = 1;
  const auto is_whole = [&](double number) {
    return std::abs(number * scale - std::nearbyint(number * scale)) < slack;
  };
  for (const Vec& value : values) {
    while (!(is_whole(value.x) && is_whole(value.y) && is_whole(value.z))) {
      scale *= 10;
      if (scale > finest_scale) return 0;
    }
  }
  return 1 / scale;
}

}  // namespace feelforce
