#include "sim/forces/pair_energy.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class Spring final : public PhysicalForce<Spring> {
 public:
  Abilities abilities() const override { return {.is_tether = true, .ignores_circling = law().ignores_circling()}; }

  Params params() override {
    return {
        param::target("target", target_, "The other end.").required(),
        intensity_param("N/m", 100, "The stiffness."),
        param::number("rest_length", rest_length_, "m", {0, 10}, "The length at which it does not pull.")
            .non_negative(),
        param::number("damping", damping_, "N·s/m", {0, 10}, "Resists a change of length.")
            .non_negative()
            .in_role(ParamRole::damping),
        SpringLaw::sideways_param(damps_sideways_),
    };
  }

  Vec formula(const Self& self) const {
    const auto end = aim(self, target_);
    if (!end) return {};
    self.note_line("spring", self.position(), self.position() + end->offset);
    return law().force(end->offset, end->velocity - self.velocity());
  }

  Response response(const Traits& /*traits*/) const override { return {intensity, damping_}; }

  void linearise(const Critter& self, std::vector<JacobianBlock>& blocks) const override {
    if (const auto end = aim(self, target_)) blocks.push_back(law().jacobian(end->offset, self.index(), end->index));
  }

  std::optional<double> potential(const Critter& self) const override {
    if (damping_ != 0 || target_.type == Target::Type::nearest) return std::nullopt;
    const auto end = aim(self, target_);
    if (!end) return 0;
    const auto share = share_of_pair<Spring>(self.world(), end->index, [&](const Spring& back, const Critter& other) {
      return back.intensity == intensity && back.rest_length_ == rest_length_ &&
             aims_at(other, back.target_, self.index());
    });
    if (!share) return std::nullopt;
    return *share * law().energy(end->offset);
  }

 private:
  SpringLaw law() const { return {intensity, rest_length_, damping_, damps_sideways_}; }

  Target target_;
  double rest_length_ = 0;
  double damping_ = 0;
  bool damps_sideways_ = false;
};

}  // namespace

ForceType spring_force() {
  return force_type<Spring>("spring",
                            "A damped spring to a target. It pulls its owner only; a [[link]] pulls both ends.");
}

}  // namespace feelforce
