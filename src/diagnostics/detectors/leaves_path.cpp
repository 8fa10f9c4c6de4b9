// A critter that has been on its path, and runs wider of it than its own settings allow: a car that cannot make a bend.
// In a game's log, its path is the one in the level that it has been driving along.
#include <fmt/format.h>

#include "diagnostics/detectors/detector.hpp"
#include "sim/forces/route.hpp"

namespace feelforce {
namespace {

class LineWatch {
 public:
  static bool applies_to(const AgentSample& agent) {
    const std::vector<Path>& paths = agent.world().model.paths;
    if (agent.is_logged()) return agent.is_from_game() && !paths.empty();
    return !paths.empty() && path_row(agent) >= 0;
  }

  void see(const AgentSample& agent, const Reporter& report) {
    const int row = agent.is_logged() ? -1 : path_row(agent);
    const auto standing = agent.is_logged() ? standing_in_level(agent)
                          : row < 0         ? std::nullopt
                                            : agent.force(row)->standing(agent);
    if (!standing || agent.touches() || is_pushed_aside(agent, row)) {
      on_line_ = wide_ = {};
      return;
    }
    const double stray = length(standing->to_line);
    const double allowed = std::max(standing->leeway, 2 * agent.known_extent());
    if (stray <= allowed / 2) {
      // A game's agent may have left the path for good, on purpose. One that comes back meant to stay on it.
      if (agent.is_logged() && widest_ > allowed && wide_.steps > 0 && wide_.steps < on_line_.steps)
        report(agent, row, wide_.onset, [&] { return diagnose(agent, row, allowed); });
      if (!agent.is_logged() || !agent.is_nearly_still()) on_line_.extend(agent);
      wide_ = {};
      return;
    }
    if (!on_line_.has_lasted(agent.is_logged() ? least_logged_seconds : least_seconds)) {
      on_line_ = {};
      return;
    }
    if (wide_.steps == 0) {
      widest_ = 0;
      steps_clipped_ = 0;
      speed_ = length(agent.velocity());
    }
    wide_.extend(agent);
    steps_clipped_ += row >= 0 && agent.row(row).status == Status::clipped ? 1 : 0;
    widest_ = std::max(widest_, stray);
    const bool is_past_widest = stray < widest_ || stray > lost_ratio * allowed;
    if (widest_ > allowed && is_past_widest && !agent.is_logged())
      report(agent, row, wide_.onset, [&] { return diagnose(agent, row, allowed); });
  }

 private:
  // How long it must have kept to the line. One that is joining it may cut across it first.
  static constexpr int least_seconds = 1;
  static constexpr int least_logged_seconds = 2;
  static constexpr double lost_ratio = 3;  ///< Of what is allowed. It is not waited for any further.

  static int path_row(const AgentSample& agent) {
    for (int row = 0; row < agent.row_count(); ++row) {
      const bool may_have_path =
          agent.is_among(row, {Purpose::travel, Purpose::avoid}) && agent.row(row).status != Status::off;
      if (may_have_path && agent.force(row)->intensity > 0 && agent.force(row)->standing(agent)) return row;
    }
    return -1;
  }

  /// Whether other steering rightly takes it off the line, to get round or away from something.
  static bool is_pushed_aside(const AgentSample& agent, int row) {
    constexpr double clear_share = 0.5;
    // A force that only keeps a critter within bounds is there to overcome the rest.
    if (row >= 0 && agent.purpose(row) == Purpose::avoid) return false;
    const Vec own = row >= 0 ? agent.row(row).applied : agent.applied(purposes::reaching | Purposes{Purpose::travel});
    const Vec others = agent.applied(purposes::steering) - own;
    return length(others) > (clear_share + tiny) * length(own) + tiny;
  }

  /// A level says nothing of how wide a path is, so the agent is allowed a twentieth of the path's span.
  std::optional<PathStanding> standing_in_level(const AgentSample& agent) {
    constexpr double share_of_span = 0.05;
    const Model& model = agent.world().model;
    if (routes_.empty()) {
      for (const Path& path : model.paths) {
        double span = 0;
        for (const Vec& point : path.points) span = std::max(span, length(point - path.points.front()));
        routes_.emplace_back(Route(path, false), share_of_span * span);
      }
    }
    std::optional<PathStanding> nearest;
    for (const auto& [route, leeway] : routes_) {
      const Vec offset = agent.offset_to(route.point_at(route.nearest(model.world, agent.position())));
      if (!nearest || squared(offset) < squared(nearest->to_line)) nearest = {offset, leeway};
    }
    return nearest;
  }

  Diagnosis diagnose(const AgentSample& agent, int row, double allowed) const {
    Diagnosis found{
        .message = fmt::format("It left its path at {} and ran {} wide, where {} would be within bounds.",
                               agent.shown(speed_, "m/s"), agent.shown(widest_, "m"), agent.shown(allowed, "m")),
        .symptom = symptom_of(agent, widest_, speed_)};
    const bool is_alone = agent.count(purposes::steering) == 1;
    if (row >= 0 && is_alone && steps_clipped_ == wide_.steps) {
      found.cause = Cause::force_limit;
      found.evidence =
          fmt::format("It steered with all of its {} the whole way, which at that speed turns on a radius of {}.",
                      agent.shown(length(agent.row(row).applied), "N"),
                      agent.shown(agent.mass() * speed_ * speed_ / length(agent.row(row).applied), "m"));
    }
    return found;
  }

  Streak on_line_;
  Streak wide_;  ///< Since it was last near the line.
  double widest_ = 0;
  double speed_ = 0;  ///< As it left.
  int steps_clipped_ = 0;
  std::vector<std::pair<Route, double>> routes_;  ///< Of a log's level, each with its leeway.
};

}  // namespace

extern const FindingType leaves_path_finding{"leaves-path", "It runs wide of the path that it is following.",
                                             make_detector<EachCritter<LineWatch>>};

}  // namespace feelforce
