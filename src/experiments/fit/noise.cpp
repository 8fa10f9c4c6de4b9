#include "experiments/fit/noise.hpp"

#include <algorithm>

#include "base/quantile.hpp"

namespace feelforce::fit {
namespace {

/// A divided difference over this many points is zero for a quartic, so smooth motion leaves almost nothing in it.
constexpr std::size_t difference_points = 6;

/// The square of the divided difference from `first` on, scaled so that white noise gives its own variance.
double squared_roughness(std::span<const double> time, std::span<const Vec> series, std::size_t first) {
  Vec sum{};
  double norm = 0;
  for (std::size_t i = first; i < first + difference_points; ++i) {
    double weight = 1;
    for (std::size_t j = first; j < first + difference_points; ++j) weight /= i == j ? 1 : time[i] - time[j];
    sum += weight * (series[i] - series[first]);
    norm += weight * weight;
  }
  return squared(sum) / norm;
}

}  // namespace

double noise_of(std::span<const double> time, std::span<const Vec> series, std::span<const Vec> positions,
                int dimensions) {
  if (series.size() <= difference_points) return 0;
  const std::size_t starts = series.size() - difference_points + 1;
  const std::size_t stretch = std::min<std::size_t>(24, starts);
  std::vector<double> levels;
  for (std::size_t from = 0; from + stretch <= starts; from += stretch) {
    double sum = 0;
    std::size_t moves = 0;
    for (std::size_t row = from; row < from + stretch; ++row) {
      sum += squared_roughness(time, series, row);
      moves += positions[row] == positions[row + 1] ? 0U : 1U;
    }
    if (2 * moves >= stretch) levels.push_back(std::sqrt(sum / static_cast<double>(stretch) / dimensions));
  }
  if (levels.empty()) return 0;
  constexpr double spread_of_pure_noise = 5;
  const double calmest = std::ranges::min(levels);
  std::erase_if(levels, [&](double level) { return level > spread_of_pure_noise * calmest; });
  return median_of(levels);
}

std::vector<Vec> smoothed(std::span<const Vec> series, int reach) {
  std::vector<Vec> means(series.size());
  for (std::size_t row = 0; row < series.size(); ++row) {
    const std::size_t side = std::min({static_cast<std::size_t>(reach), row, series.size() - 1 - row});
    for (std::size_t other = row - side; other <= row + side; ++other) means[row] += series[other];
    means[row] /= static_cast<double>(2 * side + 1);
  }
  return means;
}

}  // namespace feelforce::fit
