// Reynolds, "Steering behaviors for autonomous characters" (1999).
#include "sim/forces/style.hpp"
#include "sim/registry.hpp"

namespace feelforce {
namespace {

class Seek final : public SteeringForce<Seek> {
 public:
  Params params() override {
    return {
        param::target("target", target_, "Where to go.").required(),
        intensity_param("kg/s", 10, "How quickly it corrects its velocity."),
        style_.param(),
        param::flag("full_speed", full_speed_, "Set the speed to max_speed at each step, as the Pop Framework does."),
    };
  }

  void prepare(const Model& /*model*/, const Traits& traits) override {
    if (full_speed_ || style_.needs_speed()) need_max_speed(traits);
  }

  bool decides() const override { return full_speed_; }

  void decide(Decision& decision) const override {
    if (!aim(decision.self, target_)) return;
    const Vec along = unit(decision.velocity);
    decision.velocity = decision.self.max_speed() * (is_zero(along) ? decision.self.heading() : along);
  }

  Vec formula(const Self& self) const {
    const auto target = aim(self, target_);
    if (!target) return {};
    self.note_point("target", self.position() + target->offset);
    return style_.force(self, unit(target->offset), self.max_speed(), intensity);
  }

  Response response(const Traits& /*traits*/) const override { return style_.response(intensity); }

 private:
  Target target_;
  Style style_;
  bool full_speed_ = false;
};

}  // namespace

ForceType seek_force() { return force_type<Seek>("seek", "Heads for a target at top speed."); }

}  // namespace feelforce
