#pragma once

#include <array>

#include "sim/neighbours/grid.hpp"

namespace feelforce {

/// The three sums over neighbours that flocking needs.
enum FlockSum : unsigned {
  sum_apart,   ///< Σ −offset / d²
  sum_along,   ///< Mean heading − own heading.
  sum_toward,  ///< Σ offset
  flock_sum_count,
};

/// The radii and fields of view with which some critters search one crowd: at most one for each sort of sum.
struct SensorConfig {
  std::array<double, flock_sum_count> radius_squared{};
  std::array<double, flock_sum_count> cone{};  ///< cos·|cos| of half the field of view.
  std::array<int, flock_sum_count> slot{};     ///< Where in a critter's results the sum goes.
  bool sees_itself = false;                    ///< The observer is a member of the crowd.
};

/// An observer's tag is the index of its sensor, above a bit for each sum that it wants.
inline constexpr unsigned sensor_shift = flock_sum_count;

/// Aligned, so that writing one in a random place misses the cache only once.
struct alignas(64) FlockEntry {
  Vec position;  ///< Inside the world, if it wraps.
  Vec heading;
  int critter;
  std::uint32_t tag;
};
using FlockGrid = Grid<FlockEntry>;

struct FlockJob {
  const Bounds& world;
  const GridLayout& layout;
  const FlockGrid& crowd;
  const FlockGrid& observers;
  const SensorConfig* sensors;
  double reach;
  double* results;  ///< For each critter, `slots` unit vectors of as many numbers as the world has dimensions.
  int slots;
};

/// Works out the sums of the observers from `first` to before `last`, with the widest vectors that the processor
/// has. Where another critter is on the very same point, `sum_apart` has no direction and its x is `unlimited`.
void sum_flock(const FlockJob& job, int first, int last);

}  // namespace feelforce
