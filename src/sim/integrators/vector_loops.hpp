// The loops that every step runs over every critter, with the widest vectors that the processor has.
// Each does exactly the arithmetic of its plain form, so the bits do not depend on the width.
#pragma once

#include "base/math.hpp"

namespace feelforce {

/// to = from + rate·h, for `count` vectors. `to` may be `from`.
void add_scaled(Vec* to, const Vec* from, const Vec* rate, double h, int count);

/// to = from + cut(rate, limit)·h. `to` may be `from`.
void add_cut_and_scaled(Vec* to, const Vec* from, const Vec* rate, double limit, double h, int count);

/// Cuts each vector to `limit`.
void cut_each(Vec* vectors, double limit, int count);

/// Sets each direction to that of its vector, unless that is too short to have one.
void point_along(Vec* directions, const Vec* vectors, int count);

}  // namespace feelforce
