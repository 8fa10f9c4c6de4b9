#pragma once

#include "sim/model/force.hpp"

namespace feelforce {

/// A force's parameters, for reading only. `params` is not const since loading writes through it.
inline Params declared_params(const Force& force) { return const_cast<Force&>(force).params(); }

}  // namespace feelforce
