#include "sim/step/conserved.hpp"

#include "sim/model/force.hpp"
#include "sim/neighbours/neighbours.hpp"

namespace feelforce {

double kinetic_energy(const Critter& critter) {
  const double moving = critter.mass() * squared(critter.velocity()) / 2;
  if (!critter.traits().is_body()) return moving;
  return moving +
         glm::dot(critter.spin(), angular_momentum(critter.inertia(), critter.orientation(), critter.spin())) / 2;
}

std::optional<double> potential_energy(const Critter& critter) {
  const Traits& traits = critter.traits();
  if (traits.motion_formula || traits.has_gates || (!traits.fixed && !traits.blend.members.empty()))
    return std::nullopt;
  double sum = 0;
  for (const int force : traits.physical) {
    const auto share = traits.force(force).potential(critter);
    if (!share) return std::nullopt;
    sum += *share;
  }
  return sum;
}

Totals totals(const Model& model, const State& state) {
  Neighbours neighbours;
  neighbours.forget_members(model);
  const WorldView view(model, state, &neighbours);
  Totals sum{.potential = 0.0};
  for (int index = 0; index < state.count(); ++index) {
    const Critter critter = view.critter(index);
    if (critter.traits().fixed) continue;
    const Vec momentum = critter.mass() * critter.velocity();
    sum.kinetic += kinetic_energy(critter);
    sum.momentum += momentum;
    sum.angular_momentum += glm::cross(critter.position(), momentum);
    if (critter.traits().is_body()) {
      sum.angular_momentum += angular_momentum(critter.inertia(), critter.orientation(), critter.spin());
    }
    const auto share = sum.potential ? potential_energy(critter) : std::nullopt;
    sum.potential = share ? std::optional(*sum.potential + *share) : std::nullopt;
  }
  return sum;
}

}  // namespace feelforce
