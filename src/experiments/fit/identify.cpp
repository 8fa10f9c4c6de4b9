#include "experiments/fit/identify.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "experiments/fit/candidates.hpp"
#include "experiments/fit/variations.hpp"
#include "gameplay/gameplay.hpp"

namespace feelforce::fit {
namespace {

/// Once the engine has taken this many steps, about three seconds' worth, no more variations are tried on whole runs.
constexpr std::int64_t most_exploring_steps = 5'000'000;

/// Each further unknown fits a little of the noise, so it has to gain more than that.
void sort_by_cost(std::vector<Trial>& trials) {
  std::ranges::stable_sort(
      trials, {}, [](const Trial& trial) { return trial.misfit.cost * (1 + 0.04 * trial.controller.complexity()); });
}

void sort_by_run(std::vector<Attempt>& attempts) {
  std::ranges::stable_sort(attempts, {}, [](const Attempt& attempt) { return attempt.run.cost; });
}

/// Until one of `all` is exact, gives the best few whatever variations help them, and then does the same to those.
Task<> grow_by_steps(Retracer& retracer, std::vector<Trial> growing, std::vector<Trial>& all) {
  constexpr double worthwhile = 0.7;
  for (std::size_t width = 4;; --width) {
    all.insert(all.end(), growing.begin(), growing.end());
    sort_by_cost(all);
    if (width < 2 || is_exact(retracer, all[0].misfit.cost)) co_return;
    sort_by_cost(growing);
    growing.resize(std::min(growing.size(), width));
    std::vector<Trial> grown;
    for (const Trial& parent : growing) {
      for (const Controller& varied : variations(parent.controller, retracer.track())) {
        Trial child = co_await fit_from_guesses(retracer, varied, Span::steps);
        if (child.misfit.cost < worthwhile * parent.misfit.cost) grown.push_back(std::move(child));
      }
    }
    growing = std::move(grown);
  }
}

/// Fits every plain controller to the steps, and grows the best. Returns all that it tried, the best first.
Task<std::vector<Trial>> explore_by_steps(Retracer& retracer, std::string_view library,
                                          const ShowProgress& show_progress) {
  const std::vector<Controller> plain = plain_controllers(retracer.track(), library);
  std::vector<Trial> fitted;
  for (const Controller& controller : plain) {
    Trial trial = co_await fit_from_guesses(retracer, controller, Span::steps);
    fitted.push_back(std::move(trial));
    show_progress(0.2 * static_cast<double>(fitted.size()) / static_cast<double>(plain.size()));
  }
  std::vector<Trial> all;
  co_await grow_by_steps(retracer, std::exchange(fitted, {}), all);
  show_progress(0.3);
  if (is_exact(retracer, all[0].misfit.cost)) co_return all;

  // A strong second force bends the values of the first so far that adding it afterwards does not help.
  for (const Controller& controller : plain) {
    if (!controller.is_common) continue;
    for (const Controller& varied : variations(controller, retracer.track())) {
      if (varied.force_count() == controller.force_count()) continue;
      Trial trial = co_await fit_from_guesses(retracer, varied, Span::steps);
      if (trial.misfit.cost < all[0].misfit.cost) fitted.push_back(std::move(trial));
    }
  }
  co_await grow_by_steps(retracer, fitted, all);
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

/// Those whose steps are nearly the best go on to whole runs. Unless one of them settles the matter, so do those whose
/// runs are best as they stand: a step cannot show what a controller remembers, and noise blurs it.
Task<std::vector<Attempt>> refine_finalists(Retracer& retracer, std::vector<Trial> trials) {
  constexpr std::size_t most_by_steps = 8;
  constexpr std::size_t most_by_runs = 4;
  const double near_best = 2 * trials[0].misfit.cost + 0.3 * retracer.step_floor();
  const auto can_afford = [&] { return retracer.steps_taken() <= most_exploring_steps; };
  std::vector<Attempt> finalists;
  std::size_t next = 0;
  for (; next < std::min(most_by_steps, trials.size()) && trials[next].misfit.cost <= near_best &&
         (next == 0 || can_afford());
       ++next) {
    Attempt attempt = co_await refined_on_run(retracer, trials[next].controller);
    finalists.push_back(std::move(attempt));
  }
  const auto settles = [&](const Attempt& attempt) { return explains_steps(retracer, attempt); };
  trials.erase(trials.begin(), std::ranges::any_of(finalists, settles)
                                   ? trials.end()
                                   : trials.begin() + static_cast<std::ptrdiff_t>(next));
  for (Trial& trial : trials) {
    co_await InSlices(while_there_is_time);
    trial.misfit = retracer.misfit(with_unknown_start(trial.controller, retracer.track()), Span::run);
  }
  sort_by_cost(trials);
  for (next = 0; next < std::min(most_by_runs, trials.size()) && can_afford(); ++next) {
    Attempt attempt = co_await refined_on_run(retracer, trials[next].controller);
    finalists.push_back(std::move(attempt));
  }
  sort_by_run(finalists);
  co_return finalists;
}

/// Noise can hide from single steps what a whole run shows, such as a slight drag. Adds to `finalists`.
Task<> explore_by_runs(Retracer& retracer, std::vector<Attempt>& finalists) {
  const Track& track = retracer.track();
  constexpr double hopeless_share = 0.15;
  std::vector<Attempt> waiting = finalists;
  for (int round = 0; round < 4 && !waiting.empty(); ++round) {
    if (is_down_to_noise(finalists[0].run, track) || explains_steps(retracer, finalists[0]) ||
        finalists[0].run.cost > hopeless_share * track.trip)
      co_return;
    const Attempt parent = waiting.front();
    waiting.erase(waiting.begin());
    for (const Controller& varied : variations(parent.controller, track)) {
      if (retracer.steps_taken() > most_exploring_steps) break;
      const Trial child = co_await fit_from_guesses(retracer, varied, Span::run);
      if (runs_as_well(parent.run, child.misfit, track)) continue;
      finalists.push_back(attempt_of(retracer, child.controller));
      waiting.push_back(finalists.back());
    }
    sort_by_run(finalists);
    sort_by_run(waiting);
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

/// Without each further force and optional value that the track does not call for.
Task<Attempt> pruned(Retracer& retracer, Attempt attempt, const Attempt& reference) {
  for (int index = attempt.controller.force_count() - 1; index > 0; --index) {
    const Controller without = attempt.controller.without_force(index);
    std::optional<Attempt> simpler = co_await refit_to_match(retracer, without, reference);
    if (simpler) attempt = std::move(*simpler);
  }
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
  using enum Identified::Quality;
  const Track& track = retracer.track();
  if (explains_steps(retracer, attempt)) return retraces(attempt, track) ? close : sensitive;
  if (!retraces(attempt, track)) return poor;
  return attempt.run.systematic() <= close_share * track.trip + track.noise ? close : rough;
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
  if (!on_path || !is_down_to_noise(on_path->run, track)) {
    finalists = co_await refine_finalists(retracer, by_steps);
    show_progress(0.6);
    co_await explore_by_runs(retracer, finalists);
  }
  // A path has to find for itself the moments that the others are told, so it may be a little further off.
  if (on_path && (finalists.empty() || on_path->run.worst <= finalists[0].run.worst + close_share * track.trip))
    finalists = {*on_path};

  const Attempt best = std::ranges::max(finalists, {}, [&](const Attempt& each) {
    return std::pair(explains_steps(retracer, each), retraces(each, track));
  });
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
