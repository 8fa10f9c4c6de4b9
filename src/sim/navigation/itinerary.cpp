#include "sim/navigation/itinerary.hpp"

#include <algorithm>

namespace feelforce {
namespace {

/// As many bits of a fingerprint as a double holds, and never zero.
double as_stamp(std::uint64_t fingerprint) { return static_cast<double>((fingerprint >> 12U) + 1); }

}  // namespace

Itinerary Itinerary::recall(const Critter& self, int memory_at) {
  const State& state = self.world().state;
  Itinerary itinerary{};
  std::memcpy(static_cast<void*>(&itinerary), &state.memory[state.memory_at[self.index()] + memory_at],
              sizeof(itinerary));
  return itinerary;
}

void Itinerary::update(const RoutePlanner& planner, const Vec& position, const Vec& goal, double radius) {
  if (planner.is_direct(position, goal)) {
    *this = {};
    return;
  }
  while (count() > 0 && has_passed_corner(planner, position, goal, radius)) {
    std::shift_left(corners_.begin(), corners_.end(), 1);
    --count_;
  }
  if (is_out_of_date(planner, position, goal, radius)) plan(planner, position, goal);
}

bool Itinerary::has_passed_corner(const RoutePlanner& planner, const Vec& position, const Vec& goal,
                                  double radius) const {
  if (count() == 1 && !leads_to_goal()) return false;
  const Vec next = count() > 1 ? corner(1) : goal;
  const double distance = length(corner(0) - position);
  if (distance < radius / 2 || planner.is_roomy(position, next)) return true;
  // In a narrow place no line is roomy, and a critter that has run past the corner must not turn back for it.
  return glm::dot(position - corner(0), next - corner(0)) > 0 && planner.fits(position, next);
}

bool Itinerary::is_out_of_date(const RoutePlanner& planner, const Vec& position, const Vec& goal, double radius) const {
  constexpr int fewest_corners = 4;   // It needs this many in sight to brake for a hairpin.
  constexpr double goal_drift = 0.1;  // Of the distance to the goal. A far goal's small moves do not matter yet.
  if (scenery_ != as_stamp(planner.fingerprint())) return true;
  if (length_beyond_ > 0 && count() < fewest_corners) return true;
  if (length(goal - planned_to_.vector()) > std::max(radius / 2, goal_drift * length(goal - position))) return true;
  // A new plan from much the same place would be the same plan.
  if (length(position - planned_from_.vector()) < radius) return false;
  return !planner.fits(position, count() > 0 ? corner(0) : goal);
}

void Itinerary::plan(const RoutePlanner& planner, const Vec& position, const Vec& goal) {
  auto [points, has_way] = planner.plan(position, goal);
  *this = {};
  scenery_ = as_stamp(planner.fingerprint());
  planned_from_ = {position.x, position.y};
  planned_to_ = {goal.x, goal.y};
  has_no_way_ = has_way ? 0 : 1;
  const std::size_t kept = std::min(points.size(), corners_.size());
  count_ = static_cast<double>(kept);
  for (std::size_t at = 0; at < kept; ++at) corners_[at] = {points[at].x, points[at].y};
  if (kept == points.size()) return;
  if (has_way) points.push_back(goal);
  for (std::size_t at = kept; at < points.size(); ++at) length_beyond_ += length(points[at] - points[at - 1]);
}

}  // namespace feelforce
