// Causes that show in which way an agent goes, against the way to its target.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "diagnostics/rows/cause_tests.hpp"

namespace feelforce {
namespace {

constexpr int least_course_samples = 8;

/// A stride of the agent's, with where it and its target were at the start.
struct CourseSample {
  Vec position{}, target{};
  Vec velocity{}, target_velocity{};

  Vec gap() const { return target - position; }
};

/// The strides in which it moves at this share of its top speed, or more.
std::vector<CourseSample> course_of(const Track& track, double least_share_of_top_speed) {
  const int stride = track.clear_stride();
  const double least = std::max(least_share_of_top_speed * track.top_speed(), tiny);
  std::vector<CourseSample> course;
  for (int k = 0; k + stride <= track.move_count(); k += stride) {
    if (track.speed(k, stride) < least || length(track.move(k, stride)) < 4 * track.position_precision.error())
      continue;
    course.push_back({track[k].position, *track[k].target, track.velocity(k, stride),
                      (*track[k + stride].target - *track[k].target) / track.seconds(k, stride)});
  }
  return course;
}

double share_where(const std::vector<CourseSample>& course, const std::function<bool(const CourseSample&)>& holds) {
  return static_cast<double>(std::ranges::count_if(course, holds)) / static_cast<double>(course.size());
}

/// A mistake in working out the way to a target.
struct DirectionSlip {
  enum class Sort { heading, other_point, quarter_turn };

  std::string words;
  std::function<Vec(const CourseSample&)> way;
  Sort sort = Sort::heading;
};

Vec with_axis_negated(Vec vector, int axis) {
  vector[axis] = -vector[axis];
  return vector;
}

Vec with_axes_swapped(Vec vector, int first, int second) {
  std::swap(vector[first], vector[second]);
  return vector;
}

/// The vector turned so that its angle from one axis towards another is `factor` times what it was.
Vec with_angle_scaled(const Vec& vector, int from, int towards, double factor) {
  const double angle = factor * std::atan2(vector[towards], vector[from]);
  Vec way{};
  way[from] = std::cos(angle);
  way[towards] = std::sin(angle);
  return way;
}

/// The likeliest come first.
std::vector<DirectionSlip> direction_slips(const Terms& terms) {
  using Sample = const CourseSample&;
  using enum DirectionSlip::Sort;
  std::vector<DirectionSlip> slips{
      {"straight away from its target, so a sign is wrong, or the subtraction is the wrong way round",
       [](Sample at) { return -at.gap(); }},
      {"to the origin, so its target is unset or zero where the steering reads it",
       [](Sample at) { return -at.position; }, other_point},
      {"the way that its target lies from the origin, so its own position is not subtracted",
       [](Sample at) { return at.target; }}};
  const auto axes = static_cast<int>(terms.axis_names.size());
  const auto name = [&](int axis) { return terms.axis_names[static_cast<std::size_t>(axis)]; };
  for (int a = 0; a < axes; ++a) {
    slips.push_back({fmt::format("the way to its target with {} negated, so an axis or an angle is mirrored", name(a)),
                     [a](Sample at) { return with_axis_negated(at.gap(), a); }});
    slips.push_back({fmt::format("to its target's mirror image, so the target's {} has the wrong sign", name(a)),
                     [a](Sample at) { return with_axis_negated(at.target, a) - at.position; }, other_point});
  }
  for (int a = 0; a < axes; ++a) {
    for (int b = 0; b < axes; ++b) {
      if (a == b) continue;
      const std::string both = fmt::format("{} and {}", name(a), name(b));
      slips.push_back({"the way to its target with " + both + " swapped, as by atan2's arguments, or sin for cos",
                       [=](Sample at) { return with_axes_swapped(at.gap(), a, b); }});
      slips.push_back({"to where its target would be with " + both + " swapped",
                       [=](Sample at) { return with_axes_swapped(at.target, a, b) - at.position; }, other_point});
      slips.push_back({"at 1/57.3 of the angle to its target, so radians are used as degrees",
                       [=](Sample at) { return with_angle_scaled(at.gap(), a, b, pi / 180); }});
      slips.push_back({"at 57.3 times the angle to its target, so degrees are used as radians",
                       [=](Sample at) { return with_angle_scaled(at.gap(), a, b, 180 / pi); }});
      slips.push_back({"a quarter turn from the way to its target, so the wrong axis is taken as forward",
                       [=](Sample at) { return with_axis_negated(with_axes_swapped(at.gap(), a, b), a); },
                       quarter_turn});
    }
  }
  return slips;
}

/// An agent that turns round its target keeps its distance. One that sets off at a right angle in each frame gains the
/// square of that move on the square of its distance, by Pythagoras.
bool spirals_as_by_right_angles(const Track& track) {
  double squares = 0;
  for (int k = 0; k < track.move_count(); ++k) squares += squared(track.move(k));
  return squared(track.back().gap()) - squared(track[0].gap()) > 0.7 * squares;
}

/// Whether the rest of the track bears out a slip that fits the agent's course.
bool bears_out(const Track& track, const DirectionSlip& slip) {
  if (slip.sort == DirectionSlip::Sort::quarter_turn) return spirals_as_by_right_angles(track);
  if (slip.sort == DirectionSlip::Sort::heading) return true;
  // A route may pass by the other point, but an agent that is making for it stops nowhere else.
  const auto way_from = [&](const TrackRow& row) { return length(slip.way({row.position, *row.target})); };
  const int tail = std::max(1, track.move_count() / 10);
  return track.speed(track.move_count() - tail, tail) > 0.05 * track.top_speed() ||
         way_from(track.back()) < 0.1 * way_from(track[0]);
}

/// The angle between the agent's course and a way, which this share of the samples are within.
double degrees_off(const std::vector<CourseSample>& course, const std::function<Vec(const CourseSample&)>& way,
                   double share) {
  std::vector<double> angles;
  for (const CourseSample& at : course)
    angles.push_back(is_zero(way(at)) ? 180 : degrees_between(at.velocity, way(at)));
  return quantile_of(std::move(angles), share);
}

double degrees_off_target(const std::vector<CourseSample>& course) {
  return degrees_off(course, &CourseSample::gap, 0.5);
}

std::optional<ShownCause> slip_that_fits(const Track& track, const std::vector<CourseSample>& course) {
  constexpr double most_degrees_off_slip = 3;
  constexpr double least_degrees_off_target = 25;
  constexpr double most_of_the_time = 0.7;
  const double off_target = degrees_off_target(course);
  if (off_target < least_degrees_off_target) return std::nullopt;
  std::optional<ShownCause> best;
  double to_beat = most_degrees_off_slip;
  for (const DirectionSlip& slip : direction_slips(track.terms())) {
    const double off = degrees_off(course, slip.way, most_of_the_time);
    if (off >= to_beat || !bears_out(track, slip)) continue;
    // A less likely slip has to fit clearly better.
    to_beat = off / 2 - 0.01;
    best = ShownCause{
        Cause::wrong_direction,
        fmt::format("Its course is {:.0f} degrees off the way to its target. To within {:.1f} degrees it "
                    "goes {}.",
                    off_target, off, slip.words),
        // Circling a target at a steady distance is a way to fight.
        slip.sort != DirectionSlip::Sort::quarter_turn || length(track.back().gap()) > 1.3 * length(track[0].gap())};
  }
  return best;
}

}  // namespace

std::optional<ShownCause> explain_by_direction(const Leg& leg) {
  const std::vector<CourseSample> course = course_of(leg.track, 0.3);
  return std::ssize(course) < least_course_samples ? std::nullopt : slip_that_fits(leg.track, course);
}

std::optional<ShownCause> explain_by_setting_off(const Leg& leg) {
  const std::vector<CourseSample> course = course_of(leg.track, 0);
  if (course.empty()) return std::nullopt;
  const CourseSample& first = course.front();
  const bool is_from_rest = length(first.velocity) < 0.5 * leg.track.top_speed() &&
                            length(first.position - leg.track[0].position) < 0.01 * length(first.gap());
  return is_from_rest ? slip_that_fits(leg.track, {first}) : std::nullopt;
}

std::optional<ShownCause> explain_going_astray(const Leg& leg) {
  // One that has got nearer may be on a route round scenery that the log does not show.
  if (length(leg.track.back().gap()) <= length(leg.track[0].gap())) return std::nullopt;
  return ShownCause{Cause::wrong_direction,
                    fmt::format("Its course keeps about {:.0f} degrees off the way to its target, and nothing is seen "
                                "to push it there.",
                                degrees_off_target(course_of(leg.track, 0)))};
}

std::optional<ShownCause> explain_by_lead(const Leg& leg) {
  constexpr double most_of_the_time = 0.7;
  constexpr double distinct_degrees = 45;
  std::vector<CourseSample> course = course_of(leg.track, 0.3);
  const auto all = std::ssize(course);
  // Only a quarry that moves, and could be kept up with, can be led. Only while it crosses the line of sight, or comes
  // up from behind, does leading it differ from heading for it.
  std::erase_if(course, [](const CourseSample& at) {
    const double share = length(at.target_velocity) / length(at.velocity);
    return share < 0.15 || share > 1.05 || degrees_between(at.gap(), at.target_velocity) < distinct_degrees;
  });
  if (std::ssize(course) < least_course_samples || 3 * std::ssize(course) < all) return std::nullopt;
  const auto leads_too_far = [](const CourseSample& at) {
    const Vec sight = unit(at.gap());
    const auto across = [&](const Vec& velocity) { return velocity - sight * glm::dot(velocity, sight); };
    // A collision course matches the quarry's motion across the line of sight, and spends the rest on closing in.
    const bool outruns =
        glm::dot(across(at.velocity), across(at.target_velocity)) > 1.1 * squared(across(at.target_velocity));
    return (outruns || glm::dot(at.velocity, sight) < 0) &&
           cosine_between(at.velocity, at.target_velocity) > std::max(cosine_between(at.velocity, sight), 0.0);
  };
  if (share_where(course, leads_too_far) < most_of_the_time) return std::nullopt;
  std::vector<double> off_sight;
  std::vector<double> off_heading;
  for (const CourseSample& at : course) {
    off_sight.push_back(degrees_between(at.velocity, at.gap()));
    off_heading.push_back(degrees_between(at.velocity, at.target_velocity));
  }
  return ShownCause{
      Cause::over_prediction,
      fmt::format("Its course is {:.0f} degrees off the way to its quarry, and only {:.0f} off the quarry's "
                  "own course, so it makes for a point far ahead of where they could meet.",
                  median_of(off_sight), median_of(off_heading))};
}

std::optional<ShownCause> explain_by_unseen_wall(const Leg& leg) {
  constexpr double slack = 0.1;  // Of its top speed.
  constexpr double most_degrees_off_wall = 5;
  const double top = leg.track.top_speed();
  const std::vector<CourseSample> course = course_of(leg.track, 0.05);
  const auto cosine = [](const CourseSample& at) { return cosine_between(at.velocity, at.gap()); };
  // A wall leaves the part of the velocity that is along it, which is the full speed times this cosine.
  std::vector<CourseSample> slide;
  std::ranges::copy_if(course, std::back_inserter(slide), [&](const CourseSample& at) { return cosine(at) < 0.8; });
  if (std::ssize(slide) < least_course_samples || cosine(course.front()) < 0.95) return std::nullopt;
  const Vec along = slide[slide.size() / 4].velocity;
  const auto slides = [&](const CourseSample& at) {
    return std::abs(length(at.velocity) / top - cosine(at)) < slack &&
           std::abs(cosine_between(at.velocity, along)) > std::cos(3 * most_degrees_off_wall * pi / 180);
  };
  if (share_where(slide, slides) < 0.8) return std::nullopt;
  return ShownCause{Cause::blocked,
                    fmt::format("It headed straight for its target at {}, and then slid along a straight line, keeping "
                                "only the part of that speed which was along the line. A wall does that.",
                                leg.track.text(top, "m/s")),
                    true};
}

std::optional<ShownCause> explain_by_unspent_velocity(const Leg& leg) {
  constexpr double brisk_share = 0.3;    // Of its top speed.
  constexpr double resting_share = 0.1;  // Of its velocity.
  const Track& track = leg.track;
  const Vec velocity = track.back().velocity.value_or(Vec{});
  const double speed = track.speed(leg.onset, track.move_count() - leg.onset);
  if (track.top_speed() < brisk_share * length(velocity) || length(velocity) < brisk_share * track.top_speed() ||
      speed >= resting_share * length(velocity) || glm::dot(velocity, track.back().gap()) <= 0)
    return std::nullopt;
  return ShownCause{Cause::blocked,
                    fmt::format("Its velocity is still {} towards its target, so something that is not logged puts it "
                                "back in each frame, as a wall does.",
                                track.text(length(velocity), "m/s")),
                    true};
}

std::optional<ShownCause> explain_by_rounding(const Leg& leg) {
  constexpr double clear_move = 4;  // Whose share of the gap can be told in spite of the rounding.
  const Track& track = leg.track;
  if (track.position_precision.grain != 1) return std::nullopt;
  const auto size = [](const Vec& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); };
  int end = track.move_count();
  while (end > 0 && is_zero(track.move(end - 1))) --end;
  int clear = end - 1;
  while (clear > 0 && size(track.move(clear)) < clear_move) --clear;
  if (clear <= 0 || end == track.move_count()) return std::nullopt;
  const double share = size(track.move(clear)) / size(track[clear].gap());
  const double wanted = share * size(track.back().gap());
  // A finer position that is only printed as a whole number slows through moves of 1, 0, 1, 0, 0, and so takes longer.
  constexpr int last_moves = 8;
  if (wanted < 0.3 || wanted > 1.5 || end < last_moves ||
      2 * size(track.move(end - last_moves, last_moves)) < last_moves)
    return std::nullopt;
  return ShownCause{Cause::rounded_position,
                    fmt::format("Its positions are whole numbers, and each frame closes about {:.2g}% of the gap. That "
                                "is now too small a move, and is rounded away.",
                                100 * share),
                    true};
}

}  // namespace feelforce
