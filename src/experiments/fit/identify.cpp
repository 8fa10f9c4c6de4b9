#include "experiments/fit/identify.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "experiments/fit/candidates.hpp"
#include "gameplay/gameplay.hpp"

namespace feelforce::fit {
namespace {

/// Once the engine has taken this many steps, about three seconds' worth, no more variations are tried on whole runs.
constexpr std::int64_t most_exploring_steps = 5'000'000;

void sort_by_cost(std::vector<Trial>& trials) {
  std::ranges::stable_sort(trials, {}, [](const Trial& trial) { return trial.misfit.cost; });
}

void sort_by_run(std::vector<Attempt>& attempts) {
  std::ranges::stable_sort(attempts, {}, [](const Attempt& attempt) { return attempt.run.cost; });
}

/// Fits every plain controller to the steps. Unless one is exact, the best few gain whatever variations help them.
/// Returns all of these, the best first.
Task<std::vector<Trial>> explore_by_steps(Retracer& retracer, std::string_view library,
                                          const ShowProgress& show_progress) {
  const std::vector<Controller> plain = plain_controllers(retracer.track(), library);
  std::vector<Trial> all;
  for (const Controller& controller : plain) {
    Trial trial = co_await fit_from_guesses(retracer, controller, Span::steps);
    all.push_back(std::move(trial));
    show_progress(0.3 * static_cast<double>(all.size()) / static_cast<double>(plain.size()));
  }
  sort_by_cost(all);
  constexpr double worthwhile = 0.7;
  std::vector<Trial> growing = all;
  for (std::size_t width = 5; width >= 2 && !is_exact(retracer, all[0].misfit.cost); --width) {
    growing.resize(std::min(growing.size(), width));
    std::vector<Trial> grown;
    for (const Trial& parent : growing) {
      for (const Controller& varied : variations(parent.controller, retracer.track())) {
        Trial child = co_await fit_from_guesses(retracer, varied, Span::steps);
        if (child.misfit.cost < worthwhile * parent.misfit.cost) grown.push_back(std::move(child));
      }
    }
    all.insert(all.end(), grown.begin(), grown.end());
    sort_by_cost(all);
    sort_by_cost(grown);
    growing = std::move(grown);
  }
  co_return all;
}

/// Whether all that is left in the errors of a run is noise.
bool is_down_to_noise(const Misfit& run, const Track& track) {
  return run.systematic() <= 3e-4 * track.trip + 0.5 * track.noise && run.worst <= allowed_gap(track);
}

Task<Attempt> refined_on_run(Retracer& retracer, Controller controller) {
  co_await InSlices(while_there_is_time);
  const Track& track = retracer.track();
  const Attempt before = attempt_of(retracer, with_unknown_start(std::move(controller), track));
  const Trial refined = co_await refine(retracer, before.controller, Span::run);
  Attempt after = attempt_of(retracer, refined.controller);
  // Values that are exact for each step are the true ones. Bending them to a sensitive run would only hide that.
  const bool is_bent = explains_steps(retracer, before) && !explains_steps(retracer, after) &&
                       (retraces(before, track) || !retraces(after, track));
  co_return is_bent ? before : after;
}

/// Those whose steps are nearly the best go on to whole runs, and more of them if none of those retraces the track.
Task<std::vector<Attempt>> refine_finalists(Retracer& retracer, const std::vector<Trial>& by_steps) {
  const Track& track = retracer.track();
  const double near_best = 2 * by_steps[0].misfit.cost + 0.3 * retracer.step_floor();
  std::vector<Attempt> finalists;
  bool has_fit = false;
  for (const Trial& trial : by_steps) {
    const std::size_t most = trial.misfit.cost <= near_best ? 8 : 4;
    if (finalists.size() >= most || (has_fit && trial.misfit.cost > near_best) ||
        (!finalists.empty() && retracer.steps_taken() > most_exploring_steps))
      break;
    Attempt attempt = co_await refined_on_run(retracer, trial.controller);
    has_fit = has_fit || retraces(attempt, track) || explains_steps(retracer, attempt);
    finalists.push_back(std::move(attempt));
  }
  sort_by_run(finalists);
  co_return finalists;
}

/// Noise can hide from single steps what a whole run shows, such as a slight drag. Adds to `finalists`.
Task<> explore_by_runs(Retracer& retracer, std::vector<Attempt>& finalists) {
  const Track& track = retracer.track();
  constexpr double hopeless_share = 0.15;
  for (int round = 0; round < 3; ++round) {
    const Attempt best = finalists[0];
    if (is_down_to_noise(best.run, track) || explains_steps(retracer, best) ||
        best.run.cost > hopeless_share * track.trip)
      co_return;
    for (const Controller& varied : variations(best.controller, track)) {
      if (retracer.steps_taken() > most_exploring_steps) break;
      const Trial child = co_await fit_from_guesses(retracer, varied, Span::run);
      if (!runs_as_well(best.run, child.misfit, track)) finalists.push_back(attempt_of(retracer, child.controller));
    }
    sort_by_run(finalists);
    if (finalists[0].run.cost == best.run.cost) break;
  }
  if (retraces(finalists[0], track)) co_return;
  const Trial rough{finalists[0].controller, finalists[0].run};
  const Trial polished = co_await polish(retracer, rough);
  finalists[0] = attempt_of(retracer, polished.controller);
}

/// The best controller that picks its own waypoints, if that retraces the track.
Task<std::optional<Attempt>> best_with_waypoints(Retracer& retracer, const std::vector<Trial>& by_steps) {
  const Track& track = retracer.track();
  std::vector<Attempt> found;
  int parents = 0;
  for (const Trial& trial : by_steps) {
    const std::vector<Controller> versions = with_waypoints(trial.controller, track);
    if (!versions.empty() && ++parents > 2) break;
    for (const Controller& version : versions) {
      Attempt attempt = co_await refined_on_run(retracer, version);
      if (retraces(attempt, track)) found.push_back(std::move(attempt));
    }
    if (!found.empty()) break;
  }
  sort_by_run(found);
  co_return found.empty() ? std::nullopt : std::optional(found[0]);
}

/// Without each optional value that the track does not call for.
Task<Attempt> pruned(Retracer& retracer, Attempt attempt, const Attempt& reference) {
  const std::vector<Unknown> unknowns = attempt.controller.unknowns;
  for (const Unknown& unknown : unknowns) {
    if (!unknown.is_optional || unknown.component > 0) continue;
    const Controller without = attempt.controller.without(unknown);
    std::optional<Attempt> simpler = co_await refit_to_match(retracer, without, reference);
    if (simpler) attempt = std::move(*simpler);
  }
  co_return attempt;
}

/// With each value in as few digits as fit. People type round numbers, so these are often the game's own.
Task<Attempt> in_round_numbers(Retracer& retracer, Attempt attempt, const Attempt& reference) {
  constexpr int most_digits = 7;
  for (std::size_t index = 0; index < attempt.controller.unknowns.size(); ++index) {
    const Unknown exact = attempt.controller.unknowns[index];
    for (int digits = 1; digits <= most_digits; ++digits) {
      co_await InSlices(while_there_is_time);
      Controller rounder = attempt.controller;
      const double place = std::pow(10, std::floor(std::log10(exact.span > 0 ? exact.span : exact.value)) + 1 - digits);
      rounder.unknowns[index].value =
          std::min(exact.most, to_digits(std::round(exact.value / place) * place, 12) + 0.0);
      Attempt rounded = attempt_of(retracer, std::move(rounder));
      if (!fits_as_well(retracer, rounded, reference)) continue;
      attempt = std::move(rounded);
      break;
    }
  }
  co_return attempt;
}

/// The finalists that fit as well as the best, each pruned, and the simplest first.
Task<std::vector<Attempt>> simplest_equals(Retracer& retracer, const std::vector<Attempt>& finalists,
                                           const Attempt& best) {
  std::vector<Attempt> equals;
  for (const Attempt& finalist : finalists) {
    if (!fits_as_well(retracer, finalist, best)) continue;
    Attempt simpler = co_await pruned(retracer, finalist, best);
    equals.push_back(std::move(simpler));
  }
  std::ranges::stable_sort(equals, {}, [](const Attempt& attempt) { return attempt.controller.complexity(); });
  co_return equals;
}

Identified::Quality quality_of(const Retracer& retracer, const Attempt& attempt) {
  if (retraces(attempt, retracer.track())) return Identified::Quality::retraces;
  return explains_steps(retracer, attempt) ? Identified::Quality::explains_steps : Identified::Quality::poor;
}

Identified described(const Retracer& retracer, const Attempt& attempt) {
  return {attempt.controller, quality_of(retracer, attempt), attempt.run.worst,
          retracer.track().time[attempt.run.worst_row]};
}

}  // namespace

const std::shared_ptr<const Registry>& fitting_registry() {
  static const auto registry = std::make_shared<const Registry>(standard_registry());
  return registry;
}

Task<Identified> identify(const Track& track, std::string_view library, ShowProgress show_progress) {
  Retracer retracer(track, fitting_registry());
  // Games differ in what they log as asked for, and when. It counts only if some controller agrees with it exactly.
  retracer.counts_asked = !track.asked.empty();
  std::vector<Trial> by_steps = co_await explore_by_steps(retracer, library, show_progress);
  if (retracer.counts_asked && !is_exact(retracer, by_steps[0].misfit.cost)) {
    retracer.counts_asked = false;
    by_steps = co_await explore_by_steps(retracer, library, show_progress);
  }
  show_progress(0.45);
  const std::optional<Attempt> on_path = co_await best_with_waypoints(retracer, by_steps);
  std::vector<Attempt> finalists;
  if (on_path) finalists.push_back(*on_path);
  if (!on_path) finalists = co_await refine_finalists(retracer, by_steps);
  show_progress(0.6);
  if (!on_path) co_await explore_by_runs(retracer, finalists);

  const Attempt best = std::ranges::max(finalists, {}, [&](const Attempt& each) { return quality_of(retracer, each); });
  if (quality_of(retracer, best) == Identified::Quality::poor) co_return described(retracer, best);
  const std::vector<Attempt> equals = co_await simplest_equals(retracer, finalists, best);
  show_progress(0.8);
  const Attempt chosen = co_await in_round_numbers(retracer, equals[0], best);
  Identified identified = described(retracer, chosen);
  for (const Attempt& other : std::span(equals).subspan(1)) {
    // One that needs more values fits only because it can pass for the simpler one.
    if (other.controller.complexity() < chosen.controller.complexity() + 0.75)
      identified.rivals.push_back(other.controller);
  }
  identified.estimates = co_await estimate_values(retracer, chosen, best, identified.rivals);
  show_progress(1);
  co_return identified;
}

}  // namespace feelforce::fit
