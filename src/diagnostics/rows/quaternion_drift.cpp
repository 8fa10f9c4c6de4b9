// Each step of Euler's method makes a quaternion a little longer, and only normalising takes that back.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {

std::optional<LoopFault> find_quaternion_drift(const Track& track) {
  // A quaternion scales what it turns by the square of its length, so this is a change of size of 0.2%.
  constexpr double least_drift = 1e-3;
  constexpr std::size_t parts = 4;
  std::vector<double> lengths;
  std::vector<Vec> numbers;
  for (const TrackRow& row : track) {
    if (!row.orientation) continue;
    lengths.push_back(glm::length(*row.orientation));
    numbers.emplace_back(row.orientation->x, row.orientation->y, row.orientation->z);
    numbers.emplace_back(row.orientation->w, 0, 0);
  }
  if (lengths.size() < 2 * parts) return std::nullopt;
  // Printing changes the length by less than one grain.
  const double least = least_drift + decimal_grain(numbers);
  std::array<double, parts> errors{};
  const auto part_size = static_cast<std::ptrdiff_t>(lengths.size() / parts);
  for (auto first = lengths.begin(); double& error : errors) {
    error = std::abs(median_of({first, first + part_size}) - 1);
    first += part_size;
  }
  const double start = std::abs(lengths.front() - 1);
  const bool never_recovers =
      std::ranges::adjacent_find(errors, [&](double a, double b) { return b < a - least / 2; }) == errors.end();
  if (!never_recovers || errors.back() - start < least || std::abs(lengths.back() - 1) < errors.back() - least)
    return std::nullopt;
  return LoopFault{Cause::quaternion_drift,
                   fmt::format("The length of its quaternion drifts from {:.4g} to {:.4g} in {:.3g} s.",
                               lengths.front(), lengths.back(), track.duration()),
                   fmt::format("It never goes back to 1, so it is never normalised. By the end it scales whatever it "
                               "turns by {:.4g}.",
                               lengths.back() * lengths.back())};
}

}  // namespace feelforce
