#include "experiments/fit/attempt.hpp"

namespace feelforce::fit {
namespace {

/// Noise in the position that a step starts from counts against a controller with a high gain, however right it is.
bool steps_as_well(const Retracer& retracer, std::optional<double> cost, std::optional<double> reference) {
  return !cost || !reference || !retracer.track().has_clean_positions() ||
         *cost <= 2 * *reference + 0.3 * retracer.step_floor();
}

}  // namespace

Attempt attempt_of(Retracer& retracer, Controller controller) {
  Attempt attempt{std::move(controller)};
  if (!attempt.controller.follows_path()) attempt.step_cost = retracer.misfit(attempt.controller, Span::steps).cost;
  attempt.run = retracer.misfit(attempt.controller, Span::run);
  return attempt;
}

double allowed_gap(const Track& track) {
  constexpr double rarest_noise = 5;  // In standard deviations, among some thousands of rows.
  // Motion that is too wild to be told from noise must not excuse every gap.
  return retracing_share * track.trip + std::min(rarest_noise * track.noise, 3 * retracing_share * track.trip);
}

bool retraces(const Attempt& attempt, const Track& track) { return attempt.run.worst <= allowed_gap(track); }

bool is_exact(const Retracer& retracer, double step_cost) { return step_cost <= 0.6 * retracer.step_floor(); }

bool explains_steps(const Retracer& retracer, const Attempt& attempt) {
  const bool is_clean = retracer.track().has_clean_positions() && retracer.step_floor() < 0.02 * retracer.idle_cost();
  return is_clean && attempt.step_cost && is_exact(retracer, *attempt.step_cost);
}

bool runs_as_well(const Misfit& run, const Misfit& reference, const Track& track) {
  // Noise alone lets a wrong model gain a few times cost² / N. This is four standard deviations of that.
  constexpr double chance = 16;
  constexpr double unseen_share = 1e-4;
  const double noise = reference.cost * reference.cost / static_cast<double>(reference.errors.size());
  const double slack =
      chance * noise + 3 * std::pow(reference.systematic(), 2) + std::pow(unseen_share * track.trip, 2);
  return run.cost * run.cost <= reference.cost * reference.cost + slack;
}

bool fits_as_well(const Retracer& retracer, const Attempt& attempt, const Attempt& reference) {
  if (!steps_as_well(retracer, attempt.step_cost, reference.step_cost)) return false;
  const Track& track = retracer.track();
  return !retraces(reference, track) || (retraces(attempt, track) && runs_as_well(attempt.run, reference.run, track));
}

Task<std::optional<Attempt>> refit_to_match(Retracer& retracer, Controller changed, const Attempt& reference,
                                            std::optional<std::size_t> held) {
  co_await InSlices(while_there_is_time);
  Attempt attempt = attempt_of(retracer, changed);
  if (fits_as_well(retracer, attempt, reference)) co_return attempt;
  // Steps are far cheaper than runs, and on a clean track they rule most changes out.
  if (attempt.step_cost && retracer.track().smoothing == 0 && retracer.track().has_clean_positions()) {
    const Trial stepped = co_await refine(retracer, changed, Span::steps, held);
    if (!steps_as_well(retracer, stepped.misfit.cost, reference.step_cost)) co_return std::nullopt;
    attempt = attempt_of(retracer, stepped.controller);
    if (fits_as_well(retracer, attempt, reference)) co_return attempt;
  }
  const Trial run = co_await refine(retracer, attempt.controller, Span::run, held);
  attempt = attempt_of(retracer, run.controller);
  if (fits_as_well(retracer, attempt, reference)) co_return attempt;
  co_return std::nullopt;
}

}  // namespace feelforce::fit
