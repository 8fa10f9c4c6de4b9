// The forces, listener and rules of one kind, critter or spawn, in the left panel.
#include <fmt/ranges.h>

#include <algorithm>

#include "session/editing/new_parts.hpp"
#include "session/editing/parts.hpp"
#include "sim/model/force_selection.hpp"
#include "sim/model/registry.hpp"
#include "ui/panels/control_rows.hpp"
#include "ui/panels/library_fold.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/actions.hpp"

namespace feelforce::ui {
namespace {

/// The force or rule that is being dragged to another place in its list.
PartPlace dragged_part;

/// A force, listener or rule as one group has it.
struct PartRow {
  Workbench& bench;
  const Group& group;
  const Part& part;

  PartPlace place() const { return {group.path(), part.path}; }
  /// The part's path in the table that declares it.
  std::string path() const { return part.owner + "." + part.path; }
  std::string list() const { return part.path.substr(0, part.path.rfind('.')); }
  std::string owner_name() const { return part.owner.substr(part.owner.find('.') + 1); }
  bool is_inherited() const { return part.owner != group.path(); }
  bool is_listener() const { return &part == group.traits->listener(); }
  bool is_force() const { return part.path.starts_with("forces."); }

  bool is_picked_by_chance() const {
    const auto* force = dynamic_cast<const Force*>(&part);
    return force != nullptr && blend_of(*group.traits, *force).policy->pick == Policy::Pick::by_chance;
  }

  /// The names of the parts in its list, its own included, and then an empty name for the end of the list.
  std::vector<std::string> siblings() const {
    std::vector<std::string> names;
    const auto gather = [&](const auto& parts) {
      for (const auto& other : parts) {
        if (other->path == list() + "." + other->name) names.push_back(other->name);
      }
    };
    gather(group.traits->forces);
    gather(group.traits->rules);
    names.emplace_back();
    return names;
  }

  void move(const PartPlace& moved, const std::string& before) const {
    bench.change([moved, list = list(), before](Value& document) { move_part(document, moved, list, before); });
  }

  void switch_on(bool is_on, const std::string& at) const {
    bench.later([&bench = bench, is_on, key = at + ".enabled"] {
      bench.editor.set_solo({});
      // Muting and unmuting leaves nothing in the file.
      const Edit reset = bench.session().editor.document().reset_of(key);
      const bool is_as_written = is_on && reset.value.is(Value::Type::none);
      bench.session().editor.apply(is_as_written ? reset : Edit{key, Value::of_flag(is_on)});
    });
  }

  void toggle_solo() const {
    bench.later([&editor = bench.editor, at = place()] { editor.set_solo(editor.solo() == at ? PartPlace() : at); });
  }

  void remove() const {
    if (!is_listener()) return bench.change([at = place()](Value& document) { remove_part(document, at); });
    bench.edit({group.path() + ".listener", is_inherited() ? Value::of_text("none") : Value()});
  }

  void override_here() const {
    bench.change([at = place()](Value& document) { override_part(document, at); });
    // Its table may move to the top, and leave the parent's force of the same name under the pointer.
    bench.later([&tools = bench.tools, copy = group.path() + "." + part.path] { tools.reveal = copy; });
  }

  void order_entries(Menu& menu) const {
    const std::vector<std::string> names = siblings();
    const auto at = std::ranges::find(names, part.name);
    if (menu.entry("Move up", "or drag", at != names.begin())) move(place(), *(at - 1));
    if (menu.entry("Move down", {}, names.end() - at > 2)) move(place(), *(at + 2));
    if (menu.entry("Duplicate")) bench.change([at = place()](Value& document) { duplicate_part(document, at); });
  }

  void menu(bool opens) const {
    Menu menu(path() + " menu", opens);
    if (!menu.is_open()) return;
    if (is_force() && menu.entry(bench.editor.solo() == place() ? "End solo" : "Solo")) toggle_solo();
    if (!is_listener()) order_entries(menu);
    if (is_inherited()) {
      ImGui::Separator();
      if (menu.entry("Mute here only", {}, part.enabled)) switch_on(false, group.path() + "." + part.path);
      if (menu.entry("Override here")) override_here();
      tip("Gives " + group.name + " a copy, which can be changed without changing " + owner_name() + "'s.");
    }
    if (!is_listener()) ImGui::Separator();
    if (menu.entry(is_inherited() && !is_listener() ? "Remove from " + owner_name() : "Remove")) remove();
  }

  /// The solo and menu buttons, which end the title's line.
  void buttons(bool offers_solo, bool opens_menu) const {
    const bool is_solo = bench.editor.solo() == place();
    same_line_at_end(buttons_width(offers_solo ? 2 : 1));
    if (offers_solo) {
      const std::string id = path() + " solo";
      if (is_solo ? icon_button(id, Icon::solo, {}, true) : flat_button(id, Icon::solo)) toggle_solo();
      tip(is_solo ? "End the solo" : "Solo: mute the other forces for now", "A solo is never saved.");
      same_line_close();
    }
    menu(flat_button(path() + " menu", Icon::more) || opens_menu);
  }

  /// The mute box and name. True if its controls are to be shown.
  bool title(draw::Rgba colour, bool starts_open) const {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const bool is_pointed_at =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::IsMouseHoveringRect(low, low + ImVec2{available_width(), ImGui::GetFrameHeight()});
    const bool offers_solo = is_force() && (is_pointed_at || bench.editor.solo() == place());
    if (checkbox(path() + ".enabled", "", part.enabled, colour)) switch_on(!part.enabled, path());
    tip(part.enabled ? "Mute it" : "Switch it back on", path() + ".enabled");
    same_line_close();
    const auto* force = dynamic_cast<const Force*>(&part);
    std::string type = part.type == part.name ? "" : part.type;
    if (force != nullptr && !force->gate.states.empty())
      type = fmt::format("in {}", fmt::join(force->gate.states, ", "));
    reveal_if_asked(bench, path());
    const bool is_open = fold(path(), {.title = part.name,
                                       .detail = is_inherited() ? "from " + owner_name() : type,
                                       .starts_open = starts_open,
                                       .spare = buttons_width(offers_solo ? 2 : 1),
                                       .colour = part.enabled ? tone::text : tone::dim});
    const bool opens_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    tip(part.help, path());
    if (!is_listener() && ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
      dragged_part = place();
      ImGui::SetDragDropPayload(is_force() ? "force" : "rule", nullptr, 0);
      text(part.name);
      ImGui::EndDragDropSource();
    }
    buttons(offers_solo, opens_menu);
    return is_open;
  }

  void controls() const {
    std::vector<Control> controls = controls_of(bench.session().scene(), part);
    std::erase_if(controls, [&](const Control& control) {
      if (control.info.name == "chance") return !is_picked_by_chance();
      return is_one_of(control, {"enabled", "name"}) || (control.info.name == "type" && !is_listener());
    });
    for (Control& control : controls) {
      if (control.info.type == ParamType::states) control.info.choices = group.traits->machine.names;
    }
    // When it acts comes before how.
    std::stable_partition(controls.begin(), controls.end(), [](const Control& control) {
      return control.info.type == ParamType::states || control.info.type == ParamType::condition;
    });
    ImGui::Indent(ImGui::GetFrameHeight());
    control_rows(bench, path(), controls, [&](const Control& control) {
      if (control.info.type == ParamType::states) return group.traits->machine.is_set();
      if (control.info.type == ParamType::condition) return !control.value.text.empty();
      if (bench.editor.document().baseline().written(control.path) != nullptr) return true;
      if (control.info.role == ParamRole::style) return control.value.text != control.info.choices.front();
      return !is_one_of(control,
                        {"offset", "include_children", "full_speed", "sidestep_angle", "threshold", "compensate"});
    });
    snippets();
    ImGui::Unindent(ImGui::GetFrameHeight());
  }

  void snippets() const {
    const auto* force = dynamic_cast<const Force*>(&part);
    for (const Snippet& snippet : force == nullptr ? std::vector<Snippet>() : force->snippets(*group.traits)) {
      field_name(snippet.label, true);
      if (button(path() + " copy " + snippet.label, "Copy", "Copies this code, with the present values.")) {
        ImGui::SetClipboardText(snippet.code.c_str());
      }
      small_print(snippet.code, tone::prose);
    }
  }

  void show(draw::Rgba colour, bool starts_open) const;
};

/// Lets a part of this group be dropped on the last item, and marks where it would go. True when it is.
bool takes_dropped_part(const Group& group, const char* sort, bool goes_below) {
  if (dragged_part.group != group.path() || !ImGui::BeginDragDropTarget()) return false;
  const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(sort, ImGuiDragDropFlags_AcceptPeekOnly);
  if (payload != nullptr) {
    const float half_gap = style().ItemSpacing.y / 2;
    const ImRect item = item_rect();
    const float y = goes_below ? item.Max.y + half_gap : item.Min.y - half_gap;
    ImGui::GetWindowDrawList()->AddLine({item.Min.x, y}, {item.Max.x, y}, packed(tone::accent), half_gap);
  }
  const bool is_dropped = payload != nullptr && payload->IsDelivery();
  ImGui::EndDragDropTarget();
  return is_dropped;
}

void PartRow::show(draw::Rgba colour, bool starts_open) const {
  ImGui::BeginGroup();
  if (title(colour, starts_open)) controls();
  ImGui::EndGroup();
  if (is_listener() || ImGui::GetDragDropPayload() == nullptr || dragged_part == place()) return;
  // What comes from above goes below, so that a drop on any neighbour is a move.
  const std::vector<std::string> names = siblings();
  const auto at = std::ranges::find(names, part.name);
  const bool goes_below =
      std::any_of(names.begin(), at, [&](const std::string& name) { return list() + "." + name == dragged_part.path; });
  if (takes_dropped_part(group, is_force() ? "force" : "rule", goes_below)) {
    move(dragged_part, goes_below ? *(at + 1) : *at);
  }
}

/// A searchable menu of the types, below the last item. Gives the one that is chosen.
template <class Base>
std::optional<PartType<Base>> type_menu(const std::string& id, bool opens, const std::vector<PartType<Base>>& types) {
  const Menu menu(id, opens);
  if (!menu.is_open()) return std::nullopt;
  std::vector<Choice> choices;
  for (const auto& type : types) choices.push_back({type.name, type.help});
  std::ranges::sort(choices, {}, &Choice::name);
  const auto name = search_list(id, choices);
  if (!name) return std::nullopt;
  return *std::ranges::find(types, *name, &PartType<Base>::name);
}

void force_adder(Workbench& bench, const Group& group, const std::string& list, const char* words) {
  const PartPlace place{group.path(), list};
  const std::string id = place.group + "." + list + " add";
  const bool opens = add_button(id, words);
  if (takes_dropped_part(group, "force", false)) {
    bench.change([moved = dragged_part, list](Value& document) { move_part(document, moved, list, ""); });
  }
  if (const auto type = type_menu(id, opens, bench.session().scene().registry().forces)) {
    bench.later([&bench, place, type] { add_part_of_type(bench, place, type->name, type->reads_file); });
  }
}

/// A longer list of forces starts folded, so that all of its names fit in the panel.
constexpr int most_open_forces = 5;

/// The members of one group of forces, or with −1 the critter's own list.
void force_rows(Workbench& bench, const Group& group, int parent) {
  const Traits& traits = *group.traits;
  for (int index = 0; index < traits.force_count(); ++index) {
    const Force& force = traits.force(index);
    if (force.parent != parent || force.owner.empty()) continue;
    if (force.purpose() == Purpose::player) heading("Listener");
    PartRow{bench, group, force}.show(bench.session().explanation.palette().of(force.label),
                                      traits.force_count() <= most_open_forces);
    if (force.blend() == nullptr) continue;
    ImGui::Indent();
    force_rows(bench, group, index);
    force_adder(bench, group, force.path + ".forces", "force in this group");
    ImGui::Unindent();
  }
}

/// The row of buttons that add a force, a rule or a listener.
void part_adders(Workbench& bench, const Group& group) {
  const Registry& registry = bench.session().scene().registry();
  force_adder(bench, group, "forces", "force");
  same_line_close();
  const std::string rules = group.path() + ".rules add";
  if (const auto type = type_menu(rules, add_button(rules, "rule"), registry.rules)) {
    bench.later([&bench, at = group.path(), type] {
      add_part_of_type(bench, {at, "rules"}, type->name, type->reads_file);
    });
  }
  if (!group.traits->machine.is_set()) {
    same_line_close();
    state_adder(bench, group);
  }
  if (group.traits->listener() != nullptr) return;
  same_line_close();
  const std::string listener = group.path() + ".listener add";
  if (const auto type = type_menu(listener, add_button(listener, "listener"), registry.listeners)) {
    bench.change([scene = bench.editor.authored(), at = group.path(), type](Value& document) {
      add_listener(document, scene, at, type->name);
    });
  }
}

}  // namespace

void force_adder_for_all(Workbench& bench, const std::vector<std::string>& tables) {
  std::vector<ForceType> types = bench.session().scene().registry().forces;
  std::erase_if(types, [](const ForceType& type) { return type.reads_file; });
  const auto type = type_menu("several add", add_button("several add", "force"), types);
  if (!type) return;
  bench.change([scene = bench.editor.authored(), tables, type](Value& document) {
    Value force = Value::of_table();
    force.set("type", Value::of_text(type->name));
    for (const std::string& table : tables) add_part(document, scene, {table, "forces"}, force);
  });
}

void part_lists(Workbench& bench, const Group& group) {
  const Traits& traits = *group.traits;
  const bool has_listener = traits.listener() != nullptr;
  if (traits.force_count() > (has_listener ? 1 : 0)) {
    heading(traits.blend.policy->is_ranked && traits.blend.members.size() > 1 ? "Forces, in order of priority"
                                                                              : "Forces");
  }
  force_rows(bench, group, -1);
  if (!traits.rules.empty()) heading("Rules");
  for (const auto& rule : traits.rules) PartRow{bench, group, *rule}.show(tone::dim, true);

  part_adders(bench, group);
  if (!traits.blend.members.empty()) library_fold(bench, group);
}

}  // namespace feelforce::ui
