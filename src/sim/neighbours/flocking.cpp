#include "sim/neighbours/flocking.hpp"

#include <algorithm>
#include <numeric>

#include "sim/model/force_selection.hpp"
#include "sim/model/steering_cache.hpp"

namespace feelforce {
namespace {

bool is_always_selected(const Traits& traits, const Force& force) {
  return blend_of(traits, force).policy->pick == Policy::Pick::all &&
         (force.parent < 0 || is_always_selected(traits, traits.force(force.parent)));
}

unsigned sums_always_wanted(const Traits& traits, const std::array<const Force*, flock_sum_count>& sum_forces) {
  unsigned wanted = 0;
  for (unsigned sum = 0; sum < flock_sum_count; ++sum) {
    if (sum_forces[sum] == nullptr) continue;
    if (traits.think_every > 0 || !is_always_selected(traits, *sum_forces[sum])) return 0;
    wanted |= 1U << sum;
  }
  return wanted;
}

unsigned sums_wanted_now(const Critter& critter, const std::array<const Force*, flock_sum_count>& sum_forces) {
  unsigned wanted = 0;
  for (unsigned sum = 0; sum < flock_sum_count && SteeringCache::is_due(critter); ++sum) {
    if (sum_forces[sum] != nullptr && is_selected_with_groups(critter, *sum_forces[sum])) wanted |= 1U << sum;
  }
  return wanted;
}

int crowd_of(const std::array<const Force*, flock_sum_count>& sum_forces) {
  return (*std::ranges::find_if(sum_forces, [](const Force* force) { return force != nullptr; }))->flock_sense()->crowd;
}

/// `tags` is empty, or has one for each critter.
void sort_flock(FlockGrid& grid, const WorldView& view, const GridLayout& layout, std::span<const int> critters,
                std::span<const std::uint32_t> tags, Workers& workers) {
  grid.sort(view, layout, critters, workers, [&](int k, const Vec& position) {
    const auto at = static_cast<std::size_t>(k);
    const int i = critters[at];
    const Vec heading = view.model.has_bodies ? view.critter(i).heading() : view.state.heading[i];
    return FlockEntry{position, heading, i, tags.empty() ? 0 : tags[at]};
  });
}

}  // namespace

/// Bundles the flocking forces of a chunk's traits into as few sensors as it can.
void Flocking::add_sensors(const WorldView& view, const CritterChunk& chunk) {
  const std::size_t first = sensors_.size();
  for (const auto& force : chunk.traits->forces) {
    const FlockSense* sense = force->flock_sense();
    if (sense == nullptr || !is_on(*chunk.traits, *force)) continue;
    std::size_t k = first;
    while (k < sensors_.size() && (sum_forces_[k][sense->sum] != nullptr || crowd_of(sum_forces_[k]) != sense->crowd))
      ++k;
    if (k == sensors_.size()) {
      const Crowd& crowd = view.model.crowds[static_cast<std::size_t>(sense->crowd)];
      sensors_.push_back({.sees_itself = crowd.has_group[static_cast<std::size_t>(view.state.group[chunk.first])]});
      sum_forces_.emplace_back();
    }
    sum_forces_[k][sense->sum] = force.get();
    sensors_[k].radius_squared[sense->sum] = sense->radius * sense->radius;
    sensors_[k].cone[sense->sum] = sense->cone();
    sensors_[k].slot[sense->sum] = sense->slot;
    slots_ = std::max(slots_, sense->slot + 1);
  }
}

Flocking::Pass& Flocking::pass_for(std::size_t sensor) {
  const int crowd = crowd_of(sum_forces_[sensor]);
  const int octave = std::ilogb(std::sqrt(std::ranges::max(sensors_[sensor].radius_squared)));
  for (Pass& pass : passes_) {
    if (pass.crowd == crowd && pass.octave == octave) return pass;
  }
  return passes_.emplace_back(Pass{crowd, octave, {}});
}

void Flocking::plan(const WorldView& view, const std::vector<CritterChunk>& chunks) {
  sensors_.clear();
  sum_forces_.clear();
  passes_.clear();
  slots_ = 0;
  planned_chunks_ = chunks;
  planned_traits_.clear();
  const Traits* previous = nullptr;
  std::size_t first_sensor = 0;
  for (const CritterChunk& chunk : chunks) {
    if (chunk.traits != previous) {
      previous = chunk.traits;
      first_sensor = sensors_.size();
      add_sensors(view, chunk);
      planned_traits_.push_back(view.critter(chunk.first).group().traits);
    }
    for (std::size_t sensor = first_sensor; sensor < sensors_.size(); ++sensor) {
      pass_for(sensor).queries.push_back(
          {chunk, static_cast<std::uint32_t>(sensor), sums_always_wanted(*chunk.traits, sum_forces_[sensor])});
    }
  }
  dimensions_ = view.dimensions();
  results_.resize(view.state.id.size() * static_cast<std::size_t>(slots_ * dimensions_));
}

/// Lists who wants which sums now, and returns the longest radius among them.
double Flocking::list_observers(const WorldView& view, const Pass& pass, bool first) {
  observers_.clear();
  tags_.clear();
  double reach_squared = 0;
  for (const auto& [chunk, sensor, always_wanted] : pass.queries) {
    unsigned wanted_by_any = always_wanted;
    if (always_wanted != 0) {
      const int count = chunk.last - chunk.first;
      tags_.insert(tags_.end(), static_cast<std::size_t>(count), sensor << sensor_shift | always_wanted);
      observers_.resize(tags_.size());
      std::iota(observers_.end() - count, observers_.end(), chunk.first);
    } else if (first || chunk.traits->think_every == 0) {
      for (int i = chunk.first; i < chunk.last; ++i) {
        const unsigned wanted = sums_wanted_now({view, i, *chunk.traits}, sum_forces_[sensor]);
        if (wanted == 0) continue;
        wanted_by_any |= wanted;
        observers_.push_back(i);
        tags_.push_back(sensor << sensor_shift | wanted);
      }
    }
    for (unsigned sum = 0; sum < flock_sum_count; ++sum) {
      if ((wanted_by_any >> sum & 1U) != 0)
        reach_squared = std::max(reach_squared, sensors_[sensor].radius_squared[sum]);
    }
  }
  return std::sqrt(reach_squared);
}

void Flocking::sum(const WorldView& view, const std::vector<CritterChunk>& chunks, Workers& workers, bool first) {
  if (!is_plan_checked_ && chunks != planned_chunks_) plan(view, chunks);
  is_plan_checked_ = true;
  for (const Pass& pass : passes_) {
    const double reach = list_observers(view, pass, first);
    if (observers_.empty()) continue;
    const std::span<const int> members = view.members(pass.crowd);
    const GridLayout layout = GridLayout::fit(view, members, reach);
    const bool observers_are_crowd = std::ranges::equal(members, observers_);
    sort_flock(observer_grid_, view, layout, observers_, tags_, workers);
    if (!observers_are_crowd) sort_flock(crowd_grid_, view, layout, members, {}, workers);

    const FlockJob job{view.model.world, layout,          observers_are_crowd ? observer_grid_ : crowd_grid_,
                       observer_grid_,   sensors_.data(), reach,
                       results_.data(),  slots_};
    constexpr int task_size = 512;
    const int count = observer_grid_.entries.count();
    workers.each((count + task_size - 1) / task_size, count, [&](int item, int /*worker*/) {
      sum_flock(job, item * task_size, std::min(count, (item + 1) * task_size));
    });
  }
}

}  // namespace feelforce
