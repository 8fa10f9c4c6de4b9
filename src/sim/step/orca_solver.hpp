// Chooses one critter's velocity among its neighbours, the walls and the obstacles.
#pragma once

#include "sim/model/force.hpp"
#include "sim/model/wall_index.hpp"
#include "sim/neighbours/grid.hpp"
#include "sim/neighbours/orca_settings.hpp"
#include "sim/neighbours/right_of_way.hpp"

namespace feelforce {

/// What a chunk of critters has in common.
struct OrcaPlan {
  const Traits* traits = nullptr;
  int row = -1;  ///< Of their `orca` force. If they have none, the rest is not set.
  const Force* force = nullptr;
  const OrcaSettings* settings = nullptr;
  double response = 1;        ///< The share of the way to the wanted velocity that their steering goes in a step.
  double reach = 0;           ///< How far they look.
  double touching_reach = 0;  ///< Nobody further away can touch one of them in this step.
  bool has_critter_target = false;
  bool has_obstacles = false;  ///< Some critter is alive that they must go round.

  double margin(double radius) const { return settings->margin == unlimited ? radius / 10 : settings->margin; }
};

/// What a critter's neighbours need to know of it. It fills one cache line.
struct alignas(64) OrcaEntry {
  Vec position;
  Vec2 velocity;
  double radius;
  double ticket;
  int critter;
  std::uint32_t tag;

  static std::uint32_t tag_of(int plan, bool is_seen, bool avoids, bool looks) {
    return static_cast<std::uint32_t>(8 * plan + (is_seen ? 4 : 0) + (avoids ? 2 : 0) + (looks ? 1 : 0));
  }
  int plan() const { return static_cast<int>(tag / 8); }
  /// It is a member of the crowd.
  bool is_seen() const { return (tag & 4U) != 0; }
  /// It has an `orca` force, so it does half of the avoiding.
  bool avoids() const { return (tag & 2U) != 0; }
  /// That force avoids this crowd.
  bool looks() const { return (tag & 1U) != 0; }
};

struct alignas(64) OrcaAgent {
  Vec2 asked;   ///< The velocity that the forces have given it by the end of the step.
  Vec2 wanted;  ///< The one that they are taking it towards.
  JamMemory memory;
};

struct OrcaOutcome {
  Vec2 velocity;
  JamMemory memory;
};

struct OrcaJob {
  const WorldView& view;
  const GridLayout& layout;
  const Grid<OrcaEntry>& grid;
  const PlaceTable& places;
  const Column<OrcaPlan>& plans;
  const Column<OrcaAgent>& agents;
  int focus;
  Recorder* recorder;
};

/// What `max_force` can do to a critter's velocity in a step.
inline double most_velocity_change(const Critter& critter) {
  return critter.traits().blend.max_force / critter.mass() * critter.world().dt();
}

/// One thread's working space.
class alignas(64) OrcaSolver {
 public:
  /// Sets the outcomes of the critters in the grid's entries from `first` to before `last`.
  void solve(const OrcaJob& job, int first, int last, Column<OrcaOutcome>& outcomes);

 private:
  struct Neighbour {
    Vec2 offset;
    const OrcaEntry* entry;
  };

  OrcaOutcome solve_one(const Critter& self);
  void find_scenery(const Critter& self, int goal);
  void drop_harmless_neighbours(const Critter& self, int goal);
  void add_strict_planes(const Critter& self);
  void add_velocity_obstacles();
  Vec2 take_turns(const JamSituation& situation, JamMemory& next);
  Vec2 aim_for(const Critter& self, bool is_held_back, JamMemory& next);
  bool is_by_scenery() const;
  bool is_gathering(const Critter& self) const;
  Walker walker_of(const OrcaEntry& entry, const Vec2& offset) const;
  void note(const Critter& self, const OrcaOutcome& outcome) const;

  Neighbour neighbour(int at) const {
    const auto [x, y, square, row] = found_[at];
    return {{x, y}, &job_->grid.entries[static_cast<int>(row)]};
  }
  const OrcaAgent& agent() const { return job_->agents[entry_->critter]; }
  const OrcaSettings& settings() const { return *plan_->settings; }

  // The critter in hand.
  const OrcaJob* job_ = nullptr;
  const OrcaEntry* entry_ = nullptr;
  const OrcaPlan* plan_ = nullptr;
  bool is_in_jam_ = false;  ///< It, or one of its neighbours, has a ticket.

  NeighbourTable found_;
  std::vector<Capsule> scenery_;
  std::vector<Encounters::Row> obstacles_;
  Encounters encounters_;
  HalfPlanes planes_;
  std::vector<Walker> walkers_;
};

}  // namespace feelforce
