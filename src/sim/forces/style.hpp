// From the velocity that a behaviour wants to the force that it asks for.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "sim/model/force.hpp"

namespace feelforce {

/// The `intensity` of a force that corrects a velocity.
inline Param gain_param(double& intensity) {
  return param::number("intensity", intensity, "kg/s", {0, 10}, "How quickly it corrects its velocity.")
      .in_role(ParamRole::gain);
}

inline Param slow_radius_param(double& slow_radius) {
  return param::number("slow_radius", slow_radius, "m", {0.2, 20}, "It starts to slow down this far away.")
      .positive()
      .in_role(ParamRole::slow_radius);
}

inline Param panic_radius_param(double& radius) {
  return param::number("radius", radius, "m", {0.5, 30}, "A target further away is ignored.").positive().optional();
}

inline Param prediction_param(double& prediction) {
  return param::number("prediction", prediction, "s", {0.1, 5}, "How far ahead it looks.")
      .positive()
      .in_role(ParamRole::look_ahead);
}

/// Reynolds's rule: gain × (desired − velocity).
inline Vec steer_to(const Self& self, const Vec& desired, double gain) {
  self.note_arrow("desired velocity", self.position(), self.position() + desired);
  return gain * (desired - self.velocity());
}

/// The response of an arrive: within its slow radius, the desired speed is in proportion to the distance.
inline Response arrival_response(const Traits& traits, double slow_radius, double gain) {
  return {gain * traits.max_speed / slow_radius, gain};
}

/// The velocity that slows to nothing at the end of `offset`.
inline Vec arrival_velocity(const Self& self, const Vec& offset, double slow_radius) {
  return offset * (self.max_speed() / std::max(slow_radius, length(offset)));
}

/// The rate, in 1/s, that takes half of a velocity off in one think. Past twice this, a brake would reverse it.
inline double highest_stable_rate(double dt, const Traits& traits) {
  return 0.5 / (dt * static_cast<double>(std::max<std::int64_t>(1, traits.think_every)));
}
inline double highest_stable_rate(const Critter& self) { return highest_stable_rate(self.world().dt(), self.traits()); }

/// The `speed` key of a behaviour that may go slower than `max_speed`.
class CruiseSpeed {
 public:
  Param param() {
    return param::number("speed", speed_, "m/s", {0, 20}, "How fast it wants to go. Default: its max_speed.")
        .non_negative()
        .automatic();
  }

  bool needs_max_speed() const { return speed_ == unlimited; }
  double of(const Traits& traits) const { return std::min(speed_, traits.max_speed); }
  double of(const Critter& self) const { return of(self.traits()); }

 private:
  double speed_ = unlimited;
};

/// Whose arithmetic a behaviour uses. Libraries differ, and tuned values only carry over within one style.
class Style {
 public:
  enum class Form { reynolds, normalised, direct, instant, yuka, gdx_ai, godot, opensteer };

  /// The forms that a behaviour offers. The first is `reynolds`.
  Style(std::initializer_list<Form> offered = {Form::reynolds, Form::normalised, Form::direct}) : offered_(offered) {}
  static Style any();

  /// `own_help` explains the offered forms that are no library's.
  Param param(const char* own_help =
                  "reynolds: intensity × (desired − velocity). normalised: that direction, with length intensity × "
                  "mass. direct: intensity × mass along the desired direction.");
  /// The `intensity` of a behaviour that has no other multiplier, which some forms take as a plain weight.
  Param intensity_param(double& intensity) const;
  /// For `prepare`: throws if the form needs a limit that critters with these traits lack.
  void need_limits(const Force& force, const Traits& traits) const;

  bool is(Form form) const { return form_ == form; }
  bool is_library() const { return form_ >= Form::yuka; }
  /// gdx-ai and the Godot framework both follow Millington and Funge, "Artificial Intelligence for Games" (2009), where
  /// a behaviour gives an acceleration that is measured against the agent's limit.
  bool is_millington() const { return form_ == Form::gdx_ai || form_ == Form::godot; }
  bool needs_speed() const { return form_ != Form::direct; }

  /// Of a seek.
  Feedback feedback() const;

  /// The desired velocity is `speed` along the unit vector `direction`.
  Vec force(const Self& self, const Vec& direction, double speed, double intensity) const {
    if (form_ == Form::direct) return intensity * self.mass() * direction;
    if (is_millington()) return intensity * full_force(self) * direction;
    const Vec change = steer_to(self, speed * direction, 1);
    if (form_ == Form::instant) return intensity * self.mass() * 2 * highest_stable_rate(self) * change;
    return form_ == Form::normalised ? intensity * self.mass() * unit(change) : intensity * change;
  }

  /// The force that seeks the point at `offset`. OpenSteer takes the offset itself as the desired velocity.
  Vec seek(const Self& self, const Vec& offset, double intensity) const {
    if (form_ == Form::opensteer) return steer_to(self, offset, intensity);
    return force(self, unit(offset), self.max_speed(), intensity);
  }

  /// Of a seek. `slope` is the desired speed for each metre of distance. Some forms have no linear range.
  Response response(double intensity, double slope = 0) const;

  /// A hair under `max_force`, so that rounding does not make a force that asks for all of it read as clipped.
  static double full_force(const Critter& self) { return self.traits().blend.max_force * (1 - 1e-12); }

 private:
  std::vector<Form> offered_;
  Form form_ = Form::reynolds;
};

/// The arrive of a library's style, which `follow-path` uses too at the end of a path.
struct LibraryArrival {
  double gain = 1;
  double slow_radius = 0;
  double tolerance = 0;  ///< Within it Yuka wants no velocity, and the others ask for no force.
  double weight = 1;     ///< Millington's arrive is cut to the agent's limit first, and then weighted.

  Vec force(const Self& self, const Vec& offset, const Style& style) const;
};

/// The `weight` of a behaviour whose `intensity` is taken by the gain of Millington's arrive.
Param arrival_weight_param(double& weight, const Style& style);

}  // namespace feelforce
