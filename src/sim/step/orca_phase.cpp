#include "sim/step/orca_phase.hpp"

#include <algorithm>

#include "sim/model/force_selection.hpp"

namespace feelforce {
namespace {

/// The index of the first `orca` force that acts on critters with these traits, or -1.
int orca_index(const Traits& traits) {
  const auto found = std::ranges::find_if(traits.physical, [&](int at) { return traits.force(at).orca() != nullptr; });
  return found == traits.physical.end() ? -1 : *found;
}

/// The share of the way to its desired velocity that the strongest steering force takes a critter in a step.
double response_of(const Traits& traits, double dt) {
  constexpr double usual_rate = 2;  // In 1/s, for forces that declare no gain.
  double damping = 0;
  for (const auto& force : traits.forces) {
    if (force->steers() && is_on(traits, *force)) damping = std::max(damping, force->response(traits).damping);
  }
  return std::min(1.0, dt * (damping > 0 ? damping / traits.mass : usual_rate));
}

/// The velocity that the forces are taking a critter towards, going by the first step of the way.
Vec2 wanted_velocity(const OrcaPlan& plan, const Vec2& before, const Vec2& asked, double most_change) {
  const double max_speed = plan.traits->max_speed;
  // A force that is cut to its limit says only that the velocity is far off.
  const bool is_saturated = squared(asked - before) > 0.98 * most_change * most_change;
  const double response = is_saturated ? std::min(plan.response, most_change / max_speed) : plan.response;
  return cut(before + (asked - before) * (1 / response), max_speed);
}

JamMemory jam_memory_of(const Critter& critter, const Force& force) {
  const int at = force.memory_at;
  return {critter.recall(at), critter.recall(at + 1), critter.recall(at + 2), critter.recall(at + 3)};
}

}  // namespace

bool OrcaPhase::is_needed(const StepContext& step) {
  return std::ranges::any_of(step.chunks, [](const CritterChunk& chunk) { return orca_index(*chunk.traits) >= 0; });
}

void OrcaPhase::plan(const StepContext& step, const WorldView& view) {
  plans_.clear();
  for (const CritterChunk& chunk : step.chunks) {
    if (!plans_.empty() && plans_.back().traits == chunk.traits) {
      plans_.push_back(plans_.back());
      continue;
    }
    OrcaPlan& plan = plans_.emplace_back(OrcaPlan{chunk.traits, orca_index(*chunk.traits)});
    if (plan.row < 0) continue;
    plan.force = &chunk.traits->force(plan.row);
    plan.settings = plan.force->orca();
    plan.response = response_of(*chunk.traits, step.model.settings.dt);
    plan.has_obstacles = !view.members(plan.settings->obstacles.crowd).empty();
    plan.has_critter_target = std::ranges::any_of(chunk.traits->forces, [](const auto& force) {
      return !force->targets.empty() && force->targets.front()->type != Target::Type::point;
    });
    if (std::ranges::count(crowds_, plan.settings->fellows.crowd) == 0) crowds_.push_back(plan.settings->fellows.crowd);
  }
}

double OrcaPhase::list_critters(const StepContext& step, const WorldView& view, int crowd) {
  critters_.clear();
  tags_.clear();
  const std::vector<bool>& has_group = step.model.crowds[static_cast<std::size_t>(crowd)].has_group;
  const bool skips_fixed = std::ranges::any_of(plans_, [&](const OrcaPlan& plan) {
    return plan.row >= 0 && plan.settings->fellows.crowd == crowd && plan.settings->fellows.name.empty();
  });
  double largest = 0;
  for (int at = 0; at < plans_.count(); ++at) {
    const auto& [first, last, traits] = step.chunks[static_cast<std::size_t>(at)];
    const OrcaPlan& plan = plans_[at];
    const bool is_seen =
        has_group[static_cast<std::size_t>(step.state.group[first])] && !(skips_fixed && traits->fixed);
    const bool looks = plan.row >= 0 && plan.settings->fellows.crowd == crowd;
    for (int i = first; (is_seen || looks) && i < last; ++i) {
      const Critter critter(view, i, *traits);
      const bool avoids = plan.row >= 0 && !plan.force->is_shut_for(critter);
      largest = std::max(largest, critter.extent());
      critters_.push_back(i);
      tags_.push_back(OrcaEntry::tag_of(at, is_seen, avoids, avoids && looks));
    }
  }
  double reach = 0;
  for (OrcaPlan& plan : plans_) {
    if (plan.row < 0 || plan.settings->fellows.crowd != crowd) continue;
    const OrcaSettings& settings = *plan.settings;
    const double usual = 2 * largest + plan.margin(largest) + plan.traits->max_speed * settings.prediction;
    plan.touching_reach = 2 * (largest + plan.traits->max_speed * view.dt());
    plan.reach = std::max(settings.radius == unlimited ? usual : settings.radius, plan.touching_reach);
    reach = std::max(reach, plan.reach);
  }
  return reach;
}

void OrcaPhase::solve_crowd(const StepContext& step, const WorldView& view, const Motion& end, int crowd) {
  const double reach = list_critters(step, view, crowd);
  const GridLayout layout = GridLayout::fit(view, critters_, reach);
  grid_.sort(view, layout, critters_, step.workers, [&](int k, const Vec& position) {
    const int i = critters_[static_cast<std::size_t>(k)];
    OrcaEntry entry{position, {}, 0, 0, i, tags_[static_cast<std::size_t>(k)]};
    const OrcaPlan& plan = plans_[entry.plan()];
    const Critter critter(view, i, *plan.traits);
    entry.velocity = critter.velocity();
    entry.radius = critter.extent();
    OrcaAgent& agent = agents_[i];
    agent.wanted = entry.velocity;
    agent.memory = entry.avoids() ? jam_memory_of(critter, *plan.force) : JamMemory{};
    entry.ticket = agent.memory.ticket;
    agent.asked = end.velocity[i];
    if (entry.avoids())
      agent.wanted = wanted_velocity(plan, entry.velocity, agent.asked, most_velocity_change(critter));
    return entry;
  });

  const OrcaJob job{view, layout, grid_, places_, plans_, agents_, step.focus(), step.recorder};
  constexpr int task_size = 256;
  const int count = grid_.entries.count();
  const int tasks = (count + task_size - 1) / task_size;
  places_.resize(count);
  step.workers.each(tasks, count / 16, [&](int item, int /*worker*/) {
    for (int at = item * task_size; at < std::min(count, (item + 1) * task_size); ++at) {
      const OrcaEntry& entry = grid_.entries[at];
      places_.set(at, {entry.is_seen() ? entry.position.x : std::nan(""), entry.position.y, entry.position.z});
    }
  });
  // Avoidance costs several times what a plain step does, so fewer critters make threads worth while.
  step.workers.each(tasks, 2 * count, [&](int item, int worker) {
    solvers_[worker].solve(job, item * task_size, std::min(count, (item + 1) * task_size), outcomes_);
  });
}

void OrcaPhase::apply(const StepContext& step, const VelocityLimiter& limiter, Motion& end) const {
  const WorldView view(step.model, step.state);
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    const OrcaPlan& plan = plans_[static_cast<int>(&chunk - step.chunks.data())];
    for (int i = chunk.first; plan.row >= 0 && i < chunk.last; ++i) {
      const Critter critter(view, i, *chunk.traits);
      const Vec asked = end.velocity[i];
      const Vec chosen(outcomes_[i].velocity, asked.z);
      if (chosen == asked || plan.force->is_shut_for(critter) || !is_finite(chosen)) continue;
      const Vec velocity = chunk.traits->is_limited() ? limiter.allowed(i, *chunk.traits, chosen, view.dt()) : chosen;
      end.velocity[i] = velocity;
      // The half-planes take it to hold this velocity for the whole step.
      end.position[i] = Vec(Vec2(critter.position() + velocity * view.dt()), end.position[i].z);
      if (step.recorder == nullptr || step.recorder->first_row[i] < 0) continue;
      const Vec force = (velocity - asked) * (critter.mass() / view.dt());
      step.recorder->rows[step.recorder->first_row[i] + plan.row] = {force, force, {}, Status::applied};
    }
  });
}

void OrcaPhase::avoid(const StepContext& step, const VelocityLimiter& limiter, Motion& end) {
  crowds_.clear();
  if (!is_needed(step)) return;
  const Stopwatch stopwatch(step.profile, "orca");
  const WorldView view = step.view();
  plan(step, view);
  agents_.set_count(step.state.count());
  outcomes_.set_count(step.state.count());
  solvers_.set_count(step.workers.count());
  for (const int crowd : crowds_) solve_crowd(step, view, end, crowd);
  apply(step, limiter, end);
}

void OrcaPhase::remember(const StepContext& step) const {
  if (crowds_.empty()) return;
  const WorldView view(step.model, step.state);
  step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
    const OrcaPlan& plan = plans_[static_cast<int>(&chunk - step.chunks.data())];
    for (int i = chunk.first; plan.row >= 0 && i < chunk.last; ++i) {
      const bool is_shut = plan.force->is_shut_for({view, i, *chunk.traits});
      const auto [stalled, ticket, cornered, excused] = is_shut ? JamMemory{} : outcomes_[i].memory;
      std::ranges::copy(std::array{stalled, ticket, cornered, excused},
                        &step.state.memory[step.state.memory_at[i] + plan.force->memory_at]);
    }
  });
}

}  // namespace feelforce
