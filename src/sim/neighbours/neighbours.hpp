#pragma once

#include <memory>
#include <span>

#include "sim/model/world_view.hpp"
#include "sim/neighbours/course_search.hpp"
#include "sim/neighbours/flocking.hpp"

namespace feelforce {

/// The searches behind a WorldView's neighbour queries. Each crowd's list and tree are built by the first thread that
/// needs them, so a force that is dithered out costs nothing here either.
class Neighbours {
 public:
  Neighbours();
  Neighbours(const Neighbours&) = delete;
  Neighbours& operator=(const Neighbours&) = delete;
  ~Neighbours();

  /// Call when critters may have come or gone, and before the first use.
  void forget_members(const Model& model);
  /// Call when they may have moved.
  void forget_positions();

  Flocking& flocking() { return flocking_; }
  /// Appends to `found` what CourseSearch::find does, in no set order.
  void find_on_course(const WorldView& view, int crowd, const CourseQuery& query, std::vector<int>& found);
  /// Puts some members of a crowd in the order in which `each_within` visits them from `point`.
  void put_in_search_order(const WorldView& view, int crowd, const Vec& point, std::span<int> critters);

 private:
  friend struct WorldView;
  class Search;

  Search& listed(const WorldView& view, int crowd);

  std::vector<std::unique_ptr<Search>> searches_;  ///< One for each crowd.
  Flocking flocking_;
};

}  // namespace feelforce
