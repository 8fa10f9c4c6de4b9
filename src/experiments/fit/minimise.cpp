// Most unknowns change the errors smoothly, and Levenberg-Marquardt finds those in a tenth of the runs that a search
// without slopes needs. NLopt's Nelder-Mead takes the thresholds, which have no slope.
#include "experiments/fit/minimise.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

#include "experiments/search/search.hpp"

namespace feelforce::fit {
namespace {

using Indices = std::vector<std::size_t>;

Indices unknowns_where(const Controller& controller, FunctionRef<bool(std::size_t, const Unknown&)> is_wanted) {
  Indices indices;
  for (std::size_t index = 0; index < controller.unknowns.size(); ++index) {
    if (is_wanted(index, controller.unknowns[index])) indices.push_back(index);
  }
  return indices;
}

Controller moved_by(Controller controller, const Indices& indices, std::span<const double> moves) {
  for (std::size_t k = 0; k < indices.size(); ++k) {
    Unknown& unknown = controller.unknowns[indices[k]];
    if (moves[k] != 0) unknown.set_scaled(unknown.scaled() + moves[k]);
  }
  return controller;
}

/// Below this cost, more work would only fit rounding errors.
double settled_cost(const Retracer& retracer, Span span) {
  return span == Span::steps ? 1e-5 * retracer.step_floor() : 1e-6 * retracer.track().trip;
}

/// The errors as a linear function of the unknowns, with those above `soft_scale` weighted down.
class NormalEquations {
 public:
  NormalEquations(const Misfit& misfit, const std::vector<std::vector<Vec>>& slopes, double soft_scale)
      : curvature_(Eigen::MatrixXd::Zero(std::ssize(slopes), std::ssize(slopes))),
        gradient_(Eigen::VectorXd::Zero(std::ssize(slopes))) {
    for (std::size_t at = 0; at < misfit.errors.size(); ++at) {
      const double weight = 1 / std::hypot(1.0, length(misfit.errors[at]) / soft_scale);
      for (std::size_t i = 0; i < slopes.size(); ++i) {
        const auto row = static_cast<Eigen::Index>(i);
        gradient_.data()[i] += weight * glm::dot(slopes[i][at], misfit.errors[at]);
        double* column = curvature_.data() + row * curvature_.rows();
        for (std::size_t j = i; j < slopes.size(); ++j) column[j] += weight * glm::dot(slopes[i][at], slopes[j][at]);
      }
    }
  }

  /// More damping gives a shorter move, nearer to straight downhill.
  std::vector<double> move(double damping) const {
    constexpr double longest = 1.5;
    Eigen::MatrixXd damped = curvature_;
    damped.diagonal().array() += damping * (curvature_.diagonal().array() + 1e-6 * curvature_.trace()) + 1e-300;
    Eigen::VectorXd solved = damped.ldlt().solve(-gradient_);
    if (!solved.allFinite()) solved.setZero();
    solved /= std::max(1.0, solved.cwiseAbs().maxCoeff() / longest);
    return {solved.begin(), solved.end()};
  }

 private:
  Eigen::MatrixXd curvature_;  ///< Its lower triangle.
  Eigen::VectorXd gradient_;
};

std::vector<Vec> error_slopes(Retracer& retracer, const Trial& trial, std::size_t index, Span span) {
  // Downwards, since an unknown may stand at its `most`.
  constexpr std::array nudge{-1e-5};
  std::vector<Vec> slopes = retracer.misfit(moved_by(trial.controller, {index}, nudge), span).errors;
  for (std::size_t at = 0; at < slopes.size(); ++at) slopes[at] = (slopes[at] - trial.misfit.errors[at]) / nudge[0];
  return slopes;
}

Task<Trial> levenberg_marquardt(Retracer& retracer, Trial best, Indices free, Span span) {
  constexpr int most_rounds = 40;
  constexpr double least_gain = 0.01;
  double damping = 1e-3;
  int slow_rounds = 0;
  for (int round = 0;
       !free.empty() && round < most_rounds && slow_rounds < 2 && best.misfit.cost > settled_cost(retracer, span);
       ++round) {
    std::vector<std::vector<Vec>> slopes;
    for (const std::size_t index : free) {
      co_await InSlices(while_there_is_time);
      slopes.push_back(error_slopes(retracer, best, index, span));
    }
    const double before = best.misfit.cost;
    // Under the cost's own weights, the rows that happen to fit already hold the values back. So the first attempt
    // weights all ordinary errors alike.
    const NormalEquations bold(best.misfit, slopes, std::max(best.misfit.soft_scale, 5 * before));
    const NormalEquations careful(best.misfit, slopes, best.misfit.soft_scale);
    for (int attempt = 0; attempt < 6 && best.misfit.cost == before; ++attempt) {
      co_await InSlices(while_there_is_time);
      Controller next = moved_by(best.controller, free, (attempt == 0 ? bold : careful).move(damping));
      Misfit misfit = retracer.misfit(next, span);
      if (misfit.cost < before) {
        best = {std::move(next), std::move(misfit)};
        damping = std::max(damping / 10, 1e-9);
      } else if (attempt > 0 || span == Span::run) {
        damping = std::max(damping * 10, 1e-4);
      }
    }
    if (best.misfit.cost == before) break;
    slow_rounds = best.misfit.cost > (1 - least_gain) * before ? slow_rounds + 1 : 0;
  }
  co_return best;
}

Task<Trial> nelder_mead(Retracer& retracer, Trial start, Indices free, Span span, double first_move) {
  if (free.empty() || start.misfit.cost <= settled_cost(retracer, span)) co_return start;
  const int most_points = 30 * static_cast<int>(free.size());
  Search search({.start = Search::Point(free.size()),
                 .step = Search::Point(free.size(), first_move),
                 .tolerance = 1e-4,
                 .most_points = most_points});
  const auto slice = [&](HasTime has_time) {
    return search.advance([&](const Search::Point& moves) -> std::optional<double> {
      if (!has_time()) return std::nullopt;
      return retracer.misfit(moved_by(start.controller, free, moves), span).cost;
    });
  };
  co_await InSlices(slice);
  Controller best = moved_by(start.controller, free, search.best().point);
  Misfit misfit = retracer.misfit(best, span);
  co_return Trial{std::move(best), std::move(misfit)};
}

/// Every combination of the guesses, or if there are many, an even spread of them.
std::vector<Controller> guessed_versions(Controller controller) {
  constexpr std::size_t most_versions = 50;
  std::vector<std::vector<double>> guesses;
  std::size_t count = 1;
  for (Unknown& unknown : controller.unknowns) {
    guesses.push_back(unknown.guesses.empty() ? std::vector{unknown.value} : std::exchange(unknown.guesses, {}));
    count *= guesses.back().size();
  }
  // No list has a length that this prime divides, so its multiples visit every guess of each.
  constexpr std::size_t stride = 37;
  std::vector<Controller> versions(std::min(count, most_versions), controller);
  for (std::size_t version = 0; version < versions.size(); ++version) {
    std::size_t digits = version * stride % count;
    for (std::size_t index = 0; index < guesses.size(); ++index) {
      Unknown& unknown = versions[version].unknowns[index];
      unknown.value = std::min(unknown.most, guesses[index][digits % guesses[index].size()]);
      digits /= guesses[index].size();
    }
  }
  return versions;
}

}  // namespace

Task<Trial> refine(Retracer& retracer, Controller controller, Span span, std::optional<std::size_t> held) {
  const Indices smooth = unknowns_where(controller, [&](std::size_t index, const Unknown& unknown) {
    return index != held && !unknown.is_threshold && (span == Span::run || !unknown.is_start);
  });
  const Indices thresholds = unknowns_where(
      controller, [&](std::size_t index, const Unknown& unknown) { return index != held && unknown.is_threshold; });
  co_await InSlices(while_there_is_time);
  Trial best{controller, retracer.misfit(controller, span)};
  best = co_await levenberg_marquardt(retracer, best, smooth, span);
  for (int round = 0; !thresholds.empty() && round < 3; ++round) {
    const double before = best.misfit.cost;
    best = co_await nelder_mead(retracer, best, thresholds, span, span == Span::steps ? 0.4 : 0.1);
    if (best.misfit.cost > 0.98 * before) break;
    best = co_await levenberg_marquardt(retracer, best, smooth, span);
  }
  co_return best;
}

Task<Trial> fit_from_guesses(Retracer& retracer, Controller controller, Span span) {
  std::vector<Trial> starts;
  for (Controller& version : guessed_versions(std::move(controller))) starts.push_back({std::move(version), {}});
  for (Trial& start : starts) {
    co_await InSlices(while_there_is_time);
    start.misfit = retracer.misfit(start.controller, span);
  }
  std::ranges::stable_sort(starts, {}, [](const Trial& trial) { return trial.misfit.cost; });
  // Where there are many guesses there are many valleys, and the lowest start may not lie in the deepest.
  const std::size_t tries = span == Span::steps && starts.size() > 8 ? 2 : 1;
  Trial best = starts[0];
  for (std::size_t k = 0; k < tries && (k == 0 || best.misfit.cost > 0.1 * retracer.step_floor()); ++k) {
    Trial refined = co_await refine(retracer, starts[k].controller, span);
    if (refined.misfit.cost <= best.misfit.cost) best = std::move(refined);
  }
  co_return best;
}

Task<Trial> polish(Retracer& retracer, Trial trial) {
  const Indices all =
      unknowns_where(trial.controller, [](std::size_t /*index*/, const Unknown& unknown) { return !unknown.is_start; });
  co_return co_await nelder_mead(retracer, trial, all, Span::run, 0.03);
}

}  // namespace feelforce::fit
