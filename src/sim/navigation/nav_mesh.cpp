// Building the mesh. Recast's own first stages turn triangles into voxels and erode them by whole cells, which closes
// gaps that a critter would fit through. The scenery here is capsules, so each cell is tested exactly instead.
#include "sim/navigation/nav_mesh.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>

namespace feelforce {
namespace {

/// A gap is sure to be found if it is √2 cells wider than the disc, which at this many is 9% of the disc's width.
constexpr double cells_per_radius = 8;
// Detour measures a route between the middles of its polygons' edges, so large tiles mislead it, while many slow it.
constexpr int usual_tiles_across = 32;
constexpr int smallest_tile = 24;  ///< In cells.
constexpr int largest_tile = 128;
/// Recast reads this many cells beyond a tile, to tell the edges that lead on from those that are walls.
constexpr int tile_border = 2;
/// Detour numbers tiles and their polygons in 22 bits together. A larger area gets coarser cells.
constexpr int most_tiles_across = 64;
constexpr int most_polygons_in_tile = 1024;

/// One of Recast's area codes for each cell of a tile, row by row.
using TileCells = std::string;

void need_memory(bool has_succeeded) {
  if (!has_succeeded) throw std::bad_alloc();
}

/// The cells of the tile whose border starts at `corner`, and which is `tile_width` across with it. One is walkable if
/// its centre is in `area`, and at least `room` from every obstacle.
TileCells rasterise(const Obstacles& obstacles, const Aabb& area, const Vec& corner, int tile_width, double cell,
                    double room) {
  const auto centre = [&](int x, int y) { return corner + Vec(x + 0.5, y + 0.5, 0) * cell; };
  const auto cells_in = [&](const Aabb& box) {
    const auto first_beyond = [&](const Vec& point) {
      return glm::ivec3(glm::clamp(glm::ceil((point - corner) / cell - 0.5), 0.0, 1.0 * tile_width));
    };
    return std::pair(first_beyond(box.low), first_beyond(box.high));
  };
  TileCells cells(static_cast<std::size_t>(std::ptrdiff_t{tile_width} * tile_width), RC_NULL_AREA);
  const auto row = [&](int y) { return cells.begin() + std::ptrdiff_t{y} * tile_width; };
  const auto [first, last] = cells_in(area);
  for (int y = first.y; y < last.y && first.x < last.x; ++y) {
    std::fill(row(y) + first.x, row(y) + last.x, RC_WALKABLE_AREA);
  }
  const Aabb tile{centre(0, 0), centre(tile_width - 1, tile_width - 1)};
  obstacles.each_overlapping(tile.grown(room), [&](const Capsule& capsule) {
    const auto [low, high] = cells_in(capsule.bounds().grown(room));
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x;) {
        const double spare = (capsule.distance(centre(x, y)) - room) / cell;
        // The distance changes by at most one cell from a cell to the next, so this many more are on the same side.
        const int run = static_cast<int>(std::clamp(std::abs(spare), 1.0, static_cast<double>(high.x - x)));
        if (spare < 0) std::fill_n(row(y) + x, run, RC_NULL_AREA);
        x += run;
      }
    }
  });
  return cells;
}

/// Turns a tile's cells into convex polygons. Most tiles are empty, or repeat along a wall, so each result is kept.
class TileMesher {
 public:
  explicit TileMesher(int tile_width) {
    const std::array<float, 3> low{0, 0, 0};
    const std::array<float, 3> high{static_cast<float>(tile_width), 1, static_cast<float>(tile_width)};
    rcHeightfield field;
    need_memory(rcCreateHeightfield(&context_, field, tile_width, tile_width, low.data(), high.data(), 1, 1));
    for (int cell = 0; cell < tile_width * tile_width; ++cell) {
      need_memory(rcAddSpan(&context_, field, cell % tile_width, cell / tile_width, 0, 1, RC_WALKABLE_AREA, 1));
    }
    need_memory(rcBuildCompactHeightfield(&context_, 1, 1, field, floor_));
  }

  const rcPolyMesh& mesh(const TileCells& cells) {
    const auto [entry, is_new] = meshes_.try_emplace(cells);
    if (!is_new) return entry->second;
    constexpr float greatest_error = 0.8F;  // In cells: just enough to straighten the steps of a slanting wall.
    std::ranges::copy(cells, floor_.areas);
    rcContourSet contours;
    need_memory(rcBuildRegionsMonotone(&context_, floor_, tile_border, 0, 0) &&
                rcBuildContours(&context_, floor_, greatest_error, 0, contours) &&
                (contours.nconts == 0 || rcBuildPolyMesh(&context_, contours, DT_VERTS_PER_POLYGON, entry->second)));
    return entry->second;
  }

 private:
  rcContext context_{false};
  rcCompactHeightfield floor_;  ///< Flat, with one span in each cell.
  std::map<TileCells, rcPolyMesh> meshes_;
};

/// Returns how many polygons it added.
int add_tile(dtNavMesh& detour, const rcPolyMesh& polygons, int x, int y, int tile_cells) {
  if (polygons.npolys == 0 || polygons.npolys > most_polygons_in_tile) return 0;
  const std::vector<unsigned short> flags(static_cast<std::size_t>(polygons.npolys), 1);
  const auto edge = [&](int tile) { return static_cast<float>(tile * tile_cells); };
  dtNavMeshCreateParams params{.verts = polygons.verts,
                               .vertCount = polygons.nverts,
                               .polys = polygons.polys,
                               .polyFlags = flags.data(),
                               .polyAreas = polygons.areas,
                               .polyCount = polygons.npolys,
                               .nvp = polygons.nvp,
                               .tileX = x,
                               .tileY = y,
                               .bmin = {edge(x), -1, edge(y)},
                               .bmax = {edge(x + 1), 1, edge(y + 1)},
                               .walkableClimb = 1,
                               .cs = 1,
                               .ch = 1};
  unsigned char* data = nullptr;
  int size = 0;
  need_memory(dtCreateNavMeshData(&params, &data, &size) &&
              dtStatusSucceed(detour.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
  return polygons.npolys;
}

}  // namespace

NavMesh::NavMesh(const Obstacles& obstacles, double radius) : detour_(std::make_unique<dtNavMesh>()) {
  const Aabb scenery = obstacles.bounds();
  const double span = std::max(scenery.high.x - scenery.low.x, scenery.high.y - scenery.low.y);
  // Two tiles are held back for the ground round the scenery.
  cell_ = std::max({radius / cells_per_radius, span / ((most_tiles_across - 2) * largest_tile), tiny});
  // With less room than this, a thin wall could pass between the centres of two cells.
  const double room = std::max(radius, cell_);
  const Aabb around = scenery.grown(4 * room);
  const Aabb inside = obstacles.world().grown(-room);
  area_ = {glm::max(around.low, inside.low), glm::min(around.high, inside.high)};
  area_.high = glm::max(area_.low, area_.high);
  origin_ = in_plane(area_.low);

  const Vec cells = (area_.high - area_.low) / cell_;
  const int tile_cells =
      std::clamp(static_cast<int>(std::max(cells.x, cells.y)) / usual_tiles_across, smallest_tile, largest_tile);
  const int tile_width = tile_cells + 2 * tile_border;
  const dtNavMeshParams params{.tileWidth = static_cast<float>(tile_cells),
                               .tileHeight = static_cast<float>(tile_cells),
                               .maxTiles = most_tiles_across * most_tiles_across,
                               .maxPolys = most_polygons_in_tile};
  need_memory(dtStatusSucceed(detour_->init(&params)));
  TileMesher mesher(tile_width);
  for (int y = 0; y * tile_cells < cells.y; ++y) {
    for (int x = 0; x * tile_cells < cells.x; ++x) {
      const Vec corner = origin_ + Vec(x * tile_cells - tile_border, y * tile_cells - tile_border, 0) * cell_;
      const rcPolyMesh& polygons = mesher.mesh(rasterise(obstacles, area_, corner, tile_width, cell_, room));
      polygon_count_ += add_tile(*detour_, polygons, x, y, tile_cells);
    }
  }
}

NavMesh::~NavMesh() = default;

}  // namespace feelforce
