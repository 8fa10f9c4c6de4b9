#include "sim/neighbours/orca_kernel.hpp"

#include <algorithm>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/neighbours/orca_kernel.cpp"
#include <hwy/foreach_target.h>
// This must come after it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feelforce::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<double, 8>;
using Pack = hn::Vec<Lanes>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(Lanes()));

HWY_INLINE Pack all(double value) { return hn::Set(Lanes(), value); }
HWY_INLINE Pack load(const double* values) { return hn::LoadU(Lanes(), values); }

/// The velocity obstacle holds the closing velocities that enter the room within the horizon. It is a cone, cut off by
/// the disc about offset / horizon. Its tangent with the outward normal n lies at (n · offset + room) / horizon, which
/// is zero along the cone's legs. The nearest tangent is the one whose normal points from the disc's centre to the
/// closing velocity, or the leg if that comes first. The critter makes its share of the change that reaches it.
void add_orca_planes_here(const Encounters& encounters, const Vec2& velocity, double horizon, PlaneTable& planes) {
  // Exactly head on, the nearest way out is to slow down, and the two would end face to face. So the tangent is chosen
  // for a closing velocity that is turned to the right by this angle. Both make the same choice, so they stay safe.
  const Pack keep_right = all(0.01);
  const Pack rate = all(1 / horizon);
  const int first = planes.size();
  planes.resize(first + encounters.size());
  for (int at = 0; at < encounters.size(); at += lane_count) {
    const Pack x = load(encounters.column(0) + at);
    const Pack y = load(encounters.column(1) + at);
    const Pack closing_x = load(encounters.column(2) + at);
    const Pack closing_y = load(encounters.column(3) + at);
    const Pack room = load(encounters.column(4) + at);
    const Pack share = load(encounters.column(5) + at);

    const Pack distance_squared = x * x + y * y;
    const Pack leg_squared = distance_squared - room * room;
    // A critter that is inside the room already has no cone, and backs straight out.
    const auto is_outside = leg_squared > all(0);
    const Pack out_x = hn::IfThenElseZero(is_outside, closing_x + keep_right * closing_y) - x * rate;
    const Pack out_y = hn::IfThenElseZero(is_outside, closing_y - keep_right * closing_x) - y * rate;
    const Pack out_squared = out_x * out_x + out_y * out_y;
    const Pack back = hn::Neg(out_x * x + out_y * y);
    const auto is_leg = hn::And(is_outside, back * hn::Abs(back) <= room * room * out_squared);

    // Choosing first leaves one square root and one division for both cases.
    const Pack root = hn::Sqrt(hn::IfThenElse(is_leg, leg_squared, out_squared));
    const Pack scale = all(1) / hn::IfThenElse(is_leg, distance_squared, root);
    const Pack leg = hn::IfThenElse(x * out_y > y * out_x, root, hn::Neg(root));
    const Pack normal_x = hn::IfThenElse(is_leg, hn::Neg(room * x + leg * y), out_x) * scale;
    const Pack normal_y = hn::IfThenElse(is_leg, leg * x - room * y, out_y) * scale;

    const Pack tangent = (normal_x * x + normal_y * y + room) * rate;
    const Pack change = tangent - (normal_x * closing_x + normal_y * closing_y);
    const Pack offset = normal_x * all(velocity.x) + normal_y * all(velocity.y) + share * change;
    hn::StoreU(normal_x, Lanes(), planes.column(0) + first + at);
    hn::StoreU(normal_y, Lanes(), planes.column(1) + first + at);
    hn::StoreU(offset, Lanes(), planes.column(2) + first + at);
  }
}

int most_violated_here(const PlaneTable& planes, int first, int last, const Vec2& velocity, double least) {
  Pack worst = all(least);
  Pack worst_row = all(-1);
  Pack row = hn::Iota(Lanes(), 0) + all(first);
  for (int at = first; at < last; at += lane_count, row += all(lane_count)) {
    const Pack inside = load(planes.column(0) + at) * all(velocity.x) + load(planes.column(1) + at) * all(velocity.y);
    const Pack violation = load(planes.column(2) + at) - inside;
    const auto is_worse = hn::And(violation > worst, row < all(last));
    worst = hn::IfThenElse(is_worse, violation, worst);
    worst_row = hn::IfThenElse(is_worse, row, worst_row);
  }
  if (hn::AllTrue(Lanes(), worst_row < all(0))) return -1;
  const Pack tied_rows = hn::IfThenElse(worst == hn::MaxOfLanes(Lanes(), worst), worst_row, all(last));
  return static_cast<int>(hn::GetLane(hn::MinOfLanes(Lanes(), tied_rows)));
}

/// Counts how many values are below each. That is quadratic, but has no branch to mispredict.
double greatest_of_least_here(const LaneTable<1>& table, int count) {
  const double* values = table.column(0);
  Pack greatest = all(-unlimited);
  Pack row = hn::Iota(Lanes(), 0);
  for (int at = 0; at < table.size(); at += lane_count, row += all(lane_count)) {
    const Pack value = load(values + at);
    const hn::RebindToSigned<Lanes> counts;
    auto below = hn::Zero(counts);
    for (int other = 0; other < table.size(); ++other)
      below -= hn::BitCast(counts, hn::VecFromMask(Lanes(), all(values[other]) < value));
    const auto is_among = hn::And(hn::RebindMask(Lanes(), below < hn::Set(counts, count)), row < all(table.size()));
    greatest = hn::IfThenElse(is_among, hn::Max(greatest, value), greatest);
  }
  return hn::GetLane(hn::MaxOfLanes(Lanes(), greatest));
}

}  // namespace
}  // namespace feelforce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelforce {

HWY_EXPORT(add_orca_planes_here);
HWY_EXPORT(most_violated_here);
HWY_EXPORT(greatest_of_least_here);

void add_orca_planes(const Encounters& encounters, const Vec2& velocity, double horizon, PlaneTable& planes) {
  HWY_DYNAMIC_DISPATCH(add_orca_planes_here)(encounters, velocity, horizon, planes);
}

int most_violated(const PlaneTable& planes, int first, int last, const Vec2& velocity, double least) {
  return HWY_DYNAMIC_DISPATCH(most_violated_here)(planes, first, last, velocity, least);
}

double greatest_of_least(const LaneTable<1>& values, int count) {
  constexpr int most_to_count = 64;
  if (values.size() <= most_to_count) return HWY_DYNAMIC_DISPATCH(greatest_of_least_here)(values, count);
  std::vector<double> copy(values.column(0), values.column(0) + values.size());
  const auto last = copy.begin() + std::min(count, values.size()) - 1;
  std::ranges::nth_element(copy, last);
  return *last;
}

}  // namespace feelforce
#endif
