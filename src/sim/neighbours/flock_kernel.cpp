// Each lane of a vector is one observer, and each candidate is broadcast to all lanes in the order of the grid. So an
// observer's sums add the same numbers in the same order whatever the vector width and whoever shares its vector.
#include "sim/neighbours/flock_kernel.hpp"

#include <utility>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/neighbours/flock_kernel.cpp"
#include <hwy/foreach_target.h>
// This must come after it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feelforce::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::ScalableTag<double>;
using Pack = hn::Vec<Lanes>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(Lanes()));
using LaneValues = std::array<double, lane_count>;

HWY_INLINE Pack all(double value) { return hn::Set(Lanes(), value); }

/// With mask registers a choice is free, and without them it is slower than adding zero.
HWY_INLINE Pack plus_where(hn::Mask<Lanes> mask, Pack sum, Pack term) {
  if constexpr (HWY_TARGET <= HWY_AVX3) return hn::IfThenElse(mask, sum + term, sum);
  return sum + hn::IfThenElseZero(mask, term);
}

/// A vector for each lane.
template <int dimensions>
struct PackVec {
  Pack x, y, z;

  HWY_INLINE static PackVec zero() { return broadcast({}); }
  HWY_INLINE static PackVec broadcast(const Vec& v) { return {all(v.x), all(v.y), all(dimensions == 3 ? v.z : 0)}; }
  HWY_INLINE PackVec operator+(const PackVec& b) const { return {x + b.x, y + b.y, dimensions == 3 ? z + b.z : z}; }
  HWY_INLINE PackVec operator-(const PackVec& b) const { return {x - b.x, y - b.y, dimensions == 3 ? z - b.z : z}; }
  HWY_INLINE PackVec operator*(Pack s) const { return {x * s, y * s, dimensions == 3 ? z * s : z}; }
  HWY_INLINE Pack dot(const PackVec& b) const {
    return dimensions == 3 ? x * b.x + y * b.y + z * b.z : x * b.x + y * b.y;
  }
  HWY_INLINE void add_where(hn::Mask<Lanes> mask, const PackVec& b) {
    x = plus_where(mask, x, b.x);
    y = plus_where(mask, y, b.y);
    if constexpr (dimensions == 3) z = plus_where(mask, z, b.z);
  }
  /// Zero where it is shorter than `least`.
  HWY_INLINE PackVec direction(Pack least) const {
    const Pack size = hn::Sqrt(dot(*this));
    PackVec result = zero();
    result.add_where(size >= least, *this * (all(1) / size));
    return result;
  }
};

/// The observers in one vector, and their running sums.
template <int dimensions>
class Observers {
 public:
  HWY_INLINE Observers(const FlockJob& job, const FlockEntry* entries, int used)
      : job_(job), entries_(entries), used_(used) {
    bool are_alike = true;
    for (int lane = 0; lane < used; ++lane) {
      wanted_ |= entries[lane].tag;
      are_alike = are_alike && entries[lane].tag == entries[0].tag;
      // Its results may straddle two cache lines.
      prefetch(result_of(entries[lane], 0));
      prefetch(result_of(entries[lane], job.slots) - 1);
    }
    position_ = gather(&FlockEntry::position);
    heading_ = gather(&FlockEntry::heading);
    const auto from_sensor = [&](const auto& read) HWY_ATTR {
      if (are_alike) return all(read(sensor_of(entries[0])));
      return each_lane([&](const FlockEntry& entry) { return read(sensor_of(entry)); });
    };
    for (unsigned sum = 0; sum < flock_sum_count; ++sum) {
      radius_squared_[sum] = from_sensor([&](const SensorConfig& sensor) { return sensor.radius_squared[sum]; });
      cone_[sum] = from_sensor([&](const SensorConfig& sensor) { return sensor.cone[sum]; });
    }
    itself_ = from_sensor([](const SensorConfig& sensor) { return sensor.sees_itself ? 1.0 : 0.0; });
  }

  HWY_INLINE void sum() {
    const CandidateRanges ranges(job_.layout, job_.crowd.start, entries_[0].position, entries_[used_ - 1].position);
    if (is_near_edge()) {
      scan<true>(ranges);
    } else {
      scan<false>(ranges);
    }
    if (wants(sum_apart)) {
      Vector apart = apart_.direction(all(tiny));
      apart.x = hn::IfThenElse(coincident_ > itself_, all(unlimited), apart.x);
      store(sum_apart, apart);
    }
    // The observer's own heading cancels out of the sum, but must not count in the mean.
    if (wants(sum_along))
      store(sum_along, (along_ - heading_ * seen_).direction(all(tiny) * hn::Max(seen_ - itself_, all(1))));
    if (wants(sum_toward)) store(sum_toward, toward_.direction(all(tiny)));
  }

 private:
  using Vector = PackVec<dimensions>;

  HWY_INLINE bool is_near_edge() const {
    const auto is_near = [&](Pack place, double size) HWY_ATTR {
      return !hn::AllFalse(Lanes(), hn::Abs(place) + all(job_.reach) >= all(size / 2));
    };
    const Vec& size = job_.world.size;
    return job_.world.wraps() && (is_near(position_.x, size.x) || is_near(position_.y, size.y) ||
                                  (dimensions == 3 && is_near(position_.z, size.z)));
  }

  bool wants(FlockSum sum) const { return (wanted_ >> sum & 1U) != 0; }
  const SensorConfig& sensor_of(const FlockEntry& entry) const { return job_.sensors[entry.tag >> sensor_shift]; }
  double* result_of(const FlockEntry& entry, int slot) const {
    return job_.results + (static_cast<std::ptrdiff_t>(entry.critter) * job_.slots + slot) * dimensions;
  }

  /// Spare lanes repeat the last observer.
  template <class Read>
  HWY_INLINE Pack each_lane(const Read& read) const {
    LaneValues values;
    for (int lane = 0; lane < lane_count; ++lane) {
      values[static_cast<std::size_t>(lane)] = read(entries_[std::min(lane, used_ - 1)]);
    }
    return hn::LoadU(Lanes(), values.data());
  }

  HWY_INLINE Vector gather(Vec FlockEntry::*field) const {
    return {each_lane([&](const FlockEntry& entry) { return (entry.*field).x; }),
            each_lane([&](const FlockEntry& entry) { return (entry.*field).y; }),
            dimensions == 3 ? each_lane([&](const FlockEntry& entry) { return (entry.*field).z; }) : all(0)};
  }

  HWY_INLINE static Pack short_way(Pack offset, double size) {
    return hn::IfThenElse(hn::Abs(offset) > all(size / 2), offset - hn::CopySign(all(size), offset), offset);
  }

  template <bool wraps>
  HWY_INLINE Vector offset_to(const FlockEntry& other) const {
    if constexpr (!wraps) return Vector::broadcast(other.position) - position_;
    const Vector offset = Vector::broadcast(other.position) - position_;
    const Vec size = job_.world.size;
    return {short_way(offset.x, size.x), short_way(offset.y, size.y), short_way(offset.z, size.z)};
  }

  /// Separation needs a division, which takes as long as all the rest, and its radius is usually the shortest. So the
  /// few candidates that are close enough are only listed at first, and divided by afterwards.
  template <bool wraps>
  HWY_INLINE void scan(const CandidateRanges& ranges) {
    constexpr int batch = 64;
    std::array<const FlockEntry*, 2 * std::size_t{batch}> close;
    std::size_t count = 0;
    const bool gathers = wants(sum_along) || wants(sum_toward);
    for (const auto& [first, last] : ranges) {
      for (int from = first; from < last; from += batch) {
        const FlockEntry* end = job_.crowd.entries.data() + std::min(last, from + batch);
        for (const FlockEntry* other = job_.crowd.entries.data() + from; other < end; ++other) {
          const Vector offset = offset_to<wraps>(*other);
          close[count] = other;
          count += hn::AllFalse(Lanes(), offset.dot(offset) <= radius_squared_[sum_apart]) ? 0U : 1U;
          if (gathers) add_along_and_toward(offset, other->heading);
        }
        if (count >= batch) add_apart<wraps>({close.data(), std::exchange(count, 0)});
      }
    }
    add_apart<wraps>({close.data(), count});
  }

  HWY_INLINE hn::Mask<Lanes> sees(FlockSum sum, const Vector& offset) const {
    const Pack distance_squared = offset.dot(offset);
    const Pack ahead = offset.dot(heading_);
    // Comparing signed squares spares a square root.
    return hn::And(distance_squared <= radius_squared_[sum], ahead * hn::Abs(ahead) >= cone_[sum] * distance_squared);
  }

  template <bool wraps>
  HWY_INLINE void add_apart(std::span<const FlockEntry* const> close) {
    for (const FlockEntry* other : close) {
      const Vector offset = offset_to<wraps>(*other);
      const Pack distance_squared = offset.dot(offset);
      const auto coincides = distance_squared < all(tiny * tiny);
      coincident_ = plus_where(coincides, coincident_, all(1));
      apart_.add_where(hn::AndNot(coincides, sees(sum_apart, offset)), offset * (all(-1) / distance_squared));
    }
  }

  HWY_INLINE void add_along_and_toward(const Vector& offset, const Vec& heading) {
    const auto aligns = sees(sum_along, offset);
    along_.add_where(aligns, Vector::broadcast(heading));
    seen_ = plus_where(aligns, seen_, all(1));
    toward_.add_where(sees(sum_toward, offset), offset);
  }

  HWY_INLINE void store(FlockSum sum, const Vector& value) const {
    std::array<LaneValues, 3> lanes;
    hn::StoreU(value.x, Lanes(), lanes[0].data());
    hn::StoreU(value.y, Lanes(), lanes[1].data());
    if constexpr (dimensions == 3) hn::StoreU(value.z, Lanes(), lanes[2].data());
    for (int lane = 0; lane < used_; ++lane) {
      if ((entries_[lane].tag >> sum & 1U) == 0) continue;
      double* result = result_of(entries_[lane], sensor_of(entries_[lane]).slot[sum]);
      for (std::size_t axis = 0; axis < dimensions; ++axis) result[axis] = lanes[axis][static_cast<std::size_t>(lane)];
    }
  }

  Vector position_, heading_;
  Vector apart_ = Vector::zero();
  Vector along_ = Vector::zero();
  Vector toward_ = Vector::zero();
  std::array<Pack, flock_sum_count> radius_squared_, cone_;
  Pack itself_;
  Pack seen_ = all(0);
  Pack coincident_ = all(0);
  const FlockJob& job_;
  const FlockEntry* entries_;
  int used_;
  unsigned wanted_ = 0;
};

template <int dimensions>
void sum_rows(const FlockJob& job, int first, int last) {
  while (first < last) {
    const int row = job.layout.row(job.observers.entries[first].position);
    const int row_end = std::min(last, job.observers.start[(row + 1) * job.layout.columns()]);
    for (; first < row_end; first += lane_count) {
      Observers<dimensions>(job, &job.observers.entries[first], std::min(lane_count, row_end - first)).sum();
    }
    first = row_end;
  }
}

void sum_flock_here(const FlockJob& job, int first, int last) {
  if (job.world.dimensions() == 3) {
    sum_rows<3>(job, first, last);
  } else {
    sum_rows<2>(job, first, last);
  }
}

}  // namespace feelforce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feelforce {

HWY_EXPORT(sum_flock_here);

void sum_flock(const FlockJob& job, int first, int last) { HWY_DYNAMIC_DISPATCH(sum_flock_here)(job, first, last); }

}  // namespace feelforce
#endif
