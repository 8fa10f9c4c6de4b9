// Reynolds, "Steering behaviors for autonomous characters" (1999).
#include "sim/forces/style.hpp"
#include "sim/registry.hpp"

namespace feelforce {
namespace {

class Flee final : public SteeringForce<Flee> {
 public:
  Params params() override {
    return {
        param::target("target", target_, "What to run from.").required(),
        gain_param(intensity),
        param::number("radius", radius_, "m", {0.5, 30}, "A target further away is ignored.").positive().optional(),
        style_.param(),
    };
  }

  void prepare(const Model& /*model*/, const Traits& traits) override {
    if (style_.needs_speed()) need_max_speed(traits);
  }

  Vec formula(const Self& self) const {
    const auto target = aim(self, target_);
    if (!target) return {};
    self.note_point("target", self.position() + target->offset);
    if (radius_ != unlimited) self.note_circle("range", self.position() + target->offset, radius_);
    if (length(target->offset) > radius_) return {};
    return style_.force(self, unit(-target->offset), self.max_speed(), intensity);
  }

  Response response(const Traits& /*traits*/) const override { return style_.response(intensity); }

 private:
  Target target_;
  Style style_;
  double radius_ = unlimited;
};

}  // namespace

ForceType flee_force() { return force_type<Flee>("flee", "Runs straight away from a target at top speed."); }

}  // namespace feelforce
