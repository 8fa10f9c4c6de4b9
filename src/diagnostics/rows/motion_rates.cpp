#include "diagnostics/rows/motion_rates.hpp"

#include <algorithm>
#include <array>

namespace feelforce {
namespace {

/// The velocities at the two ends of a block; without a logged velocity, those of its two halves.
struct VelocityChange {
  VelocityChange(const Track& track, int first, int count) : seconds(track.seconds(first, count)) {
    if (track[first].velocity && track[first + count].velocity) {
      before = *track[first].velocity;
      after = *track[first + count].velocity;
      error = track.velocity_precision.error();
    } else {
      seconds /= 2;
      before = track.velocity(first, count / 2);
      after = track.velocity(first + count / 2, count / 2);
      error = 2 * track.position_precision.error() / seconds;
    }
  }

  double seconds;
  Vec before{}, after{};
  double error = 0;
};

MeasuredRate speed_in_block(const Track& track, int first, int count) {
  return {track.speed(first, count), track.position_precision.error() / track.seconds(first, count)};
}

MeasuredRate acceleration_in_block(const Track& track, int first, int count) {
  const VelocityChange change(track, first, count);
  // A reversal takes one frame however long that is, and is no acceleration of the game's.
  if (glm::dot(change.before, change.after) <= 0) return {};
  return {length(change.after - change.before) / change.seconds, change.error / change.seconds};
}

MeasuredRate damping_in_block(const Track& track, int first, int count) {
  const VelocityChange change(track, first, count);
  constexpr double straight = 0.99;
  if (cosine_between(change.before, change.after) < straight) return {};
  const double left = length(change.after);
  return {std::log(length(change.before) / left) / change.seconds, change.error / left / change.seconds};
}

/// How quickly the velocity settles on a new value, as it does under a thrust and a drag, or a lerp of the velocity.
MeasuredRate response_in_block(const Track& track, int first, int count) {
  constexpr double straight = 0.98;
  const int half = count / 2;
  if (half < 2) return {};
  const VelocityChange early(track, first, half);
  const VelocityChange late(track, first + half, half);
  const Vec before = (early.after - early.before) / early.seconds;
  const Vec after = (late.after - late.before) / late.seconds;
  if (cosine_between(before, after) < straight) return {};
  const double seconds = track.seconds(first, count) / 2;
  return {std::log(length(before) / length(after)) / seconds, late.error / length(late.after - late.before) / seconds};
}

MeasuredRate gain_in_block(const Track& track, int first, int count) {
  // With a larger share, it matters whether the target was logged before or after it moved.
  constexpr double largest_share = 0.4;
  double closed = 0;
  double gaps = 0;
  for (int k = first; k < first + count; ++k) {
    closed += glm::dot(track.move(k), unit(track[k].gap()));
    gaps += length(track[k].gap());
  }
  if (closed <= 0 || closed > largest_share * gaps) return {};
  const double gain = -std::log1p(-closed / gaps) * count / track.seconds(first, count);
  return {gain, gain * track.position_precision.error() / closed};
}

MeasuredRate turn_rate_in_block(const Track& track, int first, int count) {
  constexpr double angle_error = pi / 180;  // Angles are often logged in whole degrees.
  const auto& from = track[first].orientation;
  const auto& to = track[first + count].orientation;
  if (!from || !to) return {};
  const double angle = 2 * std::acos(std::min(1.0, std::abs(glm::dot(glm::normalize(*from), glm::normalize(*to)))));
  return {angle / track.seconds(first, count), angle_error / track.seconds(first, count)};
}

constexpr auto all_motion_rates = std::to_array<MotionRate>({
    {"speed", "m/s", speed_in_block, "Each frame moves it by a fixed amount, or a fixed share of the way, with no dt",
     "The frame time is applied once too often, or a push for each second meets a damping for each frame"},
    {"damping", "1/s", damping_in_block, "Its velocity, or its distance to go, shrinks by a fixed factor in each frame",
     ""},
    {"gain", "1/s", gain_in_block, "Each frame closes a fixed share of the gap to its target", ""},
    {"rate of settling", "1/s", response_in_block,
     "A damping, or a lerp of its velocity, takes a fixed share in each frame", ""},
    {"acceleration", "m/s²", acceleration_in_block, "Each frame changes its velocity with no dt",
     "The frame time is applied to its acceleration once too often"},
    {"turn rate", "rad/s", turn_rate_in_block, "Each frame turns it with no dt",
     "The frame time is applied to its turn once too often"},
});

}  // namespace

std::span<const MotionRate> motion_rates() { return all_motion_rates; }

}  // namespace feelforce
