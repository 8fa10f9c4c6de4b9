#include "sim/neighbours/orca_kernel.hpp"

#include <algorithm>
#include <bit>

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

/// The lanes, of a vector that starts at the row `at`, that come before the row `last`.
HWY_INLINE hn::Mask<Lanes> rows_before(int last, int at) { return hn::Iota(Lanes(), 0) < all(last - at); }

HWY_INLINE Pack short_way(Pack offset, double size) {
  return hn::IfThenElse(hn::Abs(offset) > all(size / 2), offset - hn::CopySign(all(size), offset), offset);
}

/// For each mask's bits, the numbers of the lanes that it keeps, four bits to each and the first lowest.
constexpr auto kept_lanes = [] {
  std::array<std::uint32_t, 1U << lane_count> table{};
  for (std::uint32_t bits = 0; bits < table.size(); ++bits) {
    for (std::uint32_t lane = lane_count; lane-- > 0;) {
      if ((bits >> lane & 1U) != 0) table[bits] = table[bits] << 4U | lane;
    }
  }
  return table;
}();

/// Writes the lanes that are kept from the row `count` on, and returns the new count. Highway's own Compress has such a
/// table too, but in version 1.0 GCC copies it to the stack at every call, which took a quarter of orca's time.
HWY_INLINE int append(NeighbourTable& table, int count, hn::Mask<Lanes> kept, Pack x, Pack y, Pack square, Pack row) {
  const hn::RebindToUnsigned<Lanes> numbers;
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(Lanes(), kept, bits.data());
  const auto packed = hn::Set(numbers, kept_lanes[bits[0]]) >> hn::ShiftLeft<2>(hn::Iota(numbers, 0));
  const auto order = hn::IndicesFromVec(Lanes(), hn::And(packed, hn::Set(numbers, 15)));
  hn::StoreU(hn::TableLookupLanes(x, order), Lanes(), table.column(0) + count);
  hn::StoreU(hn::TableLookupLanes(y, order), Lanes(), table.column(1) + count);
  hn::StoreU(hn::TableLookupLanes(square, order), Lanes(), table.column(2) + count);
  hn::StoreU(hn::TableLookupLanes(row, order), Lanes(), table.column(3) + count);
  return count + std::popcount(bits[0]);
}

void find_within_here(const PlaceTable& places, const CandidateRanges& candidates, const Bounds& world, const Vec& home,
                      int own_row, double reach, NeighbourTable& found) {
  int most = 0;
  for (const auto& [first, last] : candidates) most += last - first;
  found.resize(most);
  const bool wraps = world.wraps();
  const bool has_depth = world.dimensions() == 3;
  int count = 0;
  for (const auto& [first, last] : candidates) {
    for (int at = first; at < last; at += lane_count) {
      Pack x = load(places.column(0) + at) - all(home.x);
      Pack y = load(places.column(1) + at) - all(home.y);
      Pack z = has_depth ? load(places.column(2) + at) - all(home.z) : all(0);
      if (wraps) {
        x = short_way(x, world.size.x);
        y = short_way(y, world.size.y);
        z = short_way(z, world.size.z);
      }
      const Pack square = x * x + y * y;
      const Pack row = hn::Iota(Lanes(), 0) + all(at);
      const auto is_other = hn::AndNot(row == all(own_row), row < all(last));
      count = append(found, count, hn::And(is_other, square + z * z <= all(reach * reach)), x, y, square, row);
    }
  }
  found.resize(count);
}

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

/// The greatest of the `count` least values. For a few, it counts how many are below each: that is quadratic, but has
/// no branch to mispredict.
HWY_INLINE double greatest_of_least(const double* values, int size, int count) {
  constexpr int most_to_count = 64;
  if (size > most_to_count) {
    std::vector<double> copy(values, values + size);
    std::nth_element(copy.begin(), copy.begin() + count - 1, copy.end());
    return copy[static_cast<std::size_t>(count - 1)];
  }
  const hn::RebindToSigned<Lanes> counts;
  Pack greatest = all(0);
  for (int at = 0; at < size; at += lane_count) {
    const Pack value = load(values + at);
    auto below = hn::Zero(counts);
    for (int other = 0; other < size; ++other)
      below -= hn::BitCast(counts, hn::VecFromMask(Lanes(), all(values[other]) < value));
    const auto is_among = hn::And(hn::RebindMask(Lanes(), below < hn::Set(counts, count)), rows_before(size, at));
    greatest = hn::IfThenElse(is_among, hn::Max(greatest, value), greatest);
  }
  return hn::GetLane(hn::MaxOfLanes(Lanes(), greatest));
}

void keep_nearest_here(NeighbourTable& found, int count) {
  const Pack furthest = all(greatest_of_least(found.column(square_column), found.size(), count));
  int kept = 0;
  for (int at = 0; at < found.size(); at += lane_count) {
    const Pack square = load(found.column(square_column) + at);
    kept = append(found, kept, hn::And(square <= furthest, rows_before(found.size(), at)), load(found.column(0) + at),
                  load(found.column(1) + at), square, load(found.column(3) + at));
  }
  found.resize(kept);
}

}  // namespace
}  // namespace feelforce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelforce {

HWY_EXPORT(add_orca_planes_here);
HWY_EXPORT(most_violated_here);
HWY_EXPORT(find_within_here);
HWY_EXPORT(keep_nearest_here);

void add_orca_planes(const Encounters& encounters, const Vec2& velocity, double horizon, PlaneTable& planes) {
  HWY_DYNAMIC_DISPATCH(add_orca_planes_here)(encounters, velocity, horizon, planes);
}

int most_violated(const PlaneTable& planes, int first, int last, const Vec2& velocity, double least) {
  return HWY_DYNAMIC_DISPATCH(most_violated_here)(planes, first, last, velocity, least);
}

void find_within(const PlaceTable& places, const CandidateRanges& candidates, const Bounds& world, const Vec& home,
                 int own_row, double reach, NeighbourTable& found) {
  HWY_DYNAMIC_DISPATCH(find_within_here)(places, candidates, world, home, own_row, reach, found);
}

void keep_nearest(NeighbourTable& found, int count) {
  if (found.size() > count) HWY_DYNAMIC_DISPATCH(keep_nearest_here)(found, count);
}

}  // namespace feelforce
#endif
