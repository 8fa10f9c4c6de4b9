// Critters that stay deep inside each other. In a scene some force must be meant to keep them apart. A game's log does
// not say what is meant, so there they must be fellows: of one kind and size, and both under their own way.
#include <fmt/format.h>

#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/detectors/nearby.hpp"
#include "diagnostics/detectors/shunning.hpp"
#include "sim/contacts/overlap.hpp"

namespace feelforce {
namespace {

class OverlapWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    if (agent.is_logged()) return agent.is_from_game() && agent.known_extent() > 0;
    return !agent.traits().solid && row_that_shuns(agent, Shuns::fellows) >= 0;
  }

  /// `may_search` is set at the few steps in which critters look for new overlaps, since that costs as much as a step.
  void see(const AgentSample& agent, NearbyCritters& nearby, bool may_search, const Reporter& report) {
    if (is_reported_) return;
    const WorldView& view = agent.world();
    int index = partner_ == nobody ? -1 : view.state.index_of(partner_);
    if (index >= 0 && !is_deep(agent, view.critter(index))) index = -1;
    if (index < 0) streak_ = {};
    if (index < 0 && may_search) {
      index = nearby.find(view, agent.position(), agent.extent(), [&](const Critter& other) {
        return other.index() != agent.index() && is_deep(agent, other) && is_fellow(agent, other);
      });
    }
    partner_ = index < 0 ? nobody : view.state.id[index];
    if (index < 0) return;
    streak_.extend(agent);
    is_reported_ =
        streak_.has_lasted(least_seconds) && agent.top_speed * streak_.seconds > least_radii_of_travel * agent.extent();
    if (!is_reported_) return;
    report(agent, row_that_shuns(agent, Shuns::fellows), streak_.onset,
           [&] { return diagnose(agent, view.critter(index)); });
  }

 private:
  static constexpr int least_seconds = 2;  ///< Two that cross, or start on one spot, are apart again by then.
  static constexpr double least_radii_of_travel = 4;  ///< It must have had the time to walk clear.
  static constexpr double least_depth = 0.4;  ///< Of the smaller one's width. A soft separation allows some overlap.

  static double depth_of(const Critter& agent, const Critter& other) { return -gap_between(agent, other).width; }

  static bool is_deep(const Critter& agent, const Critter& other) {
    const double least = least_depth * 2 * std::min(agent.extent(), other.extent());
    const double room = agent.extent() + other.extent() - least;
    return squared(agent.offset_to(other.position())) < room * room && depth_of(agent, other) > least;
  }

  static bool is_fellow(const AgentSample& agent, const Critter& other) {
    constexpr double like_size = 1.5;
    if (!agent.is_logged()) {
      const int row = row_that_shuns(agent, Shuns::fellows);
      return row >= 0 && !is_goal_of(agent, other) && !is_chased_by(agent, other) &&
             is_minded_by(*agent.force(row), other);
    }
    const LoggedAgent& logged = agent.trace->agent(agent.step(), other.id());
    // A target that is logged as a point may be a frame old. Two that have the same one are not each other's.
    const double slack = std::min(agent.extent(), other.extent());
    const bool share_target =
        agent.goal && logged.target && length(agent.offset_to(*logged.target) - agent.goal->offset) < slack / 10;
    const bool is_chase =
        !share_target && ((logged.target && length(agent.offset_to(*logged.target)) < slack) ||
                          (agent.goal && length(agent.offset_to(other.position()) - agent.goal->offset) < slack));
    // With no targets logged, one that has another top speed may be a hunter on its catch.
    if (!agent.trace->contents().targets && other.traits().max_speed != agent.traits().max_speed) return false;
    return !is_chase && logged.radius > 0 && other.traits().kind == agent.traits().kind &&
           std::max(agent.extent(), other.extent()) < like_size * std::min(agent.extent(), other.extent());
  }

  static bool is_chased_by(const Critter& agent, const Critter& other) {
    return std::ranges::any_of(other.traits().forces, [&](const auto& force) {
      if (force->purpose() != Purpose::reach || force->targets.empty()) return false;
      const auto target = aim(other, *force->targets.front());
      return target && target->index == agent.index();
    });
  }

  Diagnosis diagnose(const AgentSample& agent, const Critter& other) const {
    const double distance = length(agent.offset_to(other.position()));
    return {fmt::format("It has been inside '{}' for {}.", other.name(), quantity(streak_.seconds, "s")),
            Cause::weak_separation,
            fmt::format("Their centres are {} apart, and they need {}.", agent.shown(distance, "m"),
                        agent.shown(distance + depth_of(agent, other), "m")),
            symptom_of(agent, depth_of(agent, other), length(agent.velocity()))};
  }

  Id partner_ = nobody;
  Streak streak_;
  bool is_reported_ = false;
};

class Overlapping final : public Detector {
 public:
  void see(const AgentSample& agent, const Reporter& report) override {
    OverlapWatch* watch = watches_.of(agent);
    if (watch == nullptr) return;
    step_seconds_ = agent.game_dt;
    watch->see(agent, nearby_, seconds_since_search_ >= seconds_between_searches, report);
  }

  void end_step(const WorldView& /*view*/, const Trace* /*trace*/, const Reporter& /*report*/) override {
    if (seconds_since_search_ >= seconds_between_searches) seconds_since_search_ = 0;
    seconds_since_search_ += step_seconds_;
  }

 private:
  static constexpr double seconds_between_searches = 0.5;

  WatchTable<OverlapWatch> watches_;
  NearbyCritters nearby_{1};
  double step_seconds_ = 0;
  double seconds_since_search_ = 0;
};

}  // namespace

extern const FindingType overlapping_finding{"overlapping", "Critters that should keep apart stay inside each other.",
                                             make_detector<Overlapping>};

}  // namespace feelforce
