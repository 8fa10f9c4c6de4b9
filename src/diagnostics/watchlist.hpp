// Which critters are watched, and what must be remembered of each to tell how it has moved.
#pragma once

#include <unordered_map>

#include "diagnostics/findings/agent_sample.hpp"
#include "scene/edit/scene_changes.hpp"

namespace feelforce {

class Watchlist {
 public:
  explicit Watchlist(int most) : most_(most) {}

  /// Marks the critters that edits have touched, so that they are judged afresh. `view` is the world after the edits.
  void see_changes(const WorldView& view, const SceneChanges& changes);
  /// Marks the critters that have been seen at or after `time`, so that they are judged afresh.
  void forget_from(double time);
  /// Asks the recorder for the watched critters. A critter stays watched while its table has room for it.
  void choose(const Model& model, const State& state, Recorder& recorder);
  /// Visits each watched critter at the start of a step, unless it has been seen at that step already.
  void each_sample(const WorldView& view, const Recorder& recorder, const Trace* trace,
                   FunctionRef<void(const AgentSample&)> visit);
  /// Whether some critter has gone unwatched at some time.
  bool has_sampled() const { return has_sampled_; }

 private:
  /// One watched critter, as it was last seen.
  struct Track {
    Id id = nobody;
    std::size_t slot = 0;
    bool has_history = false;
    std::int64_t first_step = 0;  ///< Since it was last fresh.
    bool dithers = false;
    int row_count = 0;
    std::int64_t step = 0;
    std::int64_t due_step = 0;  ///< The latest step at which it can next be seen with no break in its history.
    double time = 0;
    double scale = 1;
    double fastest = 0;
    double longest_move_squared = 0;
    Vec position{};
    std::optional<Vec> goal_offset;
    Vec goal_moved{};
    double furthest = 0;
    double nearest = unlimited;
  };

  void choose_again(const Model& model, const State& state);
  Track take_track(Id id);
  void put_away(const Track& track, std::int64_t step);
  static void add_history(AgentSample& agent, Track& track);
  /// Whether it has respawned or been teleported, so that it did not travel the way between its last two places.
  static bool was_put_elsewhere(const AgentSample& agent, const Track& track);
  static void follow_goal(AgentSample& agent, Track& track);

  int most_;
  bool is_sampling_ = false;
  bool has_sampled_ = false;
  std::vector<Track> tracks_;  ///< In order of id.
  /// Logged agents that are not in this frame and will be back.
  std::unordered_map<Id, Track> absent_;
  std::vector<std::size_t> free_slots_;
  std::size_t slot_count_ = 0;

  // The world when the critters were chosen. A count of -1 has them chosen again.
  int critter_count_ = -1;
  Id next_id_ = 0;

  // The tables in force when the critters were last seen.
  Settings settings_;
  Bounds world_;
};

}  // namespace feelforce
