#include "draw/pick.hpp"

#include <algorithm>

#include "sim/model/force.hpp"

namespace feelforce::draw {
namespace {

/// How far a click may miss what it is meant for, in points.
constexpr double pick_slack = 9;
/// A tiny critter is drawn with about this radius, in points.
constexpr double least_pick_radius = 3;

/// Calls `include` with a box round each point at which a force of the critter aims.
void include_goals(const Critter& critter, const Vec& room, const auto& include) {
  for (const auto& force : critter.traits().forces) {
    for (const Target* target : force->targets) {
      if (target->type != Target::Type::point) continue;
      // A spring swings as far past its anchor as it starts from it.
      const bool swings = !force->steers() && force->response(critter.traits()).stiffness > 0;
      include(target->point, swings ? glm::abs(critter.position() - target->point) + room : room);
    }
  }
}

}  // namespace

bool is_on_handle(const Camera& camera, const Pixel& pixel, const Vec& point) {
  return camera.zoom_at(point) > 0 && glm::distance(camera.pixel_of(point), pixel) <= pick_slack * camera.density;
}

int critter_at(const WorldView& view, const Camera& camera, const Pixel& pixel) {
  // A click on a wall is meant for the wall, unless it is right on a critter.
  const double slack = wall_at(view.model, camera, pixel) ? 0 : pick_slack * camera.density;
  int best = -1;
  double nearest = unlimited;
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    const double zoom = camera.zoom_at(critter.position());
    const double distance = glm::distance(camera.pixel_of(critter.position()), pixel);
    const double reach = std::max(critter.extent() * zoom + slack, least_pick_radius * camera.density);
    if (zoom > 0 && distance < nearest && distance <= reach) {
      best = index;
      nearest = distance;
    }
  }
  return best;
}

std::optional<std::size_t> wall_at(const Model& model, const Camera& camera, const Pixel& pixel) {
  const Vec at{pixel, 0};
  // Later walls are drawn on top.
  for (std::size_t index = model.walls.size(); index-- > 0;) {
    const Wall& wall = model.walls[index];
    const Vec nearest = closest_on_segment(at, {camera.pixel_of(wall.from), 0}, {camera.pixel_of(wall.to), 0});
    if (length(nearest - at) <= (wall.thickness * camera.zoom() + pick_slack * camera.density) / 2) return index;
  }
  return std::nullopt;
}

void frame_all(const WorldView& view, Camera& camera, bool with_box) {
  Vec low{unlimited};
  Vec high{-unlimited};
  const auto include = [&](const Vec& centre, const Vec& half) {
    low = glm::min(low, centre - half);
    high = glm::max(high, centre + half);
  };
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    const Vec room{2 * critter.extent()};
    include(critter.position(), room);
    if (!with_box) include_goals(critter, room, include);
  }
  for (const Wall& wall : view.model.walls) include((wall.from + wall.to) / 2.0, glm::abs(wall.to - wall.from) / 2.0);
  for (const Path& path : view.model.paths) {
    for (const Vec& point : path.points) include(point, {});
  }
  if (with_box || view.model.world.edges != Bounds::Edges::open || !(high.x > low.x))
    include({}, view.model.world.size / 2.0);

  // Where nothing holds the critters in, they need room to move.
  const double margin = with_box || view.model.world.edges != Bounds::Edges::open ? 1.08 : 1.5;
  const Vec size = glm::clamp(high - low, 1e-6, 1e24);
  camera.centre = low / 2.0 + high / 2.0;
  camera.extent = camera.is_3d() ? glm::dvec2{length(size)} : glm::dvec2{size} * margin;
  if (!camera.is_3d()) camera.centre.z = 0;
}

}  // namespace feelforce::draw
