#include "experiments/fit/candidates.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace feelforce::fit {
namespace {

constexpr const char* semi_implicit_name = "semi-implicit-euler";
constexpr const char* explicit_name = "explicit-euler";

/// Adds forces and unknowns to a controller. Its guesses go by the track's own lengths and times, so units do not
/// matter.
class ControllerDraft {
 public:
  ControllerDraft(const Track& track, Controller from) : track_(track), made_(std::move(from)) {}

  explicit ControllerDraft(const Track& track) : track_(track) {
    if (track.is_heading) {
      set_own("shape", Value::of_text("sphere")).set_own("inertia", Value::of_number(1));
    } else {
      set_own("position", vector_of(track.position[0])).set_own("mass", Value::of_number(track.mass));
      if (track.max_speed != unlimited) set_own("max_speed", Value::of_number(track.max_speed));
      if (track.max_force != unlimited) set_own("max_force", Value::of_number(track.max_force));
    }
    made_.table.set("forces", Value::of_list());
  }

  Controller done() const { return made_; }
  /// In 1/s: how often it could make its trip.
  double pace() const { return std::max(track_.top_speed() / track_.trip, 1 / track_.duration()); }

  ControllerDraft& called(const std::string& title, double oddness = 0) {
    made_.title += title;
    made_.oddness += oddness;
    return *this;
  }

  ControllerDraft& common() {
    made_.is_common = true;
    return *this;
  }

  ControllerDraft& force(const char* type, std::string_view style = {}) {
    made_.table.find("forces")->items.push_back(Value::of_table());
    force_ = made_.force_count() - 1;
    set("type", Value::of_text(type));
    return style.empty() ? *this : set("style", Value::of_text(std::string(style)));
  }

  ControllerDraft& set(const char* key, Value value) {
    made_.force(force_).set(key, std::move(value));
    return *this;
  }

  ControllerDraft& set_own(const char* key, Value value) {
    made_.table.set(key, std::move(value));
    return *this;
  }

  /// A force that is aimed at the logged target, or else at a point to be found.
  ControllerDraft& aimed(const char* type, std::string_view style = {}) {
    force(type, style);
    if (track_.target_motion == TargetMotion::none) return unknown_vector("target", resting_place(), track_.trip);
    const bool is_point = track_.target_motion == TargetMotion::still && !track_.is_heading;
    return set("target", is_point ? vector_of(track_.target[0]) : Value::of_text(track_.target_critter));
  }

  /// It starts at `unit` times each of the `factors`.
  ControllerDraft& unknown(const char* key, double unit, std::initializer_list<double> factors = {1}) {
    Unknown& added = made_.unknowns.emplace_back(Unknown{force_, key, std::max(tiny, unit * *factors.begin())});
    for (const double factor : factors) added.guesses.push_back(std::max(tiny, unit * factor));
    return *this;
  }

  ControllerDraft& unknown_vector(const char* key, const Vec& guess, double span) {
    set(key, vector_of(guess));
    for (int axis = 0; axis < track_.dimensions; ++axis)
      made_.unknowns.push_back({.force = force_, .key = key, .value = guess[axis], .component = axis, .span = span});
    return *this;
  }

  // These qualify the last unknown.
  ControllerDraft& optional() {
    made_.unknowns.back().is_optional = true;
    return *this;
  }
  ControllerDraft& threshold() {
    made_.unknowns.back().is_threshold = true;
    return *this;
  }
  ControllerDraft& at_most(double most) {
    made_.unknowns.back().most = most;
    return *this;
  }
  ControllerDraft& of_critter() {
    made_.unknowns.back().force = -1;
    return *this;
  }

  ControllerDraft& gain() { return unknown("intensity", track_.mass * pace(), {3, 0.7, 12, 50}); }
  ControllerDraft& thrust() { return unknown("intensity", track_.peak_acceleration(), {0.9, 0.4}); }
  ControllerDraft& slow_radius() { return unknown("slow_radius", track_.trip, {0.3, 0.02, 0.06, 0.15, 0.6, 1.3}); }
  ControllerDraft& free_speed() { return unknown("max_speed", track_.top_speed(), {0.999, 1.5}).of_critter(); }
  ControllerDraft& speed() { return track_.max_speed == unlimited ? free_speed() : *this; }
  /// For a controller that always goes at its top speed, which then need not be the one that was logged.
  ControllerDraft& steady_speed() {
    return std::abs(track_.top_speed() - track_.max_speed) > 0.05 * track_.top_speed() ? free_speed() : *this;
  }
  ControllerDraft& speed_cap() { return track_.max_speed == unlimited ? free_speed().optional() : *this; }

  /// It starts just under the greatest force that was seen, as above that it would have no effect to go by.
  ControllerDraft& limit(bool is_optional = true) {
    made_.steers = made_.force(0).text_at("style") != "instant";
    if (track_.max_force != unlimited) return *this;
    unknown("max_force", track_.mass * track_.peak_acceleration(), {0.97}).of_critter();
    return is_optional ? optional() : *this;
  }

  ControllerDraft& turn_rate() {
    const double speed = track_.top_speed();
    set_own("min_speed", Value::of_number(to_digits(speed, 4)));
    return unknown("max_turn_rate", track_.peak_acceleration() / speed, {0.97}).of_critter();
  }

  /// An agent that has stopped for good is just inside it.
  ControllerDraft& stop_radius() {
    unknown("stop_radius", track_.trip, {0.003, 0.01, 0.03, 0.1, 0.3}).threshold().optional();
    if (track_.target.empty()) return *this;
    const double last_gap = length(track_.target.back() - track_.position.back());
    made_.unknowns.back().guesses.push_back(std::max(tiny, 1.001 * last_gap + 3 * track_.noise));
    return *this;
  }

 private:
  Value vector_of(const Vec& vector) const { return Value::of_vector(vector, track_.dimensions); }

  /// The middle of the last third, about which an agent rests or swings.
  Vec resting_place() const {
    const std::size_t count = track_.rows() / 3;
    Vec sum{};
    for (const Vec& position : std::span(track_.position).last(count)) sum += position;
    return sum / static_cast<double>(count);
  }

  const Track& track_;
  Controller made_;
  int force_ = 0;
};

std::vector<ControllerDraft> steering_drafts(const Track& track, std::string_view library) {
  const auto draft = [&](const char* title, double oddness = 0) {
    return ControllerDraft(track).called(title, oddness);
  };
  const std::string_view usual = library == "yuka" ? library : "";
  const double coasting_oddness = library == "godot" ? -0.1 : 0.5;
  return {
      draft("seek").common().aimed("seek", usual).gain().speed().limit(),
      draft("arrive").common().aimed("arrive", usual).gain().slow_radius().speed().limit(),
      draft("arrive, coasting within its tolerance", coasting_oddness)
          .common()
          .aimed("arrive", "godot")
          .gain()
          .slow_radius()
          .stop_radius()
          .speed()
          .limit(false),
      draft("full thrust at the target", 0.1).aimed("seek", "direct").thrust().speed_cap(),
      draft("seek, at full force", 0.6).aimed("seek", "normalised").thrust().speed(),
      draft("arrive, at full force", 0.6).aimed("arrive", "normalised").thrust().slow_radius().speed(),
      draft("flee", 0.3).aimed("flee", usual).gain().speed().limit(),
      draft("spring", 0.2)
          .aimed("spring")
          .set("damp_sideways", Value::of_flag(true))
          .unknown("intensity", track.mass * track.peak_acceleration() / track.trip, {1, 0.2, 5})
          .unknown("damping", track.mass * draft("").pace(), {1, 0.05, 5})
          .optional()
          .speed_cap(),
  };
}

/// Those that set the velocity or the position outright, for which the integrator is beside the point.
std::vector<ControllerDraft> kinematic_drafts(const Track& track) {
  const auto draft = [&](const char* title, double oddness = 0) {
    return ControllerDraft(track).called(title, oddness);
  };
  const double pace = draft("").pace();
  const double stride = track.top_speed() * track.mean_dt();
  const Value one_stride = Value::of_number(to_digits(std::max(stride, tiny), 3));
  return {
      draft("velocity set towards the target", 0.1).aimed("seek", "instant").steady_speed().limit(),
      draft("velocity set towards the target, slowing near it", 0.3)
          .aimed("arrive", "instant")
          .slow_radius()
          .speed()
          .limit(),
      draft("velocity set towards the target, until it is near", 0.2)
          .aimed("arrive", "instant")
          .set("slow_radius", one_stride)
          .stop_radius()
          .steady_speed()
          .limit(),
      draft("velocity set away from the target", 0.4).aimed("flee", "instant").speed().limit(),
      draft("lerp by a rate times dt").aimed("smooth-follow", "rate").unknown("rate", pace, {1, 3}).speed_cap(),
      draft("turning towards the target at a steady speed", 0.2).aimed("seek", "instant").steady_speed().turn_rate(),
      draft("lerp by a share in each frame", 0.02)
          .aimed("smooth-follow", "lerp")
          .unknown("share", std::min(0.5, pace * track.mean_dt()), {1, 2})
          .at_most(1)
          .speed_cap(),
      draft("moved towards the target at a steady speed", 0.15)
          .aimed("smooth-follow", "lerp")
          .set("share", Value::of_number(1))
          .steady_speed(),
      draft("easing with a half-life", 0.05)
          .aimed("smooth-follow", "half-life")
          .unknown("half_life", 1 / pace, {0.7, 0.1})
          .speed_cap(),
      draft("SmoothDamp", 0.2)
          .aimed("smooth-follow", "smooth-damp")
          .unknown("smooth_time", 1 / pace, {0.7, 0.15})
          .speed_cap(),
  };
}

ControllerDraft& add_drag(ControllerDraft& draft, const Track& track) {
  return draft.force("drag").unknown("intensity", track.mass * draft.pace() / (track.radius * track.radius),
                                     {0.3, 3, 20});
}

std::vector<ControllerDraft> pursuit_drafts(const Track& track, std::string_view library) {
  const auto draft = [&](const char* style, double oddness) {
    return ControllerDraft(track)
        .called("pursue", style == library && !library.empty() ? -0.1 : oddness)
        .aimed("pursue", style);
  };
  const auto led = [&](const char* style, const char* lead) {
    return draft(style, 0.3).set("lead", Value::of_text(lead));
  };
  const double crossing = 1 / ControllerDraft(track).pace();
  const auto capped = [&](ControllerDraft pursuer) {
    return pursuer.unknown("max_prediction", crossing, {0.1, 0.4, 2}).speed();
  };
  const auto scaled = [&](ControllerDraft pursuer) {
    return pursuer.unknown("prediction_factor", 1, {1, 0.3, 3, 10}).speed();
  };
  const Value no_cap = Value::of_number(to_digits(1000 * crossing, 1));
  // A damper that acts against the ground, and not against the target, shows only behind a target that moves.
  ControllerDraft spring(track);
  spring.called("spring, with drag", 0.2)
      .aimed("spring")
      .unknown("intensity", track.mass * track.peak_acceleration() / track.trip, {1, 5});
  return {
      capped(draft("", 0.1).gain()).limit(),
      scaled(draft("yuka", 0.2).gain()).limit(),
      capped(draft("godot", 0.3)).limit(false),
      capped(led("", "distance").gain()).limit(),
      scaled(led("", "distance").set("max_prediction", no_cap).gain()).limit(),
      capped(led("", "fixed").gain()).limit(),
      scaled(led("instant", "distance").set("max_prediction", no_cap)).limit(),
      capped(led("instant", "fixed")).limit(),
      add_drag(spring, track).speed_cap(),
  };
}

ControllerDraft& add_push(ControllerDraft& draft, const Track& track) {
  return draft.force("push").unknown_vector("force", {}, track.mass * std::max(tiny, track.peak_acceleration()));
}

std::vector<ControllerDraft> unsteered_drafts(const Track& track) {
  std::vector<ControllerDraft> drafts(4, ControllerDraft(track));
  drafts[0].called("coasting");
  add_drag(drafts[1].called("drag"), track);
  add_push(drafts[2].called("a constant push"), track).speed_cap();
  add_drag(add_push(drafts[3].called("a constant push, with drag"), track), track);
  return drafts;
}

ControllerDraft turning_draft(const Track& track) {
  ControllerDraft draft(track);
  const double swing = track.peak_acceleration();
  return draft.called("turn-to")
      .aimed("turn-to")
      .unknown("stiffness", swing / track.trip, {1, 0.3, 4, 20})
      .unknown("damping", draft.pace(), {1, 0.05, 5})
      .unknown("max_torque", swing, {0.97})
      .optional();
}

/// An agent that a threat keeps from its goal ends on the edge of the threat's radius, or where the two balance.
void add_threats(const Controller& controller, const Track& track, std::vector<Controller>& all) {
  const Vec& end = track.position.back();
  const Vec to_goal = track.target.back() - end;
  if (length(to_goal) < 0.02 * track.trip) return;
  const Unknown* gain = controller.find(0, "intensity");
  for (const double beyond : {0.5, 1.0, 1.6}) {
    ControllerDraft draft(track, controller);
    draft.called(", with a flee", 0.3).force("flee").unknown_vector("target", end + beyond * to_goal, track.trip);
    draft.unknown("intensity", gain->value, {1, 3}).unknown("radius", beyond * length(to_goal), {1, 1.5, 30});
    all.push_back(draft.threshold().optional().done());
    ControllerDraft fading(track, controller);
    fading.called(", with a flee that fades", 0.3).force("flee", "direct").set("fades", Value::of_flag(true));
    fading.unknown_vector("target", end + beyond * to_goal, track.trip)
        .unknown("intensity", track.peak_acceleration(), {1, 4});
    if (beyond >= 1) all.push_back(fading.unknown("radius", beyond * length(to_goal), {1.3, 2.5}).done());
  }
}

void add_other_loops(const Controller& controller, const Track& track, std::vector<Controller>& all) {
  for (const char* integrator : {semi_implicit_name, explicit_name, "rk4"}) {
    const bool is_ruled_out = integrator == std::string_view(explicit_name) &&
                              track.timing == VelocityTiming::arriving && track.smoothing == 0;
    if (integrator == controller.integrator || is_ruled_out || controller.force_count() == 0) continue;
    all.push_back(ControllerDraft(track, controller).called("", 0.3).done());
    all.back().integrator = integrator;
  }
  // x += v·dt + a·dt²/2 is what any higher-order method does with a force that is held through the step.
  if (controller.integrator == "rk4" && controller.table.find("think_every") == nullptr)
    all.push_back(
        ControllerDraft(track, controller).called("", 0.3).set_own("think_every", Value::of_number(1)).done());
  if (track.target_motion > TargetMotion::still && !track.chases_agent && controller.target_lead == 0) {
    all.push_back(controller);
    all.back().target_lead = 1;
  }
}

}  // namespace

std::vector<Controller> plain_controllers(const Track& track, std::string_view library) {
  std::vector<Controller> all;
  const auto add = [&](const std::vector<ControllerDraft>& drafts, const char* integrator, double oddness) {
    for (ControllerDraft draft : drafts) all.emplace_back(draft.called("", oddness).done()).integrator = integrator;
  };
  if (track.is_heading) {
    add({turning_draft(track)}, semi_implicit_name, 0);
    return all;
  }
  const auto add_dynamic = [&](const char* integrator, double oddness) {
    add(unsteered_drafts(track), integrator, oddness);
    add(steering_drafts(track, library), integrator, oddness);
    if (track.target_motion == TargetMotion::moving) add(pursuit_drafts(track, library), integrator, oddness);
  };
  add_dynamic(track.timing == VelocityTiming::midway ? "rk4" : semi_implicit_name, 0);
  if (track.timing == VelocityTiming::leaving) add_dynamic(explicit_name, -0.01);
  add(kinematic_drafts(track), semi_implicit_name, 0);
  return all;
}

std::vector<Controller> variations(const Controller& controller, const Track& track) {
  std::vector<Controller> all;
  add_other_loops(controller, track, all);
  if (track.is_heading || controller.force_count() == 0) return all;
  const auto draft = [&](const char* title, double oddness) {
    return ControllerDraft(track, controller).called(title, oddness);
  };
  const auto has = [&](std::string_view type) {
    return std::ranges::any_of(controller.table.find("forces")->items,
                               [&](const Value& force) { return force.text_at("type") == type; });
  };
  const std::string_view style = controller.force(0).text_at("style");
  const bool has_gain = style.empty() || style == "yuka";
  if (track.max_speed != unlimited && controller.find(-1, "max_speed") == nullptr)
    all.push_back(draft("", 0.5).free_speed().done());
  if (has("smooth-follow")) return all;

  if (ControllerDraft dragged = draft(", with drag", 0.1); !has("drag")) all.push_back(add_drag(dragged, track).done());
  if (ControllerDraft pushed = draft(", with a constant push", 0.1); !has("push"))
    all.push_back(add_push(pushed, track).done());
  if (has("arrive") && controller.find(0, "stop_radius") == nullptr) {
    all.push_back(draft("", 0.1).stop_radius().done());
    if (style.empty()) all.push_back(draft("", 0).set("style", Value::of_text("yuka")).stop_radius().done());
  }
  if (has("spring") && controller.find(0, "rest_length") == nullptr) {
    for (const bool sideways : {false, true}) {
      all.push_back(draft("", 0.1)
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
  const Vec& velocity = track.velocity[controller.integrator == explicit_name ? 1 : 0];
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

  // The radius is above every distance at which it moved on, and below every one at which it did not.
  double above = 0;
  double below = unlimited;
  std::vector<Vec> points{track.target[0]};
  bool comes_round = false;
  for (std::size_t row = 1; row + controller.target_lead < track.rows(); ++row) {
    const Vec& before = track.target[row + controller.target_lead - 1];
    const Vec& after = track.target[row + controller.target_lead];
    const double distance = length(before - track.position[row]);
    // At the end of an open path it comes nearer than any radius.
    const bool is_last_leg = !comes_round && before == track.target.back();
    if (before == after && !is_last_leg) below = std::min(below, distance);
    if (before != after) above = std::max(above, distance);
    comes_round = comes_round || (before != after && after == points[0]);
    if (before != after && !comes_round) points.push_back(after);
  }
  const double blur = 5 * track.noise + track.top_speed() * track.mean_dt();
  if (points.size() < 2 || above > below + blur) return {};

  std::vector<Controller> all;
  for (const bool is_closed : {false, true}) {
    if (comes_round && !is_closed) continue;
    Controller made = controller;
    std::erase_if(made.unknowns, [](const Unknown& each) { return each.force == 0 && each.key != "intensity"; });
    made.title = "waypoints";
    made.path = Value::of_table();
    made.path.set("name", Value::of_text(track.target_critter));
    Value& list = made.path.set("points", Value::of_list());
    for (const Vec& point : points) list.items.push_back(Value::of_vector(point, track.dimensions));
    made.path.set("closed", Value::of_flag(is_closed));
    made.force(0) = Value::of_table();
    ControllerDraft draft(track, made);
    draft.set("type", Value::of_text("follow-path"))
        .set("style", Value::of_text("yuka"))
        .set("path", Value::of_text(track.target_critter));
    // This gain makes the whole change of velocity in one step.
    if (style == "instant") draft.set("intensity", Value::of_number(to_digits(track.mass / track.mean_dt(), 6)));

    all.push_back(draft.unknown("waypoint_radius", (above + std::min(below, above + blur)) / 2).threshold().done());
  }
  return all;
}

}  // namespace feelforce::fit
