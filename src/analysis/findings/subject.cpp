#include "analysis/findings/subject.hpp"

#include <algorithm>
#include <map>

#include "scene/text.hpp"
#include "sim/contacts/touches.hpp"
#include "sim/registry.hpp"
#include "sim/step/pick.hpp"
#include "trace/trace.hpp"

namespace feelforce {
namespace {

const std::map<std::string, Purpose, std::less<>>& purposes_by_type() {
  static const auto table = [] {
    std::map<std::string, Purpose, std::less<>> purposes;
    const auto add = [&](Purpose purpose, std::initializer_list<const char*> types) {
      for (const char* type : types) purposes.emplace(type, purpose);
    };
    add(Purpose::reach, {"seek", "arrive", "pursue"});
    add(Purpose::travel, {"follow-path", "hide", "offset-pursuit", "interpose"});
    add(Purpose::crowd, {"separation", "alignment", "cohesion", "queue", "avoid-critters"});
    add(Purpose::whim, {"wander", "listener"});
    add(Purpose::guard, {"avoid-obstacles", "avoid-walls", "contain", "stay-on-path"});
    add(Purpose::group, {"group"});
    const Registry registry = engine_registry();
    for (const ForceType& type : registry.forces) purposes.emplace(type.name, Purpose::other);
    return purposes;
  }();
  return table;
}

Purpose purpose_of(const Force& force) {
  if (force.blend() != nullptr) return Purpose::group;
  if (force.path == "listener") return Purpose::whim;
  if (!force.steers()) return Purpose::physical;
  if (force.name == force_sum_names[other_steering]) return Purpose::other;
  if (force.name == force_sum_names[restless_steering]) return Purpose::crowd;
  // A game's "steer" is all its steering, and not the built-in force of that name, which is a constant push.
  if (force.type == "logged" && lower_case(force.name) == "steer") return Purpose::unknown;
  const auto known = purposes_by_type().find(force.type == "logged" ? lower_case(force.name) : force.type);
  return known == purposes_by_type().end() ? Purpose::unknown : known->second;
}

bool is_among(Purpose purpose, std::initializer_list<Purpose> wanted) {
  return std::ranges::find(wanted, purpose) != wanted.end();
}

std::optional<Goal> logged_goal(const Subject& subject) {
  const auto target = subject.trace->target(subject.step(), subject.index());
  if (!target) return std::nullopt;
  return Goal{{subject.offset_to(*target)}, subject.strongest({Purpose::reach, Purpose::unknown})};
}

bool is_at_edge(const Subject& subject) {
  const Bounds& world = subject.world().model.world;
  if (world.edges != Bounds::Edges::bounce && world.edges != Bounds::Edges::clamp) return false;
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    const double room = world.size[axis] / 2 - subject.radius();
    const double rebound = std::abs(subject.velocity()[axis]) * subject.dt;
    if (std::abs(subject.position()[axis]) + rebound >= room * (1 - 1e-9)) return true;
  }
  return false;
}

}  // namespace

std::vector<Purpose> purposes_of(const Traits& traits) {
  std::vector<Purpose> purposes;
  for (const auto& force : traits.forces) purposes.push_back(purpose_of(*force));
  return purposes;
}

bool takes_turns(const Traits& traits) {
  const auto dithers = [](const Blend* blend) {
    return blend != nullptr && blend->policy->pick != Policy::Pick::all && blend->members.size() > 1;
  };
  return dithers(&traits.blend) ||
         std::ranges::any_of(traits.forces, [&](const auto& force) { return dithers(force->blend()); });
}

bool Subject::has_derived_forces() const { return trace != nullptr && trace->has_derived_forces(); }

bool Subject::hides_goal() const { return trace != nullptr && !trace->contents().targets; }

int Subject::think_steps() const {
  return static_cast<int>(std::clamp<std::int64_t>(traits().think_every, 1, 1'000'000));
}

Vec Subject::applied(std::initializer_list<Purpose> wanted) const {
  Vec sum{};
  for (int force = 0; force < force_count(); ++force) {
    if (is_among(purpose(force), wanted)) sum += row(force).applied;
  }
  return sum;
}

int Subject::strongest(std::initializer_list<Purpose> wanted) const {
  int best = -1;
  double most = 0;
  for (int force = 0; force < force_count(); ++force) {
    if (!is_among(purpose(force), wanted) || squared(row(force).applied) <= most) continue;
    most = squared(row(force).applied);
    best = force;
  }
  return best;
}

bool Subject::has_arrived() const {
  if (!goal) return false;
  double near = 0.05 * furthest;
  if (traits().solid)
    near = std::max(near, 1.1 * (extent() + (goal->index < 0 ? 0 : world().critter(goal->index).extent())));
  return length(goal->offset) <= near || touching == Touching::target;
}

std::optional<Goal> goal_of(const Subject& subject) {
  if (subject.trace != nullptr) return logged_goal(subject);
  std::optional<Goal> goal;
  for (int index = 0; index < subject.force_count(); ++index) {
    if (!is_among(subject.purpose(index), {Purpose::reach, Purpose::unknown})) continue;
    const Force& force = subject.traits().force(index);
    if (force.targets.empty() || force.intensity <= 0 || !is_on(subject.traits(), force)) continue;
    const auto target = aim(subject, *force.targets.front());
    if (!target) continue;
    if (!goal) goal = Goal{*target, index};
    if (target->offset != goal->offset) return std::nullopt;
  }
  return goal;
}

Touching touching_of(const Subject& subject) {
  if (subject.trace != nullptr) return subject.trace->touching(subject.step(), subject.index());
  Touching most = is_at_edge(subject) ? Touching::scenery : Touching::nothing;
  if (!subject.traits().solid) return most;
  for (const Touch& touch : touches_of(subject.world().state, subject.index())) {
    if (touch.other >= 0 && subject.goal && touch.other == subject.goal->index) return Touching::target;
    const bool is_free = touch.other >= 0 && !subject.world().critter(touch.other).traits().fixed;
    most = std::max(most, is_free ? Touching::critter : Touching::scenery);
  }
  return most;
}

}  // namespace feelforce
