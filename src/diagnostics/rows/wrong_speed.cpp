// Speeds that the game cannot have meant: above the agent's own limit, faster on a diagonal, or the limit times dt.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {
namespace {

/// Two speeds that are this near are the same speed.
constexpr double same_speed_share = 0.03;

/// A stretch of straight travel at one speed.
struct Cruise {
  int row = 0;
  Vec velocity{};
  double seconds = 0;

  double speed() const { return length(velocity); }
};

/// Limits on speed are for walking, and do not hold in a jump or a fall.
Vec along_ground(const Track& track, const Vec& vector) {
  return track.trace().model().world.dimensions() == 2 ? vector : vector * (Vec{1} - glm::abs(track.terms().view.up));
}

/// Enough moves to even out noise, and a clock that is a little off.
int speed_block_size(const Track& track) { return std::max(2 * track.clear_stride(), 6); }

std::vector<Cruise> cruises_in(const Track& track) {
  constexpr int least_blocks = 3;
  constexpr double slack = 0.08;
  const int size = speed_block_size(track);
  std::vector<Cruise> cruises;
  for (int first = 0, end = 0; first + size <= track.move_count(); first = end) {
    const Vec velocity = track.velocity(first, size);
    end = first + size;
    while (end + size <= track.move_count() && length(track.velocity(end, size) - velocity) < slack * length(velocity))
      end += size;
    if (end - first < least_blocks * size) continue;
    // The blocks at its ends may hold a little of the turns.
    const Vec inner = track.velocity(first + size / 2, end - first - size);
    cruises.push_back({first, along_ground(track, inner), track.seconds(first, end - first)});
  }
  return cruises;
}

bool is_along_axis(const Vec& velocity) {
  const Vec sizes = glm::abs(unit(velocity));
  return std::max({sizes.x, sizes.y, sizes.z}) > 0.9999;
}

/// Whether nearly all its cruising is at `diagonal`, or at the speed of one axis of that.
bool has_two_speeds(const std::vector<Cruise>& cruises, double diagonal) {
  const auto count = std::ranges::count_if(cruises, [&](const Cruise& cruise) {
    return is_within(cruise.speed(), diagonal, same_speed_share) ||
           is_within(cruise.speed() * std::numbers::sqrt2, diagonal, same_speed_share);
  });
  return 5 * count >= 4 * std::ssize(cruises);
}

std::optional<LoopFault> faster_diagonal(const Track& track) {
  constexpr double slack = 0.06;          // Of a cosine.
  constexpr double longest_frame = 0.11;  // On a grid of tiles, a diagonal step is meant to take one turn too.
  const std::vector<Cruise> cruises = cruises_in(track);
  if (cruises.empty() || track.mean_dt() > longest_frame) return std::nullopt;
  const double top = std::ranges::max(cruises, {}, &Cruise::speed).speed();
  const Cruise& fast = *std::ranges::find_if(
      cruises, [&](const Cruise& cruise) { return is_within(cruise.speed(), top, same_speed_share); });
  const double limit = track[fast.row].max_speed;
  if (limit > 0 && top <= (1 + 2 * same_speed_share) * limit) return std::nullopt;
  std::vector<Cruise> straight;
  for (const Cruise& cruise : cruises) {
    if (std::abs(std::abs(cosine_between(cruise.velocity, fast.velocity)) - std::sqrt(0.5)) > slack) continue;
    if (is_within(cruise.speed(), top, same_speed_share)) return std::nullopt;
    if (is_within(cruise.speed() * std::numbers::sqrt2, top, same_speed_share)) straight.push_back(cruise);
  }
  if (straight.empty()) return std::nullopt;
  // A walk up a slope of 45 degrees looks the same, until the agent is seen to go along both axes.
  const bool has_both_axes = std::ranges::any_of(straight, [&](const Cruise& cruise) {
    return std::abs(cosine_between(cruise.velocity, straight.front().velocity)) < slack;
  });
  // One that steers freely may show that angle and that ratio by chance.
  if (!is_along_axis(straight.front().velocity) && !(has_both_axes && has_two_speeds(cruises, top)))
    return std::nullopt;
  const bool is_sure = has_both_axes || limit > 0 || track.trace().model().world.dimensions() == 3;
  return LoopFault{Cause::too_fast,
                   fmt::format("It goes at {} on a diagonal, and at {} along an axis.", track.text(top, "m/s"),
                               track.text(straight.front().speed(), "m/s")),
                   "The ratio is the square root of 2, so each axis gets the full speed, and their sum is not "
                   "normalised.",
                   fast.row, is_sure ? Severity::fault : Severity::note};
}

std::string why_over_limit(const Track& track, const Vec& velocity, double limit) {
  const Vec sizes = glm::abs(velocity);
  const double ratio = length(velocity) / limit;
  const std::string_view word = track.terms().word("max_speed");
  if (is_within(std::max({sizes.x, sizes.y, sizes.z}), limit, same_speed_share))
    return fmt::format("Each axis is limited to {} by itself, so a diagonal is faster.", word);
  if (is_within(ratio * track.mean_dt(), 1, same_speed_share)) {
    return fmt::format(
        "It covers {} in each frame and not in each second, as if {} were left out. Log a run at a "
        "second frame rate to be sure.",
        word, track.terms().word("dt"));
  }
  return fmt::format("That is {} times {}, so the limit is not applied, or something is added after it.",
                     track.text(ratio, ""), word);
}

/// Whether its velocity is the same multiple of the way to its target in two blocks of moves.
bool is_in_line_with_gap(const Track& track, int early, int late, int size) {
  if (is_zero(track[early].gap())) return false;
  const Vec expected = track[late].gap() * (track.speed(early, size) / length(track[early].gap()));
  return length(track.velocity(late, size) - expected) < same_speed_share * length(expected);
}

std::optional<LoopFault> over_own_limit(const Track& track) {
  constexpr double least_excess = 1.08;
  constexpr double longest_burst = 0.75;  // In seconds. A dash or a knock is over sooner.
  constexpr int least_blocks = 3;
  const int size = speed_block_size(track);
  const auto velocity_at = [&](int row) { return along_ground(track, track.velocity(row, size)); };
  const auto is_over = [&](int row) {
    const double limit = std::max(track[row].max_speed, track[row + size].max_speed);
    const double error = track.position_precision.error() / track.seconds(row, size);
    return limit > 0 && length(velocity_at(row)) > least_excess * limit + error;
  };
  for (int first = 0, end = 0; first + size <= track.move_count(); first = std::max(end, first + size)) {
    for (end = first; end + size <= track.move_count() && is_over(end);) end += size;
    const int blocks = (end - first) / size;
    if (blocks < least_blocks || track.seconds(first, end - first) < longest_burst) continue;
    const double limit = track[first].max_speed;
    const Vec early = velocity_at(first + size);
    const int late_row = first + blocks * 2 / 3 * size;
    const Vec late = velocity_at(late_row);
    const bool is_dying_away = length(late) < (1 - same_speed_share) * length(early);
    const bool is_falling =
        track.trace().model().world.dimensions() == 2 && std::abs(late.x) <= (1 + same_speed_share) * limit &&
        std::abs(late.y) > least_excess * limit && std::abs(late.x - early.x) < same_speed_share * limit &&
        std::abs(late.y - early.y) > same_speed_share * limit;
    const bool is_gap_scaled = is_dying_away && is_in_line_with_gap(track, first + size, late_row, size);
    if ((is_dying_away && !is_gap_scaled) || is_falling || limit == 0) continue;
    return LoopFault{Cause::too_fast,
                     fmt::format("It goes at {}, and its top speed is {}.", track.text(length(late), "m/s"),
                                 track.text(limit, "m/s")),
                     is_gap_scaled
                         ? "Its speed is in line with the distance to its target, so the way there is not normalised."
                         : why_over_limit(track, late, limit),
                     first};
  }
  return std::nullopt;
}

/// Such moves throw it to and fro across its target, so they show singly and not in blocks.
std::optional<LoopFault> moves_by_milliseconds(const Track& track) {
  constexpr double milliseconds_in_second = 1000;
  const double limit = track[0].max_speed;
  int count = 0;
  for (int k = 0; limit > 0 && k < track.move_count(); ++k)
    count += is_within(track.speed(k), milliseconds_in_second * limit, 2 * same_speed_share) ? 1 : 0;
  if (4 * count <= track.move_count()) return std::nullopt;
  return LoopFault{
      Cause::velocity_mismatch,
      fmt::format("It goes at {}, and its top speed is {}.", track.text(milliseconds_in_second * limit, "m/s"),
                  track.text(limit, "m/s")),
      fmt::format("That is 1000 times as fast, so the move takes {} in milliseconds, where it should be in "
                  "seconds.",
                  track.terms().word("dt"))};
}

}  // namespace

std::optional<LoopFault> find_speeding(const Track& track) {
  if (auto thousandfold = moves_by_milliseconds(track)) return thousandfold;
  auto diagonal = faster_diagonal(track);
  return diagonal ? diagonal : over_own_limit(track);
}

std::optional<LoopFault> find_crawling(const Track& track) {
  constexpr double longest_frame = 0.06;  // Any longer, and the limit times dt is a speed that a game might choose.
  const double limit = track[0].max_speed;
  const double crawl = limit * track.mean_dt();
  if (limit == 0 || track.mean_dt() > longest_frame || track.top_speed() > 2 * crawl) return std::nullopt;
  const std::vector<Cruise> cruises = cruises_in(track);
  double seconds = 0;
  for (const Cruise& cruise : cruises)
    seconds += is_within(cruise.speed(), crawl, same_speed_share) ? cruise.seconds : 0;
  if (seconds < std::max(1.0, track.duration() / 2)) return std::nullopt;
  return LoopFault{
      Cause::too_slow,
      fmt::format("It crawls at {}, and its top speed is {}.", track.text(crawl, "m/s"), track.text(limit, "m/s")),
      fmt::format("That is {0} times the frame time of {1:.3g} s, as if {2} were applied twice: once by the game's "
                  "code, and once by the function that moves it. Log a run at a second frame rate to be sure.",
                  track.terms().word("max_speed"), track.mean_dt(), track.terms().word("dt")),
      cruises.front().row};
}

}  // namespace feelforce
