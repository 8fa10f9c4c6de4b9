// A number stops being finite either by growing step upon step, or all at once when something is divided by zero.
#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rows/cause_tests.hpp"

namespace feelforce {
namespace {

/// The factor by which its moves have been growing in each frame, if they reverse in each too.
std::optional<double> growth_of_reversals(const Track& track) {
  constexpr int frames = 4;
  const int last = track.move_count() - 1;
  if (last < frames) return std::nullopt;
  for (int k = last - frames; k < last; ++k) {
    // A huge move has no direction once it is squared, so the moves are scaled first.
    const double size = length(track.move(k));
    if (!(glm::dot(track.move(k) / size, track.move(k + 1) / size) < 0)) return std::nullopt;
  }
  const double growth = std::pow(length(track.move(last)) / length(track.move(last - frames)), 1.0 / frames);
  return growth > 1.01 ? std::optional(growth) : std::nullopt;
}

/// Whether its speed is of another order than it was for most of the time.
bool has_run_away(const Track& track) {
  constexpr double runaway_ratio = 1e3;
  std::vector<double> speeds;
  for (int k = 0; k < track.move_count(); ++k) {
    if (!is_zero(track.move(k))) speeds.push_back(track.speed(k));
  }
  return !speeds.empty() && !(speeds.back() < runaway_ratio * median_of(speeds));
}

/// The name of another agent that is within `near` of the last row; empty if there is none.
std::string agent_at_same_spot(const Track& track, int agent, double near) {
  for (const LoggedAgent& other : track.trace().agents(track.back().frame, Interpolation::none)) {
    const auto number = static_cast<int>(other.id);
    if (number != agent && length(other.position - track.back().position) <= near)
      return track.trace().rows().agents[number];
  }
  return "";
}

/// Whether it stands still, or would after one more frame of slowing.
bool is_at_standstill(const Track& track) {
  const int last = track.move_count() - 1;
  if (track.back().velocity == Vec{}) return true;
  if (last < 1) return last == 0 && is_zero(track.move(0));
  return track.speed(last) <= 1.1 * (track.speed(last - 1) - track.speed(last));
}

}  // namespace

std::optional<ShownCause> explain_blow_up(const Track& track, int agent) {
  if (const auto growth = growth_of_reversals(track)) {
    return ShownCause{Cause::step_too_long, fmt::format("Before that, its moves reversed and grew {:.3g} times in each "
                                                        "frame.",
                                                        *growth)};
  }
  if (has_run_away(track)) return std::nullopt;
  const auto zero = [](const std::string& what) {
    return ShownCause{Cause::zero_vector,
                      "Nothing had been growing, but " + what + " was zero, and a zero vector has no direction."};
  };
  // The zero may have come in the frame after the last good row.
  const double near = track.size() < 2 ? 0 : 1.01 * length(track.move(track.move_count() - 1));
  if (track.back().target && length(track.back().gap()) <= near) return zero("the way to its target");
  if (const std::string other = agent_at_same_spot(track, agent, 2 * near); !other.empty())
    return zero("the way to " + in_quotes(other));
  if (is_at_standstill(track)) return zero("its velocity");
  return std::nullopt;
}

}  // namespace feelforce
