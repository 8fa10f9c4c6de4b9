// Path containment, from Reynolds, "Steering behaviors for autonomous characters" (1999).
#include "sim/forces/path_force.hpp"
#include "sim/forces/style.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class StayOnPath final : public PathForce<StayOnPath> {
 public:
  Purpose purpose() const override { return Purpose::avoid; }

  Params params() override {
    return {
        path_param(),
        gain_param(intensity),
        param::number("radius", radius_, "m", {0, 5}, "How far it may stray from the path.").non_negative(),
        prediction_param(prediction_),
    };
  }

  void prepare(const Model& model, const Traits& /*traits*/) override { measure(model, false); }

  double reach(const Self& self) const { return radius_ + self.radius(); }

  Vec formula(const Self& self) const {
    const Vec predicted = self.position() + self.velocity() * prediction_;
    const Vec back =
        self.world().model.world.offset(predicted, route().point_at(track(self, predicted, progress(self))));
    if (self.is_noted()) self.note_point("progress", self.position() + offset_along(self, progress(self)));
    self.note_point("predicted point", predicted);
    self.note_circle("allowed", predicted + back, radius_);
    return (back - cut(back, radius_)) * (intensity / prediction_);
  }

  Response response(const Traits& /*traits*/) const override { return {intensity / prediction_, intensity}; }

  std::optional<PathStanding> standing(const Critter& critter) const override {
    const Self self(critter, nullptr);
    if (!has_joined(self)) return std::nullopt;
    // It starts to steer at the radius, and needs room beyond that to turn the critter back.
    return PathStanding{offset_along(self, progress(self)), 2 * radius_ + self.extent()};
  }

 private:
  double radius_ = 1;
  double prediction_ = 1;
};

}  // namespace

ForceType stay_on_path_force() {
  return force_type<StayOnPath>("stay-on-path", "Steers back when it is about to stray from a path.");
}

}  // namespace feelforce
