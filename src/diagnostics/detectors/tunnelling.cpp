// A critter that is on one side of something before a step and on the other after it, without touching it at either
// moment. The engine sweeps solid critters, so this befalls the others, as it does in a game that tests for overlap.
// The something is a wall, an obstacle in a log's level, or a critter that a rule is waiting to touch: a bullet's mark,
// a pickup.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/detectors/detector.hpp"
#include "sim/contacts/overlap.hpp"
#include "sim/model/rule.hpp"
#include "sim/neighbours/neighbours.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

/// Whether `a` and `b` are on opposite sides of the line from `from` to `to`, seen along an axis.
bool straddles(const Vec& a, const Vec& b, const Vec& from, const Vec& to, int axis) {
  return glm::cross(to - from, a - from)[axis] * glm::cross(to - from, b - from)[axis] < 0;
}

/// How much of a move along the unit vector `direction` the critter's shape takes up.
double depth_along(const Critter& critter, const Vec& direction) {
  return reach_along(critter, direction) + reach_along(critter, -direction);
}

/// Whether the critter is clear of the wall when its centre is at `place`.
bool clears_wall(const Critter& critter, const Vec& place, const Wall& wall) {
  const Vec offset = wall.offset_to(place);
  return length(offset) > wall.thickness / 2 + reach_along(critter, unit(-offset));
}

bool leaps_wall(const AgentSample& agent, const Wall& wall) {
  const Vec to = agent.position();
  const Vec from = to - agent.moved;
  const int upright = wall.stands_along_y ? 1 : 2;
  return straddles(from, to, wall.from, wall.to, upright) && straddles(wall.from, wall.to, from, to, upright) &&
         clears_wall(agent, from, wall) && clears_wall(agent, to, wall);
}

class Tunnelling final : public Detector {
 public:
  void see_changes(const SceneChanges& changes) override { changes_ = changes; }

  void see(const AgentSample& agent, const Reporter& report) override {
    if (agent.is_logged()) return see_logged(agent, report);
    // After a bounce or a respawn, the straight line from start to end is not the way that it went.
    if (agent.is_fresh || agent.touches() || was_teleported(agent)) return;
    if (!changes_.scenery && is_leap(agent, agent.moved)) check_walls(agent, report);
    for (const auto& rule : agent.traits().rules) {
      const int crowd = rule->enabled ? rule->awaited_crowd() : -1;
      if (crowd >= 0) check_critters(agent, crowd, report);
    }
  }

  void end_step(const WorldView& /*view*/, const Trace* /*trace*/, const Reporter& /*report*/) override {
    changes_ = {};
    longest_leaps_.clear();
  }

 private:
  /// A move counts as a leap from this share of the critter's depth. One through another's middle, from clear to clear,
  /// takes √3/2 of the two depths together, so at least one of the two must leap.
  static constexpr double leap_share = 0.85;
  /// No stable step moves a critter this many times as far as its velocity says.
  static constexpr double teleport_ratio = 4;

  static bool is_leap(const Critter& critter, const Vec& move) {
    if (!critter.traits().is_body()) return length(move) > leap_share * 2 * critter.extent();
    return !is_zero(move) && length(move) > leap_share * depth_along(critter, unit(move));
  }

  /// Whether a rule has put it in another place.
  static bool was_teleported(const AgentSample& agent) {
    return length(agent.moved) > teleport_ratio * length(agent.velocity()) * agent.dt;
  }

  void see_logged(const AgentSample& agent, const Reporter& report) {
    if (!agent.trace->level()) return;
    if (agent.slot >= last_speeds_.size()) last_speeds_.resize(agent.slot + 1);
    const double speed = agent.is_fresh ? unlimited : length(agent.moved) / agent.dt;
    const double last_speed = std::exchange(last_speeds_[agent.slot], speed);
    // A velocity that is derived follows a respawn too, so the move is compared with the one before.
    const bool has_jumped =
        agent.trace->has_derived_velocity() ? speed > teleport_ratio * last_speed : was_teleported(agent);
    if (agent.is_fresh || agent.touches() || has_jumped || !is_leap(agent, agent.moved)) return;
    check_walls(agent, report);
    check_obstacles(agent, report);
  }

  /// The obstacles of a log's level come last in its state.
  static void check_obstacles(const AgentSample& agent, const Reporter& report) {
    const WorldView& view = agent.world();
    for (int index = view.state.count() - 1; !agent.trace->has_agent(view.state.id[index]); --index) {
      const Critter obstacle = view.critter(index);
      const Vec after = agent.offset_to(obstacle.position());
      const bool is_near = length(after) <= length(agent.moved) + agent.extent() + obstacle.extent();
      if (!is_near || !obstacle.traits().solid || !passes_through(agent, obstacle, after + agent.moved, after))
        continue;
      report(agent, -1, step_before(agent), [&] {
        const double overlap = depth_along(agent, unit(agent.moved)) + depth_along(obstacle, unit(agent.moved));
        return diagnose_leap(agent, length(agent.moved), "'" + obstacle.name() + "'", overlap);
      });
    }
  }

  static Onset step_before(const AgentSample& agent) { return {agent.time() - agent.dt, agent.step() - 1}; }

  static void check_walls(const AgentSample& agent, const Reporter& report) {
    const std::vector<Wall>& walls = agent.world().model.walls;
    for (std::size_t k = 0; k < walls.size(); ++k) {
      if (!leaps_wall(agent, walls[k])) continue;
      report(agent, -1, step_before(agent), [&] {
        const double overlap = walls[k].thickness + depth_along(agent, unit(agent.moved));
        return diagnose_leap(agent, length(agent.moved), wall_words(agent.world().model, k), overlap);
      });
    }
  }

  /// The longest step of any member of a crowd that leaps; 0 if none does, as is usual.
  double longest_leap(const WorldView& view, int crowd, double dt) {
    const auto [known, is_new] = longest_leaps_.try_emplace(crowd, 0);
    for (const int index : is_new ? view.members(crowd) : std::span<const int>()) {
      const Vec move = view.critter(index).velocity() * dt;
      if (is_leap(view.critter(index), move)) known->second = std::max(known->second, length(move));
    }
    return known->second;
  }

  void check_critters(const AgentSample& agent, int crowd, const Reporter& report) {
    if (longest_leaps_.empty()) neighbours_.forget_members(agent.world().model);
    const WorldView view(agent.world().model, agent.world().state, &neighbours_);
    const double others_leap = longest_leap(view, crowd, agent.dt);
    if (others_leap == 0 && !is_leap(agent, agent.moved)) return;
    // One that does not leap moves by under two radii.
    const double range = length(agent.moved) + others_leap + agent.extent() + 3 * view.largest_extent(crowd);
    view.each_within(crowd, agent.position(), range, [&](int index, const Vec& offset) {
      const Critter other = view.critter(index);
      const bool is_swept = agent.traits().solid && other.traits().solid;
      if (index == agent.index() || other.age() < agent.dt / 2 || is_swept) return;
      const Vec before = offset + agent.moved - other.velocity() * agent.dt;
      if (!passes_through(agent, other, before, offset) || is_edited(other)) return;
      report(agent, -1, step_before(agent), [&] {
        const double leap = length(offset - before);
        const double overlap = depth_along(agent, unit(offset - before)) + depth_along(other, unit(offset - before));
        return diagnose_leap(agent, leap, "'" + other.name() + "'", overlap);
      });
    });
  }

  bool is_edited(const Critter& critter) const {
    return changes_.moved.contains(critter.name()) || changes_.groups.contains(critter.group().path());
  }

  /// `before` and `after` are the offsets from `self` to `other`. Any dt misses some grazes, so a pass counts only if
  /// the shapes would still meet were it wider by half of their reach along it: for balls, if it is through the middle
  /// half.
  static bool passes_through(const Critter& self, const Critter& other, const Vec& before, const Vec& after) {
    const auto gap_at = [&](const Vec& offset) { return gap_between(self, other, offset).width; };
    const Vec course = unit(after - before);
    const Vec nearest = closest_on_segment({}, before, after);
    const double reach = (depth_along(self, course) + depth_along(other, course)) / 2;
    return gap_at(nearest + unit(nearest) * (reach / 2)) < 0 && gap_at(before) > 0 && gap_at(after) > 0;
  }

  static Diagnosis diagnose_leap(const AgentSample& agent, double leap, const std::string& what, double width) {
    Symptom symptom = symptom_of(agent, leap, leap / agent.dt);
    symptom.safe_dt = agent.dt * width / leap;
    return {
        fmt::format("It passed clean through {} in one step, and was never seen to touch it.", what),
        Cause::step_too_long,
        fmt::format("The step covers {}, and they overlap for only {} of the way. "
                    "A test for overlap needs {} under {} to see that{}.",
                    agent.shown(leap, "m"), agent.shown(width, "m"), agent.terms().word("dt"),
                    quantity(symptom.safe_dt, "s"), agent.is_logged() ? "" : "; solid critters are swept, at any dt"),
        symptom};
  }

  SceneChanges changes_;                 ///< What edits have put in another place since the move that is being judged.
  std::map<int, double> longest_leaps_;  ///< For each crowd that has been looked at in this step.
  Neighbours neighbours_;
  std::vector<double> last_speeds_;  ///< Of a log's agents, by slot.
};

}  // namespace

extern const FindingType tunnelling_finding{
    "tunnelling", "It leaps through something in one step, without touching it.", make_detector<Tunnelling>};

}  // namespace feelforce
