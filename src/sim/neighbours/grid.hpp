// Critters sorted into rows of cells, so that the candidates near a few consecutive critters are a few unbroken
// ranges of one array.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/prefetch.hpp"
#include "base/workers.hpp"
#include "sim/model/world_view.hpp"

namespace feelforce {

/// The cells along one axis. They repeat with a period, as a spatial hash does but keeping neighbours together. One
/// scheme then serves wrapped worlds, far outliers and distant clumps: the worst that sharing a cell costs is a
/// candidate that fails the distance test.
struct GridAxis {
  double per_metre = 0;
  double origin = 0;  ///< In cells.
  int cells = 1;

  int cell(double x) const {
    const double place = x * per_metre - origin;
    if (place >= 0 && place < cells) return static_cast<int>(place);
    if (!(std::abs(place) < 1e18)) return 0;
    const auto wrapped = static_cast<int>(static_cast<std::int64_t>(std::floor(place)) % cells);
    return wrapped < 0 ? wrapped + cells : wrapped;
  }
};

/// A row runs along x, and is one reach high and deep.
struct GridLayout {
  static constexpr int columns_per_reach = 3;

  /// For finding these critters within `reach` of any point.
  static GridLayout fit(const WorldView& view, std::span<const int> critters, double reach);

  int columns() const { return axes[0].cells; }
  int cells() const { return axes[0].cells * axes[1].cells * axes[2].cells; }
  int layer(const Vec& point) const { return axes[2].cells == 1 ? 0 : axes[2].cell(point.z); }
  int row(const Vec& point) const { return layer(point) * axes[1].cells + axes[1].cell(point.y); }
  int cell(const Vec& point) const { return row(point) * columns() + axes[0].cell(point.x); }

  std::array<GridAxis, 3> axes;
};

inline bool is_inside(const Bounds& world, const Vec& point) {
  return 2 * std::abs(point.x) <= world.size.x && 2 * std::abs(point.y) <= world.size.y &&
         2 * std::abs(point.z) <= world.size.z;
}

/// Whether somebody within `reach` of `point` may lie beyond a wrapped edge.
inline bool is_within_of_wrap(const Bounds& world, const Vec& point, double reach) {
  const auto is_near = [&](int axis) { return std::abs(point[axis]) + reach >= world.size[axis] / 2; };
  return world.wraps() && (is_near(0) || is_near(1) || (world.dimensions() == 3 && is_near(2)));
}

/// The ranges of a grid's entries that hold every candidate of the points of one row from `first` to `last`, in order.
class CandidateRanges {
 public:
  struct EntryRange {
    int first;
    int last;
  };

  CandidateRanges(const GridLayout& layout, const Column<int>& start, const Vec& first, const Vec& last) {
    const auto& [along, up, deep] = layout.axes;
    const CellRange columns(along.cell(first.x), along.cell(last.x), GridLayout::columns_per_reach, along.cells);
    const CellRange ys(up.cell(first.y), up.cell(first.y), 1, up.cells);
    const CellRange zs(layout.layer(first), layout.layer(first), 1, deep.cells);
    for (int z = zs.begin(); z < zs.high_end; z = zs.after(z)) {
      for (int y = ys.begin(); y < ys.high_end; y = ys.after(y)) {
        const int* row = &start[(z * up.cells + y) * along.cells];
        if (columns.low_end > 0) list_[count_++] = {row[0], row[columns.low_end]};
        list_[count_++] = {row[columns.high_begin], row[columns.high_end]};
      }
    }
  }

  const EntryRange* begin() const { return list_.data(); }
  const EntryRange* end() const { return list_.data() + count_; }

 private:
  /// The cells within a margin of `first` to `last` on an axis that repeats: those below `low_end`, if the range
  /// wraps, and those from `high_begin` to before `high_end`.
  struct CellRange {
    CellRange(int first, int last, int margin, int cells) : high_begin(first - margin), high_end(last + margin + 1) {
      if (high_end - high_begin >= cells) {
        high_begin = 0;
        high_end = cells;
      } else if (high_begin < 0 || high_end > cells) {
        low_end = high_end % cells;
        high_begin = (high_begin + cells) % cells;
        high_end = cells;
      }
    }
    int begin() const { return low_end > 0 ? 0 : high_begin; }
    int after(int cell) const { return cell + 1 == low_end ? high_begin : cell + 1; }

    int low_end = 0;
    int high_begin;
    int high_end;
  };

  std::array<EntryRange, 18> list_;
  std::size_t count_ = 0;
};

/// The order of some critters by cell. Within a cell they keep the order in which they were given.
class CellOrder {
 public:
  Column<int> start;  ///< Each cell's first entry, and at the end their count.

 protected:
  struct Place {
    int cell;
    int rank;  ///< Within the cell.
  };

  /// Inside the world, if it wraps. Nearly all are inside already, so the rest is kept out of the loops.
  static Vec grid_position(const Bounds& world, const Vec& position) {
    if (!world.wraps() || is_inside(world, position)) [[likely]] {
      return position;
    }
    return world.wrapped(position);
  }

  void find_places(const WorldView& view, const GridLayout& layout, std::span<const int> critters, Workers& workers);
  /// Shares the critters among threads, as ranges of their places.
  void each_range(Workers& workers, FunctionRef<void(int first, int last)> visit) const;

  Column<Place> places_;
};

template <class Entry>
class Grid : public CellOrder {
 public:
  /// `make(k, position)` gives the entry of the kth critter.
  template <class Make>
  void sort(const WorldView& view, const GridLayout& layout, std::span<const int> critters, Workers& workers,
            const Make& make) {
    find_places(view, layout, critters, workers);
    entries.set_count(places_.count());
    each_range(workers, [&](int first, int last) {
      const Bounds world = view.model.world;
      for (int k = first; k < last; ++k) places_[k].rank += start[places_[k].cell];
      for (int k = first; k < last; ++k) {
        // The entries are written in no order, so the cache cannot guess them.
        prefetch(&entries[places_[std::min(k + 24, last - 1)].rank]);
        entries[places_[k].rank] =
            make(k, grid_position(world, view.motion.position[critters[static_cast<std::size_t>(k)]]));
      }
    });
  }

  Column<Entry> entries;
};

}  // namespace feelforce
