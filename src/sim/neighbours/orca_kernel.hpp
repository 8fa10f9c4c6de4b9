// The loops over one critter's neighbours in collision avoidance, with the widest vectors that the processor has. Each
// lane is a neighbour and nothing is summed across lanes, so the results are the same at any width.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <vector>

#include "sim/neighbours/grid.hpp"

namespace feelforce {

using Vec2 = glm::dvec2;

/// A table of numbers that is stored by column. A whole vector can be read or written from any of its rows on.
template <std::size_t width>
class LaneTable {
 public:
  using Row = std::array<double, width>;

  int size() const { return size_; }
  /// Keeps the rows that it has. Those that are added hold any value.
  void resize(int rows) {
    constexpr int most_lanes = 8;
    size_ = rows;
    if (rows + most_lanes <= capacity_) return;
    capacity_ = 2 * (rows + most_lanes);
    for (std::vector<double>& each : columns_) each.resize(static_cast<std::size_t>(capacity_));
  }
  void set(int row, const Row& values) {
    for (std::size_t k = 0; k < width; ++k) column(k)[row] = values[k];
  }
  Row operator[](int row) const {
    Row values;
    for (std::size_t k = 0; k < width; ++k) values[k] = column(k)[row];
    return values;
  }
  void add(const Row& values) {
    resize(size_ + 1);
    set(size_ - 1, values);
  }
  double* column(std::size_t index) { return columns_[index].data(); }
  const double* column(std::size_t index) const { return columns_[index].data(); }

 private:
  std::array<std::vector<double>, width> columns_;
  int size_ = 0;
  int capacity_ = 0;
};

/// Other discs, as a critter sees them. The columns are:
///   0, 1  the offset to its centre, which is not zero
///   2, 3  the critter's velocity less its own
///   4     the room: the distance to keep between the centres
///   5     the critter's share of the avoiding: a half if the other avoids it too, and else all
using Encounters = LaneTable<6>;

/// Half-planes, as the x and y of the normal, and then the offset.
using PlaneTable = LaneTable<3>;

/// The x, y and z of a grid's entries. One whose x is not a number is never found.
using PlaceTable = LaneTable<3>;

/// The x and y of the offset to each neighbour, the square of that distance, and its row among the places.
using NeighbourTable = LaneTable<4>;
inline constexpr std::size_t square_column = 2;

/// Lists the candidates that are within `reach` of `home`, other than the row `own_row`.
void find_within(const PlaceTable& places, const CandidateRanges& candidates, const Bounds& world, const Vec& home,
                 int own_row, double reach, NeighbourTable& found);

/// Appends, for each encounter, the half-plane that keeps a critter out of the other's room for `horizon` seconds.
void add_orca_planes(const Encounters& encounters, const Vec2& velocity, double horizon, PlaneTable& planes);

/// The first of the rows from `first` to before `last` that `velocity` violates most, if by more than `least`; or -1.
int most_violated(const PlaneTable& planes, int first, int last, const Vec2& velocity, double least);

/// Keeps, in their order, the `count` nearest and any that are tied with the last of those.
void keep_nearest(NeighbourTable& found, int count);

}  // namespace feelforce
