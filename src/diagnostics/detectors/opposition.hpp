// What a critter's other forces have done against the one that takes it to its goal.
#pragma once

#include "diagnostics/detectors/progress.hpp"

namespace feelforce {

class Opposition {
 public:
  /// Both must outlive it. `goal_force` is a row, or -1.
  Opposition(const AgentSample& agent, const Stretch& stretch, int goal_force);

  /// The row that has pushed most against the way to go; -1 if none has.
  int rival() const { return rival_; }
  /// Whether the goal's force has pulled, and the others have taken most of that away.
  bool holds_back() const;
  /// Whether they have, with a rival of one of these purposes.
  bool is_from(Purposes wanted) const { return holds_back() && agent_.is_among(rival_, wanted); }
  /// Names what holds the critter back, if the scenery or its forces show that. Returns whether they do.
  bool explain(Diagnosis& found) const;

 private:
  double towards_goal(int row) const { return glm::dot(stretch_.force(row), way_); }
  bool is_starved() const;

  const AgentSample& agent_;
  const Stretch& stretch_;
  int goal_force_;
  Vec way_;  ///< The direction in which it has to go.
  int rival_ = -1;
  double push_back_ = 0;  ///< Of all the other forces together.
};

}  // namespace feelforce
