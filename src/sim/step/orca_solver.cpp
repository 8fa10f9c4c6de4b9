// There are two sorts of half-plane. The velocity obstacles look ahead, and in a crush may leave no velocity. The
// strict ones only stop a critter from closing more of a gap than is its own, so standing still always meets them.
#include "sim/step/orca_solver.hpp"

#include <algorithm>

#include "sim/forces/geometry.hpp"
#include "sim/model/force_selection.hpp"
#include "sim/navigation/obstacles.hpp"
#include "sim/step/context.hpp"

namespace feelforce {
namespace {

/// In the critter's radii. Walls this near hide those behind them, and make a jam one to take turns in.
constexpr double scenery_range = 3;

/// The target of the force that is taking a critter somewhere, if it has one.
std::optional<Aim> destination_of(const Critter& critter) {
  for (const auto& force : critter.traits().forces) {
    if (force->purpose() == Purpose::reach && !force->targets.empty() && is_on(critter, *force))
      return aim(critter, *force->targets.front());
  }
  return std::nullopt;
}

/// Whether a wall lies across the line from the critter to the point at `offset`.
bool is_hidden_by(const Capsule& wall, const Vec2& offset) {
  const Vec2 from = wall.from;
  const Vec2 to = wall.to;
  const Vec2 across_sight = left_normal(offset);
  const Vec2 across_wall = left_normal(to - from);
  return glm::dot(across_sight, from) * glm::dot(across_sight, to) < 0 &&
         glm::dot(across_wall, from) * glm::dot(across_wall, from - offset) < 0;
}

/// Later than every ticket of an earlier step, and different for each critter.
double ticket_for(const Critter& critter) {
  return static_cast<double>(critter.world().state.clock.step + 1) +
         static_cast<double>(critter.key() >> 44U) * 0x1p-20;
}

/// A critter that is all but stopped turns to its right, so that a crowd that meets at one point goes round it.
Vec2 turned_if_slow(const Vec2& wanted, const Vec2& velocity) {
  constexpr double slow_share = 0.6;
  constexpr double most_turn = 1.5;  // In radians.
  if (squared(velocity) >= slow_share * slow_share * squared(wanted)) return wanted;
  const double angle = most_turn * (1 - std::sqrt(squared(velocity) / squared(wanted)) / slow_share);
  return wanted * std::cos(angle) - left_normal(wanted) * std::sin(angle);
}

/// How much faster than its top speed a critter aims to go. The allowed velocity nearest to such a one is a swerve
/// sooner than a slower walk. It fades as the critter is turned off course, or two would drag each other along.
double hurry(double haste, const Vec2& wanted, const Vec2& velocity, double max_speed) {
  const double top_squared = max_speed * max_speed;
  if (squared(wanted) < 0.98 * top_squared || top_squared == 0) return 0;
  return haste * std::max(0.0, 2 * glm::dot(velocity, wanted) / top_squared - 1);
}

}  // namespace

void OrcaSolver::solve(const OrcaJob& job, int first, int last, Column<OrcaOutcome>& outcomes) {
  job_ = &job;
  for (int at = first; at < last; ++at) {
    // These arrays are in the order of the critters, so the cache cannot guess what is next.
    const int later = job.grid.entries[std::min(at + 4, last - 1)].critter;
    prefetch(&job.agents[later]);
    prefetch(&job.view.state.scale[later]);
    prefetch(&outcomes[later]);
    entry_ = &job.grid.entries[at];
    if (!entry_->looks()) continue;
    plan_ = &job.plans[entry_->plan()];
    outcomes[entry_->critter] = solve_one({job.view, entry_->critter, *plan_->traits});
  }
}

OrcaOutcome OrcaSolver::solve_one(const Critter& self) {
  const int goal = plan_->has_critter_target ? destination_of(self).value_or(Aim{}).index : -1;
  find_neighbours();
  find_scenery(self, goal);
  drop_harmless_neighbours(self, goal);
  add_strict_planes(self);
  keep_nearest();
  add_velocity_obstacles();

  OrcaOutcome outcome{agent().asked, agent().memory};
  const Vec2 aimed = aim_for(self, outcome);
  if (aimed != agent().asked || std::ranges::any_of(planes_, [&](auto& plane) { return plane.violation(aimed) > 0; })) {
    const double climb = job_->view.dimensions() == 3 ? self.velocity().z : 0;
    const double max_speed = std::sqrt(std::max(0.0, self.max_speed() * self.max_speed() - climb * climb));
    const Vec2 nearest = nearest_allowed(planes_, max_speed, aimed);
    // Looking ahead may use the critter's own force. Only the strict half-planes, like a contact, may use more.
    const Vec2& before = entry_->velocity;
    const double most_change = std::max(most_velocity_change(self), glm::length(agent().asked - before));
    outcome.velocity = nearest_allowed(strict_planes_, max_speed, before + cut(nearest - before, most_change));
  }
  if (self.index() == job_->focus) note(self, outcome);
  return outcome;
}

void OrcaSolver::find_neighbours() {
  const Bounds& world = job_->view.model.world;
  const Vec home = entry_->position;
  const double reach_squared = plan_->reach * plan_->reach;
  const bool is_near_edge = is_within_of_wrap(world, home, plan_->reach);
  std::size_t count = 0;
  for (const auto& [first, last] : CandidateRanges(job_->layout, job_->grid.start, home, home)) {
    found_.resize(std::max(found_.size(), count + static_cast<std::size_t>(last - first)));
    for (int at = first; at < last; ++at) {
      const OrcaEntry& other = job_->grid.entries[at];
      const Vec offset = is_near_edge ? world.offset(home, other.position) : other.position - home;
      found_[count] = {offset, squared(Vec2(offset)), &other};
      count += static_cast<std::size_t>(squared(offset) <= reach_squared) & static_cast<std::size_t>(other.is_seen()) &
               static_cast<std::size_t>(&other != entry_);
    }
  }
  found_count_ = count;
}

void OrcaSolver::find_scenery(const Critter& self, int goal) {
  const WorldView& view = job_->view;
  const KindSet& kind = settings().obstacles;
  const double radius = entry_->radius;
  const double reach = scenery_range * radius + self.max_speed() * std::max(settings().wall_prediction, view.dt());
  scenery_.clear();
  obstacles_.clear();
  if (!view.model.walls.empty() || view.model.terrain) scenery_ = walls_within(view.model, entry_->position, reach);
  if (view.members(kind.crowd).empty()) return;
  const double sight = std::max(reach, radius + self.max_speed() * settings().prediction);
  view.each_within(kind.crowd, entry_->position, sight + view.largest_extent(kind.crowd),
                   [&](int index, const Vec& to) {
                     const Critter other = view.critter(index);
                     const double room = radius + other.extent();
                     if (index == self.index() || (index == goal && kind.name.empty()) || std::abs(to.z) >= room)
                       return;
                     const std::size_t outlined = scenery_.size();
                     add_outline(other, in_plane(to), scenery_);
                     if (scenery_.size() == outlined + 1 && squared(Vec2(to)) > room * room)
                       obstacles_.push_back({to, entry_->velocity - Vec2(other.velocity()), room, 1});
                   });
  std::erase_if(scenery_, [&](const Capsule& capsule) { return capsule.distance() > reach; });
}

/// Drops the critter's own quarry, those behind a wall, and those who pass above or below.
void OrcaSolver::drop_harmless_neighbours(const Critter& self, int goal) {
  const WorldView& view = job_->view;
  const int quarry = settings().fellows.name.empty() ? goal : -1;
  if (quarry < 0 && scenery_.empty() && view.dimensions() == 2) return;
  const auto is_harmless = [&](const Neighbour& other) {
    const int index = other.entry->critter;
    const double room = entry_->radius + other.entry->radius;
    const double height = view.dimensions() == 2 ? 0 : self.offset_to(other.entry->position).z;
    const double rise = height == 0 ? 0 : (view.motion.velocity[index].z - self.velocity().z) * settings().prediction;
    if (index == quarry || std::min(height, height + rise) > room || std::max(height, height + rise) < -room)
      return true;
    return other.distance_squared > room * room &&
           std::ranges::any_of(scenery_, [&](const Capsule& wall) { return is_hidden_by(wall, other.offset); });
  };
  const std::span<Neighbour> all = neighbours();
  found_count_ = static_cast<std::size_t>(std::remove_if(all.begin(), all.end(), is_harmless) - all.begin());
}

void OrcaSolver::add_strict_planes(const Critter& self) {
  const double dt = job_->view.dt();
  const double max_speed = self.max_speed();
  strict_planes_.clear();
  for (const Capsule& capsule : scenery_) {
    const double speed = (capsule.distance() - entry_->radius) / std::max(settings().wall_prediction, dt);
    const Vec away = unit(-capsule.nearest());
    if (speed < max_speed && !is_zero(away)) strict_planes_.push_back({away, -std::max(speed, 0.0), true});
  }
  // Each of two critters may close half of the gap between them, so they cannot meet within the step.
  for (Neighbour& other : neighbours()) {
    const double room = entry_->radius + other.entry->radius;
    const double nearby = room + 2 * dt * max_speed;
    if (other.distance_squared >= nearby * nearby) continue;
    if (other.distance_squared < tiny * tiny) {
      const Vec away = unit(in_plane(away_from(self, {}, other.entry->critter)));
      other.offset = -tiny * Vec2(is_zero(away) ? x_axis : away);
    }
    const double distance = glm::length(other.offset);
    strict_planes_.push_back({-other.offset / distance, -std::max(0.0, distance - room) / (2 * dt), true});
  }
}

void OrcaSolver::keep_nearest() {
  const auto most = static_cast<std::size_t>(settings().neighbours);
  if (found_count_ <= most) return;
  // Only the distance is selected, since the order that a selection leaves differs between standard libraries.
  distances_.clear();
  for (const Neighbour& other : neighbours()) distances_.push_back(other.distance_squared);
  std::ranges::nth_element(distances_, distances_.begin() + settings().neighbours - 1);
  const double furthest = distances_[most - 1];
  std::size_t kept = 0;
  for (const Neighbour& other : neighbours()) {
    found_[kept] = other;
    kept += static_cast<std::size_t>(found_[kept].distance_squared <= furthest);
  }
  found_count_ = kept;
}

void OrcaSolver::add_velocity_obstacles() {
  const Vec2 velocity = entry_->velocity;
  const double horizon = std::max(settings().prediction, job_->view.dt());
  const double own_room = entry_->radius + plan_->margin(entry_->radius);
  planes_ = strict_planes_;
  is_in_jam_ = entry_->ticket != 0;
  for (const Neighbour& each : neighbours()) {
    const OrcaEntry& other = *each.entry;
    if (other.avoids() && is_by_ticket(entry_->ticket, other.ticket)) {
      is_in_jam_ = true;
      // Tickets do not part two that overlap.
      if (each.distance_squared >= std::pow(0.99 * (entry_->radius + other.radius), 2)) continue;
    }
    const double share = other.avoids() && entry_->is_seen() ? 0.5 : 1;
    planes_.push_back(
        orca_half_plane({each.offset, velocity - other.velocity, own_room + other.radius, share}, velocity, horizon));
  }
  if (is_in_jam_) return;
  for (const Encounter& obstacle : obstacles_) planes_.push_back(orca_half_plane(obstacle, velocity, horizon));
}

Walker OrcaSolver::walker_of(const OrcaEntry& entry, const Vec2& offset) const {
  constexpr double far_ahead = 100;  // In radii.
  const OrcaAgent& its = job_->agents[entry.critter];
  const Critter critter(job_->view, entry.critter, *job_->plans[entry.plan()].traits);
  const Vec2 direction = unit(Vec(its.wanted, 0));
  const std::optional<Aim> destination = destination_of(critter);
  const Vec2 to_destination = destination ? Vec2(destination->offset) : direction * (far_ahead * entry.radius);
  return {offset, direction, to_destination, entry.radius, entry.critter, its.memory};
}

/// The velocity to come nearest to: the one that the forces have given, changed to get past whoever is in the way.
Vec2 OrcaSolver::aim_for(const Critter& self, OrcaOutcome& outcome) {
  const auto& [asked, wanted, memory] = agent();
  const Vec2& velocity = entry_->velocity;
  const double dt = job_->view.dt();
  const bool is_held_back =
      std::ranges::any_of(planes_, [&](auto& plane) { return plane.violation(agent().asked) > 0; });
  const bool has_company = found_count_ > 0;
  if (settings().patience == unlimited || (!has_company && memory.ticket == 0)) {
    outcome.memory = {};
  } else if (is_in_jam_ || memory.stalled > 0 || (is_held_back && squared(velocity) < squared(wanted) / 4)) {
    const bool is_by_scenery =
        std::ranges::any_of(scenery_, [&](const Capsule& each) { return each.distance() < 2 * entry_->radius; });
    const JamSituation situation{velocity, wanted,           self.max_speed(), settings().patience,
                                 dt,       ticket_for(self), is_by_scenery};
    count_stall(outcome.memory, situation);
    if (is_in_jam_) {
      walkers_.clear();
      for (const Neighbour& other : neighbours()) {
        if (other.entry->avoids()) walkers_.push_back(walker_of(*other.entry, other.offset));
      }
      const Vec2 yielding = give_way(walker_of(*entry_, {}), walkers_, situation, outcome.memory);
      // In a jam it reacts within a quarter of its radius, however gentle its steering is.
      const double response = std::clamp(4 * dt * self.max_speed() / entry_->radius, plan_->response, 1.0);
      return velocity + (yielding - velocity) * response;
    }
  }
  outcome.memory.cornered = outcome.memory.excused = 0;
  if (!is_held_back || !has_company) return asked;
  const Vec2 wish =
      turned_if_slow(wanted, velocity) * (1 + hurry(settings().haste, wanted, velocity, self.max_speed()));
  return asked + (wish - wanted) * plan_->response;
}

/// Velocities are drawn as the places that they lead to in the prediction time, since the half-planes hold that long.
void OrcaSolver::note(const Critter& self, const OrcaOutcome& outcome) const {
  std::vector<Note>& notes = job_->recorder->notes;
  const std::size_t noted = notes.size();
  const auto place = [&](const Vec2& velocity) { return self.position() + Vec(velocity * settings().prediction, 0); };
  const double reach = self.max_speed() * settings().prediction;
  notes.push_back({Note::Figure::circle, "top speed", self.position(), self.position(), reach});
  for (const HalfPlane& plane : planes_) {
    if (plane.offset <= -self.max_speed()) continue;
    notes.push_back({Note::Figure::half_plane, "half-plane", self.position(), Vec(plane.normal, 0), reach,
                     std::acos(std::min(plane.offset / self.max_speed(), 1.0))});
  }
  notes.push_back({Note::Figure::named_arrow, "wanted", self.position(), place(agent().wanted)});
  notes.push_back({Note::Figure::named_arrow, "got", self.position(), place(outcome.velocity)});
  if (is_in_jam_) notes.push_back({Note::Figure::remark, "taking turns", self.position(), self.position()});
  attribute_notes(notes, noted, plan_->row);
}

}  // namespace feelforce
