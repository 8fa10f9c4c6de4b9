#include "experiments/fit/candidates.hpp"

#include "experiments/fit/controller_draft.hpp"

namespace feelforce::fit {
namespace {

std::vector<ControllerDraft> steering_drafts(const Track& track, std::string_view library) {
  const auto draft = [&](const char* title, double oddness = 0) {
    return ControllerDraft(track).called(title, oddness);
  };
  const std::string_view usual = library == "yuka" ? library : "";
  const double coasting_oddness = library == "godot" ? -0.1 : 0.5;
  return {
      draft("seek").common().aimed("seek", usual).gain().speed().limit(),
      draft("arrive").common().aimed("arrive", usual).gain().slow_radius().speed().limit(),
      draft("arrive, as in Godot Steering AI", coasting_oddness)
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
      draft("seek, as OpenSteer does", 0.7).aimed("seek", "opensteer").gain().speed().limit(),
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
      draft("turning towards the target at a steady speed", 0.2).aimed("seek", "instant").turn_rate(),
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

std::vector<ControllerDraft> pursuit_drafts(const Track& track, std::string_view library) {
  const auto draft = [&](const char* style, double oddness, const char* title = "pursue") {
    return ControllerDraft(track)
        .called(title, style == library && !library.empty() ? -0.1 : oddness)
        .aimed("pursue", style);
  };
  const auto led = [&](const char* style, const char* lead) {
    const bool is_fixed = std::string_view(lead) == "fixed";
    return draft(style, 0.3, is_fixed ? "pursue, a fixed time ahead" : "pursue, ahead by distance over its own speed")
        .set("lead", Value::of_text(lead));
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
  spring.called("spring", 0.2)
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
      spring.drag().speed_cap(),
  };
}

std::vector<ControllerDraft> unsteered_drafts(const Track& track) {
  std::vector<ControllerDraft> drafts(4, ControllerDraft(track));
  drafts[0].called("coasting");
  drafts[1].called("drag").drag();
  drafts[2].called("a constant push").push().speed_cap();
  drafts[3].called("a constant push").push().drag();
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

}  // namespace

std::vector<Controller> plain_controllers(const Track& track, std::string_view library) {
  std::vector<Controller> all;
  const auto add = [&](const std::vector<ControllerDraft>& drafts, const char* integrator, double oddness) {
    for (ControllerDraft draft : drafts) all.emplace_back(draft.odder_by(oddness).done()).integrator = integrator;
  };
  if (track.is_heading) {
    add({turning_draft(track)}, semi_implicit_euler_name, 0);
    return all;
  }
  const auto add_dynamic = [&](const char* integrator, double oddness) {
    // One that has a target seldom gets there by chance.
    add(unsteered_drafts(track), integrator, oddness + (track.target.empty() ? 0 : 1));
    add(steering_drafts(track, library), integrator, oddness);
    if (track.target_motion == TargetMotion::moving) add(pursuit_drafts(track, library), integrator, oddness);
  };
  add_dynamic(track.timing == VelocityTiming::midway ? "rk4" : semi_implicit_euler_name, 0);
  if (track.timing == VelocityTiming::leaving) add_dynamic(explicit_euler_name, -0.01);
  add(kinematic_drafts(track), semi_implicit_euler_name, 0);
  return all;
}

}  // namespace feelforce::fit
