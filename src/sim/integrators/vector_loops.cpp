#include "sim/integrators/vector_loops.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/integrators/vector_loops.cpp"
#include <hwy/foreach_target.h>
// This must come after it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feelforce::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void add_scaled_here(double* to, const double* from, const double* rate, double h, int count) {
  const hn::ScalableTag<double> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  int k = 0;
  for (; k + lanes <= count; k += lanes) {
    hn::StoreU(hn::LoadU(d, from + k) + hn::LoadU(d, rate + k) * hn::Set(d, h), d, to + k);
  }
  for (; k < count; ++k) to[k] = from[k] + rate[k] * h;
}

}  // namespace feelforce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelforce {

HWY_EXPORT(add_scaled_here);

void add_scaled(Vec* to, const Vec* from, const Vec* rate, double h, int count) {
  HWY_DYNAMIC_DISPATCH(add_scaled_here)(&to->x, &from->x, &rate->x, h, 3 * count);
}

}  // namespace feelforce
#endif
