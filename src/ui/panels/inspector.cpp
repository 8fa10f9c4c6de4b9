// The right panel: why the selected critter does what it does.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/contacts/touches.hpp"
#include "sim/model/force.hpp"
#include "trace/agent_readings.hpp"
#include "ui/panels/control_rows.hpp"
#include "ui/panels/force_tables.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/bindings.hpp"
#include "ui/widgets/canvas.hpp"

namespace feelforce::ui {
namespace {

using draw::reading_text;

void inspector_title(std::string_view name, std::string_view detail) {
  ImGui::AlignTextToFramePadding();
  {
    const WithFace face(Face::bold);
    fitted_text(name);
  }
  ImGui::SameLine();
  fitted_text(detail, tone::dim, 1);
}

/// A solid body's torques come and go with its contacts, and would shake every row below them. In 3D they stay on top,
/// with the tools that go with them.
bool has_torques_at_end(const Pane& pane, const Traits& traits) {
  return traits.solid && traits.is_body() && !pane.shows_torque();
}

/// The diagram is square, unless that would push the readings below it out of the panel.
void head_to_tail(const Pane& pane, const Critter& critter, const draw::ShownForces& shown) {
  heading(shown.dither ? "Head to tail, mean" : "Head to tail");
  // The headings, the motion, and for a solid critter a few contacts, so that the size holds as they come and go.
  const Traits& traits = critter.traits();
  const int lines_below = 6 + (traits.health != unlimited || traits.is_body() ? 1 : 0) + (traits.solid ? 3 : 0) +
                          (has_torques_at_end(pane, traits) ? 4 : 0);
  const float room_after = static_cast<float>(lines_below) * ImGui::GetTextLineHeightWithSpacing();
  const float least = pt(metric::field);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size{room.x,
                    std::floor(ImClamp(room.y - ImGui::GetScrollY() - room_after, least, std::max(room.x, least)))};
  hot_area("diagram", size);
  tip("The applied forces laid head to tail, steering first. The white arrow is their sum.",
      "An outline is what a force asked for.");
  draw::Camera camera = pane.camera;
  camera.size = to_pixel(size);
  camera.density = ui_scale();
  show_picture(draw::force_diagram(shown.terms, traits.blend.max_force, pane.session.explanation.palette(), camera),
               ImGui::GetItemRectMin(), size);
}

void motion_readings(const Critter& critter, const Trace* trace) {
  const int dimensions = critter.world().dimensions();
  heading("Motion");
  const Terms& terms = critter.terms();
  const std::string_view axes = terms.axis_names.substr(0, static_cast<std::size_t>(dimensions));
  const std::string named_axes =
      std::string_view("xyz").starts_with(axes) ? "" : fmt::format(" ({})", fmt::join(axes, ", "));
  reading("position" + named_axes, draw::vector_text(critter.position(), dimensions) + " " + terms.unit("m"));
  const bool is_derived = trace != nullptr && trace->has_derived_velocity();
  reading(is_derived ? "velocity, derived" : "velocity",
          draw::vector_text(critter.velocity(), dimensions) + " " + terms.unit("m/s"));
  const std::string limit = critter.max_speed() == unlimited ? "" : " of " + draw::short_text(critter.max_speed());
  reading(is_derived ? "speed, derived" : "speed",
          reading_text(length(critter.velocity())) + limit + " " + terms.unit("m/s"));
  if (trace == nullptr || !trace->has_derived_forces()) reading("mass", draw::short_text(critter.mass(), "kg"));
  if (critter.traits().is_body() && dimensions == 2) reading("spin", reading_text(critter.spin().z, "rad/s"));
  if (critter.traits().health != unlimited) reading("health", draw::short_text(critter.health()));
  probe::fact("position", fmt::format("{} {}", critter.position().x, critter.position().y));
}

/// What a log says of an agent besides its motion.
void logged_readings(const Critter& critter, const Trace& trace) {
  if (!trace.has_agent(critter.id())) return;
  const LoggedAgent& agent = trace.agent(critter.world().state.clock.step, critter.id());
  reading("heading", heading_words(critter, &trace));
  if (agent.target)
    reading("to its target", reading_text(length(critter.offset_to(*agent.target)), critter.terms().unit("m")));
  const auto numbers = own_numbers(trace, agent);
  if (!numbers.empty()) heading("Also logged");
  for (const auto& [name, value] : numbers) reading(name, draw::short_text(value));
}

/// Each thing that it touched in the last step, with the mean force along the contact's normal.
void touch_readings(const Critter& critter, const std::vector<Touch>& touches) {
  if (touches.empty()) return;
  const WorldView& world = critter.world();
  heading("Touching");
  for (const Touch& touch : touches) {
    reading(touch.other < 0 ? "a wall" : world.critter(touch.other).name(),
            reading_text(touch.impulse / world.dt(), world.terms().unit("N")));
  }
}

void derived_acceleration(const Critter& critter, const ForceRow& row) {
  heading("Acceleration, derived");
  const std::string unit = critter.terms().unit("m/s²");
  reading("size", reading_text(length(row.applied), unit));
  reading("vector", draw::vector_text(row.applied, critter.world().dimensions()) + " " + unit);
  small_print("The trace has no forces. Log each one to see what it asked for and what it got.");
}

void force_sections(const Workbench& bench, const Critter& critter) {
  const Session& session = bench.session();
  const Traits& traits = critter.traits();
  const Trace* trace = session.source().trace();
  const auto rows = session.explanation.recorder().rows_of(critter.index(), traits);
  if (std::ssize(rows) < traits.row_count())
    return wrapped_text("Its forces cannot be worked out until the error is fixed.", tone::bad);
  if (traits.motion_formula)
    return wrapped_text("Its motion moves it, and its forces are off: " + traits.motion, tone::dim);
  const auto may_act = [&](Constraint each) { return trace == nullptr && is_subject_to(critter, each); };
  if (rows.empty() && std::ranges::none_of(every_constraint, may_act))
    return wrapped_text(traits.fixed ? "It is fixed. Drag it to move it." : "No force acts on it.", tone::dim);
  if (trace != nullptr && trace->has_derived_forces()) return derived_acceleration(critter, rows.front());
  const draw::ShownForces shown(critter, session.explanation.recorder(), &session.dithers.log());
  shown.dither ? dither_table(session, critter, *shown.dither) : force_table(session, critter);
  for (const Note& note : session.explanation.recorder().notes) {
    if (note.figure == Note::Figure::remark)
      small_print(traits.info(note.force).label + ": " + note.label, tone::warning);
  }
  if (!traits.blend.members.empty()) steering_budget(session, critter, shown.dither ? &*shown.dither : nullptr);
  const auto asks_no_force = [](const ForceRow& row) { return is_zero(row.asked) && is_zero(row.applied); };
  const bool only_turns = traits.is_body() && is_zero(critter.velocity()) && std::ranges::all_of(rows, asks_no_force);
  if (!rows.empty() && !only_turns) head_to_tail(bench.main, critter, shown);
}

void inspect_wall(Workbench& bench, std::size_t wall) {
  const std::string table = fmt::format("wall.{}", wall);
  inspector_title(table, bench.session().model().walls[wall].name);
  for (const Control& control : controls_of(bench.session().scene(), table)) control_row(bench, control);
  ImGui::Spacing();
  for (const auto& [name, title] : {std::pair{"copy", "Copy"}, std::pair{"delete", "Delete"}}) {
    const Binding& binding = binding_named(name);
    if (button(name, title, binding.tooltip())) binding.act_later(bench);
    ImGui::SameLine();
  }
  ImGui::NewLine();
  wrapped_text("Drag the wall to move it, or either end to turn it.", tone::dim);
}

}  // namespace

void inspector(Workbench& bench) {
  const Session& session = bench.session();
  if (const auto wall = session.selection.wall()) return inspect_wall(bench, *wall);
  const int index = session.selection.index();
  if (index < 0) {
    inspector_title(session.selection.critter() == nobody ? "Nothing selected" : "That critter is not alive now", "");
    if (session.state().count() == 0 && session.run.can_edit())
      return wrapped_text("There are no critters. Press 2 and click to place one, 4 to draw a wall, or 5 for a path.",
                          tone::dim);
    return wrapped_text("Click a critter, or press N, to see what each force asks for and what it gets.", tone::dim);
  }
  const WorldView view = session.view();
  const Critter critter = view.critter(index);
  const Traits& traits = critter.traits();
  inspector_title(critter.name(), view.model.kind_name(traits));
  state_readings(bench, critter);
  if (!has_torques_at_end(bench.main, traits)) turning_section(bench);
  force_sections(bench, critter);
  motion_readings(critter, session.source().trace());
  if (const Trace* trace = session.source().trace()) logged_readings(critter, *trace);
  if (has_torques_at_end(bench.main, traits)) turning_section(bench);
  touch_readings(critter, touches_of(view.state, index));
}

}  // namespace feelforce::ui
