// A controller with how well it fits, and what it means for two to fit equally.
#pragma once

#include "experiments/fit/minimise.hpp"

namespace feelforce::fit {

/// A run retraces a track if it stays within this share of the trip, apart from the track's noise.
inline constexpr double retracing_share = 0.02;
/// A gap of this share is what a frame's delay or a game's rounding leaves. A wrong controller seldom comes as close.
inline constexpr double close_share = 0.003;

struct Attempt {
  Controller controller;
  /// None for one that follows a path, as a lone row does not say which leg it is on.
  std::optional<double> step_cost;
  Misfit run;
};

Attempt attempt_of(Retracer& retracer, Controller controller);

/// The greatest gap between a run and the track, if the run still counts as retracing it.
double allowed_gap(const Track& track);
bool retraces(const Attempt& attempt, const Track& track);
/// Whether the errors of steps are down to the track's noise.
bool is_exact(const Retracer& retracer, double step_cost);
/// Whether it predicts each step of a track that is clean enough to show that. Its run may still part from the track,
/// where the motion magnifies the smallest difference.
bool explains_steps(const Retracer& retracer, const Attempt& attempt);

/// Whether a run's errors exceed the reference's by no more than noise, or than what the reference itself gets wrong.
bool runs_as_well(const Misfit& run, const Misfit& reference, const Track& track);
bool fits_as_well(const Retracer& retracer, const Attempt& attempt, const Attempt& reference);

/// Fits a changed controller's other unknowns again. Returns it if it then fits as well as the reference.
Task<std::optional<Attempt>> refit_to_match(Retracer& retracer, Controller changed, const Attempt& reference,
                                            std::optional<std::size_t> held = std::nullopt);

}  // namespace feelforce::fit
