// A critter that goes into a wall or an obstacle that it should keep out of, at any speed. In a scene, those are what
// its forces shun. In a game's log, they are the walls and solid obstacles of the level.
#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/detectors/shunning.hpp"
#include "sim/contacts/overlap.hpp"
#include "sim/model/aabb_tree.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

/// How deep a critter is in one piece of the scenery. Negative if it is clear.
struct Intrusion {
  double depth = -unlimited;
  int wall = -1;
  int obstacle = -1;  ///< A critter's index.
  int row = -1;       ///< Of the force that should have prevented it, if that is known.
};

/// The walls and the fixed critters, for finding those near a critter.
class SceneryIndex {
 public:
  void forget() { is_built_ = false; }

  /// The deepest intrusion into anything that the critter should keep out of, and is within `range` of.
  Intrusion deepest(const AgentSample& agent, double range) {
    const WorldView& view = agent.world();
    if (!is_built_ || (!agent.is_logged() && next_id_ != view.state.next_id)) build(view);
    Intrusion found;
    const int wall_count = static_cast<int>(view.model.walls.size());
    if (wall_count + obstacles_.count() == 0) return found;
    Aabb near = Aabb::between(agent.position(), agent.position()).grown(agent.extent() + range);
    const int upright = wall_count > 0 && view.model.walls.front().stands_along_y ? 1 : 2;
    near.low[upright] = -unlimited;
    near.high[upright] = unlimited;
    tree_.each_overlapping(near, 0, [&](int item) {
      const Intrusion each =
          item < wall_count ? into_wall(agent, item) : into_obstacle(agent, obstacles_[item - wall_count]);
      if (each.depth > found.depth) found = each;
    });
    return found;
  }

 private:
  void build(const WorldView& view) {
    is_built_ = true;
    next_id_ = view.state.next_id;
    obstacles_.clear();
    for (int index = 0; index < view.state.count(); ++index) {
      if (view.critter(index).traits().fixed) obstacles_.push_back(view.state.id[index]);
    }
    Column<Aabb> boxes;
    for (const Wall& wall : view.model.walls)
      boxes.push_back(Aabb::between(wall.from, wall.to).grown(wall.thickness / 2));
    for (const Id id : obstacles_) {
      const Critter obstacle = view.critter(view.state.index_of(id));
      boxes.push_back(Aabb::between(obstacle.position(), obstacle.position()).grown(obstacle.extent()));
    }
    if (!boxes.empty()) tree_.build(boxes);
  }

  static Intrusion into_wall(const AgentSample& agent, int index) {
    const int row = row_that_shuns(agent, Shuns::walls);
    if (row < 0 && !agent.is_from_game()) return {};
    const Wall& wall = agent.world().model.walls[static_cast<std::size_t>(index)];
    const Vec offset = wall.offset_to(agent.position());
    const double reach = agent.is_logged() ? agent.known_extent() : reach_along(agent, unit(-offset));
    return {.depth = wall.thickness / 2 + reach - length(offset), .wall = index, .row = row};
  }

  static Intrusion into_obstacle(const AgentSample& agent, Id id) {
    const int index = agent.world().state.index_of(id);
    const int row = row_that_shuns(agent, Shuns::obstacles);
    if (index < 0 || (row < 0 && !agent.is_from_game())) return {};
    const Critter obstacle = agent.world().critter(index);
    if (is_goal_of(agent, obstacle) || (agent.is_logged() && !obstacle.traits().solid)) return {};
    const double depth = -gap_between(agent, obstacle).width - (agent.extent() - agent.known_extent());
    // Asking a force for its kind is slow, so that is left until the critter touches.
    if (!agent.is_logged() && depth > -agent.extent() / 10 && !is_minded_by(*agent.force(row), obstacle)) return {};
    return {.depth = depth, .obstacle = index, .row = row};
  }

  bool is_built_ = false;
  Id next_id_ = 0;
  Column<Id> obstacles_;  ///< The items of the tree after the walls.
  AabbTree tree_;
};

class IntrusionWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    if (agent.is_logged()) return agent.trace->level() != nullptr && agent.is_from_game();
    return row_that_shuns(agent, Shuns::walls) >= 0 || row_that_shuns(agent, Shuns::obstacles) >= 0;
  }

  void see(const AgentSample& agent, SceneryIndex& scenery, bool has_scenery_moved, const Reporter& report) {
    const Vec velocity = std::exchange(last_velocity_, agent.velocity());
    // Nothing can be touched until it has travelled as far as the nearest thing was.
    clearance_ -= length(agent.moved) + length(agent.spin()) * agent.dt * agent.extent();
    if (has_scenery_moved) *this = {};
    add_avoidance(agent);
    if (clearance_ > 0 && agent.touching != Touching::scenery) return;
    const double range = search_radii * agent.extent();
    const Intrusion now = scenery.deepest(agent, range);
    clearance_ = std::min(range, -now.depth);
    if (now.depth < 0 && agent.touching != Touching::scenery) {
      was_clear_ = true;
      contact_ = {};
      return;
    }
    // One that starts inside, or has something dropped on it, did not go in.
    if (!was_clear_ || now.depth < -agent.extent() / 10) return;
    if (contact_.steps == 0) contact_speed_ = length(velocity);
    contact_.extend(agent);
    const bool has_crashed = !agent.is_logged() && agent.touching == Touching::scenery &&
                             length(agent.velocity() - velocity) > crash_share * agent.top_speed;
    if (now.depth <= least_depth * agent.known_extent() && !has_crashed) return;
    report(agent, now.row >= 0 ? now.row : row_, {agent.time(), agent.step()},
           [&] { return diagnose(agent, now, has_crashed); });
    was_clear_ = false;
  }

 private:
  static constexpr double search_radii = 8;
  static constexpr double least_depth = 0.5;  ///< Of its radius. Less is a graze, or the give in a game's contacts.
  // Of what avoidance asked for. In between, its limit and its rivals share the blame.
  static constexpr double starved_share = 0.5;
  static constexpr double served_share = 0.9;
  static constexpr double crash_share = 0.5;  ///< Of the top speed, lost in one step against something solid.

  /// What avoidance has asked for and got, as sums of lengths, since it last had nothing to ask.
  struct Avoidance {
    double asked = 0;
    double applied = 0;
    double others = 0;  ///< What the rest of the steering got.
    int winner = -1;
  };

  /// A log's forces have only names, which say that one avoids but not what.
  static int avoidance_row(const AgentSample& agent) {
    for (int row = 0; row < agent.row_count(); ++row) {
      if (agent.purpose(row) == Purpose::avoid && !is_zero(agent.row(row).asked)) return row;
    }
    return -1;
  }

  void add_avoidance(const AgentSample& agent) {
    const int row = avoidance_row(agent);
    if (row < 0) {
      if (contact_.steps == 0) avoidance_ = {};
      return;
    }
    row_ = row;
    avoidance_.asked += length(agent.row(row).asked);
    avoidance_.applied += length(agent.row(row).applied);
    const int winner = agent.strongest(purposes::steering);
    if (winner < 0 || winner == row) return;
    avoidance_.winner = winner;
    avoidance_.others += length(agent.row(winner).applied);
  }

  Diagnosis diagnose(const AgentSample& agent, const Intrusion& now, bool has_crashed) const {
    const WorldView& view = agent.world();
    const std::string what = now.wall >= 0 ? wall_words(view.model, static_cast<std::size_t>(now.wall))
                                           : "'" + view.critter(now.obstacle).name() + "'";
    Diagnosis found{.message = fmt::format("It {} {} at {}.", has_crashed ? "crashed into" : "went into", what,
                                           agent.shown(contact_speed_, "m/s")),
                    .symptom = symptom_of(agent, std::max(0.0, now.depth), contact_speed_)};
    const double share = avoidance_.asked > 0 ? avoidance_.applied / avoidance_.asked : 1;
    if (share < starved_share && avoidance_.others > avoidance_.applied) {
      found.cause = Cause::starved;
      found.symptom.rival = agent.label(avoidance_.winner);
      found.evidence = fmt::format("On the way in, '{}' got {:.0f}% of what it asked for, as '{}' took the budget.",
                                   agent.label(row_), 100 * share, found.symptom.rival);
    } else if (avoidance_.asked > 0 && share > served_share) {
      found.cause = Cause::weak_avoidance;
      found.evidence =
          fmt::format("'{}' got what it asked for, and that was too little or too late.", agent.label(row_));
    }
    return found;
  }

  double clearance_ = 0;
  bool was_clear_ = false;
  Vec last_velocity_{};
  Streak contact_;  ///< Since it came to the edge of something.
  double contact_speed_ = 0;
  int row_ = -1;  ///< Of the avoidance that last asked for something.
  Avoidance avoidance_;
};

class EntersScenery final : public Detector {
 public:
  void see_changes(const SceneChanges& changes) override {
    has_scenery_moved_ = has_scenery_moved_ || changes.scenery || !changes.moved.empty() || !changes.groups.empty();
    scenery_.forget();
  }

  void see(const AgentSample& agent, const Reporter& report) override {
    // After a jump in time, the scenery may be that of before an edit.
    if (agent.is_fresh && !agent.is_logged() && agent.step() != last_step_ + 1 && !std::exchange(has_jumped_, true))
      scenery_.forget();
    if (IntrusionWatch* watch = watches_.of(agent)) watch->see(agent, scenery_, has_scenery_moved_, report);
  }

  void end_step(const WorldView& view, const Trace* /*trace*/, const Reporter& /*report*/) override {
    has_scenery_moved_ = has_jumped_ = false;
    last_step_ = view.state.clock.step;
  }

 private:
  WatchTable<IntrusionWatch> watches_;
  SceneryIndex scenery_;
  bool has_scenery_moved_ = false;
  bool has_jumped_ = false;
  std::int64_t last_step_ = -1;
};

}  // namespace

extern const FindingType enters_scenery_finding{
    "enters-scenery", "It goes into a wall or an obstacle that it should keep out of.", make_detector<EntersScenery>};

}  // namespace feelforce
