#include "ui/tools/tool_pointer.hpp"

#include "base/text.hpp"
#include "draw/pick.hpp"
#include "draw/solids.hpp"
#include "session/editing/things.hpp"
#include "ui/tools/actions.hpp"
#include "ui/tools/handles.hpp"
#include "ui/widgets/theme.hpp"

namespace feelforce::ui {
namespace {

/// Rounded to a few pixels, so that the scene's numbers are short.
Vec tool_rounded(const Workbench& bench, const Vec& point) {
  return rounded_point(point, 4 / bench.main.camera.zoom());
}

Vec tool_point(const Workbench& bench, const draw::Pixel& pixel) {
  return tool_rounded(bench, bench.main.camera.unproject(pixel));
}

/// `add` is given the document and the world's number of dimensions.
void make_later(Workbench& bench, std::function<std::string(Value&, int)> add) {
  bench.later([&bench, add = std::move(add)] {
    make_thing(bench, [&](Value& document) { return add(document, bench.session().model().world.dimensions()); });
  });
}

/// The table or the point of a path that the Delete tool would remove. Empty if there is none.
std::string erasable_at(Workbench& bench, const draw::Pixel& pixel) {
  const Session& session = bench.session();
  const draw::Camera& camera = bench.main.camera;
  if (const auto handle = handle_under(bench, bench.main, pixel); handle && !handle->thing.empty()) {
    const Path* path = find_path(session.model(), handle->thing);
    return path != nullptr && path->points.size() > 2 ? handle->path : handle->thing;
  }
  if (const int index = draw::critter_at(session.view(), camera, pixel); index >= 0)
    return thing_of_critter(bench, index);
  if (const auto wall = draw::wall_at(session.model(), camera, pixel)) return "wall." + std::to_string(*wall);
  return path_at(session.model(), camera, pixel).value_or(PathHit{}).thing;
}

/// A click on the last point ends the path, and one on the first closes it.
void extend_path(Workbench& bench, const draw::Pixel& pixel) {
  std::vector<Vec>& points = bench.tools.points;
  const bool closes = points.size() > 2 && draw::is_on_handle(bench.main.camera, pixel, points.front());
  const bool ends = !points.empty() && draw::is_on_handle(bench.main.camera, pixel, points.back());
  if (!closes && !ends) return points.push_back(tool_point(bench, pixel));
  if (points.size() > 1) bench.later([&bench, closes] { finish_path(bench, closes); });
}

void start_link(Workbench& bench, const draw::Pixel& pixel) {
  const WorldView world = bench.session().view();
  const int index = draw::critter_at(world, bench.main.camera, pixel);
  if (index < 0) return;
  bench.tools.linked = world.critter(index).name();
  bench.tools.points = {world.critter(index).position()};
}

/// The new link is at rest at the distance that its critters now have.
void end_link(Workbench& bench, const draw::Pixel& pixel) {
  const WorldView world = bench.session().view();
  const int from = world.state.index_of(world.model, bench.tools.linked);
  const int to = draw::critter_at(world, bench.main.camera, pixel);
  if (from < 0 || to < 0 || from == to) return;
  const double distance = length(world.critter(from).offset_to(world.critter(to).position()));
  Value table = Value::of_table();
  table.set("between", Value::of_list({Value::of_text(bench.tools.linked), Value::of_text(world.critter(to).name())}));
  table.set("rest_length", Value::of_number(to_digits(distance, 3)));
  make_later(bench,
             [table](Value& document, int /*dimensions*/) { return add_thing(document, "link", "link1", table); });
}

/// A click on nobody gives the point. One with Shift gives the nearest of the critter's kind, as does one on a critter
/// that was made while the scene ran, since a scene cannot name that.
void pick_target_at(Workbench& bench, const draw::Pixel& pixel) {
  const WorldView world = bench.session().view();
  const int index = draw::critter_at(world, bench.main.camera, pixel);
  if (index < 0)
    return std::exchange(bench.tools.picking, std::nullopt)
        ->take(Value::of_vector(tool_point(bench, pixel), world.dimensions()));
  const Critter critter = world.critter(index);
  const int kind = critter.traits().kind;
  const Group& table = ImGui::GetIO().KeyShift && kind >= 0 ? world.model.group(kind) : critter.group();
  pick_thing(bench, table.path(), {critter.id()});
}

/// A click adds one critter to the selection or takes it out, and a drag selects all in its box.
void select_in_box(Workbench& bench, const Vec& corner, const draw::Pixel& pixel) {
  const WorldView world = bench.session().view();
  const draw::Camera& camera = bench.main.camera;
  const bool is_click = draw::is_on_handle(camera, pixel, corner);
  const int clicked = is_click ? draw::critter_at(world, camera, pixel) : -1;
  const draw::Pixel low = glm::min(pixel, camera.pixel_of(corner));
  const draw::Pixel high = glm::max(pixel, camera.pixel_of(corner));
  std::vector<Id> critters;
  for (int index = 0; index < world.state.count(); ++index) {
    const draw::Pixel at = camera.pixel_of(world.motion.position[index]);
    if (is_click ? index == clicked : glm::clamp(at, low, high) == at) critters.push_back(world.state.id[index]);
  }
  bench.later([&selection = bench.session().selection, critters, is_click] {
    is_click ? selection.toggle(critters) : selection.select_all(critters);
  });
}

void paint_outline(const draw::Painter& painter, const std::vector<Vec>& points) {
  for (std::size_t at = 1; at < points.size(); ++at) painter.over.line(points[at - 1], points[at], 1.5, tone::accent);
}

void paint_region(const draw::Painter& painter, const Vec& centre, Vec size) {
  if (!painter.camera.is_3d()) size.z = 0;
  for (const auto& [from, to] : draw::box_edges(size)) paint_outline(painter, {centre + from, centre + to});
}

void paint_control_point(const draw::Painter& painter, const Vec& point) {
  painter.over.dot(point, metric::mark, tone::panel);
  painter.over.dot(point, metric::mark * 2 / 3, tone::accent);
}

void paint_spawn(const draw::Painter& painter, const Group& spawn) {
  const Start& start = spawn.start;
  if (start.is_scattered) {
    paint_region(painter, start.region_centre, start.region_size);
  } else {
    paint_outline(painter, {start.position, start.place_of(start.count - 1)});
  }
  const Vec& origin = start.is_scattered ? start.region_centre : start.position;
  painter.label(origin, origin, spawn.name, tone::accent, metric::mark);
}

/// The rings of the selected critters, the box that is being dragged round some, and what a click would pick.
void paint_selecting(const Workbench& bench, const draw::Painter& painter, const draw::Pixel& pixel) {
  const WorldView world = bench.session().view();
  const draw::Camera& camera = painter.camera;
  const auto ring = [&](int index) {
    const Critter critter = world.critter(index);
    painter.over.dot(critter.position(), draw::drawn_radius(painter, critter) + 5, tone::accent, draw::Style::outline);
  };
  if (bench.session().selection.has_several()) std::ranges::for_each(bench.session().selection.critters(), ring);
  if (const auto& corner = bench.tools.box_corner) {
    const draw::Pixel from = camera.pixel_of(*corner);
    paint_outline(painter, {*corner, camera.unproject({from.x, pixel.y}), camera.unproject(pixel),
                            camera.unproject({pixel.x, from.y}), *corner});
  }
  if (!bench.tools.picking) return;
  const int index = draw::critter_at(world, camera, pixel);
  if (index >= 0) ring(index);
  const Vec at = camera.unproject(pixel);
  std::string words = index < 0 ? "Click the target: a critter, or a point" : world.critter(index).name();
  if (index >= 0 && world.critter(index).traits().kind >= 0) words += ", or with Shift the nearest of its kind";
  painter.essential_label(at, camera.unproject(pixel - draw::Pixel{0, 1}), words, tone::accent, 4 * metric::mark);
}

}  // namespace

bool press_tool(Workbench& bench, const draw::Pixel& pixel) {
  if (bench.tools.picking) {
    pick_target_at(bench, pixel);
    return true;
  }
  if (bench.tools.tool == Tool::select && ImGui::GetIO().KeyCtrl && bench.session().run.can_edit()) {
    bench.tools.box_corner = bench.main.camera.unproject(pixel);
    return true;
  }
  switch (bench.tools.tool) {
    case Tool::select:
      return false;
    case Tool::critter:
      if (draw::critter_at(bench.session().view(), bench.main.camera, pixel) >= 0) return false;
      make_later(bench, [kind = bench.tools.kind, at = tool_point(bench, pixel)](Value& document, int dimensions) {
        return add_critter(document, kind, at, dimensions);
      });
      break;
    case Tool::spawn:
      if (!handle_under(bench, bench.main, pixel).value_or(Handle{}).thing.empty()) return false;
      [[fallthrough]];
    case Tool::wall:
      bench.tools.points = {tool_point(bench, pixel)};
      break;
    case Tool::path:
      extend_path(bench, pixel);
      break;
    case Tool::link:
      start_link(bench, pixel);
      break;
    case Tool::erase:
      bench.later([&bench, thing = erasable_at(bench, pixel)] { delete_things(bench, {thing}); });
  }
  return true;
}

void release_tool(Workbench& bench, const draw::Pixel& pixel) {
  constexpr double clicked_spawn_pixels = 120;  // The side of the box that a click makes, with no drag.
  if (const auto corner = std::exchange(bench.tools.box_corner, std::nullopt))
    return select_in_box(bench, *corner, pixel);
  if (bench.tools.tool == Tool::path || bench.tools.points.empty()) return;
  const Vec from = std::exchange(bench.tools.points, {}).front();
  const Vec to = tool_point(bench, pixel);
  const bool is_click = draw::is_on_handle(bench.main.camera, pixel, from);
  if (bench.tools.tool == Tool::link) return end_link(bench, pixel);
  if (bench.tools.tool == Tool::spawn) {
    const Vec size =
        tool_rounded(bench, is_click ? Vec{clicked_spawn_pixels / bench.main.camera.zoom()} : glm::abs(to - from));
    const Vec centre = tool_rounded(bench, (from + to) / 2.0);
    make_later(bench, [=, kind = bench.tools.kind](Value& document, int dimensions) {
      return add_spawn(document, kind, centre, size, dimensions);
    });
  } else if (!is_click) {
    make_later(bench, [=](Value& document, int dimensions) { return add_wall(document, from, to, dimensions); });
    if (bench.session().model().walls.empty()) warn_if_walls_stop_nobody(bench);
  }
}

void paint_tool(Workbench& bench, const draw::Painter& painter, const draw::Pixel& pixel) {
  const Tools& tools = bench.tools;
  for (const Group* spawn : outlined_spawns(bench)) paint_spawn(painter, *spawn);
  if (const Path* path = find_path(bench.session().model(), tools.path)) {
    paint_outline(painter, path->points);
    if (path->closed) paint_outline(painter, {path->points.back(), path->points.front()});
  }
  for (const Handle& handle : handles_in(bench, bench.main)) {
    if (!handle.thing.empty()) paint_control_point(painter, handle.at);
  }
  paint_selecting(bench, painter, pixel);
  if (tools.points.empty()) return;
  const Vec& last = tools.points.back();
  const Vec pointer = painter.camera.unproject(pixel);
  paint_outline(painter, tools.points);
  if (tools.tool == Tool::spawn) paint_region(painter, (last + pointer) / 2.0, glm::abs(pointer - last));
  if (tools.tool != Tool::spawn) paint_outline(painter, {last, pointer});
  for (const Vec& point : tools.points) paint_control_point(painter, point);
}

}  // namespace feelforce::ui
