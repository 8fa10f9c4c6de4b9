// In the left panel: what several selected critters have in common.
#include "session/editing/several.hpp"
#include "ui/panels/control_rows.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/actions.hpp"
#include "ui/tools/bindings.hpp"

namespace feelforce::ui {
namespace {

/// Working out what the tables share costs each frame as much as drawing all their controls would.
constexpr std::size_t most_shared_tables = 200;

void shared_rows(Workbench& bench, const std::string& id, std::vector<SharedControl> controls, bool is_force) {
  const auto rest = std::stable_partition(controls.begin(), controls.end(), [&](const SharedControl& control) {
    if (is_force)
      return control.is_mixed || !is_one_of(control, {"offset", "include_children", "chance", "states", "if"});
    return is_one_of(control, {"kind", "radius", "mass", "max_speed", "max_force", "fixed", "solid", "colour"});
  });
  const auto show = [&](SharedControl control) {
    if (control.is_mixed) control.info.help += " They differ, and this is the first one's. A change sets it for all.";
    if (control.is_mixed) control.info.name += " (mixed)";
    control_row(bench, control, control.other_paths);
  };
  std::for_each(controls.begin(), rest, show);
  if (more_fold(id + " more", controls.end() - rest)) std::for_each(rest, controls.end(), show);
}

}  // namespace

void several_section(Workbench& bench) {
  const Selection& selection = bench.session().selection;
  const std::vector<std::string> tables = selection.tables();
  const std::string title = fmt::format("{} critters", selection.critters().size());
  if (!fold("several", {title, "selected", true, true})) return;
  if (std::ranges::any_of(tables, [](const std::string& table) { return table.starts_with("spawn."); }))
    small_print("A change to a member of a spawn is a change to the whole spawn.");
  if (tables.size() > most_shared_tables)
    return small_print("They are too many to edit here. Edit their kind instead.");
  ImGui::PushID("several");
  for (const SharedSection& section : shared_controls(bench.session().scene(), tables)) {
    const bool is_force = !section.title.empty();
    if (is_force && !fold("several " + section.title, {.title = section.title, .detail = "on all of them"})) continue;
    shared_rows(bench, "several " + section.title, section.controls, is_force);
  }
  force_adder_for_all(bench, tables);
  for (const auto& [name, words] : {std::pair{"copy", "Duplicate"}, std::pair{"delete", "Delete"}}) {
    ImGui::SameLine();
    const Binding& binding = binding_named(name);
    if (button(std::string("several ") + name, words, binding.tooltip())) binding.act_later(bench);
  }
  ImGui::PopID();
  ImGui::Spacing();
}

}  // namespace feelforce::ui
