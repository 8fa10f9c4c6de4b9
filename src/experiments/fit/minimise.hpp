// Finds the values of a controller's unknowns that fit a track best.
#pragma once

#include "experiments/fit/retracer.hpp"

namespace feelforce::fit {

struct Trial {
  Controller controller;
  Misfit misfit;
};

/// From the present values. The unknown at `held`, if that is given, keeps its value.
Task<Trial> refine(Retracer& retracer, Controller controller, Span span,
                   std::optional<std::size_t> held = std::nullopt);

/// From the most promising combinations of the unknowns' guesses, which are then forgotten.
Task<Trial> fit_from_guesses(Retracer& retracer, Controller controller, Span span);

/// Moves all the unknowns by Nelder-Mead, for a run whose errors are too rough to have useful slopes.
Task<Trial> polish(Retracer& retracer, Trial trial);

}  // namespace feelforce::fit
