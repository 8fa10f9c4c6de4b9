// Path following, from Reynolds, "Steering behaviors for autonomous characters" (1999), and as the libraries do it.
#include "sim/forces/corner_speeds.hpp"
#include "sim/forces/path_force.hpp"
#include "sim/forces/style.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class FollowPath final : public PathForce<FollowPath> {
 public:
  using enum Style::Form;

  Purpose purpose() const override { return Purpose::travel; }
  Abilities abilities() const override { return {.feedback = style_.feedback()}; }

  Params params() override {
    const bool has_look_ahead = !style_.is_library() || style_.is_millington();
    return Params{
               path_param(),
               gain_param(intensity),
               param::number("look_ahead", look_ahead_, "m", {0.2, 10},
                             "How far along the path it aims. Short weaves; long cuts corners.")
                   .positive()
                   .in_role(has_look_ahead ? ParamRole::look_ahead : ParamRole::none)
                   .only_if(has_look_ahead),
               param::number("grip", grip_, "m/s²", {0.5, 30},
                             "It slows for each bend, so as to need no more sideways acceleration than this.")
                   .positive()
                   .optional()
                   .only_if(!style_.is_library()),
               param::number("braking", braking_, "m/s²", {0.5, 30},
                             "How hard it slows for a bend, as far as max_force allows. Default: its grip.")
                   .positive()
                   .automatic()
                   .only_if(!style_.is_library() && grip_ != unlimited),
               cruise_.param().only_if(!style_.is_library()),
               slow_radius_param(slow_radius_).only_if(has_look_ahead),
               param::flag("reverse", reverse_, "Go from the last point to the first."),
               style_.param("reynolds: intensity × (desired − velocity), towards a point that slides along the path."),
           } +
           library_params();
  }

  void prepare(const Model& model, const Traits& traits) override {
    if (style_.is_library() || cruise_.needs_max_speed()) need_max_speed(traits);
    style_.need_limits(*this, traits);
    measure(model, reverse_);
    if (grip_ == unlimited) return;
    const double braking = std::min(braking_ == unlimited ? grip_ : braking_, traits.blend.max_force / traits.mass);
    corners_ = CornerSpeeds(route(), {.grip = grip_,
                                      .braking = braking,
                                      .turn_rate = traits.turning.max_turn_rate,
                                      .top_speed = cruise_.of(traits),
                                      .look_ahead = look_ahead_});
  }

  double reach(const Self& /*self*/) const { return look_ahead_; }

  void decide(Decision& decision) const override {
    if (style_.is(yuka)) return set_progress(decision, route().along_at(next_waypoint(decision.self)));
    PathForce::decide(decision);
  }

  Vec formula(const Self& self) const {
    if (style_.is(yuka)) return as_yuka(self);
    if (style_.is(opensteer)) return as_opensteer(self);
    return style_.is_millington() ? as_millington(self) : as_reynolds(self);
  }

  Response response(const Traits& traits) const override {
    if (style_.is_library()) return style_.response(intensity);
    return {intensity * cruise_.of(traits) / std::min(look_ahead_, slow_radius_), intensity};
  }

  std::optional<PathStanding> standing(const Critter& critter) const override {
    const Self self(critter, nullptr);
    if (!has_joined(self)) return std::nullopt;
    if (style_.is(yuka)) return standing_among_waypoints(self);
    PathStanding now{offset_along(self, progress(self)), look_ahead_};
    if (style_.is_millington()) now.leeway += prediction_ * self.max_speed();
    if (style_.is(opensteer)) now.leeway = path_radius_ + look_ahead_time_ * self.max_speed();
    // OpenSteer does not stop at the end.
    if (route().is_closed() || style_.is(opensteer)) return now;
    now.to_goal = self.offset_to(route().points().back());
    const double left = route().length() - progress(self);
    if (left > look_ahead_) now.way_round = std::max(0.0, length(now.to_line) + left - length(*now.to_goal));
    return now;
  }

 private:
  /// Yuka seeks each point at full speed, and so is meant to swing wide after it.
  PathStanding standing_among_waypoints(const Self& self) const {
    constexpr double usual_swing = 1.0 / 3;  // Of the leg.
    const std::size_t point = route().point_from(progress(self));
    const Vec next = self.offset_to(route().points()[point]);
    const Vec last = next + (route().points()[point == 0 ? 0 : point - 1] - route().points()[point]);
    return {closest_on_segment({}, last, next), waypoint_radius_ + usual_swing * length(next - last), next};
  }

  Params library_params() {
    return {
        param::number("waypoint_radius", waypoint_radius_, "m", {0.1, 10},
                      "In the style yuka: this close to a point, it heads for the next.")
            .non_negative()
            .in_role(style_.is(yuka) ? ParamRole::stop_radius : ParamRole::none)
            .only_if(style_.is(yuka)),
        param::number("prediction", prediction_, "s", {0, 3},
                      "In the styles gdx-ai and godot: it looks ahead from where it will be after this time.")
            .non_negative()
            .only_if(style_.is_millington()),
        param::number("stop_radius", stop_radius_, "m", {0, 3},
                      "In the styles gdx-ai and godot: this close to the end, it coasts.")
            .non_negative()
            .only_if(style_.is_millington()),
        arrival_weight_param(weight_, style_),
        param::number("look_ahead_time", look_ahead_time_, "s", {0.1, 5},
                      "In the style opensteer: it aims as far along the path as it goes in this time.")
            .positive()
            .in_role(style_.is(opensteer) ? ParamRole::look_ahead : ParamRole::none)
            .only_if(style_.is(opensteer)),
        param::number("path_radius", path_radius_, "m", {0, 5},
                      "In the style opensteer: it does not steer while it is set to stay this close to the path.")
            .non_negative()
            .only_if(style_.is(opensteer)),
    };
  }

  Vec noted_target(const Self& self, double along) const {
    const Vec offset = offset_along(self, along);
    self.note_point("target", self.position() + offset);
    return offset;
  }

  Vec as_reynolds(const Self& self) const {
    if (self.is_noted()) self.note_point("progress", self.position() + offset_along(self, progress(self)));
    const double along = route().confine(progress(self) + look_ahead_);
    const Vec ahead = noted_target(self, along);
    const double to_go = route().is_closed() ? unlimited : length(ahead) + route().length() - along;
    const double speed = cruise_.of(self) * std::min(1.0, to_go / slow_radius_);
    const CornerSpeeds::Limit limit = corners_.at(progress(self), speed);
    const Vec request = steer_to(self, unit(ahead) * limit.speed, intensity);
    if (limit.slowing == 0 || intensity == 0) return request;
    self.note_point("braking for", self.position() + offset_along(self, limit.corner));
    // The gain alone would trail a falling limit by mass / intensity seconds, and enter the bend too fast. The limit
    // falls with distance, so a critter that is slower than it needs less braking, and at rest none.
    return request - cut(self.velocity() / limit.speed, 1) * (self.mass() * limit.slowing);
  }

  /// Yuka starts at the first point, wherever the critter is, and moves on by at most one point in a step.
  std::size_t next_waypoint(const Self& self) const {
    const std::size_t point = has_joined(self) ? route().point_from(progress(self)) : 0;
    if (length(self.offset_to(route().points()[point])) >= waypoint_radius_) return point;
    if (point + 1 < route().points().size()) return point + 1;
    return route().is_closed() ? 1 : point;
  }

  Vec as_yuka(const Self& self) const {
    constexpr double deceleration = 3;  // The default of Yuka's arrive, in seconds. Its path following has no other.
    const std::size_t point = route().point_from(progress(self));
    const Vec offset = self.offset_to(route().points()[point]);
    self.note_point("target", self.position() + offset);
    self.note_circle("waypoint radius", self.position() + offset, waypoint_radius_);
    if (route().is_closed() || point + 1 < route().points().size()) return style_.seek(self, offset, intensity);
    return LibraryArrival{intensity, deceleration * self.max_speed()}.force(self, offset, style_);
  }

  /// Like OpenSteer it searches the whole path at every step, and so can jump to another stretch that is near.
  Vec as_millington(const Self& self) const {
    double along = nearest(self, self.position() + self.velocity() * prediction_) + look_ahead_;
    const bool is_open = !route().is_closed();
    // The Godot framework makes straight for the end when its target would lie behind it.
    if (style_.is(godot) && is_open && along < nearest(self, self.position())) along = route().length();
    const Vec offset = noted_target(self, along);
    if (!is_open || along <= route().length() - slow_radius_) return style_.seek(self, offset, weight_);
    return LibraryArrival{intensity, slow_radius_, stop_radius_, weight_}.force(self, offset, style_);
  }

  Vec as_opensteer(const Self& self) const {
    const Vec predicted = self.position() + self.velocity() * look_ahead_time_;
    self.note_point("predicted point", predicted);
    const double now = nearest(self, self.position());
    const double later = nearest(self, predicted);
    const double stray = length(self.world().model.world.offset(predicted, route().point_at(later)));
    if (stray < path_radius_ && later > now) return {};
    return style_.seek(self, noted_target(self, now + length(self.velocity()) * look_ahead_time_), intensity);
  }

  Style style_{reynolds, yuka, gdx_ai, godot, opensteer};
  CruiseSpeed cruise_;
  double look_ahead_ = 2;
  double slow_radius_ = 5;
  bool reverse_ = false;
  double grip_ = unlimited;
  double braking_ = unlimited;
  CornerSpeeds corners_;

  double waypoint_radius_ = 1;
  double prediction_ = 0;
  double stop_radius_ = 0;
  double weight_ = 1;
  double look_ahead_time_ = 1;
  double path_radius_ = 1;
};

}  // namespace

ForceType follow_path_force() {
  return force_type<FollowPath>("follow-path", "Travels along a path, and stops at the end of an open one.");
}

}  // namespace feelforce
