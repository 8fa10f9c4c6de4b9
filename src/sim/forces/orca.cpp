// The keys and the row of reciprocal collision avoidance. It changes the velocity that all the other forces lead to,
// so step/orca_phase.cpp does the work after them, and fills the row in.
#include "sim/forces/style.hpp"
#include "sim/model/registry.hpp"
#include "sim/neighbours/orca_settings.hpp"
#include "sim/neighbours/right_of_way.hpp"

namespace feelforce {
namespace {

class Orca final : public PhysicalForce<Orca> {
 public:
  Purpose purpose() const override { return Purpose::avoid; }
  Abilities abilities() const override { return {.shuns = Shuns::fellows, .avoids_reciprocally = true}; }
  const OrcaSettings* orca() const override { return &settings_; }

  Params params() override {
    return {
        param::kind("kind", settings_.fellows, "Who to avoid. Default: everyone who is not fixed, but its own target."),
        param::kind("obstacles", settings_.obstacles, "What to go round. Default: every fixed critter but its target."),
        prediction_param(settings_.prediction),
        param::number("wall_prediction", settings_.wall_prediction, "s", {0.05, 2},
                      "It closes on a wall no faster than would reach it in this time.")
            .positive(),
        param::number("margin", settings_.margin, "m", {0, 1},
                      "The gap that it tries to leave to other critters. Default: a tenth of its radius.")
            .non_negative()
            .automatic()
            .in_role(ParamRole::margin),
        param::number("radius", settings_.radius, "m", {0.5, 30},
                      "Anyone further away is ignored. Default: as far as it could go in the prediction time.")
            .positive()
            .automatic(),
        param::count("neighbours", settings_.neighbours, {1, 100}, "It looks ahead for only this many, the nearest."),
        param::number("haste", settings_.haste, "", {0, 2}, "At top speed, how much it prefers swerving to slowing.")
            .non_negative(),
        param::number("patience", settings_.patience, "s", {0.2, 10},
                      "Held up for this long, critters take turns to go. With none, a doorway can deadlock.")
            .positive()
            .optional(),
    };
  }

  void prepare(const Model& /*model*/, const Traits& traits) override { need_max_speed(traits); }
  int memory_size() const override { return JamMemory::size; }

  static Vec formula(const Self& /*self*/) { return {}; }

 private:
  OrcaSettings settings_;
};

}  // namespace

ForceType orca_force() {
  return force_type<Orca>("orca", "Takes the velocity nearest to what the other forces ask for that hits nothing.");
}

}  // namespace feelforce
