#include "experiments/fit/estimates.hpp"

#include <algorithm>
#include <array>

namespace feelforce::fit {
namespace {

/// A positive value is tried at these multiples, and at their inverses.
constexpr std::array probe_factors{1.1, 1.4, 2.0, 4.0, 10.0};
constexpr std::size_t rival_probe = 2;
/// A move by this much of a value, or of a vector's span, is a real change.
constexpr double telling_move = 0.03;

void note_ties(const Controller& before, const Controller& after, Estimate& estimate) {
  for (std::size_t index = 0; index < before.unknowns.size(); ++index) {
    const Unknown& other = before.unknowns[index];
    const auto is_same_key = [&](const Unknown& each) { return each.force == other.force && each.key == other.key; };
    if (other.is_start || is_same_key(estimate.unknown) || std::ranges::any_of(estimate.tied_to, is_same_key)) continue;
    if (std::abs(after.unknowns[index].scaled() - other.scaled()) > telling_move) estimate.tied_to.push_back(other);
  }
}

/// Moves one unknown further and further in one direction, for as long as the others can make up for it. Returns the
/// last version that is near enough to be a rival.
Task<std::optional<Controller>> probe(Retracer& retracer, const Attempt& chosen, const Attempt& reference,
                                      std::size_t index, double direction, Estimate& estimate) {
  const Unknown& unknown = chosen.controller.unknowns[index];
  const bool is_vector = unknown.span > 0;
  double& bound = direction > 0 ? estimate.high : estimate.low;
  std::optional<Controller> rival;
  Controller moved = chosen.controller;
  for (std::size_t k = 0; k < (is_vector ? 1 : probe_factors.size()); ++k) {
    const double scaled = unknown.scaled() + direction * (is_vector ? telling_move : std::log(probe_factors.at(k)));
    if (!is_vector && std::exp(scaled) > unknown.most) break;
    moved.unknowns[index].set_scaled(scaled);
    const std::optional<Attempt> matched = co_await refit_to_match(retracer, moved, reference, index);
    // The true value may lie anywhere short of the first that does not fit.
    if (k > 0) bound = moved.unknowns[index].value;
    if (!matched) break;
    moved = matched->controller;
    bound = moved.unknowns[index].value;
    if (is_vector || k + 1 == probe_factors.size()) bound = direction > 0 ? unlimited : 0;
    if (k > rival_probe) continue;
    note_ties(chosen.controller, moved, estimate);
    rival = moved;
  }
  co_return rival;
}

/// A value that is loose on one side is known on the other only to within the first probe.
void widen_if_loose(Estimate& estimate) {
  if (estimate.is_pinned() || estimate.unknown.span > 0) return;
  estimate.low = std::min(estimate.low, estimate.unknown.value / probe_factors[0]);
  estimate.high = std::max(estimate.high, std::min(estimate.unknown.most, estimate.unknown.value * probe_factors[0]));
}

}  // namespace

Task<std::vector<Estimate>> estimate_values(Retracer& retracer, const Attempt& chosen, const Attempt& reference,
                                            std::vector<Controller>& rivals) {
  std::vector<Estimate> estimates;
  for (std::size_t index = 0; index < chosen.controller.unknowns.size(); ++index) {
    const Unknown& unknown = chosen.controller.unknowns[index];
    if (unknown.is_start) continue;
    if (unknown.component <= 0) estimates.push_back({unknown, unknown.value, unknown.value});
    for (const double direction : {1.0, -1.0}) {
      std::optional<Controller> rival = co_await probe(retracer, chosen, reference, index, direction, estimates.back());
      if (rival && unknown.span == 0) rivals.push_back(std::move(*rival));
    }
  }
  std::ranges::for_each(estimates, widen_if_loose);
  // A value that makes up for another is no better known than that one, even if it could not be moved first.
  const std::vector<Estimate> probed = estimates;
  for (const Estimate& loose : probed) {
    for (Estimate& other : estimates) {
      const auto is_other = [&](const Unknown& tied) {
        return tied.force == other.unknown.force && tied.key == other.unknown.key;
      };
      if (other.is_pinned() && std::ranges::any_of(loose.tied_to, is_other))
        other = {other.unknown, 0, unlimited, {loose.unknown}};
    }
  }
  co_return estimates;
}

}  // namespace feelforce::fit
