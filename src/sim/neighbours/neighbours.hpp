#pragma once

#include <memory>
#include <span>

#include "sim/neighbours/flocking.hpp"
#include "sim/stage.hpp"

namespace feelforce {

/// The searches behind a Stage's neighbour queries. Each crowd's list and tree are built by the first thread that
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

 private:
  friend struct Stage;
  class Search;

  Search& listed(const Stage& stage, int crowd);

  std::vector<std::unique_ptr<Search>> searches_;  ///< One for each crowd.
  Flocking flocking_;
};

}  // namespace feelforce
