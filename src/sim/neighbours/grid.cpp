#include "sim/neighbours/grid.hpp"

#include <numeric>

namespace feelforce {
namespace {

/// The box to lay cells over. A sample will do, since whoever is outside shares the cells inside.
std::pair<Vec, Vec> box_to_cover(const WorldView& view, std::span<const int> critters) {
  const Bounds& world = view.model.world;
  if (world.wraps()) return {-world.size / 2.0, world.size / 2.0};
  Vec low(1e15);
  Vec high(-1e15);
  constexpr std::size_t sample_size = 2048;
  for (std::size_t k = 0; k < critters.size(); k += critters.size() / sample_size + 1) {
    const Vec& position = view.motion.position[critters[k]];
    if (!is_finite(position)) continue;
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  return {low, glm::max(low, high)};
}

}  // namespace

GridLayout GridLayout::fit(const WorldView& view, std::span<const int> critters, double reach) {
  const auto [low, high] = box_to_cover(view, critters);
  const bool wraps = view.model.world.wraps();
  // Slightly more than the reach, so that rounding never puts a neighbour a cell too far away.
  const Vec width = Vec(1.0 / columns_per_reach, 1, 1) * (reach * (1 + 1e-6));
  Vec cells(1);
  Vec periods(1);
  for (int axis = 0; axis < view.dimensions(); ++axis) {
    cells[axis] = std::clamp(std::floor((high[axis] - low[axis]) / width[axis]) + (wraps ? 0 : 2), 1.0, 1e9);
  }
  // At most about four cells a critter, so that clearing the grid costs no more than filling it.
  while (cells.x * cells.y * cells.z > 4.0 * static_cast<double>(critters.size()) + 64) {
    const Vec span = cells * width;
    const int longest = span.x >= std::max(span.y, span.z) ? 0 : 1 + static_cast<int>(span.z > span.y);
    cells[longest] = std::floor(cells[longest] / 2);
    periods[longest] *= 2;
  }

  GridLayout layout;
  for (int axis = 0; axis < view.dimensions(); ++axis) {
    // A wrapped world must hold a whole number of periods.
    const double per_metre = wraps ? cells[axis] * periods[axis] / (high[axis] - low[axis]) : 1 / width[axis];
    const double origin = periods[axis] > 1 ? 0 : low[axis] * per_metre;
    layout.axes[static_cast<std::size_t>(axis)] = {per_metre, origin, static_cast<int>(cells[axis])};
  }
  return layout;
}

void CellOrder::each_range(Workers& workers, FunctionRef<void(int first, int last)> visit) const {
  constexpr int task_size = 4096;
  const int count = places_.count();
  workers.each((count + task_size - 1) / task_size, count / 16,
               [&](int item, int /*worker*/) { visit(item * task_size, std::min(count, (item + 1) * task_size)); });
}

void CellOrder::find_places(const WorldView& view, const GridLayout& layout, std::span<const int> critters,
                            Workers& workers) {
  places_.resize(critters.size());
  each_range(workers, [&](int first, int last) {
    // Copies, which the compiler can keep in registers while the places are written.
    const Bounds world = view.model.world;
    const GridLayout cells = layout;
    for (int k = first; k < last; ++k)
      places_[k].cell = cells.cell(grid_position(world, view.motion.position[critters[static_cast<std::size_t>(k)]]));
  });
  start.assign(static_cast<std::size_t>(layout.cells()) + 1, 0);
  for (Place& place : places_) place.rank = start[place.cell + 1]++;
  std::partial_sum(start.begin(), start.end(), start.begin());
}

}  // namespace feelforce
