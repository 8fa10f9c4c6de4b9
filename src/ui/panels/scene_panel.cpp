// The left panel: every table of the scene, with a control for every key.
#include <fmt/format.h>

#include <algorithm>

#include "sim/force.hpp"
#include "sim/rule.hpp"
#include "ui/control_rows.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace feelforce::ui {
namespace {

bool is_one_of(const Control& control, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, control.info.name) != names.end();
}

/// A quiet row that unfolds the controls that are seldom wanted.
bool more_row(const std::string& id, std::ptrdiff_t count) {
  if (count == 0) return false;
  const WithFace face(Face::small);
  const bool is_open = fold_state(id, false, hot_area(id, {ImGui::GetContentRegionAvail().x, pt(16)}));
  const draw::Rgba colour = ImGui::IsItemHovered() ? tone::text : draw::faded(tone::dim, 0.8);
  draw_icon(is_open ? Icon::down : Icon::right, ImGui::GetItemRectMin() + pt(4, 8), packed(colour), 0.8F);
  text_in(ImGui::GetItemRectMin() + pt(14, 0), ImGui::GetItemRectMax(), fmt::format("{} more", count), colour);
  return is_open;
}

/// The controls for which `is_main` holds, then a fold with the rest.
void control_rows(Workbench& bench, const std::string& id, std::vector<Control> controls,
                  const std::function<bool(const Control&)>& is_main) {
  const auto rest = std::stable_partition(controls.begin(), controls.end(), is_main);
  const bool folds = controls.end() - rest > 1;
  std::for_each(controls.begin(), folds ? rest : controls.end(), [&](const Control& one) { control_row(bench, one); });
  if (!folds || !more_row(id + " more", controls.end() - rest)) return;
  std::for_each(rest, controls.end(), [&](const Control& one) { control_row(bench, one); });
}

/// The mute box and name of a force, listener or rule. True if its controls are to be shown.
bool part_title(Workbench& bench, const Part& part, const Group& group, draw::Rgba colour, bool starts_open) {
  const std::string path = part.owner + "." + part.path;
  if (tick_box(path + ".enabled", part.enabled, colour)) bench.edit({path + ".enabled", Value::of_flag(!part.enabled)});
  tip(part.enabled ? "Mute it" : "Switch it back on", path + ".enabled");
  ImGui::SameLine();
  const bool toggle = hot_area(path, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
  const bool is_open = fold_state(path, starts_open, toggle);
  tip(part.help, path);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax() - pt(18, 0);
  draw_icon(is_open ? Icon::down : Icon::right, {high.x + pt(10), (low.y + high.y) / 2}, packed(tone::dim));
  text_in(low, high, part.name, part.enabled ? tone::text : tone::dim);
  const float taken = text_size(part.name).x + pt(8);
  std::string detail = part.type == part.name ? "" : part.type;
  if (part.owner != group.path()) detail = "from " + part.owner.substr(part.owner.find('.') + 1);
  const WithFace face(Face::small);
  if (high.x - low.x > taken + pt(20)) text_in(low + ImVec2{taken, 0}, high, detail, tone::dim, 1);
  return is_open;
}

void part_rows(Workbench& bench, const Part& part, const Group& group, draw::Rgba colour, bool starts_open) {
  if (!part_title(bench, part, group, colour, starts_open)) return;
  std::vector<Control> controls = controls_of(bench.sandbox().scene(), part);
  std::erase_if(controls, [](const Control& control) { return is_one_of(control, {"enabled", "name", "type"}); });
  ImGui::Indent(pt(22));
  control_rows(bench, part.owner + "." + part.path, controls, [](const Control& control) {
    return !is_one_of(control, {"offset", "include_children", "chance", "style", "full_speed", "sidestep_angle",
                                "threshold", "compensate"});
  });
  ImGui::Unindent(pt(22));
}

void parts_of_group(Workbench& bench, const Group& group) {
  const Traits& traits = *group.traits;
  if (!traits.forces.empty()) heading(traits.blend.members.size() > 1 ? "Forces, in order of priority" : "Forces");
  for (const auto& force : traits.forces) {
    float indent = 0;
    for (int at = force->parent; at >= 0; at = traits.forces[static_cast<std::size_t>(at)]->parent) indent += pt(12);
    if (force->path == "listener") heading("Listener");
    if (indent > 0) ImGui::Indent(indent);
    part_rows(bench, *force, group, bench.sandbox().palette().of(*force), traits.forces.size() <= 5);
    if (indent > 0) ImGui::Unindent(indent);
  }
  if (!traits.rules.empty()) heading("Rules");
  for (const auto& rule : traits.rules) part_rows(bench, *rule, group, tone::dim, true);
}

std::vector<Control> group_controls(const Sandbox& sandbox, const Group& group) {
  std::vector<Control> controls = controls_of(sandbox.scene(), group.path());
  if (sandbox.tweaked().model().find_group(group.path()) < 0) return controls;
  // The running scene does not keep a new starting place, since moving a critter changes only the state.
  for (const Control& start : controls_of(sandbox.tweaked(), group.path())) {
    const auto same = std::ranges::find(controls, start.path, &Control::path);
    if (edits_state(start.path) && same != controls.end()) *same = start;
  }
  return controls;
}

void group_section(Workbench& bench, const Group& group, bool starts_open) {
  std::string detail = group.origin == Group::Origin::kind ? "kind" : "critter";
  if (group.origin == Group::Origin::spawn) detail = fmt::format("spawn of {}", group.start.count);
  if (!fold(group.path(), group.name, detail, starts_open)) return;
  ImGui::PushID(group.path().c_str());
  ImGui::Indent(pt(4));
  const Traits& traits = *group.traits;
  control_rows(bench, group.path(), group_controls(bench.sandbox(), group), [&](const Control& control) {
    if (is_one_of(control, {"max_speed", "max_force", "policy"})) return !traits.blend.members.empty();
    if (is_one_of(control, {"shape", "size", "length", "spin"})) return traits.is_body();
    if (is_one_of(control, {"radius", "mass"})) return traits.blend.members.empty();
    return is_one_of(control, {"count"});
  });
  parts_of_group(bench, group);
  ImGui::Unindent(pt(4));
  ImGui::PopID();
  ImGui::Dummy(pt(0, 2));
}

void table_section(Workbench& bench, const std::string& table, std::string_view title, std::string_view detail = {}) {
  if (!fold(table, title, detail, false)) return;
  ImGui::Indent(pt(4));
  for (const Control& control : controls_of(bench.sandbox().scene(), table)) control_row(bench, control);
  ImGui::Unindent(pt(4));
  ImGui::Dummy(pt(0, 2));
}

/// The table that says most about the selected critter: the one that declares its last force.
std::string table_of_selection(const Sandbox& sandbox) {
  if (sandbox.selected_index() < 0) return "";
  const Stage stage = sandbox.stage();
  const Critter critter = stage.critter(sandbox.selected_index());
  return critter.traits().forces.empty() ? critter.group().path() : critter.traits().forces.back()->owner;
}

/// The kind `bullet` exists in every scene, but most have no use for it.
bool is_unused_kind(const Sandbox& sandbox, int index) {
  const Group& group = sandbox.model().group(index);
  const Value* kinds = sandbox.scene().document().find("kind");
  const bool is_written = kinds != nullptr && kinds->find(group.name) != nullptr;
  return group.origin == Group::Origin::kind && !is_written && sandbox.state().births[index] == 0;
}

}  // namespace

void scene_panel(Workbench& bench) {
  const Model& model = bench.sandbox().model();
  // Each scene remembers its own folds.
  ImGui::PushID(bench.sandbox().opening());
  const int first = model.find_group(table_of_selection(bench.sandbox()));
  if (first >= 0) group_section(bench, model.groups[static_cast<std::size_t>(first)], true);
  for (int at = 0; at < std::ssize(model.groups); ++at) {
    if (at != first && !is_unused_kind(bench.sandbox(), at))
      group_section(bench, model.groups[static_cast<std::size_t>(at)], false);
  }
  heading("Scene");
  table_section(bench, "sim", "Simulation");
  table_section(bench, "world", "World");
  table_section(bench, "view", "View");
  if (model.terrain) table_section(bench, "terrain", "Terrain");
  for (const Path& path : model.paths) table_section(bench, "path." + path.name, path.name, "path");
  for (const Ground& ground : model.ground) table_section(bench, "ground." + ground.name, ground.name, "ground");
  ImGui::PopID();
}

}  // namespace feelforce::ui
