// A watched critter, as the detectors see it at the start of one step. A scene and a game's log give the same view.
#pragma once

#include <optional>
#include <span>

#include "sim/model/force.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// A set of purposes, for picking out some of a critter's forces.
class Purposes {
 public:
  constexpr Purposes(std::initializer_list<Purpose> members) {
    for (const Purpose member : members) bits_ |= 1U << static_cast<unsigned>(member);
  }

  constexpr bool has(Purpose purpose) const { return (bits_ >> static_cast<unsigned>(purpose) & 1U) != 0; }
  constexpr Purposes operator|(Purposes other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  unsigned bits_ = 0;
};

namespace purposes {

inline constexpr Purposes physical{Purpose::physical};
/// Forces whose target may be the critter's goal.
inline constexpr Purposes reaching{Purpose::reach, Purpose::unknown};
/// Steering that should change smoothly.
inline constexpr Purposes steady = reaching | Purposes{Purpose::travel, Purpose::avoid, Purpose::other};
/// Steering that may take a critter anywhere.
inline constexpr Purposes aimless{Purpose::wander, Purpose::player};
/// Steering that is meant to flicker.
inline constexpr Purposes restless{Purpose::crowd, Purpose::wander, Purpose::player};
inline constexpr Purposes steering = steady | restless;

}  // namespace purposes

/// Where a critter is trying to get to.
struct Goal : Aim {
  int force = -1;       ///< The row of the force that takes it there, if that is known.
  double distance = 0;  ///< Still to go: along its path, if it follows one.
  /// The straight line is the way there. On a path or a planned route, a critter may rightly head elsewhere.
  bool is_direct = true;
};

struct AgentSample : Critter {
  /// Finds what one step shows. The history is left for `Watchlist` to fill in.
  AgentSample(const Critter& critter, const Recorder& recorder, const Trace* its_trace);

  std::span<const ForceRow> rows;
  const Trace* trace;  ///< Null in a scene.
  /// The step by which it will be seen again, unless it leaves. A log may skip an agent for many frames.
  std::int64_t due_step;
  /// The target of its main reaching force, the end of its path, or the target that was logged.
  std::optional<Goal> goal;
  bool has_rival_goals = false;           ///< Forces of like strength have different targets, so it has no one goal.
  Touching touching = Touching::nothing;  ///< Scenery is a wall, an edge of the world or a fixed critter.
  bool has_logged_heading = false;        ///< A game has logged which way it faces, and not only which way it goes.
  bool dithers = false;                   ///< Its forces take turns on purpose.

  // Its history.
  std::size_t slot = 0;  ///< A small number that is its own for as long as it is watched.
  /// The evidence so far no longer counts: the critter is new, time has jumped, or an edit has touched it.
  bool is_fresh = true;
  bool has_unwatched_fellows = false;  ///< Only a sample of the world's critters is watched.
  double dt = 0;                       ///< The time since it was last seen.
  double game_dt = 0;                  ///< That time, as it counts towards a `Streak`.
  double fastest = 0;                  ///< The greatest speed at which it has been seen.
  Vec moved{};                         ///< The way that it has come in that time, across any wrapped edge.
  double top_speed = 0;                ///< Its max_speed, or else the fastest that it has been seen to go.
  bool has_new_goal = false;           ///< The goal has come, gone or jumped.
  double furthest = 0;                 ///< Its greatest distance from this goal so far.
  double nearest = unlimited;          ///< Its least distance from this goal so far.

  double time() const { return world().time; }
  std::int64_t step() const { return world().state.clock.step; }
  /// The steps from one think to the next.
  int think_steps() const;
  bool touches() const { return touching != Touching::nothing; }

  int row_count() const { return static_cast<int>(rows.size()); }
  const ForceRow& row(int index) const { return rows[static_cast<std::size_t>(index)]; }
  const ForceInfo& info(int index) const { return traits().info(index); }
  /// A force that avoids other critters is judged as a crowd's rules are: it is meant to flicker, and to make one wait.
  Purpose purpose(int index) const {
    return abilities(index).shuns == Shuns::fellows ? Purpose::crowd : info(index).purpose;
  }
  const Abilities& abilities(int index) const { return info(index).abilities; }
  const std::string& label(int index) const { return info(index).label; }
  bool is_among(int index, Purposes wanted) const { return wanted.has(purpose(index)); }
  /// The force behind a row, with its parameters. Null in a log.
  const Force* force(int index) const { return is_logged() ? nullptr : &traits().force(index); }
  /// The damping that a row's force declares. Zero in a log.
  double damping(int index) const { return is_logged() ? 0 : force(index)->response(traits()).damping; }

  /// How many of its forces have one of these purposes.
  int count(Purposes wanted) const;
  /// The sum of the applied forces that have one of these purposes.
  Vec applied(Purposes wanted) const;
  /// The row with the longest applied force among those with one of these purposes; -1 if all are zero.
  int strongest(Purposes wanted) const;

  bool is_logged() const { return trace != nullptr; }
  /// Whether its one row is only the acceleration, worked out from a log that has no forces.
  bool has_derived_forces() const { return is_logged() && trace->has_derived_forces(); }
  /// Whether it is from a game's log, and not from a scene or a scene's own trace.
  bool is_from_game() const { return is_logged() && !trace->is_scene_export(); }
  /// Whether it may have a goal that is not known, as in a log that has no targets.
  bool has_unknown_goal() const { return has_rival_goals || (is_logged() && !trace->contents().targets); }
  /// Its extent; or zero if a log does not give it, since no default would suit every scale.
  double known_extent() const { return is_logged() && !trace->rows().columns.radius ? 0 : extent(); }
  /// A number with its unit, which is named as in SI and shown in the run's own terms.
  std::string shown(double value, std::string_view si_unit) const;

  /// Whether it plans its own way round the scenery, so that only the straight distance to its goal is known.
  bool follows_route() const { return goal && !goal->is_direct && abilities(goal->force).plans_route; }
  /// The distance between centres at which it touches its goal.
  double goal_reach() const;
  /// Whether it touches its goal, or has no more than a fiftieth of its trip still to go.
  bool is_at_goal() const;
  /// Whether it touches an edge of the world, or is within one step's rebound of one.
  bool is_at_edge() const;
  /// Whether it moves at no more than a tenth of its top speed.
  bool is_nearly_still() const;
  /// Whether it is as good as at its goal, or touches it.
  bool has_arrived() const;
  /// Whether a logged agent has been pushed off a goal that it had reached. A log gives no gains, so this is the only
  /// sign of an arrive that yields a little, as it should.
  bool has_yielded() const;
};

}  // namespace feelforce
