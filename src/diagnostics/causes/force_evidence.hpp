// What the forces did to one critter, up to the moment at which its fault was certain.
#pragma once

#include "diagnostics/findings/agent_sample.hpp"
#include "diagnostics/findings/finding.hpp"
#include "scene/scene.hpp"

namespace feelforce {

/// Sums over the time for which the fault showed. A force's impulse divided by `seconds` is its mean.
struct FaultSpan {
  struct Impulses {
    double asked = 0;        ///< Of the length of the request.
    double applied = 0;      ///< Of the length of what was granted.
    double asked_along = 0;  ///< Of the request's part towards the goal.
    double along = 0;        ///< Of the granted part towards the goal.
  };

  double seconds = 0;
  double against_scenery = 0;  ///< Seconds.
  double reversing = 0;        ///< Seconds in which its steering was against that of the step before.
  double closed = 0;           ///< How much nearer its velocity took it to the goal.
  double goal_travel = 0;
  std::vector<Impulses> forces;  ///< For each row.

  const Impulses& of(int row) const { return forces[static_cast<std::size_t>(row)]; }
};

/// The times at which a force or a torque worked against the motion, to slow it or to turn it.
struct BrakingRecord {
  double seconds = 0;
  double at_limit = 0;  ///< Seconds.
  double most_asked = 0;
  double limit = 0;  ///< What it got while it was at its limit.

  /// Whether the limit held it back for long enough to matter.
  bool was_limited() const { return at_limit > 0.02 * seconds; }
};

struct ForceEvidence {
  explicit ForceEvidence(const Finding& finding);
  /// Takes the finding's critter at each step.
  void see(const AgentSample& agent, const Scene& in_force);

  std::optional<Scene> scene;  ///< As the events had left it. Empty if the critter was never seen.
  int subject = -1;            ///< The row of the force that the finding names.
  int carrier = -1;            ///< The row of the force that takes the critter where it is going.
  double mass = 0;
  double extent = 0;
  double inertia = 0;    ///< Its greatest moment, if it is a rigid body.
  double think = 0;      ///< The seconds for which its steering is held.
  double top_speed = 0;  ///< Its max_speed, or else the fastest that it went.
  double fastest = 0;

  bool has_goal = false;
  double trip = 0;
  double distance = 0;
  bool swings = false;  ///< It has gone past its goal or round it, or its spin has reversed.
  double seconds_in_turning_circle = 0;
  double coasting_speed = 0;  ///< The fastest that it went while the force that carries it asked for nothing.

  FaultSpan span;
  BrakingRecord braking;
  BrakingRecord spin_braking;

 private:
  void find_rows(const AgentSample& agent, const std::optional<Goal>& goal);
  void follow_goal(const AgentSample& agent, const Goal& goal);
  void see_braking(const AgentSample& agent, const Vec& velocity);
  void see_spin(const AgentSample& agent);
  void add_to_span(const AgentSample& agent, const std::optional<Goal>& goal);

  std::string label_;
  double from_;
  double until_;
  double nearest_ = unlimited;
  double wound_ = 0;
  Vec last_offset_{};
  Vec last_spin_{};
  Vec last_steering_{};
  double last_request_ = 0;
};

}  // namespace feelforce
