// The left panel: the tools, then every table of the scene with a control for every key.
#include <fmt/format.h>

#include <algorithm>

#include "sim/model/force.hpp"
#include "ui/panels/control_rows.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/actions.hpp"

namespace feelforce::ui {
namespace {

/// The fold of a table that can be copied, renamed and deleted. True while open.
bool thing_fold(Workbench& bench, const std::string& thing, const std::string& title, std::string_view detail,
                bool is_selected) {
  const WithTallControls tall(ImGui::GetFontSize() + 2 * pt(metric::section_padding));
  reveal_if_asked(bench, thing);
  // Each selection has a fold of its own, so it starts open even if the user closed the table for another.
  ImGui::PushID(widget_label("", is_selected ? bench.tools.shown_for : "").c_str());
  const bool is_open = fold(thing, {title, detail, is_selected, true, buttons_width(1)});
  ImGui::PopID();
  const bool is_right_clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  same_line_at_end(buttons_width(1));
  Menu menu(thing + " menu", flat_button(thing + " menu", Icon::more) || is_right_clicked);
  if (!menu.is_open()) return is_open;
  if (!thing.starts_with("wall.") && menu.entry("Rename…")) ask_for_new_name(bench, thing);
  if (menu.entry("Duplicate")) bench.later([&bench, thing] { copy_things(bench, {thing}); });
  if (thing.starts_with("kind.") && menu.entry("New child kind…")) ask_for_new_kind(bench, title);
  ImGui::Separator();
  if (menu.entry("Delete")) bench.later([&bench, thing] { delete_things(bench, {thing}); });
  return is_open;
}

Control kind_control(const Model& model, const Group& group) {
  const bool is_kind = group.origin == Group::Origin::kind;
  const int own = group.traits->kind;
  const int kind = is_kind ? model.kinds[static_cast<std::size_t>(own)].parent : own;
  const ParamInfo info{
      .name = is_kind ? "parent" : "kind", .type = ParamType::kind, .help = "Whose values and forces it inherits."};
  return {group.path() + "." + info.name, info, Value::of_text(kind < 0 ? "" : model.group(kind).name)};
}

std::vector<Control> group_controls(const Session& session, const Group& group) {
  std::vector<Control> controls = controls_of(session.scene(), group.path());
  controls.insert(controls.begin(), kind_control(session.model(), group));
  if (session.editor.starting_scene().model().find_group(group.path()) < 0) return controls;
  // The running scene does not keep a new starting place, since moving a critter changes only the state.
  for (const Control& start : controls_of(session.editor.starting_scene(), group.path())) {
    const auto same = std::ranges::find(controls, start.path, &Control::path);
    if (edits_state(start.path) && same != controls.end()) *same = start;
  }
  return controls;
}

void group_section(Workbench& bench, const Group& group, bool is_selected) {
  std::string detail = group.origin == Group::Origin::kind ? "kind" : "critter";
  if (group.origin == Group::Origin::spawn) detail = fmt::format("spawn of {}", group.start.count);
  if (!thing_fold(bench, group.path(), group.name, detail, is_selected)) return;
  ImGui::PushID(group.path().c_str());
  const Traits& traits = *group.traits;
  const bool steers = std::ranges::any_of(traits.forces, [](const auto& force) { return force->steers(); });
  const bool is_vehicle =
      traits.turning.is_set() ||
      std::ranges::any_of(traits.force_infos, [](const ForceInfo& force) { return force.abilities.only_turns; });
  control_rows(bench, group.path(), group_controls(bench.session(), group), [&](const Control& control) {
    if (is_one_of(control, {"max_speed", "max_force", "policy"})) return steers;
    if (is_one_of(control, {"min_speed", "max_turn_rate", "min_turn_radius"})) return is_vehicle;
    if (is_one_of(control, {"shape", "size", "length", "spin"})) return traits.is_body();
    if (is_one_of(control, {"radius", "mass", "fixed"})) return !steers;
    if (is_one_of(control, {"solid"})) return !steers || !bench.session().model().walls.empty();
    if (is_one_of(control, {"motion"})) return !traits.fixed && (traits.forces.empty() || !traits.motion.empty());
    return is_one_of(control, {"count"});
  });
  state_lists(bench, group);
  part_lists(bench, group);
  ImGui::PopID();
  ImGui::Spacing();
}

void table_rows(Workbench& bench, const std::string& table) {
  for (const Control& control : controls_of(bench.session().scene(), table)) control_row(bench, control);
  ImGui::Spacing();
}

void table_section(Workbench& bench, const std::string& table, std::string_view title) {
  if (fold(table, {.title = title, .is_section = true})) table_rows(bench, table);
}

template <class Item>
void scenery_sections(Workbench& bench, const std::vector<Item>& items, const std::string& sort) {
  for (std::size_t at = 0; at < items.size(); ++at) {
    const std::string name = items[at].name.empty() ? std::to_string(at) : items[at].name;
    if (thing_fold(bench, sort + "." + name, name, sort, false)) table_rows(bench, sort + "." + name);
  }
}

/// The table that says most about the selected critter: its own if that declares a force, else the one that
/// declares its last.
std::string table_of_selection(const Session& session) {
  if (session.selection.index() < 0) return "";
  const WorldView view = session.view();
  const Critter critter = view.critter(session.selection.index());
  const auto& forces = critter.traits().forces;
  const std::string own = critter.group().path();
  const bool declares_one = std::ranges::any_of(forces, [&](const auto& force) { return force->owner == own; });
  return forces.empty() || declares_one ? own : forces.back()->owner;
}

/// The selection's tables come first in the panel, so a new selection scrolls it to the top.
void scroll_to_new_selection(Workbench& bench) {
  const Session& session = bench.session();
  const auto wall = session.selection.wall();
  const int index = session.selection.index();
  if (!wall && index < 0) return bench.tools.shown_for.clear();
  // A critter keeps its name through a restart, and not its id.
  std::string selection = wall ? fmt::format("wall {}", *wall) : session.state().name_of(session.model(), index);
  if (session.selection.has_several()) selection += " and more";
  if (std::exchange(bench.tools.shown_for, selection) == selection ||
      ImGui::GetCurrentWindow() == GImGui->ActiveIdWindow)
    return;
  ImGui::SetScrollY(0);
}

void description_section(Workbench& bench) {
  if (!fold("description", {.title = "Description", .is_section = true})) return;
  const Presentation& now = bench.session().presentation();
  control_row(bench, {"title",
                      {.name = "title", .type = ParamType::text, .help = "Shown above the world."},
                      Value::of_text(now.title)});
  control_row(bench, {"about",
                      {.name = "about", .type = ParamType::text, .help = "What it shows, and what to try."},
                      Value::of_text(now.about)});
}

void scene_tables(Workbench& bench) {
  const Model& model = bench.session().model();
  const int first = model.find_group(table_of_selection(bench.session()));
  const int index = bench.session().selection.index();
  const int own = index < 0 ? -1 : bench.session().state().group[index];
  scroll_to_new_selection(bench);
  if (const auto wall = bench.session().selection.wall()) {
    const std::string thing = fmt::format("wall.{}", *wall);
    const std::string& name = model.walls[*wall].name;
    if (thing_fold(bench, thing, name.empty() ? fmt::format("wall {}", *wall) : name, "wall", true)) {
      table_rows(bench, thing);
    }
  }
  const bool has_several = bench.session().selection.has_several();
  if (has_several) several_section(bench);
  if (own != first) group_section(bench, model.group(own), false);
  if (first >= 0) group_section(bench, model.group(first), !has_several);
  for (int at = 0; at < std::ssize(model.groups); ++at) {
    if (at != first && at != own && !is_unused_kind(bench.session(), at)) group_section(bench, model.group(at), false);
  }
  scenery_sections(bench, model.paths, "path");
  scenery_sections(bench, model.links, "link");
  scenery_sections(bench, model.ground, "ground");
  if (add_button("kind add", "kind")) ask_for_new_kind(bench, "");
  heading("Scene");
  description_section(bench);
  table_section(bench, "sim", "Simulation");
  table_section(bench, "world", "World");
  table_section(bench, "view", "View");
  if (model.terrain) table_section(bench, "terrain", "Terrain");
}

}  // namespace

void reveal_if_asked(Workbench& bench, const std::string& path) {
  if (bench.tools.reveal != path) return;
  bench.tools.reveal.clear();
  ImGui::SetNextItemOpen(true);
  ImGui::SetScrollHereY(0.3F);
}

void scene_panel(Workbench& bench) {
  tool_strip(bench);
  outliner(bench);
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 end = corner + ImGui::GetWindowSize() - ImVec2{0, style().WindowPadding.y + 1};
  // Each scene has its own folds and scrolling.
  ImGui::PushID(bench.scene_serial);
  begin_region("tables", {{corner.x, ImGui::GetCursorScreenPos().y + style().ItemSpacing.y}, end},
               {style().WindowPadding.x, 0}, true);
  scene_tables(bench);
  ImGui::EndChild();
  ImGui::PopID();
}

}  // namespace feelforce::ui
