// The three rules of Reynolds, "Flocks, herds and schools" (1987). Their sums come from neighbours/flocking.hpp.
#include "sim/forces/geometry.hpp"
#include "sim/forces/library_flock.hpp"
#include "sim/model/registry.hpp"
#include "sim/neighbours/neighbours.hpp"

namespace feelforce {
namespace {

template <FlockSum sum>
class FlockRule final : public SteeringForce<FlockRule<sum>> {
 public:
  using enum Style::Form;

  Purpose purpose() const override { return Purpose::crowd; }
  Abilities abilities() const override { return {.shuns = sum == sum_apart ? Shuns::fellows : Shuns::nothing}; }

  Params params() override {
    Params keys{
        param::number("radius", sense_.radius, "m", {0.2, 20}, "Neighbours are those whose centre is this close.")
            .positive()
            .required(),
        style_.is_library() ? this->intensity_param("", 30, "Its weight.")
                            : this->intensity_param("N", 30, "The length of the force."),
        param::angle("fov", sense_.fov, {0, 2 * pi}, "The whole angle that it sees, about its heading.").non_negative(),
        param::kind("kind", kind_, "Who counts as a neighbour. Default: its own kind."),
        style_.param("reynolds: a unit vector × intensity."),
    };
    if (sum != sum_apart) return keys;
    return keys + Params{param::number(
                             "decay", decay_, "m³/s²", {0, 50},
                             "In the styles gdx-ai and godot: a neighbour gives an acceleration of decay / distance².")
                             .non_negative()
                             .only_if(style_.is_millington())};
  }

  void prepare(const Model& /*model*/, const Traits& traits) override {
    if (style_.is(yuka) && sum == sum_toward) this->need_max_speed(traits);
    style_.need_limits(*this, traits);
    sense_.crowd = kind_.crowd;
    for (int index = 0; &traits.force(index) != this; ++index) {
      if (traits.force(index).flock_sense() != nullptr) ++sense_.slot;
    }
  }

  /// The shared sums are only directions, and the libraries' rules need more than that.
  const FlockSense* flock_sense() const override { return style_.is_library() ? nullptr : &sense_; }

  /// The sums are ready, so all but a few critters need only a multiplication.
  void evaluate(const Batch& batch) const override {
    if (style_.is_library() || batch.noted >= 0) return SteeringForce<FlockRule>::evaluate(batch);
    const FlockDirections directions = batch.view.neighbours->flocking().directions(sense_);
    const double gain = this->intensity;
    for (const int index : batch.critters) {
      const Vec direction = directions[index];
      batch.put(index, sum == sum_apart && direction.x == unlimited ? formula(batch.self(index)) : gain * direction);
    }
  }

  Vec formula(const Self& self) const {
    if (style_.is_library()) return this->intensity * library_flock_force(self, sense_, style_, decay_);
    if (self.is_noted()) [[unlikely]] {
      note_neighbours(self);
    }
    const Vec direction = self.world().neighbours->flocking().directions(sense_)[self.index()];
    return this->intensity * (sum == sum_apart && direction.x == unlimited ? away_from_coincident(self) : direction);
  }

 private:
  /// The direction of separation for critters that are on one point, where the offsets give none.
  Vec away_from_coincident(Self self) const {
    Vec away{};
    self.world().each_within(sense_.crowd, self.position(), tiny, [&](int index, const Vec& /*offset*/) {
      if (index != self.index()) away += away_from(self, {}, index);
    });
    return unit(away);
  }

  void note_neighbours(Self self) const {
    self.note_sector("field of view", sense_.radius, std::min(sense_.fov, 2 * pi));
    self.world().each_within(sense_.crowd, self.position(), sense_.radius, [&](int index, const Vec& offset) {
      const double ahead = glm::dot(offset, self.heading());
      if (index == self.index() || ahead * std::abs(ahead) < sense_.cone() * squared(offset)) return;
      self.note_line("neighbour", self.position(), self.position() + offset);
    });
  }

  FlockSense sense_{.sum = sum, .radius = 3};
  KindSet kind_{.otherwise = KindSet::Default::own_kind};
  /// The Godot framework has no alignment.
  Style style_ =
      sum == sum_along ? Style{reynolds, yuka, gdx_ai, opensteer} : Style{reynolds, yuka, gdx_ai, godot, opensteer};
  double decay_ = 1;
};

}  // namespace

ForceType separation_force() {
  return force_type<FlockRule<sum_apart>>("separation", "Moves away from neighbours, the nearest most of all.");
}

ForceType alignment_force() {
  return force_type<FlockRule<sum_along>>("alignment", "Turns towards the neighbours' mean heading.");
}

ForceType cohesion_force() {
  return force_type<FlockRule<sum_toward>>("cohesion", "Moves towards the neighbours' centre.");
}

}  // namespace feelforce
