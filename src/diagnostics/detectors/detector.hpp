// A detector looks for one kind of fault. Most write only what to watch for in one critter; see starved.cpp.
//
// No detector has a threshold in metres or newtons. Each compares the critter with itself: with its top speed, the
// distance that it came, the swing before. So a fault looks the same at any scale.
#pragma once

#include <memory>
#include <span>
#include <tuple>

#include "diagnostics/findings/agent_sample.hpp"
#include "diagnostics/findings/finding_set.hpp"
#include "diagnostics/findings/quantity.hpp"
#include "scene/edit/scene_changes.hpp"
#include "sim/step/step_report.hpp"

namespace feelforce {

/// For each step the calls come in the order of their declarations here.
class Detector {
 public:
  Detector() = default;
  Detector(const Detector&) = delete;
  Detector& operator=(const Detector&) = delete;
  virtual ~Detector() = default;

  /// Edits have changed the world since the last step. The critters that they touch will be fresh.
  virtual void see_changes(const SceneChanges& /*changes*/) {}
  /// Sees one watched critter at the start of a step.
  virtual void see(const AgentSample& /*agent*/, const Reporter& /*report*/) {}
  /// Every watched critter has been seen. `trace` is null in a scene.
  virtual void end_step(const WorldView& /*view*/, const Trace* /*trace*/, const Reporter& /*report*/) {}
  /// The step has blown up, and `view` is the last good state.
  virtual void see_blow_up(const WorldView& /*view*/, const StepFailure& /*blow_up*/, const Reporter& /*report*/) {}
};

/// Every finding, in the order that users see them.
std::span<const FindingType> finding_types();

template <class Kind>
std::unique_ptr<Detector> make_detector() {
  return std::make_unique<Kind>();
}

/// The evidence about each critter. `Watch` has `static bool applies_to(const AgentSample&)`, and a critter gets one
/// only from the first step at which that holds, so a crowd pays only for the faults that it can have.
template <class Watch>
class WatchTable {
 public:
  /// Null if the critter has needed none since it was last fresh.
  Watch* of(const AgentSample& agent) {
    if (agent.slot >= watches_.size()) watches_.resize(agent.slot + 1);
    std::unique_ptr<Watch>& watch = watches_[agent.slot];
    if (agent.is_fresh) watch.reset();
    if (!watch && Watch::applies_to(agent)) watch = std::make_unique<Watch>();
    return watch.get();
  }

 private:
  std::vector<std::unique_ptr<Watch>> watches_;
};

/// A detector that judges each critter alone, in one or more ways. Each `Watch` also has
/// `void see(const AgentSample&, const Reporter&)`.
template <class... Watch>
class EachCritter final : public Detector {
 public:
  void see(const AgentSample& agent, const Reporter& report) override { (show<Watch>(agent, report), ...); }

 private:
  template <class One>
  void show(const AgentSample& agent, const Reporter& report) {
    if (One* watch = std::get<WatchTable<One>>(watches_).of(agent)) watch->see(agent, report);
  }

  std::tuple<WatchTable<Watch>...> watches_;
};

/// A run of steps over which something has held.
struct Streak {
  Onset onset;
  int steps = 0;
  double seconds = 0;
  double game_seconds = 0;  ///< The same, unless the steps are far longer or shorter than any game's.

  void extend(const AgentSample& agent) {
    if (steps++ == 0) onset = {agent.time(), agent.step()};
    seconds += agent.dt;
    game_seconds += agent.game_dt;
  }

  bool has_lasted(double least_seconds) const { return game_seconds >= least_seconds - tiny; }
};

/// A symptom with what is known of any critter.
inline Symptom symptom_of(const AgentSample& agent, double distance = 0, double speed = 0) {
  return {.trip = agent.furthest, .distance = distance, .speed = speed};
}

/// Whether a force of this mean size, unopposed for so long, would have brought the critter up to its top speed or
/// as far as its goal. With neither to measure by, it must move the critter clearly beyond its own size.
inline bool would_have_moved(const AgentSample& agent, double force, double seconds) {
  constexpr double clear_move_in_radii = 10;
  const double speed = force / agent.mass() * seconds;
  const double travel = speed * seconds / 2;
  if (speed >= agent.max_speed()) return true;
  if (agent.goal) return travel >= agent.goal->distance;
  return agent.max_speed() == unlimited && speed >= agent.top_speed && travel >= clear_move_in_radii * agent.extent();
}

}  // namespace feelforce
