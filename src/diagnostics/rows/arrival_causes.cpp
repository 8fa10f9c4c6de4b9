// Causes that show in how an agent moves about its target: circling it, hopping across it, or passing it.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rows/cause_tests.hpp"

namespace feelforce {
namespace {

/// Braking that varies by less than this share is at a limit.
constexpr double steady_braking = 0.04;

struct TracedCircle {
  Vec centre{};
  double radius = 0;
};

/// The circle through three points, by the vector formula for a triangle's circumcentre.
TracedCircle circle_through(const Vec& a, const Vec& b, const Vec& c) {
  const Vec u = a - c;
  const Vec v = b - c;
  const Vec normal = glm::cross(u, v);
  const Vec offset = glm::cross(squared(u) * v - squared(v) * u, normal) / (2 * squared(normal));
  return {c + offset, length(offset)};
}

/// The rows of the agent's last whole turn about its target.
std::optional<Track> last_lap(const Track& track) {
  constexpr int least_rows = 8;
  double degrees = 0;
  const int stride = track.clear_stride();
  for (int k = track.move_count() - stride; k >= 0; k -= stride) {
    degrees += degrees_between(track[k].gap(), track[k + stride].gap());
    if (degrees < 360) continue;
    return track.move_count() - k < least_rows ? std::nullopt : std::optional(track.part(k, track.move_count()));
  }
  return std::nullopt;
}

/// The first row after which the agent draws away from a target that it had come near.
std::optional<int> first_pass(const Track& track, int stride) {
  constexpr double near_share_of_trip = 0.35;
  double trip = 0;
  for (int k = stride; k < track.move_count(); ++k) {
    trip = std::max(trip, length(track[k - stride].gap()));
    const Vec approach = track[k - stride].gap() - track[k].gap();
    if (length(track[k].gap()) < near_share_of_trip * trip && glm::dot(approach, track[k].gap()) >= 0 &&
        glm::dot(approach, track[k + 1].gap()) < 0)
      return k;
  }
  return std::nullopt;
}

/// An agent's motion about the row at which it passes its target, measured in thirds of the time that it then takes to
/// turn back.
struct Overrun {
  const Track& track;
  int pass = 0;
  int third = 0;  ///< In rows.

  /// Relative to the target, from the start of the nth third to its end. The pass is at the start of number 0.
  Vec velocity(int n) const {
    const int first = pass + n * third;
    return (track[first].gap() - track[first + third].gap()) / track.seconds(first, third);
  }
  /// The size of its acceleration about the start of the nth third.
  double braking(int n) const {
    return length(velocity(n) - velocity(n - 1)) / (track.seconds(pass + (n - 1) * third, 2 * third) / 2);
  }
  double braking_error() const {
    return 2 * track.position_precision.error() / std::pow(track.seconds(pass, third), 2);
  }
};

ShownCause late_braking_cause(const Overrun& overrun, double peak, double passing) {
  const Track& track = overrun.track;
  const std::string slowed = fmt::format("It slowed from {} only to {} before it passed its target",
                                         track.text(peak, "m/s"), track.text(passing, "m/s"));
  const auto [least, most] = std::minmax({overrun.braking(-1), overrun.braking(0), overrun.braking(1)});
  const double error = overrun.braking_error();
  // A spring's pull is weak near its target too, but is most of its mean by the second third.
  const double mean = passing / track.seconds(overrun.pass, 3 * overrun.third);
  const bool coasts_far = std::max(overrun.braking(0), overrun.braking(1)) + error < 0.3 * mean;
  if (coasts_far || (overrun.braking(0) < steady_braking * overrun.braking(2) + error &&
                     error < steady_braking * overrun.braking(2))) {
    return {Cause::no_braking, slowed +
                                   ", and near the target it coasted with no braking at all. The steering lets go "
                                   "within a tolerance, and nothing else stops it."};
  }
  if (most - least > steady_braking * most + 2 * error) {
    return {Cause::underdamped, slowed +
                                    ". It was not braking at a limit all the while, so it starts too late, or "
                                    "answers too weakly for its mass."};
  }
  if (error > steady_braking * most) return {};
  return {Cause::force_limit, fmt::format("{}. It braked at a constant {} all the while, which is its limit.", slowed,
                                          track.text(most, "m/s²"))};
}

/// For an overrun that takes longer than the way there did, so that there is too little before it to measure.
std::optional<ShownCause> long_overrun_cause(const Overrun& overrun) {
  const double braking = overrun.braking(1);
  if (std::abs(overrun.braking(2) - braking) + 2 * overrun.braking_error() > steady_braking * braking)
    return std::nullopt;
  return ShownCause{Cause::force_limit,
                    fmt::format("It braked at a constant {}, which is its limit, and took longer to stop than it had "
                                "taken to get there.",
                                overrun.track.text(braking, "m/s²"))};
}

}  // namespace

std::optional<ShownCause> explain_by_dead_stop(const Leg& leg) {
  constexpr double straight = 0.98;
  constexpr double brisk_share = 0.5;   // Of its top speed.
  constexpr double abrupt_share = 0.1;  // Of the way that it came, in which it gets from brisk to rest.
  const Track& track = leg.track;
  const int stride = track.clear_stride();
  const double brisk = brisk_share * track.top_speed();
  int last = track.move_count() - stride;
  while (last > 0 && track.speed(last, stride) < brisk) --last;
  const double came = length(track[0].gap()) - length(track.back().gap());
  if (last <= 0 || cosine_between(track.move(last, stride), track[last].gap()) < straight ||
      length(track.back().position - track[last + stride].position) > abrupt_share * came)
    return std::nullopt;
  const bool knows_contacts = track.trace().contents().touching || track.trace().level();
  // Nobody accepts a target from further off than it has come, so with no word on contacts that is more likely a wall.
  if (track.back().touching != Touching::nothing || (!knows_contacts && length(track.back().gap()) > came))
    return std::nullopt;
  return ShownCause{Cause::arrival_radius,
                    fmt::format("It headed straight for its target at {}, and stopped dead {} from it, as if that were "
                                "near enough.{}",
                                track.text(track.top_speed(), "m/s"), track.text(length(track.back().gap()), "m"),
                                knows_contacts ? "" : " A wall met head on looks the same, so log what it touches.")};
}

std::optional<ShownCause> explain_by_circle(const Leg& leg) {
  constexpr double slack = 0.06;  // Of the radius, and of the speed.
  const auto lap = last_lap(leg.track);
  if (!lap) return std::nullopt;
  const int third = lap->move_count() / 3;
  const TracedCircle circle = circle_through((*lap)[0].position, (*lap)[third].position, (*lap)[2 * third].position);
  const auto is_on_circle = [&](const TrackRow& row) {
    return is_within(length(row.position - circle.centre), circle.radius, slack);
  };
  if (!std::ranges::all_of(*lap, is_on_circle) || !is_within(lap->speed(0, third), lap->speed(third, third), slack) ||
      !is_within(lap->speed(0, third), lap->speed(2 * third, third), slack))
    return std::nullopt;
  const double speed = 2 * pi * circle.radius / lap->duration();
  const std::string round = fmt::format("It goes round a circle of radius {} at a steady {}",
                                        lap->text(circle.radius, "m"), lap->text(speed, "m/s"));
  // A pull towards the target makes a circle that is centred on it. Only a limit on turning makes one that is not, or
  // keeps to one from the very start.
  const double off_centre = length(*lap->back().target - circle.centre);
  if (off_centre < slack * circle.radius && !std::ranges::all_of(leg.track, is_on_circle))
    return ShownCause{Cause::no_braking, round + ", centred on its target. It steers at the target, and never slows."};
  return ShownCause{Cause::turning_circle,
                    fmt::format("{}, turning at {:.3g} degrees a second. Its target is inside that circle, {} from the "
                                "centre.",
                                round, speed / circle.radius * 180 / pi, lap->text(off_centre, "m"))};
}

std::optional<ShownCause> explain_by_long_lerp(const Leg& leg) {
  constexpr int moves = 8;
  constexpr double least_share = 1.5;
  constexpr double slack = 0.02;
  const Track& track = leg.track;
  // From the start of the leg, where a hop at full speed would not yet be in line with the gap.
  if (track.move_count() < moves || is_zero(track[0].gap())) return std::nullopt;
  const double rate = track.speed(0) / length(track[0].gap());
  for (int k = 0; k < moves; ++k) {
    if (length(track.velocity(k) - rate * track[k].gap()) > slack * track.speed(k)) return std::nullopt;
  }
  if (rate * track.mean_dt() < least_share) return std::nullopt;
  return ShownCause{Cause::step_too_long,
                    fmt::format("Each frame moves it {:.3g} times the way to its target: a lerp at a rate of {}, which "
                                "passes 1 in a frame of over {}.",
                                rate * track.mean_dt(), track.text(rate, "1/s"), track.text(1 / rate, "s"))};
}

std::optional<ShownCause> explain_by_reversals(const Leg& leg) {
  constexpr int span_size = 48;
  constexpr int least_reversals = 8;
  constexpr double same_step = 0.1;
  const Track span = leg.track.part(leg.onset, std::min(leg.onset + span_size, leg.track.move_count()));
  std::vector<double> speeds;
  int reversals = 0;
  for (int k = 0; k + 1 < span.move_count(); ++k) {
    if (!is_zero(span.move(k))) speeds.push_back(span.speed(k));
    const bool stops = !is_zero(span.move(k)) && length(span.move(k + 1)) < same_step * length(span.move(k));
    reversals += stops || cosine_between(span.move(k), span.move(k + 1)) < -0.9 ? 1 : 0;
  }
  const double speed = quantile_of(speeds, 0.75);
  const double step = speed * span.mean_dt();
  // An agent with inertia reverses through a standstill. This one has only full speed, or none.
  if (reversals < least_reversals || speed < 0.4 * leg.track.top_speed() || step < 3 * span.position_precision.grain)
    return std::nullopt;
  const auto [nearest, furthest] = std::ranges::minmax(span, {}, [](const TrackRow& row) { return length(row.gap()); });
  const double near = length(nearest.gap());
  const double far = length(furthest.gap());
  if (far <= 2 * step && is_within(quantile_of(speeds, 0.25), speed, same_step)) {
    return ShownCause{leg.is_on_route ? Cause::arrival_radius : Cause::no_braking,
                      fmt::format("Each frame moves it {} at full speed, so it hops across its target, and lands no "
                                  "nearer than {}.",
                                  span.text(step, "m"), span.text(near, "m"))};
  }
  if (near < 2 * step || far - near > 3 * step) return std::nullopt;
  return ShownCause{Cause::no_hysteresis,
                    fmt::format("It switches its full speed {} times in {:.2g} s, each time as its distance from its "
                                "target crosses {}.",
                                reversals, span.duration(), span.text((near + far) / 2, "m"))};
}

std::optional<ShownCause> explain_flicking_heading(const Track& track) {
  constexpr int span_size = 16;
  constexpr double same_rate = 0.1;
  std::vector<double> rates;
  Vec last_turn{};
  int reversals = 0;
  for (int k = std::max(0, track.move_count() - span_size); k < track.move_count(); ++k) {
    if (!track[k].orientation || !track[k + 1].orientation) return std::nullopt;
    const Quat change = glm::normalize(*track[k + 1].orientation * glm::conjugate(*track[k].orientation));
    const Vec turn = Vec{change.x, change.y, change.z} * std::copysign(1.0, change.w);
    rates.push_back(2 * std::asin(std::min(1.0, length(turn))) / track.seconds(k));
    reversals += glm::dot(std::exchange(last_turn, turn), turn) < 0 ? 1 : 0;
  }
  const double rate = median_of(rates);
  if (2 * reversals < span_size || !is_within(quantile_of(rates, 0.1), rate, same_rate)) return std::nullopt;
  return ShownCause{Cause::no_braking,
                    fmt::format("It turns at a full {:.3g} degrees a second however little is left to turn, so each "
                                "frame takes it past its aim.",
                                glm::degrees(rate))};
}

std::optional<ShownCause> explain_by_second_pass(const Leg& leg) {
  constexpr double moving_share = 0.1;  // Of its top speed. One that is slower has stopped, and is sent on.
  const Track& track = leg.track;
  const auto pass = first_pass(track, track.clear_stride());
  if (!leg.is_followed || !pass) return std::nullopt;
  const int last = track.move_count() - 1;
  const double missed = length(track[*pass].gap());
  const double accepted = length(track.back().gap());
  if (accepted > missed + length(track.move(last)) || track.speed(last) < moving_share * track.top_speed())
    return std::nullopt;
  return ShownCause{
      Cause::arrival_radius,
      fmt::format("It is a waypoint, which a pass at {} was not near enough to tick off. That took a pass at {}.",
                  track.text(missed, "m"), track.text(accepted, "m"))};
}

std::optional<ShownCause> explain_by_braking(const Leg& leg) {
  constexpr double least_slowing = 0.02;
  constexpr double arrived_share = 0.1;  // Of its peak speed. One that passes more slowly had braked well enough.
  const Track& track = leg.track;
  const int stride = track.clear_stride();
  const auto pass = first_pass(track, stride);
  if (!pass) return std::nullopt;
  const Vec onwards = track[*pass - stride].gap() - track[*pass].gap();
  int turn = *pass + 1;
  for (int k = turn; k < track.size() && k <= 2 * turn - *pass + 2 * stride; ++k) {
    if (glm::dot(track[k].gap() - track[turn].gap(), onwards) < 0) turn = k;
  }
  const Overrun overrun{track, *pass, (turn - *pass) / 3};
  const bool is_measurable = overrun.third >= 1 && *pass >= 2 * overrun.third && turn < track.move_count();

  const int block = std::clamp(overrun.third / 2, stride, std::max(stride, *pass / 2));
  const double passing = track.speed(*pass - block, block);
  double peak = 0;
  for (int k = *pass - block; k >= 0; k -= block) peak = std::max(peak, track.speed(k, block));
  const double error = 2 * track.position_precision.error() / track.seconds(*pass - block, block);
  if (passing < arrived_share * peak) return std::nullopt;
  if (passing < (1 - least_slowing) * peak - error) {
    if (!is_measurable)
      return overrun.third >= 1 && turn < track.move_count() ? long_overrun_cause(overrun) : std::nullopt;
    const ShownCause found = late_braking_cause(overrun, peak, passing);
    return found.cause == Cause::unknown ? std::nullopt : std::optional(found);
  }
  // A spring is at its fastest near its target too. Its pull grows with the distance, and only damping shortens its
  // swings.
  const double swing = length(track[turn].gap()) / length(track[0].gap());
  if (is_measurable && is_within(overrun.braking(1) / overrun.braking(2), 0.65, 0.25) && swing < 0.97) {
    return ShownCause{Cause::underdamped,
                      fmt::format("It is pulled in as by a spring, and swings out again to {:.0f}% of its distance, so "
                                  "there is too little damping for that pull.",
                                  100 * swing)};
  }
  return ShownCause{Cause::no_braking, fmt::format("It passed its target at {}, and had not slowed at all before it.",
                                                   track.text(passing, "m/s"))};
}

}  // namespace feelforce
