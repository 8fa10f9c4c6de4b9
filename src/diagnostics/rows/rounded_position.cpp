// A position that is only printed with few digits is never more than one grain from the truth. One that the game itself
// rounds loses a little in every frame, and the losses add up.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {
namespace {

/// Of the fastest that it has gone. The tail of any smooth arrival is lost to rounding, and nobody sees that.
constexpr double least_seen_speed_share = 0.05;

/// A way in which a game stores a coordinate after a move.
struct CoordinateStore {
  double (*after)(double from, double move);
  bool is_float = false;

  double grain(double at) const { return is_float ? float_grain(at) : 1; }
};

constexpr auto coordinate_stores = std::to_array<CoordinateStore>({
    {[](double from, double move) { return std::trunc(from + move); }},
    {[](double from, double move) { return std::floor(from + move); }},
    {[](double from, double move) { return std::ceil(from + move); }},
    {[](double from, double move) { return std::round(from + move); }},
    {[](double from, double move) { return std::nearbyint(from + move); }},
    {[](double from, double move) { return from + std::trunc(move); }},
    {[](double from, double move) { return as_float(as_float(from) + move); }, true},
});

/// A block of moves on one axis.
struct RoundingLoss {
  int row = 0;
  int axis = 0;
  double moved = 0, expected = 0, seconds = 0;
};

/// The first of the blocks in which the agent strays from its velocity by more than printing explains, if `store`
/// accounts for nearly every move. `lag` is 1 where the velocity was logged after the move.
std::optional<RoundingLoss> loss_under(const Track& track, const CoordinateStore& store, int lag) {
  constexpr int block_size = 32;
  constexpr double least_share_lost = 0.04;
  constexpr double least_share_explained = 0.85;
  std::vector<RoundingLoss> losses;
  int moves = 0;
  int explained = 0;
  for (int first = 0; first + block_size <= track.move_count(); first += block_size) {
    for (int axis = 0; axis < 3; ++axis) {
      RoundingLoss block{first, axis, 0, 0, track.seconds(first, block_size)};
      const double grain = store.grain(track[first].position[axis]);
      bool is_rounding = true;
      for (int k = first; k < first + block_size; ++k) {
        const double expected = track[k + lag].velocity.value_or(Vec{})[axis] * track.seconds(k);
        if (expected == 0 || track[k + 1].touching != Touching::nothing) continue;
        const double from = track[k].position[axis];
        const double to = track[k + 1].position[axis];
        ++moves;
        explained += std::abs(store.after(from, expected) - to) < grain / 2 ? 1 : 0;
        is_rounding = is_rounding && std::abs(to - from - expected) < 1.1 * grain;
        block.moved += to - from;
        block.expected += expected;
      }
      const double lost = std::abs(block.moved - block.expected);
      const bool is_seen =
          length(track[first].velocity.value_or(Vec{})) > least_seen_speed_share * track.fastest_so_far;
      if (is_rounding && is_seen && lost > 2 * grain && lost > least_share_lost * std::abs(block.expected))
        losses.push_back(block);
    }
  }
  if (losses.size() < 2 || explained < least_share_explained * moves) return std::nullopt;
  return losses.front();
}

/// How many steps of a 32-bit float the agent's usual move is. Infinite if it does not move.
double float_grains_in_move(const Track& track) {
  std::vector<double> moves;
  for (int k = 0; k < track.move_count(); ++k) {
    const double move = track[k].velocity ? length(*track[k].velocity) * track.seconds(k) : length(track.move(k));
    if (move > least_seen_speed_share * track.fastest_so_far * track.seconds(k)) moves.push_back(move);
  }
  return moves.empty() ? unlimited : median_of(moves) / track.coarsest_float_grain();
}

bool is_float_coarse(const Track& track) {
  constexpr double most_grains_in_move = 16;
  return float_grains_in_move(track) <= most_grains_in_move;
}

std::string float_grain_words(const Track& track) {
  return fmt::format("So far from the origin, a 32-bit float moves in steps of {}",
                     track.text(track.coarsest_float_grain(), "m"));
}

std::optional<LoopFault> rounding_against_velocity(const Track& track) {
  const bool is_whole = track.position_precision.grain == 1;
  const bool is_coarse = is_float_coarse(track);
  for (const CoordinateStore& store : coordinate_stores) {
    for (int lag = 0; lag < 2 && (store.is_float ? is_coarse : is_whole); ++lag) {
      const auto loss = loss_under(track, store, lag);
      if (!loss) continue;
      return LoopFault{
          Cause::rounded_position,
          fmt::format("It goes at {} along {}, where its velocity is {}.",
                      track.text(loss->moved / loss->seconds, "m/s"),
                      track.terms().axis_names[static_cast<std::size_t>(loss->axis) % track.terms().axis_names.size()],
                      track.text(loss->expected / loss->seconds, "m/s")),
          fmt::format("{}, and each move of {} is rounded to that before the next is added.",
                      store.is_float ? float_grain_words(track) : "Its position is kept as a whole number",
                      track.text(std::abs(loss->expected) / loss->seconds * track.mean_dt(), "m")),
          loss->row};
    }
  }
  return std::nullopt;
}

/// Rounding down adds to a move one way what it takes from the same move the other way, so the two differ by one.
std::optional<LoopFault> lopsided_whole_moves(const Track& track) {
  constexpr int least_moves = 30;
  constexpr double slack = 0.15;
  struct Way {
    int moves = 0;
    double distance = 0;
    double mean() const { return distance / moves; }
  };
  std::array<std::array<Way, 2>, 3> ways{};
  for (int k = 0; k < track.move_count(); ++k) {
    const Vec move = track.move(k);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double along = move[static_cast<int>(axis)];
      if (along == 0) continue;
      Way& way = ways[axis][along < 0 ? 1 : 0];
      way = {way.moves + 1, way.distance + std::abs(along)};
      // Only keys that are held, at one speed, make moves that can be compared.
      if (std::abs(std::abs(along) - way.mean()) > 1) return std::nullopt;
    }
  }
  std::optional<LoopFault> fault;
  for (const auto& [up, down] : ways) {
    if (std::min(up.moves, down.moves) < least_moves) continue;
    if (std::abs(down.mean() - up.mean() - 1) > slack) return std::nullopt;
    fault = LoopFault{
        Cause::rounded_position,
        fmt::format("It goes at {} one way, and at {} the other way.", track.text(up.mean() / track.mean_dt(), "m/s"),
                    track.text(down.mean() / track.mean_dt(), "m/s")),
        "Its positions are whole numbers, and its moves towards the negative end of an axis are longer by "
        "exactly one, as they are when a position is rounded down after each move."};
  }
  return fault;
}

/// With no velocity to compare with, a float's grain shows in positions that all lie on it.
std::optional<LoopFault> moves_in_float_grains(const Track& track) {
  constexpr int least_moves = 30;
  if (track.position_precision.grain == 1 || !is_float_coarse(track) || !track.has_float_positions())
    return std::nullopt;
  const double grain = track.coarsest_float_grain();
  int moves = 0;
  int changes = 0;
  for (int k = 0; k < track.move_count(); ++k) {
    moves += is_zero(track.move(k)) ? 0 : 1;
    changes += k > 0 && length(track.move(k) - track.move(k - 1)) > grain / 2 ? 1 : 0;
  }
  if (moves < least_moves) return std::nullopt;
  // A finer position that is only logged as a float makes up its losses, with moves that keep changing by a grain.
  const bool makes_up = 5 * changes > moves;
  constexpr double most_grains_in_jerky_move = 4;
  const bool is_harmless = makes_up && float_grains_in_move(track) > most_grains_in_jerky_move;
  return LoopFault{Cause::rounded_position, "Its moves are only a few times the grain of its position.",
                   float_grain_words(track) + ". Log the velocity too, to see how much speed is lost.", 0,
                   is_harmless ? Severity::note : Severity::fault};
}

}  // namespace

std::optional<LoopFault> find_rounded_position(const Track& track) {
  if (track[0].velocity) return rounding_against_velocity(track);
  return track.position_precision.grain == 1 ? lopsided_whole_moves(track) : moves_in_float_grains(track);
}

}  // namespace feelforce
