// Read-only views of the world and its critters: what forces, rules, drawing and analysis look through.
#pragma once

#include <span>
#include <string>

#include "sim/function_ref.hpp"
#include "sim/random.hpp"
#include "sim/state.hpp"

namespace feelforce {

class Critter;
class Neighbours;

/// The world at one instant: between steps, or at one of an integrator's trial states.
struct Stage {
  /// Between steps. Without `searches`, the neighbour queries below must not be used.
  Stage(const Model& scene_model, const State& world_state, Neighbours* searches = nullptr)
      : Stage(scene_model, world_state, world_state.motion, world_state.time(), searches) {}
  Stage(const Model& scene_model, const State& world_state, const Motion& at, double when, Neighbours* searches)
      : model(scene_model), state(world_state), motion(at), time(when), neighbours(searches) {}

  const Model& model;
  const State& state;
  const Motion& motion;
  double time;
  Neighbours* neighbours;

  int dimensions() const { return model.world.dimensions(); }
  double dt() const { return model.settings.dt; }
  Critter critter(int index) const;

  /// The indices of a crowd's living members, in order.
  std::span<const int> members(int crowd) const;
  /// The largest extent of any of them.
  double largest_extent(int crowd) const;
  /// The member nearest to `point`, other than `except`; -1 if there is none.
  int nearest(int crowd, const Vec& point, int except) const;
  /// Visits each member whose centre is within `radius` of `point`, with the offset from `point` to it.
  void each_within(int crowd, const Vec& point, double radius,
                   FunctionRef<void(int index, const Vec& offset)> visit) const;
};

/// One critter at a stage.
class Critter {
 public:
  Critter(const Stage& stage, int index, const Traits& traits) : stage_(&stage), traits_(&traits), index_(index) {}

  const Stage& world() const { return *stage_; }
  const Traits& traits() const { return *traits_; }
  int index() const { return index_; }
  Id id() const { return stage_->state.id[index_]; }
  const Group& group() const { return stage_->model.group(stage_->state.group[index_]); }
  std::string name() const { return stage_->state.name_of(stage_->model, index_); }
  /// Stands for its name in random draws.
  std::uint64_t key() const { return mix(group().key, stage_->state.number[index_]); }

  const Vec& position() const { return stage_->motion.position[index_]; }
  /// Cut to `max_speed`, which a trial state may exceed.
  Vec velocity() const { return cut(stage_->motion.velocity[index_], traits_->max_speed); }
  Vec heading() const { return traits_->is_body() ? orientation() * x_axis : stage_->state.heading[index_]; }
  Quat orientation() const {
    return traits_->is_body() ? glm::normalize(stage_->motion.orientation[index_])
                              : facing(stage_->state.heading[index_]);
  }
  Vec spin() const { return traits_->is_body() ? stage_->motion.spin[index_] : Vec{}; }

  double scale() const { return stage_->state.scale[index_]; }
  double radius() const { return traits_->radius * scale(); }
  double extent() const { return traits_->shape.extent * scale(); }
  double mass() const { return traits_->mass * (scale() * scale() * scale()); }
  Vec inertia() const { return traits_->shape.inertia * (scale() * scale() * scale() * scale() * scale()); }
  double max_speed() const { return traits_->max_speed; }
  double health() const { return traits_->health - stage_->state.damage[index_]; }
  double age() const { return stage_->time - stage_->state.born[index_]; }

  /// From this critter to `point`, the short way round if the world wraps.
  Vec offset_to(const Vec& point) const { return stage_->model.world.offset(position(), point); }
  /// One number of its memory.
  double recall(int at) const { return stage_->state.memory[stage_->state.memory_at[index_] + at]; }
  /// The draws of this step for one purpose, such as a part's key. The same at every stage.
  Random random(std::uint64_t purpose) const {
    const auto seed = static_cast<std::uint64_t>(stage_->model.settings.seed);
    return Random(mix(mix(mix(seed, key()), purpose), static_cast<std::uint64_t>(stage_->state.clock.step)));
  }

 private:
  const Stage* stage_;
  const Traits* traits_;
  int index_;
};

inline Critter Stage::critter(int index) const { return {*this, index, model.traits(state.group[index])}; }

}  // namespace feelforce
