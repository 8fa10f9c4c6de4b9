// Reynolds, "Steering behaviors for autonomous characters" (1999).
#include <algorithm>

#include "sim/forces/targeted.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class Arrive final : public TargetedSteering<Arrive> {
 public:
  using enum Style::Form;

  Arrive() : TargetedSteering({reynolds, normalised, direct, instant, yuka, gdx_ai, godot}) {}

  Purpose purpose() const override { return Purpose::reach; }
  Abilities abilities() const override {
    return {.feedback = style_.is_library() ? Feedback::velocity : style_.feedback(), .brakes_at_target = true};
  }

  Params params() override {
    return {
        target_param("Where to stop."),
        style_.is(instant) ? style_.intensity_param(intensity) : gain_param(intensity),
        slow_radius_param(slow_radius_),
        param::number("stop_radius", stop_radius_, "m", {0, 3},
                      "This close, it only brakes; in the styles gdx-ai and godot it coasts. 0: never.")
            .non_negative()
            .in_role(ParamRole::stop_radius),
        style_.param(),
        arrival_weight_param(weight_, style_),
    };
  }

  Vec steer(const Self& self, const Aim& target) const {
    const Vec place = self.position() + target.offset;
    self.note_point("target", place);
    self.note_circle("slow radius", place, slow_radius_);
    if (stop_radius_ > 0) self.note_circle("stop radius", place, stop_radius_);
    if (style_.is_library()) {
      return LibraryArrival{intensity, slow_radius_, stop_radius_, weight_}.force(self, target.offset, style_);
    }

    const double distance = length(target.offset);
    const Vec towards = unit(target.offset, distance);
    if (distance < stop_radius_ && style_.is(instant)) return style_.force(self, towards, 0, intensity);
    if (distance < stop_radius_) return intensity == 0 ? Vec{} : brake(self, towards, target.velocity);
    return style_.force(self, towards, self.max_speed() * std::min(1.0, distance / slow_radius_), intensity);
  }

  Response response(const Traits& traits) const override {
    if (style_.is_millington()) return arrival_response(traits, slow_radius_, intensity * weight_);
    return style_.response(intensity, traits.max_speed / slow_radius_);
  }

 private:
  /// The force inside `stop_radius`, which stops the critter from top speed within that radius. With none, or a weak
  /// gain, it would coast out of the far side. It keeps up with a target that is leaving, or it would stop and start.
  Vec brake(const Self& self, const Vec& towards, const Vec& target_velocity) const {
    const double rate = std::min(self.max_speed() / stop_radius_, highest_stable_rate(self));
    const Vec keeping_up = towards * std::max(0.0, glm::dot(target_velocity, towards));
    return self.mass() * rate * (keeping_up - self.velocity());
  }

  double slow_radius_ = 5;
  double stop_radius_ = 0;
  double weight_ = 1;
};

}  // namespace

ForceType arrive_force() { return force_type<Arrive>("arrive", "Heads for a target, and slows to a stop on it."); }

}  // namespace feelforce
