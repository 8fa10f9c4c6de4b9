// Searching the mesh, with Detour's A* and its funnel.
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>

#include "sim/navigation/nav_mesh.hpp"

namespace feelforce {

/// One thread's search. It owns Detour's working memory.
class NavMesh::Search {
 public:
  /// A point on the mesh, and the polygon that holds it. The polygon is 0 for no point.
  struct Place {
    dtPolyRef polygon = 0;
    Vec point{};
  };

  explicit Search(const NavMesh& mesh) : mesh_(mesh) {
    constexpr int most_nodes = 65535;  // Detour's limit. A polygon has a node for each side of its tile, and one more.
    if (dtStatusFailed(query_.init(mesh.detour_.get(), std::min(most_nodes, 5 * mesh.polygon_count_ + 8)))) {
      throw std::bad_alloc();
    }
  }

  /// The nearest place within about `limit` that `is_wanted`.
  Place nearest(const Vec& point, double limit, FunctionRef<bool(const Place&)> is_wanted) const {
    for (double reach = mesh_.cell_;; reach *= 2) {
      const Place found = nearest_within(point, reach, is_wanted);
      if (found.polygon != 0 || !(reach < limit)) return found;
    }
  }

  /// The polygons that lead from one place to another, or as far as Detour got.
  std::vector<dtPolyRef> corridor(const Place& from, const Place& to) const {
    std::vector<dtPolyRef> polygons(static_cast<std::size_t>(mesh_.polygon_count_) * 2);
    int count = 0;
    query_.findPath(from.polygon, to.polygon, to_cells(from.point).data(), to_cells(to.point).data(), &filter_,
                    polygons.data(), &count, static_cast<int>(polygons.size()));
    polygons.resize(static_cast<std::size_t>(count));
    return polygons;
  }

  /// Whether the last `corridor` got to this polygon. One that failed got to all that can be reached.
  bool has_reached(dtPolyRef polygon) const { return query_.isInClosedList(polygon); }

  std::vector<Vec> corners(const Place& from, const Place& to, const std::vector<dtPolyRef>& polygons) const {
    const int most = static_cast<int>(polygons.size()) + 2;
    Column<float> numbers(3 * (polygons.size() + 2));
    int count = 0;
    query_.findStraightPath(to_cells(from.point).data(), to_cells(to.point).data(), polygons.data(), most - 2,
                            numbers.data(), nullptr, nullptr, &count, most);
    std::vector<Vec> points;
    for (int at = 0; at < count; ++at) points.push_back(from_cells(&numbers[3 * at]));
    return points;
  }

 private:
  struct PolygonList final : dtPolyQuery {
    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* refs, int count) override {
      polygons.insert(polygons.end(), refs, refs + count);
    }
    std::vector<dtPolyRef> polygons;
  };

  /// Detour's y is up.
  std::array<float, 3> to_cells(const Vec& point) const {
    const Vec cells = (point - mesh_.origin_) / mesh_.cell_;
    return {static_cast<float>(cells.x), 0, static_cast<float>(cells.y)};
  }
  Vec from_cells(const float* cells) const { return mesh_.origin_ + Vec(cells[0], cells[2], 0) * mesh_.cell_; }

  Place nearest_within(const Vec& point, double reach, FunctionRef<bool(const Place&)> is_wanted) const {
    const std::array<float, 3> centre = to_cells(point);
    const auto half = static_cast<float>(reach / mesh_.cell_);
    PolygonList near;
    query_.queryPolygons(centre.data(), std::array<float, 3>{half, 2, half}.data(), &filter_, &near);
    Place best;
    for (const dtPolyRef polygon : near.polygons) {
      std::array<float, 3> closest{};
      query_.closestPointOnPolyBoundary(polygon, centre.data(), closest.data());
      const Place place{polygon, from_cells(closest.data())};
      if (length(place.point - point) >= reach || !is_wanted(place)) continue;
      best = place;
      reach = length(place.point - point);
    }
    return best;
  }

  const NavMesh& mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
};

NavMesh::Way NavMesh::find(const Obstacles& obstacles, const Vec& from, const Vec& to, Id target) const {
  using Place = Search::Place;
  const Search search(*this);
  const double whole_area = length(in_plane(area_.high - area_.low));
  // The nearest place of all may be on the far side of a wall.
  const auto place_of = [&](const Vec& point) {
    return search.nearest(point, whole_area,
                          [&](const Place& place) { return obstacles.is_clear(point, place.point, cell_, target); });
  };
  const Place start = place_of(covered(from));
  if (start.polygon == 0) return {};

  Place end = place_of(covered(to));
  const bool is_on_mesh = end.polygon != 0;
  if (!is_on_mesh) end = search.nearest(covered(to), whole_area, [](const Place& /*place*/) { return true; });
  std::vector<dtPolyRef> corridor = search.corridor(start, end);
  const bool is_cut_off = corridor.empty() || corridor.back() != end.polygon;
  if (is_cut_off) {
    end =
        search.nearest(covered(to), whole_area, [&](const Place& place) { return search.has_reached(place.polygon); });
    corridor = search.corridor(start, end);
  }
  return {search.corners(start, end, corridor), is_cut_off || !is_on_mesh};
}

}  // namespace feelforce
