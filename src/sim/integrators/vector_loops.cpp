#include "sim/integrators/vector_loops.hpp"

#include <array>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/integrators/vector_loops.cpp"
#include <hwy/foreach_target.h>
// This must come after it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feelforce::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<double>;
using Pack = hn::Vec<Lanes>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(Lanes()));

/// One Vec in each lane.
struct VecLanes {
  HWY_INLINE explicit VecLanes(const Vec* from) { hn::LoadInterleaved3(Lanes(), &from->x, x, y, z); }
  HWY_INLINE void store(Vec* to) const { hn::StoreInterleaved3(x, y, z, Lanes(), &to->x); }
  HWY_INLINE Pack squared() const { return x * x + y * y + z * z; }
  HWY_INLINE void scale(Pack by) {
    x *= by;
    y *= by;
    z *= by;
  }
  /// Returns false, and does nothing, if a square overflows. The plain form handles that.
  HWY_INLINE bool cut(double limit) {
    const Pack square = squared();
    if (!hn::AllTrue(Lanes(), square < hn::Set(Lanes(), unlimited))) return false;
    const auto is_long = square > hn::Set(Lanes(), limit * limit);
    if (hn::AllFalse(Lanes(), is_long)) return true;
    scale(hn::IfThenElse(is_long, hn::Set(Lanes(), limit) / hn::Sqrt(square), hn::Set(Lanes(), 1)));
    return true;
  }

  Pack x, y, z;
};

void add_scaled_here(double* to, const double* from, const double* rate, double h, int count) {
  int k = 0;
  for (; k + lane_count <= count; k += lane_count) {
    hn::StoreU(hn::LoadU(Lanes(), from + k) + hn::LoadU(Lanes(), rate + k) * hn::Set(Lanes(), h), Lanes(), to + k);
  }
  for (; k < count; ++k) to[k] = from[k] + rate[k] * h;
}

void add_cut_and_scaled_here(Vec* to, const Vec* from, const Vec* rate, double limit, double h, int count) {
  int k = 0;
  for (; k + lane_count <= count; k += lane_count) {
    VecLanes lanes(rate + k);
    if (!lanes.cut(limit)) break;
    std::array<Vec, lane_count> cut_rates;
    lanes.store(cut_rates.data());
    add_scaled_here(&to[k].x, &from[k].x, &cut_rates[0].x, h, 3 * lane_count);
  }
  for (; k < count; ++k) to[k] = from[k] + cut(rate[k], limit) * h;
}

void cut_each_here(Vec* vectors, double limit, int count) {
  int k = 0;
  for (; k + lane_count <= count; k += lane_count) {
    VecLanes lanes(vectors + k);
    if (!lanes.cut(limit)) break;
    lanes.store(vectors + k);
  }
  for (; k < count; ++k) vectors[k] = cut(vectors[k], limit);
}

void point_along_here(Vec* directions, const Vec* vectors, int count) {
  int k = 0;
  for (; k + lane_count <= count; k += lane_count) {
    VecLanes lanes(vectors + k);
    const Pack size = hn::Sqrt(lanes.squared());
    if (!hn::AllTrue(Lanes(), hn::And(size >= hn::Set(Lanes(), tiny), size < hn::Set(Lanes(), unlimited)))) break;
    lanes.scale(hn::Set(Lanes(), 1) / size);
    lanes.store(directions + k);
  }
  for (; k < count; ++k) {
    if (const double size = length(vectors[k]); size >= tiny) directions[k] = unit(vectors[k], size);
  }
}

}  // namespace feelforce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelforce {

HWY_EXPORT(add_scaled_here);
HWY_EXPORT(add_cut_and_scaled_here);
HWY_EXPORT(cut_each_here);
HWY_EXPORT(point_along_here);

void add_scaled(Vec* to, const Vec* from, const Vec* rate, double h, int count) {
  HWY_DYNAMIC_DISPATCH(add_scaled_here)(&to->x, &from->x, &rate->x, h, 3 * count);
}

void add_cut_and_scaled(Vec* to, const Vec* from, const Vec* rate, double limit, double h, int count) {
  HWY_DYNAMIC_DISPATCH(add_cut_and_scaled_here)(to, from, rate, limit, h, count);
}

void cut_each(Vec* vectors, double limit, int count) { HWY_DYNAMIC_DISPATCH(cut_each_here)(vectors, limit, count); }

void point_along(Vec* directions, const Vec* vectors, int count) {
  HWY_DYNAMIC_DISPATCH(point_along_here)(directions, vectors, count);
}

}  // namespace feelforce
#endif
