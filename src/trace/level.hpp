// What a game's log cannot say for itself: the level that it was played in, what should hold of it, and how to read it.
// The file is a scene with a [trace] table. Its numbers are in the game's own units and axes.
#pragma once

#include "scene/scene.hpp"
#include "sim/model/aabb_tree.hpp"
#include "sim/model/world_view.hpp"
#include "trace/store/export_columns.hpp"

namespace feelforce {

class Trace;

/// "the wall 'door'", or "wall.2" for one with no name.
std::string wall_words(const Model& model, std::size_t wall);

class Level {
 public:
  /// Throws InputError with file, line and cause.
  Level(const std::string& file, std::shared_ptr<const Registry> registry);

  const std::string& name() const { return scene_.source().name; }
  const Scene& scene() const { return scene_; }
  const Checks& checks() const { return checks_; }
  /// The [trace] table, unchecked. Empty if there is none.
  const Value& reading_options() const { return reading_options_; }
  /// What the file has that is of no use to a log, each with its place.
  const std::vector<std::string>& warnings() const { return warnings_; }
  int obstacle_count() const { return static_cast<int>(obstacles_.size()); }

  /// Throws InputError if the level's points cannot be placed among the trace's.
  void refuse_misfit(const Trace& trace) const;
  /// The trace's model with the level's scenery, and with groups for its obstacles after those of the agents. An
  /// obstacle gives way to an agent of the same name. Throws as `refuse_misfit` does.
  Model model_with(const Trace& trace) const;
  /// The trace's view, widened to show the scenery that is near its agents.
  Presentation presentation_with(const Trace& trace) const;
  /// Appends the obstacles to a frame's state, as fixed critters. `model` is from `model_with`.
  void add_obstacles(const Trace& trace, const Model& model, State& state) const;

  /// What an agent of such a model touches. A solid obstacle that holds its target counts as the target.
  Touching touching(const Critter& agent, const std::optional<Vec>& target) const;
  /// The wall or solid obstacle that an agent touches, in words for a message. Empty if there is none.
  std::string touched_name(const Critter& agent) const;

 private:
  int wall_count() const { return static_cast<int>(scene_.model().walls.size()); }
  void find_obstacles();
  void index_scenery();
  /// An item of `tree_`, or -1.
  int touched_item(const Critter& agent) const;

  Value reading_options_;
  Scene scene_;
  Checks checks_;
  State start_;
  std::vector<int> obstacles_;  ///< Indices of the fixed critters in `start_`.
  AabbTree tree_;               ///< Of the walls, and then the obstacles.
  std::vector<std::string> warnings_;
};

}  // namespace feelforce
