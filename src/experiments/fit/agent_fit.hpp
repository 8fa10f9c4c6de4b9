// All that was fitted to one agent of a log.
#pragma once

#include "experiments/fit/identify.hpp"

namespace feelforce::fit {

struct AgentFit {
  Track track;
  std::optional<Identified> moving;   ///< None if it does not move, or has too few rows.
  std::optional<Identified> turning;  ///< None unless it has an orientation that changes by itself.

  bool moving_fits() const { return moving && moving->fits(); }
  bool turning_fits() const { return turning && turning->fits(); }
  bool fits() const { return moving_fits() || turning_fits(); }
  /// Its movement's fit, or else its turning's. It must have one.
  const Identified& chosen() const { return moving_fits() ? moving.value() : turning.value(); }
};

Task<AgentFit> fit_agent(Track track, const GameEngine& engine, ShowProgress show_progress);

}  // namespace feelforce::fit
