#include "sim/step/constrain.hpp"

#include <algorithm>
#include <atomic>

#include "sim/contacts/overlap.hpp"
#include "sim/model/force.hpp"
#include "sim/step/constraint_meter.hpp"

namespace feelforce {
namespace {

/// Visits each rod of a critter that has a living target.
void each_rod(const Critter& critter, FunctionRef<void(double rod_length, const Aim& target)> visit) {
  for (const int index : critter.traits().physical) {
    const Force& force = critter.traits().force(index);
    if (force.rod_length() <= 0 || force.is_shut_for(critter)) continue;
    if (const auto target = aim(critter, *force.targets.front())) visit(force.rod_length(), *target);
  }
}

void push_out_to_rods(const Critter& critter, Motion& motion) {
  each_rod(critter, [&](double rod_length, const Aim& target) {
    const double distance = length(target.offset);
    if (distance >= rod_length) return;
    const Vec towards = distance < tiny ? critter.heading() : target.offset / distance;
    const double approach = glm::dot(critter.velocity() - target.velocity, towards);
    motion.position[critter.index()] += target.offset - towards * rod_length;
    if (approach > 0) motion.velocity[critter.index()] -= towards * approach;
  });
}

/// Mirrors one coordinate of a critter that has gone past an edge.
void keep_inside(double& place, double& speed, const Leeway& leeway, double bounciness) {
  const double offset = place - leeway.middle;
  if (std::abs(offset) <= leeway.room) return;
  const double edge = std::copysign(leeway.room, offset) + leeway.middle;
  if (speed * offset > 0) speed = 0 - bounciness * speed;
  place = leeway.clamp(edge - bounciness * (place - edge));
}

/// Keeps a critter's shape within edges that bounce or clamp. Returns whether a ball of its radius would fare
/// otherwise.
bool keep_shape_inside(const Critter& critter, const Bounds& world, Motion& motion) {
  // Clamping is a bounce that gives nothing back.
  const double bounciness = world.edges == Bounds::Edges::bounce ? critter.traits().bounciness : 0;
  const double radius = critter.radius();
  const double farthest = 1.01 * std::max(radius, critter.extent());
  bool differs = false;
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    double& place = motion.position[critter.index()][axis];
    if (std::abs(place) + farthest < world.size[axis] / 2) continue;
    Vec up{};
    up[axis] = 1;
    const Leeway leeway(world.size[axis], reach_along(critter, -up), reach_along(critter, up));
    differs = differs || leeway.clamp(place) != Leeway(world.size[axis], radius, radius).clamp(place);
    keep_inside(place, motion.velocity[critter.index()][axis], leeway, bounciness);
  }
  return differs;
}

/// Returns whether a critter's shape made a difference.
bool apply_edges(const WorldView& view, Motion& motion, const CritterChunk& chunk) {
  const Bounds& world = view.model.world;
  if (world.edges == Bounds::Edges::open || !chunk.traits->is_free()) return false;
  if (world.wraps()) {
    for (int i = chunk.first; i < chunk.last; ++i) {
      if (!is_inside(world, motion.position[i])) motion.position[i] = world.wrapped(motion.position[i]);
    }
    return false;
  }
  // A solid critter has met the edges already, as contacts, so that others can rest on it there.
  if (chunk.traits->solid) return false;
  bool differs = false;
  for (int i = chunk.first; i < chunk.last; ++i)
    differs = keep_shape_inside({view, i, *chunk.traits}, world, motion) || differs;
  return differs;
}

void keep_within_edges(const StepContext& step) {
  const ConstraintMeter meter(step, Constraint::edge, step.state.motion);
  const WorldView view(step.model, step.state);
  std::atomic<bool> differs = false;
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    if (apply_edges(view, step.state.motion, chunk)) differs = true;
  });
  if (!differs) return;
  step.state.correction.note(step.state.clock.step, "the world's edges now stop a critter's shape, and not its radius");
}

/// Whether a 3D box's or cylinder's extent, which version 0.1 took to be its radius, has a say in where critters start
/// or how they steer.
bool has_prism_to_keep_clear_of(const StepContext& step) {
  const auto is_prism = [](const CritterChunk& chunk) { return chunk.traits->shape.is_prism(); };
  const auto keeps_clear = [&](const CritterChunk& chunk) {
    const auto avoids = [](const ForceInfo& force) { return force.purpose == Purpose::avoid; };
    const bool was_placed = chunk.traits->solid && step.model.group(step.state.group[chunk.first]).start.is_scattered;
    return was_placed || std::ranges::any_of(chunk.traits->force_infos, avoids);
  };
  return step.model.has_bodies && std::ranges::any_of(step.chunks, is_prism) &&
         std::ranges::any_of(step.chunks, keeps_clear);
}

}  // namespace

/// Targets go before their followers, so that a chain is right after one pass. The walk keeps its own stack, since
/// a chain may be a million long.
void Constrainer::keep_rods(const StepContext& step) {
  rod_moves_.clear();
  if (std::ranges::none_of(step.chunks, [](const CritterChunk& chunk) { return chunk.traits->has_rod; })) return;
  const ConstraintMeter meter(step, Constraint::rod, step.state.motion);
  const WorldView view = step.view();
  rod_is_seen_.assign(step.state.id.size(), 0);
  rod_moves_.set_count(step.state.count());
  std::vector<int> waiting;
  for (int start = 0; start < step.state.count(); ++start) {
    if (rod_is_seen_[start] != 0) continue;
    rod_is_seen_[start] = 1;
    waiting.push_back(start);
    while (!waiting.empty()) {
      const Critter critter = view.critter(waiting.back());
      int unseen = -1;
      each_rod(critter, [&](double /*rod_length*/, const Aim& target) {
        if (target.index >= 0 && rod_is_seen_[target.index] == 0) unseen = target.index;
      });
      if (unseen >= 0) {
        rod_is_seen_[unseen] = 1;
        waiting.push_back(unseen);
      } else {
        const Vec from = critter.position();
        push_out_to_rods(critter, step.state.motion);
        rod_moves_[critter.index()] = critter.position() - from;
        waiting.pop_back();
      }
    }
  }
}

void Constrainer::solve_contacts(const StepContext& step, const Motion& before) {
  const ConstraintMeter meter(step, Constraint::contact, step.state.motion);
  contacts_.solve(step.model, step.state, step.chunks, before, rod_moves_);
}

void Constrainer::constrain(const StepContext& step, const Motion& before) {
  keep_rods(step);
  solve_contacts(step, before);
  keep_within_edges(step);
  Correction& correction = step.state.correction;
  if (correction.step < 0 && has_prism_to_keep_clear_of(step)) {
    correction.note(step.state.clock.step, "critters now keep clear of the whole of a 3D box or cylinder");
  }
}

}  // namespace feelforce
