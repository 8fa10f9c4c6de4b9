// Turns the forces on one chunk of critters into accelerations: the routine that the Pop Framework calls feelforce.
#pragma once

#include <array>

#include "sim/integrators/integrator.hpp"
#include "sim/model/force.hpp"
#include "sim/step/context.hpp"
#include "sim/step/limiter.hpp"

namespace feelforce {

/// One thread's working space. Aligned so that two threads never share a cache line.
class alignas(64) ForceAccumulator {
 public:
  /// The result is good until the next call. Only the step's `first` evaluation records, and thinks for critters
  /// that hold their steering. `at_rest` is the same world with no velocities, which only critters with limits need.
  Rates accumulate(const StepContext& step, const WorldView& view, const WorldView& at_rest, const CritterChunk& chunk,
                   bool first);

  /// Adds up over calls, until the caller clears it.
  struct Tally {
    std::int64_t forces_evaluated = 0;
    std::vector<Profile::Entry> seconds_by_force;  ///< Only if the step has a profile.
    /// The first critter with no shape on which a force put a torque, and that force, as indices.
    std::optional<std::pair<int, int>> lost_torque;
    bool has_granted_lone_torque = false;  ///< The policy alone would have starved it.
  };
  Tally tally;

 private:
  template <class T>
  using PerCritter = std::array<T, max_chunk_size>;

  /// What one force asks of each critter of the chunk, and how it fares.
  struct Requests {
    PerCritter<Vec> force;
    PerCritter<Vec> torque;
    PerCritter<double> share;  ///< The fraction that its blend grants.
    PerCritter<bool> was_evaluated;
    PerCritter<int> selected;  ///< The critters that it is evaluated for.
    PerCritter<int> open;      ///< Those of them for whom its gate is open.
  };

  std::span<const int> admitted(int force, std::span<const int> critters);
  void evaluate(int force, std::span<const int> critters);
  void note_lost_torques(int force, std::span<const int> critters);
  void evaluate_members(const Blend& blend, std::span<const int> critters);
  void add_and_cut(const Blend& blend, Requests& result);
  void blend(const Blend& blend, std::span<const int> critters, Requests& result);
  void steer();
  void apply_steering();
  void think(std::span<const int> thinkers);
  void add_to_total(const Requests& requests);
  Rates accelerations();
  void limit(const WorldView& at_rest);
  Intent strongest_intent(const Critter& at_rest) const;
  ForceRow row(int force, int index) const;
  ForceRow fresh_or_held_row(int force, int index) const;
  void record();

  std::span<const int> everyone() const { return {everyone_.data(), size_}; }
  std::size_t slot(int index) const { return static_cast<std::size_t>(index - chunk_.first); }

  // The call in progress.
  const StepContext* step_ = nullptr;
  const WorldView* view_ = nullptr;
  CritterChunk chunk_;
  std::size_t size_ = 0;
  bool first_ = false;
  bool is_body_ = false;
  int noted_ = -1;

  PerCritter<int> everyone_{};
  Column<Requests> requests_;  ///< One for each force.
  Requests steering_{};
  Requests total_{};
  const Requests* sum_so_far_ = nullptr;
  std::vector<Vec> asked_;
  std::vector<double> shares_;
};

}  // namespace feelforce
