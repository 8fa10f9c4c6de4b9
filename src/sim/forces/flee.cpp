// Reynolds, "Steering behaviors for autonomous characters" (1999).
#include "sim/forces/targeted.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class Flee final : public TargetedSteering<Flee> {
 public:
  Flee() : TargetedSteering(Style::any()) {}

  Params params() override {
    return {
        target_param("What to run from."),
        style_.intensity_param(intensity),
        panic_radius_param(radius_),
        param::flag("fades", fades_, "The force falls evenly with distance, to nothing at the radius.")
            .only_if(radius_ != unlimited),
        style_.param(),
    };
  }

  Vec steer(const Self& self, const Aim& target) const {
    self.note_point("target", self.position() + target.offset);
    if (radius_ != unlimited) self.note_circle("range", self.position() + target.offset, radius_);
    if (length(target.offset) > radius_) return {};
    return seek(self, -target.offset) * (fades_ ? 1 - length(target.offset) / radius_ : 1);
  }

 private:
  double radius_ = unlimited;
  bool fades_ = false;
};

}  // namespace

ForceType flee_force() { return force_type<Flee>("flee", "Runs straight away from a target at top speed."); }

}  // namespace feelforce
