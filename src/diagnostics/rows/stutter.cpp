// A world that takes fixed steps, and is drawn at another rate, moves by a whole number of steps in each frame.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {
namespace {

/// Short enough that most agents hold their course, and long enough for several steps at the slowest rate.
constexpr double stutter_span_seconds = 0.4;
constexpr int least_stutter_span = 24;
/// In seconds. Slower steps are a game of tiles or turns, and slower rows are not the frames that were drawn.
constexpr double longest_fixed_step = 0.11;
constexpr double longest_drawn_frame = 0.06;
/// With more steps in a frame, one more or less is not seen.
constexpr int most_steps_in_frame = 4;

/// How many steps of about `step` each move is. Empty if some move is no whole number of them, or turns aside.
std::vector<int> count_fixed_steps(const Track& span, double step) {
  constexpr double slack = 0.2;  // Of a step, which also lets the agent speed up and slow down.
  constexpr double onwards = 0.85;
  std::vector<int> counts;
  Vec last{};
  for (int k = 0; k < span.move_count(); ++k) {
    const Vec move = span.move(k);
    const double steps = length(move) / step;
    const double whole = std::round(steps);
    if (!(std::abs(steps - whole) <= slack) || whole > most_steps_in_frame) return {};
    counts.push_back(static_cast<int>(whole));
    if (whole == 0) continue;
    if (!is_zero(last) && cosine_between(last, move) < onwards) return {};
    last = move;
    step = length(move) / whole;
  }
  return counts;
}

/// Whether the longer moves are simply those of the longer frames. A game may move by this frame's time or the last's.
bool follows_frame_times(const Track& span, const std::vector<int>& counts, int lag) {
  constexpr double clearly_longer = 1.15;
  const int least = std::ranges::min(counts);
  double longest_of_least = 0;
  double shortest_of_rest = unlimited;
  for (int k = lag; k < span.move_count(); ++k) {
    const double dt = span.seconds(k - lag);
    if (counts[static_cast<std::size_t>(k)] == least) {
      longest_of_least = std::max(longest_of_least, dt);
    } else {
      shortest_of_rest = std::min(shortest_of_rest, dt);
    }
  }
  return least > 0 && shortest_of_rest > clearly_longer * longest_of_least;
}

/// An accumulator keeps the steps within one of the clock.
bool keeps_up_with_clock(const Track& span, const std::vector<int>& counts, double steps_per_second) {
  constexpr double most_steps_off = 1.25;
  int taken = 0;
  for (int k = 0; k < span.move_count(); ++k) {
    taken += counts[static_cast<std::size_t>(k)];
    if (std::abs(taken - steps_per_second * span.seconds(0, k + 1)) > most_steps_off) return false;
  }
  return true;
}

/// A follower that stops and starts at a set distance from its quarry also moves in some frames only, but by choice.
bool pauses_by_choice(const Track& span, const std::vector<int>& counts, double step) {
  const auto [near, far] = std::ranges::minmax(span, {}, [](const TrackRow& row) { return length(row.gap()); });
  const bool holds_distance = near.target && length(far.gap()) - length(near.gap()) <= 2 * step;
  for (int k = 0; k < span.move_count(); ++k) {
    if (counts[static_cast<std::size_t>(k)] != 0) continue;
    if (span[k].velocity == Vec{} || span[k + 1].velocity == Vec{}) return true;
    if (holds_distance && span[k].target != span[k + 1].target) return true;
  }
  return false;
}

struct FixedSteps {
  int changes = 0;  ///< Of the number of steps, from one frame to the next.
  int steps = 0;
  int frames = 0;
  double seconds = 0;
  int fewest = 0, most = 0;
};

std::optional<FixedSteps> fixed_steps_in(const Track& span) {
  std::vector<double> moves;
  for (int k = 0; k < span.move_count(); ++k) moves.push_back(length(span.move(k)));
  const double floor = std::ranges::max(moves) / (most_steps_in_frame + 1);
  double shortest = unlimited;
  for (const double move : std::span(moves).first(least_stutter_span / 2 + moves.size() / 4)) {
    if (move > floor) shortest = std::min(shortest, move);
  }
  for (int parts = 1; parts < most_steps_in_frame && shortest != unlimited; ++parts) {
    const double step = shortest / parts;
    // Rounding alone makes moves that differ by one grain on each axis.
    if (step < 1.9 * std::max(span.position_precision.grain, span.coarsest_float_grain())) break;
    const std::vector<int> counts = count_fixed_steps(span, step);
    if (counts.empty()) continue;
    FixedSteps found{0, 0, span.move_count(), span.duration(), std::ranges::min(counts), std::ranges::max(counts)};
    for (std::size_t k = 0; k < counts.size(); ++k) {
      found.steps += counts[k];
      found.changes += k > 0 && counts[k] != counts[k - 1] ? 1 : 0;
    }
    const double rate = found.steps / found.seconds;
    const bool is_stutter = found.changes >= 2 && rate * longest_fixed_step >= 1 &&
                            keeps_up_with_clock(span, counts, rate) && !follows_frame_times(span, counts, 0) &&
                            !follows_frame_times(span, counts, 1) && !pauses_by_choice(span, counts, step);
    return is_stutter ? std::optional(found) : std::nullopt;
  }
  return std::nullopt;
}

/// How often a follower stops or starts in a span in which it keeps one distance from a quarry that moves on.
int stops_and_starts_in(const Track& span, double top_speed) {
  std::vector<double> speeds;
  int switches = 0;
  bool says_it_stands = false;
  for (int k = 0; k < span.move_count(); ++k) {
    if (!span[k].target || span[k].target == span[k + 1].target) return 0;
    if (!is_zero(span.move(k))) speeds.push_back(span.speed(k));
    switches += k > 0 && is_zero(span.move(k)) != is_zero(span.move(k - 1)) ? 1 : 0;
    says_it_stands = says_it_stands || span[k].velocity == Vec{};
  }
  const double step = median_of(speeds) * span.mean_dt();
  const auto [near, far] = std::ranges::minmax(span, {}, [](const TrackRow& row) { return length(row.gap()); });
  const bool keeps_distance = length(near.gap()) > 2 * step && length(far.gap()) - length(near.gap()) <= 2 * step;
  // Fixed steps look the same, but then it can never keep up that speed from frame to frame.
  const bool is_by_choice = says_it_stands || is_within(median_of(speeds), top_speed, 0.1);
  return keeps_distance && is_by_choice && step > 1.9 * span.position_precision.grain ? switches : 0;
}

}  // namespace

std::optional<LoopFault> find_stop_and_go(const Track& track) {
  constexpr int span_size = 60;
  constexpr int least_switches = 12;
  if (track.mean_dt() > longest_drawn_frame) return std::nullopt;
  const double top_speed = track.top_speed();
  for (int first = 0; first + span_size <= track.move_count(); first += span_size) {
    const Track span = track.part(first, first + span_size);
    const int switches = stops_and_starts_in(span, top_speed);
    if (switches < least_switches) continue;
    return LoopFault{Cause::no_hysteresis,
                     fmt::format("It stutters after its target: it stops or starts {} times in {:.2g} s.", switches,
                                 span.duration()),
                     fmt::format("It goes at full speed beyond a distance of {}, and stands within it.",
                                 span.text(length(span[0].gap()), "m")),
                     first};
  }
  return std::nullopt;
}

std::optional<LoopFault> find_stutter(const Track& track) {
  constexpr int least_changes = 12;
  constexpr double least_share_of_travel = 0.25;
  if (track.mean_dt() > longest_drawn_frame) return std::nullopt;
  const int size =
      std::max(least_stutter_span, static_cast<int>(std::min(stutter_span_seconds / track.mean_dt(), 1e3)));
  FixedSteps all{.fewest = most_steps_in_frame};
  int onset = -1;
  double travel = 0;
  double stuttering_travel = 0;
  for (int first = 0; first + size <= track.move_count(); first += size) {
    travel += length(track.move(first, size));
    const auto found = fixed_steps_in(track.part(first, first + size));
    if (!found) continue;
    if (onset < 0) onset = first;
    stuttering_travel += length(track.move(first, size));
    all = {all.changes + found->changes,        all.steps + found->steps,
           all.frames + found->frames,          all.seconds + found->seconds,
           std::min(all.fewest, found->fewest), std::max(all.most, found->most)};
  }
  if (all.changes < least_changes || stuttering_travel < least_share_of_travel * travel) return std::nullopt;
  return LoopFault{
      Cause::no_interpolation,
      fmt::format("It stutters: it moves by {} fixed step{} in some frames, and by {} in others.", all.most,
                  all.most == 1 ? "" : "s", all.fewest == 0 ? "none" : std::to_string(all.fewest)),
      fmt::format("It takes {:.3g} steps a second, and is shown at {:.3g} frames a second with nothing between steps.",
                  all.steps / all.seconds, all.frames / all.seconds),
      onset};
}

}  // namespace feelforce
