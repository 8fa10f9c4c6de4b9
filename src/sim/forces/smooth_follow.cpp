// The ways in which games ease a camera after its target, once a frame. Each gives the step's move, and the critter
// gets the velocity that makes that move. No integrator errs on a constant velocity, so all give the game's numbers.
#include <fmt/format.h>

#include "base/error.hpp"
#include "base/value.hpp"
#include "sim/forces/vector_memory.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

class SmoothFollow final : public PhysicalForce<SmoothFollow> {
 public:
  Params params() override {
    return {
        param::target("target", target_, "What it follows.").required(),
        param::choice("style", easing_, {"half-life", "lerp", "smooth-damp", "rate"},
                      "half-life: the gap halves in a given time. lerp: each step closes a share of it, so the frame "
                      "rate matters. smooth-damp: Unity's SmoothDamp, which also eases in. rate: each step closes rate "
                      "× dt of it, which overshoots in a long frame."),
        param::number("half_life", half_life_, "s", {0.01, 3}, "The time in which it closes half of the gap.")
            .positive()
            .logarithmic()
            .only_if(easing_ == Easing::half_life),
        param::number("share", share_, "", {0.001, 1}, "The share of the gap that one step closes.")
            .fraction()
            .logarithmic()
            .only_if(easing_ == Easing::lerp),
        param::number("smooth_time", smooth_time_, "s", {0.01, 3}, "How long it trails a target that moves steadily.")
            .positive()
            .logarithmic()
            .only_if(easing_ == Easing::smooth_damp),
        param::number("rate", rate_, "1/s", {0.1, 60}, "Its speed for each metre of the gap.")
            .positive()
            .logarithmic()
            .only_if(easing_ == Easing::rate),
    };
  }

  /// Without a `style`, the value that is given says which is meant.
  void open(const Value& table, ReadFile /*read*/) override {
    if (table.find("style") != nullptr) return;
    const char* given = nullptr;
    for (const auto& [own_key, easing] : {std::pair{"half_life", Easing::half_life},
                                          {"share", Easing::lerp},
                                          {"rate", Easing::rate},
                                          {"smooth_time", Easing::smooth_damp}}) {
      if (table.find(own_key) == nullptr) continue;
      if (given != nullptr)
        throw ValueError(fmt::format("{} and {} are for different styles. Give one, or a style", given, own_key));
      given = own_key;
      easing_ = easing;
    }
  }

  std::vector<Snippet> snippets(const Traits& traits) const override { return {{"Each frame", code(traits)}}; }

  /// Whether it has run yet, and then SmoothDamp's velocity.
  int memory_size() const override { return 4; }
  bool decides() const override { return true; }

  void decide(Decision& decision) const override {
    const Self& self = decision.self;
    const double dt = self.world().dt();
    const auto target = aim(self, target_);
    Vec velocity = decision.memory[0] == 0 ? self.velocity() : recall_vector(self, memory_at + 1);
    Vec move{};
    if (target && easing_ == Easing::smooth_damp) {
      move = smooth_damp(target->offset, velocity, self.max_speed(), dt);
    } else {
      if (target) move = target->offset * share_closed(dt);
      velocity = move / dt;
    }
    if (target) self.note_point("target", self.position() + target->offset);
    decision.velocity = move / dt;
    decision.has_acted = length(move) >= tiny;
    decision.memory[0] = 1;
    remember_vector(decision.memory, 1, velocity);
  }

  static Vec formula(const Self& /*self*/) { return {}; }

 private:
  enum class Easing { half_life, lerp, smooth_damp, rate };

  double share_closed(double dt) const {
    if (easing_ == Easing::rate) return rate_ * dt;
    return easing_ == Easing::lerp ? share_ : 1 - std::exp2(-dt / half_life_);
  }

  /// One step of a critically damped spring, solved exactly but for a cubic in place of the exponential (Lowe,
  /// "Critically damped ease-in/ease-out smoothing", Game Programming Gems 4, 2004). As in Unity, a top speed shortens
  /// the gap that it sees, and a move that would pass the target ends on it. Returns the move, and updates `velocity`.
  Vec smooth_damp(const Vec& offset, Vec& velocity, double max_speed, double dt) const {
    const double frequency = 2 / smooth_time_;
    const double phase = frequency * dt;
    const double decay = 1 / (1 + phase * (1 + phase * (0.48 + phase * 0.235)));
    const Vec gap = cut(offset, max_speed * smooth_time_);
    const Vec drift = (velocity - gap * frequency) * dt;
    const Vec move = gap + (drift - gap) * decay;
    const bool passes = glm::dot(offset, move - offset) > 0;
    velocity = passes ? Vec{} : (velocity - drift * frequency) * decay;
    return passes ? offset : move;
  }

  std::string code(const Traits& traits) const {
    if (easing_ == Easing::lerp) return fmt::format("position = lerp(position, target, {:.6g});", share_);
    if (easing_ == Easing::rate) return fmt::format("position = lerp(position, target, {:.6g} * dt);", rate_);
    if (easing_ == Easing::half_life) {
      return fmt::format("position = lerp(position, target, 1 - pow(2, -dt / {:.6g}));", half_life_);
    }
    const std::string top_speed = traits.max_speed == unlimited ? "" : fmt::format(", {:.6g}f", traits.max_speed);
    return fmt::format("position = Vector3.SmoothDamp(position, target, ref velocity, {:.6g}f{});", smooth_time_,
                       top_speed);
  }

  Target target_;
  Easing easing_ = Easing::half_life;
  double half_life_ = 0.2;
  double share_ = 0.1;
  double smooth_time_ = 0.3;
  double rate_ = 5;
};

}  // namespace

ForceType smooth_follow_force() {
  return force_type<SmoothFollow>("smooth-follow",
                                  "Eases towards a target once a step, as a follow camera does, whatever its mass.");
}

}  // namespace feelforce
