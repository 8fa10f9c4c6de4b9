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

/// Of the speed that a critter wants. Below it, dodging is not getting it through.
constexpr double slow_share = 0.6;

bool is_slow(const Vec2& velocity, const Vec2& wanted) {
  return squared(velocity) < slow_share * slow_share * squared(wanted);
}

/// A critter that is all but stopped turns to its right, so that a crowd that meets at one point goes round it.
Vec2 turned_if_slow(const Vec2& wanted, const Vec2& velocity) {
  constexpr double most_turn = 0.93;  // The tangent of half the angle, which is a little under a right angle.
  if (!is_slow(velocity, wanted)) return wanted;
  // This form of a rotation needs no sine, whose last bit differs between libraries.
  const double half = most_turn * (1 - std::sqrt(squared(velocity) / squared(wanted)) / slow_share);
  return (wanted * (1 - half * half) - left_normal(wanted) * (2 * half)) / (1 + half * half);
}

/// How much faster than its top speed a critter aims to go. The allowed velocity nearest to such a one is a swerve
/// sooner than a slower walk. One that wants less than its top speed has nothing to hold it to that, so does not hurry.
double hurry(double haste, const Vec2& wanted, double max_speed) {
  return squared(wanted) < 0.98 * max_speed * max_speed ? 0 : haste;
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
  const Vec& home = entry_->position;
  find_within(job_->places, {job_->layout, job_->grid.start, home, home}, job_->view.model.world, home,
              static_cast<int>(entry_ - job_->grid.entries.data()), plan_->reach, found_);
  find_scenery(self, goal);
  drop_harmless_neighbours(self, goal);
  add_strict_planes(self);
  keep_nearest(found_, static_cast<int>(settings().neighbours));
  add_velocity_obstacles();

  OrcaOutcome outcome{agent().asked, agent().memory};
  const bool is_held_back = !planes_.allow(agent().asked);
  const Vec2 aimed = aim_for(self, is_held_back, outcome.memory);
  if (is_held_back || is_in_jam_) {
    const double climb = job_->view.dimensions() == 3 ? self.velocity().z : 0;
    const double top = self.max_speed();
    const double max_speed = climb == 0 ? top : std::sqrt(std::max(0.0, top * top - climb * climb));
    const Vec2 nearest = planes_.nearest_allowed(aimed, max_speed);
    // Looking ahead may use the critter's own force. Only the strict half-planes, like a contact, may use more.
    const Vec2& before = entry_->velocity;
    const double most_change = std::max(most_velocity_change(self), glm::length(agent().asked - before));
    const Vec2 change = cut(nearest - before, most_change);
    outcome.velocity =
        change == nearest - before ? nearest : planes_.nearest_strictly_allowed(before + change, max_speed);
  }
  if (self.index() == job_->focus) note(self, outcome);
  return outcome;
}

void OrcaSolver::find_scenery(const Critter& self, int goal) {
  const WorldView& view = job_->view;
  const KindSet& kind = settings().obstacles;
  const double radius = entry_->radius;
  const double reach = scenery_range * radius + self.max_speed() * std::max(settings().wall_prediction, view.dt());
  scenery_.clear();
  obstacles_.clear();
  if (!view.model.walls.empty() || view.model.terrain) scenery_ = walls_within(view.model, entry_->position, reach);
  if (!plan_->has_obstacles) return;
  const double sight = std::max(reach, radius + self.max_speed() * settings().prediction);
  const auto add_obstacle = [&](int index, const Vec& to) {
    const Critter other = view.critter(index);
    const double room = radius + other.extent();
    if (index == self.index() || (index == goal && kind.name.empty()) || std::abs(to.z) >= room) return;
    const std::size_t outlined = scenery_.size();
    add_outline(other, in_plane(to), scenery_);
    const Vec2 closing = entry_->velocity - Vec2(other.velocity());
    const bool is_disc = scenery_.size() == outlined + 1;
    if (is_disc && squared(Vec2(to)) > room * room) obstacles_.push_back({to.x, to.y, closing.x, closing.y, room, 1});
  };
  view.each_within(kind.crowd, entry_->position, sight + view.largest_extent(kind.crowd), add_obstacle);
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
    return squared(other.offset) > room * room &&
           std::ranges::any_of(scenery_, [&](const Capsule& wall) { return is_hidden_by(wall, other.offset); });
  };
  int kept = 0;
  for (int at = 0; at < found_.size(); ++at) {
    if (!is_harmless(neighbour(at))) found_.set(kept++, found_[at]);
  }
  found_.resize(kept);
}

void OrcaSolver::add_strict_planes(const Critter& self) {
  const double dt = job_->view.dt();
  const double max_speed = self.max_speed();
  planes_.clear();
  for (const Capsule& capsule : scenery_) {
    const double speed = (capsule.distance() - entry_->radius) / std::max(settings().wall_prediction, dt);
    const Vec away = unit(-capsule.nearest());
    if (speed < max_speed && !is_zero(away)) planes_.add_strict({away, -std::max(speed, 0.0)});
  }
  // Each of two critters may close half of the gap between them, so they cannot meet within the step.
  const double* const squares = found_.column(square_column);
  const double touching_square = plan_->touching_reach * plan_->touching_reach;
  for (int at = 0; at < found_.size(); ++at) {
    if (squares[at] >= touching_square) continue;
    if (squares[at] < tiny * tiny) {
      const Vec away = unit(in_plane(away_from(self, {}, neighbour(at).entry->critter)));
      const Vec offset = -tiny * (is_zero(away) ? x_axis : away);
      found_.set(at, {offset.x, offset.y, tiny * tiny, found_[at].back()});
    }
    const auto [offset, other] = neighbour(at);
    const double distance = std::sqrt(squares[at]);
    const double gap = std::max(0.0, distance - (entry_->radius + other->radius));
    planes_.add_strict({-offset / distance, -gap / (2 * dt)});
  }
}

void OrcaSolver::add_velocity_obstacles() {
  const OrcaEntry self = *entry_;
  const double own_room = self.radius + plan_->margin(self.radius);
  const double share_of_pair = self.is_seen() ? 0.5 : 1;
  encounters_.resize(found_.size());
  int rows = 0;
  is_in_jam_ = self.ticket != 0;
  for (int at = 0; at < found_.size(); ++at) {
    const auto [offset, other] = neighbour(at);
    if (is_by_ticket(self.ticket, other->ticket) && other->avoids()) {
      is_in_jam_ = true;
      // Tickets do not part two that overlap.
      if (squared(offset) >= std::pow(0.99 * (self.radius + other->radius), 2)) continue;
    }
    const Vec2 closing = self.velocity - other->velocity;
    const double share = other->avoids() ? share_of_pair : 1;
    encounters_.set(rows++, {offset.x, offset.y, closing.x, closing.y, own_room + other->radius, share});
  }
  encounters_.resize(rows);
  for (std::size_t k = 0; !is_in_jam_ && k < obstacles_.size(); ++k) encounters_.add(obstacles_[k]);
  planes_.add(encounters_, self.velocity, std::max(settings().prediction, job_->view.dt()));
}

Walker OrcaSolver::walker_of(const OrcaEntry& entry, const Vec2& offset) const {
  constexpr double far_ahead = 100;  // In radii.
  const OrcaAgent& its = job_->agents[entry.critter];
  const Critter critter(job_->view, entry.critter, *job_->plans[entry.plan()].traits);
  const Vec2 direction = wants_to_go(its.wanted, critter.max_speed()) ? unit(Vec(its.wanted, 0)) : Vec{};
  const std::optional<Aim> destination = destination_of(critter);
  const Vec2 to_destination = destination ? Vec2(destination->offset) : direction * (far_ahead * entry.radius);
  return {offset, direction, to_destination, entry.radius, entry.critter, its.memory};
}

Vec2 OrcaSolver::take_turns(const JamSituation& situation, JamMemory& next) {
  walkers_.clear();
  for (int at = 0; at < found_.size(); ++at) {
    const auto [offset, other] = neighbour(at);
    if (other->avoids()) walkers_.push_back(walker_of(*other, offset));
  }
  const Vec2 yielding = give_way(walker_of(*entry_, {}), walkers_, situation, next);
  // In a jam it reacts within a quarter of its radius, however gentle its steering is.
  const double response = std::clamp(4 * situation.dt * situation.max_speed / entry_->radius, plan_->response, 1.0);
  return situation.velocity + (yielding - situation.velocity) * response;
}

bool OrcaSolver::is_by_scenery() const {
  return std::ranges::any_of(scenery_, [&](const Capsule& each) { return each.distance() < 2 * entry_->radius; });
}

/// Whether the critter and all its neighbours are in the open, near one spot that they all want. Going round each other
/// or taking turns would then only keep them milling.
bool OrcaSolver::is_gathering(const Critter& self) const {
  constexpr double gathering_range = 30;  // In radii, which holds several hundred.
  const std::optional<Aim> spot = destination_of(self);
  if (!spot || length(spot->offset) > gathering_range * entry_->radius || is_by_scenery()) return false;
  for (int at = 0; at < found_.size(); ++at) {
    const auto [offset, other] = neighbour(at);
    const Vec2 its_spot = offset + walker_of(*other, offset).to_destination;
    if (other->avoids() && glm::length(its_spot - Vec2(spot->offset)) > entry_->radius) return false;
  }
  return true;
}

/// The velocity to come nearest to: the one that the forces have given, changed to get past whoever is in the way.
Vec2 OrcaSolver::aim_for(const Critter& self, bool is_held_back, JamMemory& next) {
  const auto& [asked, wanted, memory] = agent();
  const Vec2& velocity = entry_->velocity;
  const double patience = settings().patience;
  const bool has_company = found_.size() > 0;
  const bool is_slowed = memory.stalled > 0 || (is_held_back && is_slow(velocity, wanted));
  if (is_slowed && !is_in_jam_ && is_gathering(self)) {
    next = {};
    return asked;
  }
  if (patience == unlimited || (!has_company && memory.ticket == 0)) {
    next = {};
  } else if (is_in_jam_ || is_slowed) {
    const double dt = job_->view.dt();
    // Most who are slowed are far from needing a ticket, and the critter's key is seldom in the cache.
    const double ticket = is_in_jam_ || memory.stalled + dt >= patience ? ticket_for(self) : 0;
    const JamSituation situation{velocity, wanted, self.max_speed(), patience, dt, ticket, is_by_scenery()};
    count_stall(next, situation);
    if (is_in_jam_) return take_turns(situation, next);
  }
  next.cornered = next.excused = 0;
  if (!is_held_back || !has_company) return asked;
  const double boost = 1 + hurry(settings().haste, wanted, self.max_speed());
  return asked + (turned_if_slow(wanted, velocity) * boost - wanted) * plan_->response;
}

/// Velocities are drawn as the places that they lead to in the prediction time, since the half-planes hold that long.
void OrcaSolver::note(const Critter& self, const OrcaOutcome& outcome) const {
  std::vector<Note>& notes = job_->recorder->notes;
  const std::size_t noted = notes.size();
  const auto place = [&](const Vec2& velocity) { return self.position() + Vec(velocity * settings().prediction, 0); };
  const double reach = self.max_speed() * settings().prediction;
  notes.push_back({Note::Figure::circle, "top speed", self.position(), self.position(), reach});
  for (int at = 0; at < planes_.size(); ++at) {
    const HalfPlane plane = planes_[at];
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
