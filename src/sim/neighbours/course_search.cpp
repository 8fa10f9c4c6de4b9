#include "sim/neighbours/course_search.hpp"

namespace feelforce {

/// One who is met at the time t is then within the room of the critter. It has gone at most t·speed to get there, and
/// the critter goes at most (T − t)·speed further. So the ball is centred on the place where the critter will be at T.
CourseSearch::Ball CourseSearch::ball_for(const CourseQuery& query) const {
  const double speed = std::max(fastest_, length(query.velocity));
  const double radius = 1.001 * (query.room + largest_ + speed * query.prediction);
  if (query.radius < radius) return {query.position, query.radius};
  return {query.position + query.velocity * query.prediction, radius};
}

void CourseSearch::build(const WorldView& view, std::span<const int> members, const CourseQuery& typical) {
  motion_ = &view.motion;
  largest_ = fastest_ = 0;
  for (const int index : members) {
    largest_ = std::max(largest_, view.critter(index).extent());
    fastest_ = std::max(fastest_, length(view.critter(index).velocity()));
  }
  reach_ = ball_for(typical).radius;
  layout_ = GridLayout::fit(view, members, reach_);
  Workers this_thread(1);
  grid_.sort(view, layout_, members, this_thread, [&](int k, const Vec& position) {
    const Critter critter = view.critter(members[static_cast<std::size_t>(k)]);
    return Mover{position, critter.velocity(), critter.extent(), critter.index()};
  });
}

void CourseSearch::find(const Bounds& world, const CourseQuery& query, std::vector<int>& found) const {
  // The caller's exact test rounds differently, so every bound here is this much wider.
  constexpr double slack = 1 + 1e-6;
  const auto in_world = [&](const Vec& point) { return world.wraps() ? world.wrapped(point) : point; };
  const Vec home = in_world(query.position);
  const Vec centre = in_world(ball_for(query).centre);
  const bool is_near_edge = is_within_of_wrap(world, home, 2 * reach_ * slack);
  const CandidateRanges ranges(layout_, grid_.start, centre, centre);
  // Critters ask in no order of place, so the cache cannot guess the rows.
  for (const auto& [first, last] : ranges) {
    for (int at = first; at < last; ++at) prefetch(&grid_.entries[at]);
  }
  for (const auto& [first, last] : ranges) {
    for (const Mover& other : std::span(grid_.entries.data() + first, grid_.entries.data() + last)) {
      const Vec offset = is_near_edge ? world.offset(home, other.position) : other.position - home;
      const Vec travel = (query.velocity - other.velocity) * query.prediction;
      const double room = (query.room + other.extent) * slack;
      // The least distance over the travel, squared and multiplied by the travel's square, which spares a division.
      const double span = squared(travel) + tiny * tiny;
      const double ahead = glm::dot(offset, travel);
      const double reached = std::min((ahead + std::abs(ahead)) / 2, span);
      const double least = squared(offset) * span - reached * (2 * ahead - reached) * slack;
      if (!(least > room * room * span)) found.push_back(other.critter);
    }
  }
}

}  // namespace feelforce
