// Which of a fitted controller's values the track pins down. Each is moved and held while the others are fitted again,
// as in a profile likelihood.
#pragma once

#include "experiments/fit/attempt.hpp"

namespace feelforce::fit {

struct Estimate {
  Unknown unknown;  ///< For a vector, its first component.
  /// The range that holds all the values which fit as well. Both are its value if a tenth more or less does not. They
  /// are 0 and infinity where ten times less or more does, and for a vector that can move at all.
  double low = 0;
  double high = 0;
  std::vector<Unknown> tied_to;  ///< The others that have to change with it.

  bool is_pinned() const { return low == high; }
};

/// Adds to `rivals` a version with other values for each value that is loose.
Task<std::vector<Estimate>> estimate_values(Retracer& retracer, const Attempt& chosen, const Attempt& reference,
                                            std::vector<Controller>& rivals);

}  // namespace feelforce::fit
