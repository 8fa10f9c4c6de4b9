// The states and transitions of one kind, critter or spawn, in the left panel.
#include "draw/states.hpp"
#include "scene/load/value_of.hpp"
#include "session/editing/documents.hpp"
#include "session/editing/states.hpp"
#include "ui/panels/control_rows.hpp"
#include "ui/panels/gate_editors.hpp"

namespace feelforce::ui {
namespace {

/// Queues `change(document, scene, arguments...)`.
template <class Change, class... Arguments>
void change_states(Workbench& bench, Change change, Arguments... arguments) {
  bench.change([change, ... arguments = std::move(arguments), &editor = bench.editor](Value& document) {
    change(document, editor.authored(), arguments...);
  });
}

void state_row(Workbench& bench, const Group& group, int state) {
  const StateMachine& machine = group.traits->machine;
  const std::string& name = machine.names[static_cast<std::size_t>(state)];
  const std::string id = group.path() + ".states." + name;
  ImGui::AlignTextToFramePadding();
  colour_dot(draw::state_colour(state));
  fitted_text(name, tone::text, 0, pt(metric::short_field));
  const bool is_right_clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  if (state == machine.first) {
    ImGui::SameLine();
    const WithFace face(Face::small);
    fitted_text("first", tone::dim, 1, buttons_width(1) + style().ItemSpacing.x);
  }
  same_line_at_end(buttons_width(1));
  Menu menu(id + " menu", flat_button(id + " menu", Icon::more) || is_right_clicked);
  if (!menu.is_open()) return;
  if (menu.entry("Start in this state", {}, state != machine.first))
    change_states(bench, set_first_state, group.path(), name);
  if (menu.entry("Rename…")) {
    bench.tools.prompt = Prompt{"Rename " + name, "Transitions, forces and conditions that name it will follow.", name,
                                [&bench, at = group.path(), name](const std::string& typed) {
                                  change_states(bench, rename_state, at, name, typed);
                                }};
  }
  ImGui::Separator();
  if (menu.entry("Remove")) change_states(bench, remove_state, group.path(), name);
  tip("Removes its transitions too, and mutes the forces that act only in it.");
}

void transition_menu(Workbench& bench, const Transition& transition) {
  const std::string& path = transition.gate.place;
  Menu menu(path + " menu", flat_button(path + " menu", Icon::more));
  if (!menu.is_open()) return;
  if (menu.entry(transition.enabled ? "Mute" : "Switch back on"))
    bench.edit({path + ".enabled", transition.enabled ? Value::of_flag(false) : Value()});
  if (menu.entry("Move up", "the first that holds wins", !path.ends_with(".0")))
    bench.change([path](Value& document) { raise_transition(document, path); });
  ImGui::Separator();
  if (menu.entry("Remove")) change_states(bench, edit_transition, Edit{path, {}});
}

void transition_rows(Workbench& bench, const StateMachine& machine, Transition transition) {
  const std::string& path = transition.gate.place;
  const std::vector<Control> controls = controls_of(transition.params(), path, 2);
  const auto control = [&](ParamType type) {
    return *std::ranges::find_if(controls, [&](const Control& each) { return each.info.type == type; });
  };
  const WithStyle faint(ImGuiStyleVar_Alpha, transition.enabled ? 1.0F : 0.5F);
  const float gaps = 3 * style().ItemInnerSpacing.x;
  const float width = std::floor((available_width() - buttons_width(1) - text_size("→").x - gaps) / 2);
  Control from = control(ParamType::states);
  from.info.choices = machine.names;
  if (auto states = edit_states(from, "any state", width)) {
    if (states->items.size() == 1) states = Value(states->items.front());
    change_states(bench, edit_transition, Edit{from.path, *states});
  }
  tip(from.info.help, from.path);
  same_line_close();
  text("→", tone::dim);
  same_line_close();
  std::vector<Choice> choices;
  for (const std::string& name : machine.names) choices.push_back({name});
  if (const auto to = combo(path + ".to", transition.to, choices, width))
    change_states(bench, edit_transition, Edit{path + ".to", Value::of_text(*to)});
  same_line_close();
  transition_menu(bench, transition);
  ImGui::Indent(ImGui::GetFrameHeight() / 2);
  control_row(bench, control(ParamType::condition));
  ImGui::Unindent(ImGui::GetFrameHeight() / 2);
  ImGui::Spacing();
}

}  // namespace

void state_adder(Workbench& bench, const Group& group) {
  if (!add_button(group.path() + ".states add", "state")) return;
  const std::vector<std::string>& names = group.traits->machine.names;
  bench.tools.prompt =
      Prompt{"New state", "A force can act in some states only, and transitions lead from one state to another.",
             unused_name(names.empty() ? "patrol" : "chase", {names.begin(), names.end()}),
             [&bench, at = group.path()](const std::string& name) { change_states(bench, add_state, at, name); }};
}

void state_lists(Workbench& bench, const Group& group) {
  const StateMachine& machine = group.traits->machine;
  if (!machine.is_set()) return;
  heading("States");
  for (int state = 0; state < std::ssize(machine.names); ++state) state_row(bench, group, state);
  state_adder(bench, group);
  heading("Transitions");
  for (const Transition& transition : machine.transitions) transition_rows(bench, machine, transition);
  if (add_button(group.path() + ".transitions add", "transition")) change_states(bench, add_transition, group.path());
}

}  // namespace feelforce::ui
