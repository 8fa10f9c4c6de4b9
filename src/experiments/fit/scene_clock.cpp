#include "experiments/fit/scene_clock.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace feelforce::fit {

std::vector<std::size_t> corners_of(std::span<const double> times, std::span<const Vec> points, double tolerance,
                                    std::vector<std::size_t> kept) {
  kept.insert(kept.end(), {0, points.size() - 1});
  std::ranges::sort(kept, std::greater());
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  std::vector<std::size_t> corners{0};
  kept.pop_back();
  while (!kept.empty()) {
    const std::size_t from = corners.back();
    const std::size_t to = kept.back();
    double furthest = tolerance;
    for (std::size_t at = from + 1; at < to; ++at) {
      const Vec on_line = glm::mix(points[from], points[to], (times[at] - times[from]) / (times[to] - times[from]));
      if (length(points[at] - on_line) <= furthest) continue;
      if (furthest == tolerance) kept.emplace_back();
      furthest = length(points[at] - on_line);
      kept.back() = at;
    }
    if (kept.back() != to) continue;
    corners.push_back(to);
    kept.pop_back();
  }
  return corners;
}

SceneClock::SceneClock(const Track& track, double start, double end, double tolerance, bool is_even) {
  const double usual = track.mean_dt();
  const auto steps_in = [&](double span) {
    return std::clamp<std::int64_t>(std::llround(span / usual), 0, 10 * most_rows);
  };
  for (std::int64_t early = steps_in(track.time.front() - start); early > 0; --early)
    logged_.push_back(track.time.front() - static_cast<double>(early) * usual);
  for (std::size_t row = 0; row < track.rows(); ++row)
    logged_.push_back(is_even ? track.time.front() + static_cast<double>(row) * usual : track.time[row]);
  for (std::int64_t late = 1; late <= steps_in(end - track.time.back()); ++late)
    logged_.push_back(track.time.back() + static_cast<double>(late) * usual);

  std::vector<double> steps(logged_.size());
  std::iota(steps.begin(), steps.end(), 0);
  std::vector<Vec> times;
  for (const double time : logged_) times.push_back(x_axis * time);
  const std::vector<std::size_t> corners = corners_of(steps, times, std::max(tolerance, 1e-6 * usual));
  scene_.push_back(0);
  for (std::size_t k = 1; k < corners.size(); ++k) {
    const std::size_t from = corners[k - 1];
    const double mean = (logged_[corners[k]] - logged_[from]) / static_cast<double>(corners[k] - from);
    const double rate = std::round(1 / mean);
    const double dt = std::abs(rate * mean - 1) < 1e-7 ? 1 / rate : to_digits(mean, 7);
    changes_.push_back({from, dt});
    for (std::size_t step = from + 1; step <= corners[k]; ++step)
      scene_.push_back(scene_[from] + static_cast<double>(step - from) * dt);
  }
}

std::size_t SceneClock::step_at(double logged_time) const {
  const auto after =
      std::min(last_step(), static_cast<std::size_t>(std::ranges::lower_bound(logged_, logged_time) - logged_.begin()));
  return after > 0 && logged_time - logged_[after - 1] < logged_[after] - logged_time ? after - 1 : after;
}

double SceneClock::event_time(std::size_t step) const {
  if (step == 0) return 0;
  const double place = std::pow(10, std::floor(std::log10((scene_[step] - scene_[step - 1]) / 2)));
  return to_digits(std::floor((scene_[step] + 1e-10) / place) * place, 12);
}

}  // namespace feelforce::fit
