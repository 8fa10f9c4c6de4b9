#include "ui/tools/pointer.hpp"

#include <fmt/format.h>

#include "draw/pick.hpp"
#include "draw/solids.hpp"
#include "session/editing/documents.hpp"
#include "session/editing/things.hpp"
#include "ui/tools/actions.hpp"
#include "ui/tools/handles.hpp"
#include "ui/tools/player.hpp"
#include "ui/tools/tool_pointer.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/probe.hpp"
#include "ui/widgets/widgets.hpp"

namespace feelforce::ui {
namespace {

using Of = Handle::Of;

/// One frame of the pointer over one pane.
struct PanePointer {
  Workbench& bench;
  Pane& pane;
  draw::Pixel pixel;

  bool is_main() const { return &pane == &bench.main; }
  bool belongs_to_player() const {
    return is_main() && bench.tools.tool == Tool::select && !bench.tools.picking && !ImGui::GetIO().KeyShift &&
           !pane.session.playback.is_paused() && find_player(pane.session).uses_pointer;
  }
  void grab(Handle handle) const {
    pane.drag_offset = handle.at - pane.camera.unproject(pixel, handle.at);
    pane.dragged = std::move(handle);
  }
  Value value_of(const Vec& point) const { return Value::of_vector(point, pane.session.model().world.dimensions()); }
  /// A point as a scene's value, rounded to about a pixel so that its numbers are short.
  Value place_value(const Vec& point) const { return value_of(rounded_point(point, 1 / pane.camera.zoom())); }

  void press() const {
    if (belongs_to_player()) return grab({Of::player});
    if (is_main() && press_tool(bench, pixel)) return;
    if (const auto handle = handle_under(bench, pane, pixel)) {
      pane.active_push = handle->push;
      return grab(*handle);
    }
    grab({Of::view});
    if (is_main()) select();
  }

  void select() const {
    Session& session = pane.session;
    if (const int index = draw::critter_at(session.view(), pane.camera, pixel); index >= 0) {
      // A body that the camera follows would seem not to move, so dragging it orbits.
      const bool can_move = session.run.can_edit() && (!pane.camera.is_3d() || index != pane.followed());
      if (can_move) grab({Of::critter, session.state().motion.position[index]});
      bench.later([&session, id = session.state().id[index]] {
        // The rest of a selection stays with it, to be dragged too.
        std::vector<Id> ids{id};
        for (const int other : session.selection.has(id) ? session.selection.critters() : std::vector<int>())
          ids.push_back(session.state().id[other]);
        session.selection.select_all(ids);
      });
    } else if (!session.run.can_edit()) {
      return;  // The walls and paths of a log's level are only to look at.
    } else if (const auto at = draw::wall_at(session.model(), pane.camera, pixel)) {
      const Wall& wall = session.model().walls[*at];
      grab({Of::wall, wall.from, fmt::format("wall.{}", *at), "", {wall.from, wall.to}});
      bench.later([&session, at] { session.selection.select_wall(*at); });
    } else if (const auto hit = path_at(session.model(), pane.camera, pixel)) {
      select_path(*hit);
    }
  }

  /// A double click also adds a point to it.
  void select_path(const PathHit& hit) const {
    const Vec at = pane.camera.unproject(pixel);
    bench.later([&bench = bench, hit] { select_thing(bench, hit.thing); });
    if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      return grab({Of::path, at, hit.thing + ".points", "", find_path(pane.session.model(), hit.thing)->points});
    }
    grab({});
    bench.change([hit, point = place_value(at)](Value& document) {
      std::vector<Value>& points = written(document, hit.thing + ".points").items;
      points.insert(points.begin() + static_cast<std::ptrdiff_t>(std::min(hit.segment + 1, points.size())), point);
    });
  }

  /// The inspected critter goes to `to`, and the rest of the selection with it.
  void drag_critters(const Vec& to) const {
    if (pane.session.selection.index() < 0) return;
    const WorldView view = pane.session.view();
    const Vec shift = rounded_point(to, 1 / pane.camera.zoom()) - view.motion.position[pane.session.selection.index()];
    const bool is_setting_up = bench.tools.tool == Tool::critter || view.state.clock.step == 0;
    std::vector<Edit> lasting;
    std::vector<Edit> passing;
    for (const int index : pane.session.selection.critters()) {
      const Critter critter = view.critter(index);
      const std::string path = "critter." + critter.name();
      // A fixed critter, or one that is being placed, also starts there after a restart.
      const bool lasts = (critter.traits().fixed || is_setting_up) && critter.group().origin == Group::Origin::critter;
      (lasts ? lasting : passing).push_back({path + ".position", place_value(critter.position() + shift)});
      if (!lasts && !pane.session.playback.is_paused()) passing.push_back({path + ".velocity", place_value({})});
    }
    if (!lasting.empty()) bench.later([&session = pane.session, lasting] { session.editor.apply_to_start(lasting); });
    if (!passing.empty()) bench.edit(pane, passing);
  }

  void drag_push(const Vec& to) const {
    const std::vector<draw::Push> pushes = pane.pushes();
    if (pane.active_push >= pushes.size()) return;
    const draw::Push& push = pushes[pane.active_push];
    const WorldView view = pane.session.view();
    const Critter body = view.critter(pane.session.selection.index());
    if (pane.dragged.of == Of::push_force) {
      bench.edit(pane, {push.force_edit(body, (to - body.position() - push.lever) / pane.scales().force)});
    } else if (!pane.camera.is_3d()) {
      bench.edit(pane, {push.lever_edit(body, cut(to - body.position(), body.extent()))});
    } else {
      bench.edit(pane, {push.lever_edit(body, body.orientation() * draw::surface_under(body, pane.camera.ray(pixel)))});
    }
  }

  /// Moves a whole wall or path. All its points get the same rounded shift, so that it keeps its shape.
  void drag_points(const Vec& to) const {
    constexpr double rounding_error = 1e-9;
    const Handle& held = pane.dragged;
    const Vec shift = rounded_point(to - held.at, 1 / pane.camera.zoom());
    Value points = Value::of_list();
    for (const Vec& point : held.points) points.items.push_back(value_of(rounded_point(point + shift, rounding_error)));
    if (held.of == Of::path) return bench.edit({held.path, points});
    bench.edit(pane, {{held.path + ".from", points.items[0]}, {held.path + ".to", points.items[1]}});
  }

  void drag() const {
    const Handle& held = pane.dragged;
    const Vec to = pane.camera.unproject(pixel, held.at) + pane.drag_offset;
    if (held.of == Of::view) return move_camera(pane.camera.is_3d());
    // A running critter must be put back in every frame, and the rest only when the pointer moves.
    if (held.of == Of::critter) return drag_critters(to);
    if (to_pixel(ImGui::GetIO().MouseDelta) == draw::Pixel{}) return;
    if (held.of == Of::push_point || held.of == Of::push_force) drag_push(to);
    if (held.of == Of::wall || held.of == Of::path) drag_points(to);
    if (held.of == Of::point) bench.edit(pane, {{held.path, place_value(to)}});
    if (held.of == Of::box_corner) bench.edit({held.path, place_value(2.0 * glm::abs(to - held.points.front()))});
  }

  /// The overlay's camera stays on its body, so it only orbits.
  void move_camera(bool orbits) const {
    if (orbits || is_main()) drag_camera(pane, orbits);
  }

  /// Call while the canvas is the last item.
  void handle() const {
    const bool is_active = ImGui::IsItemActive();
    if (ImGui::IsItemHovered()) zoom_by_wheel(pane, pixel);
    if (ImGui::IsItemHovered() && handle_under(bench, pane, pixel)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) press();
    if (is_active && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) drag();
    if (is_active && ImGui::IsMouseDragging(ImGuiMouseButton_Right, 0)) {
      move_camera(pane.camera.is_3d() && !ImGui::GetIO().KeyShift);
    }
    if (is_active && ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 0)) move_camera(false);
    const bool was_pressing = pane.dragged.of == Of::player;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      // A click on one of several, with no drag, selects it alone.
      if (pane.dragged.of == Of::critter && to_pixel(ImGui::GetMouseDragDelta()) == draw::Pixel{})
        bench.later([&selection = pane.session.selection] { selection.select(selection.critter()); });
      pane.dragged = {};
      if (is_main()) release_tool(bench, pixel);
    }
    if (was_pressing || (ImGui::IsItemHovered() && belongs_to_player())) {
      send_player_pointer(bench, pane.camera.unproject(pixel), pane.dragged.of == Of::player);
    }
    // The run waits while a push is dragged, because a point on a spinning body cannot be aimed at.
    pane.session.playback.is_held = pane.dragged.of == Of::push_point || pane.dragged.of == Of::push_force;
  }
};

void probe_world(Workbench& bench, const Pane& pane, const std::string& id, ImVec2 low) {
  const auto place = [&](const std::string& name, const Vec& point) {
    const ImVec2 at = low + to_screen(pane.camera.pixel_of(point));
    probe::place(id + ":" + name, at, at);
  };
  const Session& session = pane.session;
  for (int index = 0; index < std::min(session.state().count(), 50); ++index) {
    place(session.state().name_of(session.model(), index), session.state().motion.position[index]);
  }
  for (std::size_t at = 0; at < session.model().walls.size(); ++at) {
    place(fmt::format("wall.{}", at), (session.model().walls[at].from + session.model().walls[at].to) / 2.0);
  }
  for (const Handle& handle : handles_in(bench, pane)) place(handle.path, handle.at);
  probe::fact(id + ":zoom", pane.camera.zoom());
}

}  // namespace

void zoom_by_wheel(Pane& pane, const draw::Pixel& pixel) {
  constexpr double zoom_per_notch = 1.18;
  const float notches = ImGui::GetIO().MouseWheel;
  if (notches == 0) return;
  pane.camera.magnify(std::pow(zoom_per_notch, notches), pane.followed() >= 0 ? pane.camera.size / 2.0 : pixel);
}

void drag_camera(Pane& pane, bool orbits) {
  constexpr float points_per_radian = 130;
  const draw::Pixel moved = to_pixel(ImGui::GetIO().MouseDelta);
  if (moved == draw::Pixel{}) return;
  if (orbits) return pane.camera.orbit(-moved.x / pt(points_per_radian), moved.y / pt(points_per_radian));
  pane.follow.clear();
  pane.camera.pan(moved);
}

void world_canvas(Workbench& bench, Pane& pane, const std::string& id, ImVec2 size) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  size = ImMax(size, {8, 8});
  pane.camera.size = to_pixel(size);
  pane.camera.density = ui_scale();
  hot_area(id, size,
           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const draw::Pixel pixel = ImGui::IsMousePosValid() ? to_pixel(ImGui::GetMousePos() - low) : pane.camera.size / 2.0;
  if (ImGui::IsMousePosValid()) PanePointer{bench, pane, pixel}.handle();
  draw::Picture picture = pane.picture();
  if (&pane == &bench.main) paint_tool(bench, {picture, pane.camera}, pixel);
  show_picture(std::move(picture), low, size);
  if (probe::is_on()) probe_world(bench, pane, id, low);
}

}  // namespace feelforce::ui
