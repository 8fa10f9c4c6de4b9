#pragma once

#include <array>
#include <cstring>
#include <span>

#include "sim/navigation/planner.hpp"

namespace feelforce {

/// The part of a route that lies ahead of a critter. It is kept in the critter's memory, so it holds only doubles, and
/// all zeros is a route that has yet to be planned.
class Itinerary {
 public:
  /// A longer route is planned again as these run out.
  static constexpr int most_corners = 12;
  static constexpr int memory_size = 2 * most_corners + 8;

  static Itinerary recall(const Critter& self, int memory_at);
  void remember(std::span<double> memory) const { std::memcpy(memory.data(), this, sizeof(*this)); }

  /// Drops the corners that the critter at `position` has no more need of, and plans again if the route is out of date.
  void update(const RoutePlanner& planner, const Vec& position, const Vec& goal, double radius);

  int count() const { return static_cast<int>(count_); }
  Vec corner(int at) const { return corners_[static_cast<std::size_t>(at)].vector(); }
  /// The length of the route after its last corner here. It is 0 if the goal comes next, or there is no way.
  double length_beyond() const { return length_beyond_; }
  bool has_no_way() const { return has_no_way_ != 0; }
  /// Whether the goal itself follows the corners.
  bool leads_to_goal() const { return !has_no_way() && length_beyond_ == 0; }

 private:
  struct Point {
    double x;
    double y;

    Vec vector() const { return {x, y, 0}; }
  };

  bool has_passed_corner(const RoutePlanner& planner, const Vec& position, const Vec& goal, double radius) const;
  bool is_out_of_date(const RoutePlanner& planner, const Vec& position, const Vec& goal, double radius) const;
  void plan(const RoutePlanner& planner, const Vec& position, const Vec& goal);

  double scenery_;  ///< The planner's fingerprint when it planned.
  Point planned_from_;
  Point planned_to_;
  double has_no_way_;
  double length_beyond_;
  double count_;
  std::array<Point, most_corners> corners_;
};

static_assert(sizeof(Itinerary) == Itinerary::memory_size * sizeof(double));

}  // namespace feelforce
