// An agent should move by its velocity times the frame's time. A wall or a crowd may take some of that move away, but
// nothing sound adds to it, turns it, or scales it by the same factor wherever the agent goes.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {
namespace {

/// Far more than an integrator's error, and less than a dt of 1/50 that is used at 60 frames a second.
constexpr double most_velocity_error = 0.12;
constexpr double parallel_degrees = 10;
constexpr std::ptrdiff_t least_compared_blocks = 4;

struct ComparedMove {
  int row = 0;
  Vec moved{};
  Vec expected{};  ///< The move that the logged velocity gives.

  double ratio() const { return length(moved) / length(expected); }
  double degrees() const { return degrees_between(moved, expected); }
  bool agrees() const { return length(moved - expected) <= most_velocity_error * length(expected); }
  /// A contact takes away a part of the velocity, so what is left is at most its projection on the way that it goes.
  bool may_be_deflected() const {
    return degrees() > parallel_degrees &&
           ratio() <= std::max(cosine_between(moved, expected), 0.0) + most_velocity_error;
  }
};

/// Many games keep a velocity for the ground only, and let the terrain set the height.
Vec axes_with_velocity(const Track& track) {
  const Vec up = glm::abs(track.terms().view.up);
  const auto climbs = [&](const TrackRow& row) { return glm::dot(row.velocity.value_or(Vec{}), up) != 0; };
  return track.trace().model().world.dimensions() == 2 || std::ranges::any_of(track, climbs) ? Vec{1} : Vec{1} - up;
}

/// The blocks in which the agent is free, brisk, and keeps to one way. `lag` is 1 for a velocity that was logged after
/// the move.
std::vector<ComparedMove> compare_moves(const Track& track, int size, int lag) {
  constexpr double least_straightness = 0.9;
  constexpr double least_share_of_top_speed = 0.2;
  const Vec axes = axes_with_velocity(track);
  std::vector<ComparedMove> blocks;
  std::vector<double> lengths;
  for (int first = 0; first + size <= track.move_count(); first += size) {
    ComparedMove block{first, track.move(first, size) * axes};
    double path = 0;
    bool is_free = true;
    for (int k = first; k < first + size; ++k) {
      const Vec step = track[k + lag].velocity.value_or(Vec{}) * track.seconds(k);
      block.expected += step;
      path += length(step);
      is_free = is_free && track[k + lag].velocity && track[k + 1].touching == Touching::nothing;
    }
    if (!is_free || length(block.expected) <= least_straightness * path || is_zero(block.moved)) continue;
    // The scatter of an agent that really reverses in each frame is no noise, so single moves answer to the grain only.
    const Precision& precision = track.position_precision;
    if (std::max(length(block.moved), length(block.expected)) < 10 * (size == 1 ? precision.grain : precision.error()))
      continue;
    if (path < 10 * track.velocity_precision.grain * track.seconds(first, size) && track.velocity_precision.grain < 1)
      continue;
    blocks.push_back(block);
    lengths.push_back(length(block.expected));
  }
  const double least = least_share_of_top_speed * quantile_of(lengths, 0.9);
  std::erase_if(blocks, [&](const ComparedMove& block) { return length(block.expected) < least; });
  return blocks;
}

struct Mismatch {
  ComparedMove first;
  double ratio = 1, degrees = 0;
  bool is_steady = false;  ///< The ratio is the same throughout.
  bool may_be_held_back = false;
};

std::optional<Mismatch> mismatch_among(std::vector<ComparedMove> blocks) {
  const auto all = std::ssize(blocks);
  const auto agreeing = std::ranges::count_if(blocks, &ComparedMove::agrees);
  std::erase_if(blocks, [](const ComparedMove& block) { return block.agrees() || block.may_be_deflected(); });
  if (std::ssize(blocks) < least_compared_blocks || 3 * std::ssize(blocks) < 2 * all) return std::nullopt;
  std::vector<double> ratios;
  std::vector<double> angles;
  for (const ComparedMove& block : blocks) {
    ratios.push_back(block.ratio());
    angles.push_back(block.degrees());
  }
  Mismatch found{blocks.front(), median_of(ratios), median_of(angles)};
  found.is_steady = quantile_of(ratios, 0.8) <= (1 + most_velocity_error) * quantile_of(ratios, 0.2);
  // One that is slower than its velocity only at times, or by changing amounts, is being held back.
  found.may_be_held_back = found.ratio < 1 - most_velocity_error && (!found.is_steady || 10 * agreeing > all);
  return found;
}

std::string likely_slip(const Mismatch& found, const Track& track) {
  const std::string_view dt = track.terms().word("dt");
  const auto is = [&](double ratio) { return is_within(found.ratio, ratio, 0.04); };
  if (found.degrees > 180 - parallel_degrees) return "It goes the opposite way, so a sign is wrong.";
  if (found.degrees > parallel_degrees) {
    return fmt::format(
        "It goes {:.0f} degrees off, so an axis is swapped or mirrored, the velocity is in the agent's "
        "own axes, or something else moves it too.",
        found.degrees);
  }
  constexpr std::string_view ask = "Log a run at a second frame rate to be sure.";
  if (is(1 / track.mean_dt())) {
    return fmt::format(
        "That is the frame rate, so either the move leaves out {}, or the velocity is logged for each "
        "frame. {}",
        dt, ask);
  }
  if (is(track.mean_dt())) return fmt::format("That is the frame time, so the move applies {} twice. {}", dt, ask);
  if (!found.is_steady) return "The ratio keeps changing, so something else moves it too.";
  if (is(2)) return "It is moved twice in each frame, perhaps once by the game's code and once by the engine.";
  if (is(1000)) return fmt::format("The move takes {} in milliseconds, where it should be in seconds.", dt);
  if (is(0.001)) return fmt::format("{} is divided by 1000 once too often, or the log's times are milliseconds.", dt);
  if (is(100) || is(0.01)) return "One of the two is in centimetres, and the other in metres.";
  return fmt::format("Either their units differ, or the move uses a step of {:.3g} s in frames of {:.3g} s.",
                     found.ratio * track.mean_dt(), track.mean_dt());
}

/// An object that a script places, such as a marker or a kinematic body, often reports no velocity at all.
std::optional<LoopFault> velocity_never_set(const Track& track) {
  if (!std::ranges::all_of(track, [](const TrackRow& row) { return row.velocity == Vec{}; })) return std::nullopt;
  const double speed = track.top_speed();
  if (speed * track.mean_dt() * track.clear_stride() <= 10 * track.position_precision.error()) return std::nullopt;
  return LoopFault{
      Cause::velocity_mismatch,
      fmt::format("It moves at up to {}, and its logged velocity is always zero.", track.text(speed, "m/s")),
      "Something sets its position directly.", 0, Severity::note};
}

}  // namespace

std::optional<LoopFault> find_velocity_mismatch(const Track& track) {
  if (track.trace().has_derived_velocity()) return std::nullopt;
  if (auto unset = velocity_never_set(track)) return unset;
  // Long blocks see through noise. Single moves are all there is to go by in an agent that keeps reversing.
  for (const int size : {8, 32, 1}) {
    std::vector<ComparedMove> before = compare_moves(track, size, 0);
    if (std::ssize(before) < (size == 1 ? 6 : 1) * least_compared_blocks) continue;
    const auto one = mismatch_among(std::move(before));
    const auto other = mismatch_among(compare_moves(track, size, 1));
    // While the speed changes, only the velocity that the game really moved by has a steady ratio.
    if (!one || !other || (one->may_be_held_back && other->may_be_held_back)) return std::nullopt;
    const auto doubt = [](const Mismatch& each) { return std::pair(each.may_be_held_back, each.degrees); };
    const Mismatch& found = doubt(*one) <= doubt(*other) ? *one : *other;
    if (size == 1 && (!found.is_steady || found.degrees > parallel_degrees)) return std::nullopt;
    const double seconds = track.seconds(found.first.row, size);
    return LoopFault{Cause::velocity_mismatch,
                     fmt::format("It does not move as its velocity says: it goes at {} where that is {}.",
                                 track.text(length(found.first.moved) / seconds, "m/s"),
                                 track.text(length(found.first.expected) / seconds, "m/s")),
                     fmt::format("Its moves are {} times its velocity times the frame time. {}",
                                 track.text(found.ratio, ""), likely_slip(found, track)),
                     found.first.row};
  }
  return std::nullopt;
}

}  // namespace feelforce
