// After the unaligned collision avoidance of Reynolds, "Steering behaviors for autonomous characters" (1999).
#include "sim/forces/avoidance.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/model/registry.hpp"
#include "sim/neighbours/neighbours.hpp"

namespace feelforce {
namespace {

class AvoidCritters final : public Force {
 public:
  AvoidCritters() { role = Role::steering; }

  Purpose purpose() const override { return Purpose::crowd; }
  Abilities abilities() const override { return {.shuns = Shuns::fellows}; }

  Params params() override {
    return {
        param::kind("kind", kind_, "Who to avoid. Default: everyone who is not fixed."),
        urgency_param(intensity),
        param::number("radius", radius_, "m", {0.5, 30}, "Anyone further away is ignored.").positive(),
        prediction_param(prediction_),
        clearance_param(margin_),
    };
  }

  void evaluate(const Batch& batch) const override {
    Scratch scratch;
    for (const int index : batch.critters) batch.put(index, dodge_all(batch.self(index), scratch));
  }

 private:
  struct Dodge {
    Vec acceleration{};
    double rate = 0;  ///< How quickly it acts, in 1/s.
  };

  struct Threat {
    int index;
    Dodge dodge;
  };

  struct Scratch {
    std::vector<int> critters;
    std::vector<Threat> threats;
  };

  Vec dodge_all(const Self& self, Scratch& scratch) const {
    self.note_circle("range", self.position(), radius_);
    find_threats(self, scratch);
    // The last bit of a sum of three or more depends on their order, and recordings depend on that bit.
    if (scratch.threats.size() >= 3)
      self.world().neighbours->put_in_search_order(self.world(), kind_.crowd, self.position(), scratch.critters);
    Dodge total;
    for (const int critter : scratch.critters) {
      for (const auto& [index, dodge] : scratch.threats) {
        if (index != critter) continue;
        total.acceleration += intensity * dodge.acceleration;
        total.rate += intensity * dodge.rate;
      }
    }
    // Both of a pair dodge, so each may take only half of the quickest rate.
    const double most = highest_stable_rate(self) / 2;
    return total.acceleration * (self.mass() * most / std::max(most, total.rate));
  }

  /// Lists the dodges that are called for, and the critters that call for them.
  void find_threats(const Self& self, Scratch& scratch) const {
    const WorldView& world = self.world();
    auto& [critters, threats] = scratch;
    critters.clear();
    threats.clear();
    const CourseQuery query{self.position(), self.velocity(), self.extent() + margin_, prediction_, radius_};
    world.neighbours->find_on_course(world, kind_.crowd, query, critters);
    for (const int index : critters) {
      prefetch(&world.motion.position[index]);
      prefetch(&world.motion.velocity[index]);
      prefetch(&world.state.scale[index]);
    }
    for (const int index : critters) {
      const Critter other = world.critter(index);
      const Vec offset = self.offset_to(other.position());
      if (index == self.index() || (kind_.name.empty() && other.traits().fixed)) continue;
      if (!(squared(offset) <= radius_ * radius_)) continue;
      for (const Dodge& dodge : {sidestep(self, other, offset), make_room(self, other, offset)}) {
        if (dodge.rate != 0 || !is_zero(dodge.acceleration)) threats.push_back({index, dodge});
      }
    }
    std::erase_if(critters, [&](int index) { return std::ranges::count(scratch.threats, index, &Threat::index) == 0; });
  }

  double room_for(const Self& self, const Critter& other) const { return self.extent() + other.extent() + margin_; }

  /// Widens the gap at which the two critters would pass if both kept their velocities.
  Dodge sidestep(const Self& self, const Critter& other, const Vec& offset) const {
    const Vec closing = self.velocity() - other.velocity();
    const double speed = length(closing);
    const Vec course = unit(closing, speed);
    const double ahead = glm::dot(offset, course);
    const Vec miss = across(offset, course);
    const double room = room_for(self, other);
    if (ahead <= 0 || length(miss) >= room) return {};
    const double time = std::max(0.0, ahead - std::sqrt(room * room - squared(miss))) / speed;
    if (time >= prediction_) return {};

    const Vec meeting = self.position() + offset + other.velocity() * time;
    self.note_line("threat", self.position() + offset, meeting);
    self.note_circle("predicted contact", meeting, other.extent());
    // Exactly head on, each keeps to its right. Their courses are opposite, so they never pick the same way.
    const Vec away = length(miss) < tiny ? -level_left(course) : unit(-miss);
    const double sideways = speed * (room - length(miss)) * ahead / std::max(ahead * ahead, room * room);
    const double rate = urgency(time / prediction_, prediction_);
    return {away * (sideways * rate), rate};
  }

  /// Pushes apart two critters that are already too close, which need not be closing at all.
  Dodge make_room(const Self& self, const Critter& other, const Vec& offset) const {
    const double overlap = room_for(self, other) - length(offset);
    if (overlap <= 0) return {};
    self.note_line("too close", self.position(), self.position() + offset);
    const Vec away = away_from(self, offset, other.index());
    const double approach = glm::dot(other.velocity() - self.velocity(), away);
    // A third of the rate at contact, since in a crowd several such springs act at once.
    const double rate = std::min(urgency(0, prediction_), highest_stable_rate(self)) / 3;
    return {away * margin_spring(overlap, approach, room_for(self, other), rate), rate};
  }

  KindSet kind_{.otherwise = KindSet::Default::everyone};
  double radius_ = 8;
  double prediction_ = 2;
  double margin_ = 0.3;
};

}  // namespace

ForceType avoid_critters_force() {
  return force_type<AvoidCritters>("avoid-critters", "Steps aside from those that it is on course to hit.");
}

}  // namespace feelforce
