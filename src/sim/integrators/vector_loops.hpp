// The loop that every integrator is made of, with the widest vectors that the processor has.
// It does exactly the arithmetic of its plain form, so the bits do not depend on the width.
#pragma once

#include "base/math.hpp"

namespace feelforce {

/// to = from + rate·h, for `count` vectors. `to` may be `from`.
void add_scaled(Vec* to, const Vec* from, const Vec* rate, double h, int count);

}  // namespace feelforce
