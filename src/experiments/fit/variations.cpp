#include "experiments/fit/variations.hpp"

#include <utility>

#include "experiments/fit/controller_draft.hpp"

namespace feelforce::fit {
namespace {

/// An agent that a threat keeps from its goal ends on the edge of the threat's radius, or where the two balance.
void add_threats(const Controller& controller, const Track& track, std::vector<Controller>& all) {
  const Vec& end = track.position.back();
  const Vec to_goal = track.target.back() - end;
  if (length(to_goal) < 0.02 * track.trip) return;
  const Unknown* gain = controller.find(0, "intensity");
  for (const double beyond : {0.5, 1.0, 1.6}) {
    ControllerDraft draft(track, controller);
    draft.with("a flee", "flee").unknown_vector("target", end + beyond * to_goal, track.trip);
    draft.unknown("intensity", gain->value, {1, 3}).unknown("radius", beyond * length(to_goal), {1, 1.5, 30});
    all.push_back(draft.threshold().optional().done());
    ControllerDraft fading(track, controller);
    fading.with("a flee that fades", "flee", "direct").set("fades", Value::of_flag(true));
    fading.unknown_vector("target", end + beyond * to_goal, track.trip)
        .unknown("intensity", track.peak_acceleration(), {1, 4});
    if (beyond >= 1) all.push_back(fading.unknown("radius", beyond * length(to_goal), {1.3, 2.5}).done());
  }
}

void add_other_loops(const Controller& controller, const Track& track, std::vector<Controller>& all) {
  for (const char* integrator : {semi_implicit_euler_name, explicit_euler_name, "rk4"}) {
    const bool is_ruled_out = track.timing == VelocityTiming::arriving && track.has_clean_positions();
    if (integrator == controller.integrator || is_ruled_out || controller.force_count() == 0) continue;
    all.push_back(ControllerDraft(track, controller).odder_by(0.3).done());
    all.back().integrator = integrator;
  }
  // x += v·dt + a·dt²/2 is what any higher-order method does with a force that is held through the step.
  if (controller.integrator == "rk4" && controller.table.find("think_every") == nullptr)
    all.push_back(ControllerDraft(track, controller).odder_by(0.3).set_own("think_every", Value::of_number(1)).done());
  if (track.target_motion > TargetMotion::still && !track.chases_agent && controller.target_lead == 0) {
    all.push_back(controller);
    all.back().target_lead = 1;
  }
}

/// The places that a target has jumped between, and what the jumps say of the radius that accepts one.
struct Waypoints {
  std::vector<Vec> points;
  bool comes_round = false;
  double radius_above = 0;          ///< The greatest distance at which it moved on.
  double radius_below = unlimited;  ///< The least at which it did not.
};

Waypoints waypoints_of(const Track& track, std::size_t target_lead) {
  Waypoints found{{track.target[0]}};
  for (std::size_t row = 1; row + target_lead < track.rows(); ++row) {
    const Vec& before = track.target[row + target_lead - 1];
    const Vec& after = track.target[row + target_lead];
    const double distance = length(before - track.position[row]);
    if (before == after) {
      // At the end of an open path it comes nearer than any radius.
      if (found.comes_round || before != track.target.back())
        found.radius_below = std::min(found.radius_below, distance);
      continue;
    }
    found.radius_above = std::max(found.radius_above, distance);
    found.comes_round = found.comes_round || after == found.points[0];
    if (!found.comes_round) found.points.push_back(after);
  }
  return found;
}

Controller on_path(Controller controller, const Track& track, const Waypoints& waypoints, double radius) {
  const bool is_instant = controller.force(0).text_at("style") == "instant";
  std::erase_if(controller.unknowns, [](const Unknown& each) { return each.force == 0 && each.key != "intensity"; });
  controller.force(0) = Value::of_table();
  controller.path = Value::of_table();
  controller.path.set("name", Value::of_text(track.target_critter));
  Value& list = controller.path.set("points", Value::of_list());
  for (const Vec& point : waypoints.points) list.items.push_back(Value::of_vector(point, track.dimensions));
  controller.path.set("closed", Value::of_flag(waypoints.comes_round));
  ControllerDraft draft(track, controller);
  draft.called("waypoints")
      .set("type", Value::of_text("follow-path"))
      .set("style", Value::of_text("yuka"))
      .set("path", Value::of_text(track.target_critter));
  // This gain makes the whole change of velocity in one step.
  if (is_instant) draft.set("intensity", Value::of_number(to_digits(track.mass / track.mean_dt(), 6)));
  return draft.unknown("waypoint_radius", radius).threshold().done();
}

}  // namespace

std::vector<Controller> variations(const Controller& controller, const Track& track) {
  std::vector<Controller> all;
  add_other_loops(controller, track, all);
  if (track.is_heading || controller.force_count() == 0) return all;
  const auto draft = [&](double oddness) { return ControllerDraft(track, controller).odder_by(oddness); };
  const auto has = [&](std::string_view type) {
    return std::ranges::any_of(controller.table.find("forces")->items,
                               [&](const Value& force) { return force.text_at("type") == type; });
  };
  const std::string_view style = controller.force(0).text_at("style");
  const bool has_gain = style.empty() || style == "yuka";
  if (track.max_speed != unlimited && controller.find(-1, "max_speed") == nullptr)
    all.push_back(draft(0.5).free_speed().done());
  if (has("smooth-follow")) return all;

  if (!has("drag")) all.push_back(draft(0).drag().done());
  if (!has("push")) all.push_back(draft(0).push().done());
  // A slow radius that it never enters has no slope to follow, so it is guessed afresh once a second force is known.
  if ((has("seek") || has("arrive")) && has_gain && controller.force_count() > 1) {
    ControllerDraft slowing(track, controller.without({.force = 0, .key = "slow_radius"}));
    all.push_back(slowing.called("arrive").set("type", Value::of_text("arrive")).slow_radius().done());
  }
  if (style == "opensteer" && controller.table.find("simple_vehicle") == nullptr)
    all.push_back(draft(0.3).set_own("simple_vehicle", Value::of_flag(true)).done());
  if (has("arrive") && controller.find(0, "stop_radius") == nullptr) {
    all.push_back(draft(0.1).stop_radius().done());
    if (style.empty()) all.push_back(draft(0).set("style", Value::of_text("yuka")).stop_radius().done());
  }
  if (has("spring") && controller.find(0, "rest_length") == nullptr) {
    for (const bool sideways : {false, true}) {
      all.push_back(draft(0.1)
                        .set("damp_sideways", Value::of_flag(sideways))
                        .unknown("rest_length", track.trip, {0.01, 0.3})
                        .optional()
                        .done());
    }
  }
  if ((has("seek") || has("arrive")) && has_gain && !has("flee") && !track.target.empty())
    add_threats(controller, track, all);
  return all;
}

Controller with_unknown_start(Controller controller, const Track& track) {
  if (track.is_heading || controller.find(-1, "velocity") != nullptr) return controller;
  const auto add = [&](const char* key, const Vec& guess, double span, bool is_optional) {
    controller.table.set(key, Value::of_vector(guess, track.dimensions));
    for (int axis = 0; axis < track.dimensions; ++axis) {
      controller.unknowns.push_back({.key = key,
                                     .value = guess[axis],
                                     .component = axis,
                                     .span = span,
                                     .is_optional = is_optional,
                                     .is_start = true});
    }
  };
  const Vec& velocity = track.velocity[controller.velocity_lead()];
  if (track.has_exact_start()) {
    if (!is_zero(velocity)) controller.table.set("velocity", Value::of_vector(velocity, track.dimensions));
  } else {
    const Vec guess = track.smoothing == 0 ? velocity : track.velocity[static_cast<std::size_t>(track.smoothing)];
    add("velocity", guess, std::max(tiny, track.top_speed()), true);
  }
  constexpr double telling_noise = 5e-4;
  if (track.noise > telling_noise * track.trip) add("position", track.position[0], track.trip, false);
  return controller;
}

std::vector<Controller> with_waypoints(const Controller& controller, const Track& track) {
  if (track.target_motion != TargetMotion::jumping || track.is_heading || controller.force_count() == 0) return {};
  const Value& force = controller.force(0);
  const std::string_view style = force.text_at("style");
  const bool heads_for_target = force.text_at("type") == "seek" || force.text_at("type") == "arrive";
  if (!heads_for_target || !(style.empty() || style == "yuka" || style == "instant")) return {};

  Waypoints waypoints = waypoints_of(track, controller.target_lead);
  const double blur = 5 * track.noise + track.top_speed() * track.mean_dt();
  if (waypoints.points.size() < 2 || waypoints.radius_above > waypoints.radius_below + blur) return {};
  const double radius = (waypoints.radius_above + std::min(waypoints.radius_below, waypoints.radius_above + blur)) / 2;
  std::vector<Controller> all{on_path(controller, track, waypoints, radius)};
  // It slows for the end of an open path. If it does not slow for the last point that was logged, the path goes on.
  if (!std::exchange(waypoints.comes_round, true)) all.push_back(on_path(controller, track, waypoints, radius));
  return all;
}

}  // namespace feelforce::fit
