#pragma once

#include "sim/model/references.hpp"

namespace feelforce {

/// The keys of an `orca` force, which the step reads once the other forces have had their say.
struct OrcaSettings {
  KindSet fellows{.otherwise = KindSet::Default::everyone};
  KindSet obstacles{.otherwise = KindSet::Default::fixed_critters};
  double prediction = 2;
  double wall_prediction = 0.25;
  double margin = unlimited;  ///< Unless given, it follows from the critter's size.
  double radius = unlimited;  ///< Unless given, it follows from the prediction.
  std::int64_t neighbours = 10;
  double haste = 0;
  double patience = 1.5;
};

}  // namespace feelforce
