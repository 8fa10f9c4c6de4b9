// A proportional-derivative controller of a rigid body's heading. With inertia I the angle obeys
// I·θ″ + damping·θ′ + stiffness·θ = 0, so it overshoots unless damping ≥ 2·√(stiffness·I).
// It asks for no force, so like `face` it stands outside the policy.
#include <algorithm>

#include "sim/forces/geometry.hpp"
#include "sim/model/inertia.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class TurnTo final : public PhysicalForce<TurnTo> {
 public:
  Params params() override {
    return {param::target("target", target_, "What to point at. The critter needs a shape.").required(),
            param::number("stiffness", gains_.stiffness, "N·m/rad", for_inertia(0.1, 1000),
                          "The torque for each radian from the heading to the target. Default: to suit the inertia.")
                .non_negative()
                .automatic()
                .logarithmic()
                .in_role(ParamRole::gain),
            param::number("damping", gains_.damping, "N·m·s/rad", for_inertia(0.1, 100),
                          "The torque against each rad/s of spin. Default: the least that does not overshoot.")
                .non_negative()
                .automatic()
                .logarithmic()
                .in_role(ParamRole::damping),
            param::number("max_torque", gains_.max_torque, "N·m", for_inertia(0.1, 1000),
                          "The most that the two terms give together.")
                .non_negative()
                .optional()
                .logarithmic()
                .in_role(ParamRole::limit)};
  }

  void prepare(const Model& /*model*/, const Traits& traits) override {
    // No fixed gain would do: inertia goes as the fifth power of size, so it would be sluggish or unstable.
    constexpr double usual_frequency = 4;  // In rad/s: a turn takes about a second and a half.
    const Vec& inertia = traits.shape.inertia;
    if (traits.is_body()) inertia_ = least_moment(inertia);
    if (gains_.stiffness == unlimited) gains_.stiffness = least_moment(inertia) * usual_frequency * usual_frequency;
    if (gains_.damping == unlimited) gains_.damping = critical_damping(gains_.stiffness, inertia);
  }

  Wrench formula(const Self& self) const {
    const Vec proportional = gains_.stiffness * turn_to_target(self);
    const Vec derivative = -gains_.damping * self.spin();
    const Vec asked = proportional + derivative;
    const Vec torque = cut(asked, gains_.max_torque);
    self.note_torque("stiffness × angle", proportional);
    self.note_torque("damping × spin", derivative);
    if (gains_.max_torque != unlimited) self.note_torque("over max_torque", torque - asked);
    return {.torque = torque};
  }

  TurningResponse turning_response(const Traits& /*traits*/) const override { return gains_; }

 private:
  /// A slider's range, given for an inertia of 1 kg·m².
  Range for_inertia(double low, double high) const { return {low * inertia_, high * inertia_}; }

  /// As axis × angle. With nothing to point at it is zero, and the damping alone stops the spin.
  Vec turn_to_target(const Self& self) const {
    const auto target = aim(self, target_);
    if (!target || length(target->offset) < tiny) return {};
    self.note_point("target", self.position() + target->offset);
    self.note_line("line of sight", self.position(), self.position() + target->offset);
    return turn_between(self.heading(), unit(target->offset));
  }

  Target target_;
  double inertia_ = 1;
  TurningResponse gains_{.stiffness = unlimited, .damping = unlimited};
};

}  // namespace

ForceType turn_to_force() {
  return force_type<TurnTo>("turn-to", "Turns a rigid body to point at a target, by a torque: a PD controller.");
}

}  // namespace feelforce
