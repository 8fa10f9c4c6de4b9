#include "ui/pane.hpp"

#include <algorithm>

#include "draw/axes.hpp"
#include "draw/pick.hpp"
#include "draw/states.hpp"
#include "draw/trace_ghosts.hpp"

namespace feelforce::ui {
namespace {

/// The part of the world that a `view.width` asks to see, in about the shape of the view.
glm::dvec2 extent_of_width(double width) { return {width, width * 0.7}; }

/// How high along `up` the lowest critter's underside is; 0 if there is none.
double lowest_point(const WorldView& view, const Vec& up) {
  double lowest = unlimited;
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    if (!critter.traits().fixed) lowest = std::min(lowest, glm::dot(critter.position(), up) - critter.extent());
  }
  return lowest == unlimited ? 0 : lowest;
}

}  // namespace

Pane::Pane(Session& shown_session) : session(shown_session) {
  session.run.listen([this](RunEvent event) {
    is_new_scene_ = is_new_scene_ || event == RunEvent::opened;
    if (event == RunEvent::restarted) turning_ = {};
  });
}

void Pane::refresh(double elapsed) {
  session.explain();
  // With no time elapsed, as for a screenshot, the twins take as long as they need.
  constexpr double twins_budget = 0.04;
  session.twins.follow(elapsed > 0 ? twins_budget : unlimited);
  const bool is_3d = session.model().world.dimensions() == 3;
  if (std::exchange(is_new_scene_, false) || is_3d != camera.is_3d()) reset_view();
  apply_scene_view(session.presentation());
  take_in_laid_over_log();
  // A camera that followed a dragged critter would move the pointer, and so the critter, without end.
  if (followed() >= 0 && dragged.of != Handle::Of::critter) {
    const State& sane = session.playback.sane_state();
    const int index = sane.index_of(session.state().id[followed()]);
    if (index >= 0) {
      camera.centre = sane.motion.position[index] + (follow == applied_view_.follow ? applied_view_.centre : Vec{});
    }
  }
  if (dragged.of != Handle::Of::push_force) update_arrow_scales(elapsed);
}

void Pane::take_in_laid_over_log() {
  const RunOverlay* overlay = session.laid_over.overlay();
  if (std::exchange(framed_overlay_, overlay) == overlay || overlay == nullptr || overlay->run().trace() == nullptr)
    return;
  const Presentation& other = overlay->run().presentation();
  if (other.width == unlimited) return;
  const glm::dvec2 apart = glm::abs(glm::dvec2{camera.in_view_axes(other.centre - camera.centre)});
  const glm::dvec2 own = extent_of_width(other.width);
  // Moving half way over leaves each box within half of the distance between their centres.
  camera.extent = glm::max(camera.extent, own) + apart;
  camera.centre = (camera.centre + other.centre) / 2.0;
}

void Pane::reset_view() {
  framed_overlay_ = nullptr;
  camera = {};
  camera.set_axes(session.model().terms.view);
  // In 3D, from a little above and to the right, so that three faces of a box show. A game's agents mostly keep to the
  // ground, and so are seen from higher up.
  const bool is_log = session.model().is_log;
  if (session.model().world.dimensions() == 3) camera.orbit(is_log ? 0.3 : 0.55, is_log ? 0.8 : 0.38);
  ground_height_ = lowest_point(session.view(), camera.axes().up);
  draw::frame_all(session.view(), camera, session.scene().written("world.size") != nullptr);
  follow.clear();
  active_push = 0;
  dragged = {};
  measured_ = nobody;
  force_ = {};
  applied_view_ = {};
}

// A key of the scene's [view] table is applied only when it changes, so the user can move the camera in between.
void Pane::apply_scene_view(const Presentation& wanted) {
  // A growing log's view changes whenever an agent goes further, which must not undo the user's own pan or zoom.
  const bool is_users_view = session.model().is_log && applied_view_.width != unlimited &&
                             std::pair(camera.centre, camera.extent) != applied_frame_;
  if (!is_users_view && (wanted.width != applied_view_.width || wanted.centre != applied_view_.centre)) {
    if (wanted.width == unlimited) draw::frame_all(session.view(), camera);
    // A log's agents go to the very edge of its view, where the legend and the axes are.
    const double width = wanted.width * (session.model().is_log ? 1.3 : 1);
    if (wanted.width != unlimited) camera.extent = extent_of_width(width);
    if (wanted.width != unlimited || !is_zero(wanted.centre)) camera.centre = wanted.centre;
    applied_frame_ = {camera.centre, camera.extent};
  }
  if (wanted.follow != applied_view_.follow) follow = wanted.follow;
  if (wanted.speed != applied_view_.speed) session.playback.speed = wanted.speed;
  if (wanted.select != applied_view_.select && measured_ != nobody) session.selection.select_named(wanted.select);
  applied_view_ = wanted;
}

void Pane::update_arrow_scales(double elapsed) {
  const int index = session.selection.index();
  if (index < 0) return;
  const std::int64_t step = session.state().clock.step;
  const std::int64_t steps_on = step - measured_step_;
  // Scales that suited an explosion would leave no arrow to see.
  const bool is_exploded = session.playback.last_sane_step().has_value();
  const bool has_left_explosion = std::exchange(was_exploded_, is_exploded) && !is_exploded;
  const bool went_back = (std::exchange(measured_step_, step) > 0 && step == 0) || has_left_explosion;
  if (std::exchange(measured_, session.selection.critter()) != session.selection.critter() || went_back) {
    force_ = velocity_ = {};
    turning_ = {};
  }
  const WorldView view = session.view();
  const Critter critter = view.critter(index);
  const auto limit_or_zero = [](double limit) { return limit == unlimited ? 0 : limit; };
  // Most of the time a critter spends a small part of its budget, and the scale should suit that part.
  double force = limit_or_zero(critter.traits().blend.max_force) / 10;
  for (const NamedRow& term :
       draw::ShownForces(critter, session.explanation.recorder(), &session.dithers.log()).terms) {
    // One blow would shrink every arrow for seconds.
    if (!term.constraint) force = std::max(force, length(term.applied));
  }
  for (const draw::Push& push : pushes()) force = std::max(force, length(push.force));
  // In a steady glide, the rounding of a log's positions must not be magnified into a long arrow.
  constexpr double least_speed_share = 0.1;  // Gained in a second.
  if (const Trace* trace = session.source().trace(); trace != nullptr && trace->has_derived_forces()) {
    force = std::max(force, least_speed_share * length(critter.velocity()));
  }
  // Whoever pauses wants to read the arrows now.
  constexpr double haste_in_pause = 8;
  // A screenshot or a seek gets to its moment in no time at all.
  const double leap = static_cast<double>(steps_on) * view.dt() / session.playback.speed;
  force_.update(force, std::max(session.playback.is_paused() ? haste_in_pause * elapsed : elapsed, leap));
  // At rest, the last rounding errors must not be magnified into a long arrow.
  const double least_speed = critter.radius() / 100;
  velocity_.update(std::max({length(critter.velocity()), limit_or_zero(critter.max_speed()), least_speed}), elapsed);
  if (has_body()) turning_.update(critter, torques());
}

draw::ArrowScales Pane::scales() const {
  // A typical arrow is a fixed part of the view, whatever the zoom.
  const double part = shows_torque() ? 0.12 : 0.105;
  const double room = arrow_size * std::min(camera.size.x, camera.size.y) / camera.zoom();
  const double given = session.presentation().arrow_scale;
  draw::ArrowScales scales{.force = given == unlimited ? part * room / force_.typical() : given * arrow_size,
                           .velocity = 0.7 * part * room / velocity_.typical()};
  // An axis may swing round to either side, and needs room there for its label.
  constexpr double usable_width = 0.68;
  turning_.fit(scales,
               camera.is_3d() ? std::min(room, arrow_size * usable_width * camera.size.x / camera.zoom()) : room);
  return scales;
}

double Pane::floor_height() const {
  const Model& model = session.model();
  if (model.is_log) return ground_height_;
  return model.world.edges != Bounds::Edges::open ? -model.world.size.y / 2 : camera.centre.y - 0.4 * camera.extent.y;
}

draw::Picture Pane::picture() const {
  const WorldView view = session.view();
  const draw::WorldContext context{
      view,  session.explanation.recorder(), session.explanation.palette(), scales(),
      shown, session.selection.critter(),    session.selection.wall(),      &session.dithers.log()};
  draw::Picture picture;
  const draw::Painter painter(picture, camera);
  if (shown.grid) draw::paint_grid(painter, floor_height());
  if (shown.legend && view.model.is_log) draw::paint_axes(painter, view.terms());
  if (shown.field) draw::paint_field(painter, context);
  draw::paint_scenery(painter, context);
  if (shown.trails) session.trails.trails().paint(painter, view, session.selection.critter());
  if (!shows_torque()) draw::paint_links(painter, context);
  session.twins.paint_ghosts(picture, camera, context);
  if (session.laid_over.overlay() != nullptr) draw::paint_trace_ghosts(painter, context, *session.laid_over.overlay());
  if (const int index = session.selection.index(); index >= 0 && shown.notes)
    draw::paint_conditions(painter, context, view.critter(index), session.states.conditions());
  draw::paint_critters(painter, context);
  draw::paint_states(painter, context);
  if (shown.contacts) draw::paint_contacts(painter, context);
  if (shown.forces && shown.others_forces) draw::paint_others_forces(painter, context);
  if (shown.notes && !shows_torque()) draw::paint_notes(painter, context);
  if (!shows_torque()) draw::paint_selected_forces(painter, context);
  if (shows_torque() || (has_body() && shown.forces)) draw::paint_torque(painter, context, torques(), active_push);
  if (shown.names) draw::paint_names(painter, context);
  if (shown.names) draw::paint_policy_costs(painter, context);
  return picture;
}

bool Pane::has_body() const {
  const int index = session.selection.index();
  return index >= 0 && !session.model().is_log && session.model().traits(session.state().group[index]).is_body();
}

draw::TorqueSum Pane::torques() const {
  if (!has_body()) return {};
  return draw::torque_sum(session.scene(), session.view().critter(session.selection.index()),
                          session.explanation.recorder(), session.explanation.palette());
}

std::vector<draw::Push> Pane::pushes() const {
  if (!has_body()) return {};
  return draw::pushes_on(session.scene(), session.view().critter(session.selection.index()));
}

int Pane::followed() const { return follow.empty() ? -1 : session.state().index_of(session.model(), follow); }

void Pane::toggle_follow() {
  const int index = session.selection.index();
  follow = index < 0 || index == followed() ? "" : session.state().name_of(session.model(), index);
}

}  // namespace feelforce::ui
