// Works out every sum over neighbours before the forces that use them, so that separation, alignment and cohesion
// share one search, and critters with different parameters share one grid.
#pragma once

#include <vector>

#include "sim/neighbours/flock_kernel.hpp"

namespace feelforce {

class Force;

/// The sum over neighbours that a flocking force asks the engine for, and which neighbours count.
struct FlockSense {
  FlockSum sum = sum_apart;
  double radius = 0;
  double fov = 2 * pi;
  int crowd = -1;
  int slot = 0;  ///< Its place among its critter's flocking forces.

  /// cos·|cos| of half the field of view, less a rounding margin so that its very edge is seen.
  double cone() const {
    const double cosine = std::cos(std::min(fov, 2 * pi) / 2);
    return cosine * std::abs(cosine) - 1e-12;
  }
};

/// The direction of one sum for each critter, or zero; see `sum_flock`.
struct FlockDirections {
  const double* first;
  int stride;
  bool has_z;

  Vec operator[](int critter) const {
    const double* at = first + static_cast<std::ptrdiff_t>(critter) * stride;
    return {at[0], at[1], has_z ? at[2] : 0};
  }
};

class Flocking {
 public:
  /// Call at the start of each step.
  void begin_step() { is_plan_checked_ = false; }
  /// Makes the sums that this evaluation will use. Held steering is only worked out at a step's `first`.
  void sum(const WorldView& view, const std::vector<CritterChunk>& chunks, Workers& workers, bool first);

  FlockDirections directions(const FlockSense& sense) const {
    return {results_.data() + static_cast<std::ptrdiff_t>(sense.slot) * dimensions_, slots_ * dimensions_,
            dimensions_ == 3};
  }

 private:
  using SumForces = std::array<const Force*, flock_sum_count>;

  /// A chunk of critters, and one of the sensor configurations that their flocking forces need.
  struct Query {
    CritterChunk chunk;
    std::uint32_t sensor;
    unsigned always_wanted;  ///< A bit for each sum, if neither dither nor think_every makes that vary; else 0.
  };

  /// All the queries on one crowd whose radii are within a factor of two.
  struct Pass {
    int crowd;
    int octave;  ///< The base-two logarithm of the radii.
    std::vector<Query> queries;
  };

  void plan(const WorldView& view, const std::vector<CritterChunk>& chunks);
  void add_sensors(const WorldView& view, const CritterChunk& chunk);
  Pass& pass_for(std::size_t sensor);
  double list_observers(const WorldView& view, const Pass& pass, bool first);

  bool is_plan_checked_ = false;
  std::vector<CritterChunk> planned_chunks_;
  /// Kept alive, so that no other traits can come to lie at their addresses and pass for them.
  std::vector<std::shared_ptr<const Traits>> planned_traits_;
  std::vector<SensorConfig> sensors_;
  std::vector<SumForces> sum_forces_;  ///< The forces behind each sensor.
  std::vector<Pass> passes_;
  int slots_ = 0;
  int dimensions_ = 2;

  std::vector<int> observers_;
  std::vector<std::uint32_t> tags_;
  FlockGrid crowd_grid_;
  FlockGrid observer_grid_;
  std::vector<double> results_;
};

}  // namespace feelforce
