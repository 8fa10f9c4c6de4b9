#include "trace/store/trace_model.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/random.hpp"
#include "trace/store/force_purposes.hpp"

namespace feelforce {

/// An agent keeps its first radius and mass. It takes its highest limits, since velocities are shown cut to its top
/// speed.
void TraceModel::add_row(const RowStamp& stamp, const RowValues& values) {
  if (agents_.count() <= stamp.agent) agents_.set_count(rows_.agents.count());
  Agent& agent = agents_[stamp.agent];
  agent.first_time = std::min(agent.first_time, stamp.time);
  const auto change = [&](auto& known, auto value) {
    if (std::exchange(known, value) != value) mark_stale(stamp.agent);
  };
  change(agent.key.kind, rows_.kind_of[stamp.agent]);
  if (agent.key.radius == 0) change(agent.key.radius, values.radius);
  if (agent.key.mass == 0) change(agent.key.mass, values.mass);
  change(agent.key.max_speed, values.max_speed > 0 ? std::max(agent.key.max_speed, values.max_speed) : unlimited);
  change(agent.key.max_force, std::max(agent.key.max_force, values.max_force));

  const Vec position = rows_.in_engine_axes(values.position);
  low_ = glm::min(low_, position);
  high_ = glm::max(high_, position);
  is_flat_ = is_flat_ && position.z == 0 && !leaves_the_plane(values);
}

bool TraceModel::leaves_the_plane(const RowValues& values) const {
  if (!rows_.engine->is_2d && rows_.axes == LogAxes::as_written && rows_.has_z) return true;
  const auto has_depth = [&](const Vec& vector) { return rows_.in_engine_axes(vector).z != 0; };
  if (has_depth(values.velocity) || has_depth(values.target) || has_depth(values.acceleration)) return true;
  constexpr double least_tilt = 1e-3;  // Less is the rounding of a half turn.
  return values.has_orientation && rows_.trusts_orientations &&
         std::abs(rows_.in_engine_axes(glm::normalize(values.orientation) * rows_.forward).z) > least_tilt;
}

void TraceModel::add_forces(int agent, std::span<const LoggedForce> forces) {
  for (const LoggedForce& force : forces) {
    is_flat_ = is_flat_ && rows_.in_engine_axes(force.applied).z == 0;
    if (row_of(agent, force) < agents_[agent].key.forces.size() || constraint_of(force)) continue;
    agents_[agent].key.forces.emplace_back(force.name, force.type);
    mark_stale(agent);
  }
}

std::size_t TraceModel::row_of(int agent, const LoggedForce& force) const {
  const auto& known = agents_[agent].key.forces;
  return static_cast<std::size_t>(std::ranges::find(known, force.name, &std::pair<int, int>::first) - known.begin());
}

void TraceModel::mark_stale(int agent) {
  if (!std::exchange(agents_[agent].is_stale, true)) stale_.push_back(agent);
}

void TraceModel::update(const FrameIndex& frames, const std::string& only_force, bool uses_mass) {
  fit_world(frames);
  for (auto kind = static_cast<int>(model.kinds.size()); kind < rows_.kinds.count(); ++kind) {
    model.kinds.push_back({rows_.kinds[kind]});
  }
  add_groups();
  for (const int agent : std::exchange(stale_, {})) {
    agents_[agent].is_stale = false;
    TraitsKey key = agents_[agent].key;
    if (!uses_mass) key.mass = 0;
    std::shared_ptr<const Traits>& traits = shared_traits_[key];
    if (!traits) traits = make_traits(key, only_force);
    model.groups[static_cast<std::size_t>(agent)].traits = traits;
  }
  // Limits that creep up from row to row would otherwise leave traits behind for ever.
  if (shared_traits_.size() > 2 * agents_.size())
    std::erase_if(shared_traits_, [](const auto& each) { return each.second.use_count() == 1; });
}

void TraceModel::add_groups() {
  const auto old_count = static_cast<int>(model.groups.size());
  std::vector<int> added(agents_.size() - model.by_stem.size());
  std::iota(added.begin(), added.end(), old_count);
  for (const int agent : added) {
    const std::string& name = rows_.agents[agent];
    Group& group = model.groups.push_back({.origin = Group::Origin::critter, .name = name, .stem = name});
    group.key = hash_text(group.path());
    mark_stale(agent);  // It needs traits even if its rows are still to come, or are forgotten.
  }
  // The new names are merged in from the back, which compares none of the old names with each other.
  const auto name_of_agent = [&](int agent) -> const std::string& { return rows_.agents[agent]; };
  std::ranges::stable_sort(added, std::greater(), name_of_agent);
  model.by_stem.resize(agents_.size());
  auto unmoved_end = model.by_stem.begin() + old_count;
  auto gap_end = model.by_stem.end();
  for (const int agent : added) {
    const auto place =
        std::ranges::upper_bound(model.by_stem.begin(), unmoved_end, rows_.agents[agent], {}, name_of_agent);
    gap_end = std::move_backward(place, unmoved_end, gap_end);
    unmoved_end = place;
    *--gap_end = agent;
  }
}

/// A world that holds every position, a view of them with a margin, and the log's mean step.
void TraceModel::fit_world(const FrameIndex& frames) {
  constexpr double farthest = 1e15;  // Keeps the sums below finite.
  const Vec low = glm::clamp(low_, -farthest, farthest);
  const Vec high = glm::clamp(high_, -farthest, farthest);
  const Vec extent = high - low;
  const int last = frames.frame_count() - 1;
  model.settings.duration = std::min(frames.time_at(last) - frames.time_at(0), farthest);
  if (model.settings.duration > tiny) model.settings.dt = model.settings.duration / (last - frames.first_frame());
  model.world.dimension_count = is_flat_ ? 2 : 3;
  model.is_log = true;
  model.terms = rows_.engine->terms(rows_.axis_names(is_flat_));
  model.terms.length_unit = rows_.length_unit();
  model.world.size = 2.0 * glm::max(-low, high) + 2.0;
  presentation.centre = (low + high) / 2.0;
  presentation.width = 1.2 * std::max({extent.x, 1.5 * extent.y, extent.z}) + 4;
}

std::shared_ptr<const Traits> TraceModel::make_traits(const TraitsKey& key, const std::string& only_force) const {
  const auto traits = std::make_shared<Traits>();
  traits->kind = key.kind;
  if (key.radius > 0) traits->radius = key.radius;
  traits->mass = key.mass > 0 ? key.mass : 1;
  traits->max_speed = key.max_speed;
  if (key.max_force > 0) traits->blend.max_force = key.max_force;
  traits->blend.policy = policies().front();
  traits->shape.complete(traits->radius, traits->mass, model.world.dimensions());
  traits->complete();
  if (!only_force.empty()) traits->force_infos.push_back(logged_force_info(only_force, ""));
  for (const auto& [name, type] : key.forces) {
    traits->force_infos.push_back(logged_force_info(force_source_.force_names[name], force_source_.force_types[type]));
  }
  return traits;
}

}  // namespace feelforce
