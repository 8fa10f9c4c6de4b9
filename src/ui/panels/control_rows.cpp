#include "ui/panels/control_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/edit/edit_document.hpp"
#include "scene/load/angles.hpp"
#include "session/editing/things.hpp"
#include "session/editing/tidy.hpp"
#include "sim/integrators/integrator.hpp"
#include "ui/panels/gate_editors.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/slider.hpp"

namespace feelforce::ui {
namespace {

std::string plain_text(const Value& value) {
  if (value.is(Value::Type::none)) return "";
  return value.is(Value::Type::text) ? value.text : to_text(value);
}

std::vector<Choice> choices_for(const ParamInfo& info, const Model& model) {
  std::vector<Choice> choices;
  for (const std::string& name : info.choices) choices.push_back({name});
  if (info.name == "policy" && choices.empty()) {
    for (const auto& policy : policies()) choices.push_back({policy->name});
  }
  for (Choice& choice : choices) {
    for (const Integrator& integrator : integrators()) {
      if (integrator.name == choice.name) choice.help = integrator.help;
    }
    for (const auto& policy : policies()) {
      if (policy->name == choice.name) choice.help = policy->help;
    }
  }
  if (info.type == ParamType::kind) {
    for (const Kind& kind : model.kinds) choices.push_back({kind.name});
  } else if (info.type == ParamType::path) {
    for (const Path& path : model.paths) choices.push_back({path.name});
  }
  return choices;
}

std::optional<Value> edit_components(const Control& control, float width) {
  ParamInfo part = control.info;
  part.is_optional = false;
  if (part.type == ParamType::rotation) part.range = {-1, 1};
  if (control.value.items.size() > 2 && part.unit.size() > 3) part.unit.clear();  // The tooltip has it.
  const auto count = static_cast<float>(control.value.items.size());
  const float each = std::floor((width - style().ItemInnerSpacing.x * (count - 1)) / count);
  std::optional<Value> changed;
  ImGui::BeginGroup();
  for (std::size_t at = 0; at < control.value.items.size(); ++at) {
    if (at > 0) same_line_close();
    if (const auto number = slider(fmt::format("{}[{}]", control.path, at), part, control.value.items[at], each)) {
      changed = control.value;
      changed->items[at] = *number;
    }
  }
  ImGui::EndGroup();
  return changed;
}

std::optional<Value> edit_choice(const Control& control, const Model& model, float width) {
  // The brackets keep it apart from any real name.
  const std::string unset = "(default)";
  std::vector<Choice> choices = choices_for(control.info, model);
  if (control.info.type != ParamType::choice && !control.info.is_required) choices.insert(choices.begin(), {unset});
  const auto chosen = combo(control.path, control.value.text.empty() ? unset : control.value.text, choices, width);
  if (!chosen) return std::nullopt;
  return *chosen == unset ? Value{} : Value::of_text(*chosen);
}

/// A text box for the value as it would be written in the file.
std::optional<Value> edit_as_written(Workbench& bench, const Control& control, float width) {
  const auto typed = text_box(control.path, plain_text(control.value), width);
  if (!typed) return std::nullopt;
  if (typed->empty()) return Value{};
  if (control.info.type == ParamType::text) return Value::of_text(*typed);
  try {
    return parse_value(*typed);
  } catch (const InputError& error) {
    bench.session().run.report(error.what());
    return std::nullopt;
  }
}

std::optional<Value> edit_colour(Workbench& bench, const Control& control, float width) {
  constexpr unsigned long unset_grey = 0x808080;
  const std::string& written = control.value.text;
  const auto hex = written.starts_with('#') ? std::strtoul(written.c_str() + 1, nullptr, 16) : unset_grey;
  ImVec4 shade = ImGui::ColorConvertU32ToFloat4(packed(draw::rgb(static_cast<std::uint32_t>(hex))));
  const std::string picker = control.path + " picker";
  std::optional<Value> picked;
  ImGui::BeginGroup();
  const bool opens = ImGui::ColorButton(widget_label("", picker).c_str(), shade, ImGuiColorEditFlags_NoTooltip);
  probe::item(picker);
  if (const Menu menu(picker, opens); menu.is_open()) {
    if (ImGui::ColorPicker3("##picker", &shade.x, ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoInputs)) {
      const glm::ivec3 bytes{glm::round(glm::vec3{shade.x, shade.y, shade.z} * 255.0F)};
      picked = Value::of_text(fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b));
    }
  }
  same_line_close();
  const auto typed = edit_as_written(bench, control, width - buttons_width(1) - style().ItemInnerSpacing.x);
  ImGui::EndGroup();
  return typed ? typed : picked;
}

std::optional<Value> edit_value(Workbench& bench, const Control& control, float width) {
  const Value& value = control.value;
  switch (control.info.type) {
    case ParamType::flag:
      if (!checkbox(control.path, "", value.number != 0)) return std::nullopt;
      return Value::of_flag(value.number == 0);
    case ParamType::choice:
    case ParamType::kind:
    case ParamType::path:
      return edit_choice(control, bench.session().model(), width);
    case ParamType::colour:
      return edit_colour(bench, control, width);
    case ParamType::number:
    case ParamType::count:
      return slider(control.path, control.info, value, width);
    case ParamType::vector:
    case ParamType::axial:
    case ParamType::moments:
    case ParamType::rotation:
      if (value.is(Value::Type::number)) return slider(control.path, control.info, value, width);
      if (!value.items.empty()) return edit_components(control, width);
      break;
    case ParamType::condition:
      return edit_condition(control, bench.session().model(), width);
    case ParamType::states:
      return edit_states(control, "all", width);
    case ParamType::text:
    case ParamType::points:
    case ParamType::target:
      break;
  }
  return edit_as_written(bench, control, width);
}

void send_control_edits(Workbench& bench, const ParamInfo& info, std::vector<Edit> edits) {
  const Value& value = edits.front().value;
  const int other = bench.session().model().world.dimensions() == 2 ? 3 : 2;
  if (info.sets_dimensions && (value.is(Value::Type::none) ? 2 : value.number) == other) {
    return bench.change([other](Value& document) { set_dimensions(document, other); });
  }
  if (!info.file_suffix.empty() && lower_case(value.text).ends_with(info.file_suffix)) {
    // The editor looks for it beside the scene's file, wherever that has been saved since the run began.
    return bench.change([edits](Value& document) {
      for (const Edit& edit : edits) edit_document(document, edit);
    });
  }
  bench.later([&bench, edits = std::move(edits)] { bench.session().editor.apply_to_start(edits); });
}

void send_control_value(Workbench& bench, const Control& control, std::span<const std::string> other_paths,
                        const Value& value) {
  std::vector<Edit> edits{{control.path, as_typed(control.info, value)}};
  for (const std::string& path : other_paths) edits.push_back({path, edits.front().value});
  send_control_edits(bench, control.info, std::move(edits));
}

/// After a click on it, the next click in the world or the outliner gives the target.
void pick_button(Workbench& bench, const Control& control, std::span<const std::string> other_paths) {
  std::optional<Picking>& picking = bench.tools.picking;
  const bool is_picking = picking && picking->path == control.path;
  if (!icon_button(control.path + " pick", Icon::follow, "Pick the target by clicking it", is_picking)) return;
  if (is_picking) return picking.reset();
  picking = {control.path, [&bench, control, others = std::vector(other_paths.begin(), other_paths.end())](
                               const Value& target) { send_control_value(bench, control, others, target); }};
}

void control_tip(const Control& control) {
  if (!ImGui::IsItemHovered()) return;
  const ParamInfo& info = control.info;
  std::string note =
      control.path + (info.unit.empty() ? "" : ", in " + (is_shown_in_degrees(info) ? "degrees here" : info.unit));
  if (info.type == ParamType::number || info.type == ParamType::count) {
    note += "\nDrag, with Shift for fine steps, or click to type.";
    if (info.is_optional)
      note += info.is_automatic ? " For the default, type none." : " For none, type it or drag past the right end.";
  }
  if (needs_restart(control.path)) note += "\nChanging it restarts the scene.";
  tip(info.help, note);
}

void control_name(const Control& control, bool is_changed, float spare) {
  ImGui::AlignTextToFramePadding();
  const bool fits = text_size(control.info.name).x <= available_width() - spare;
  const WithFace face(fits ? Face::regular : Face::small);
  fitted_text(control.info.name, is_changed ? tone::accent : tone::dim, 0, spare);
  control_tip(control);
}

}  // namespace

bool more_fold(const std::string& id, std::ptrdiff_t count) {
  const WithFace face(Face::small);
  const WithTallControls low(ImGui::GetFontSize());
  return count > 0 && fold(id, {.title = fmt::format("{} more", count), .colour = tone::dim});
}

bool is_one_of(const Control& control, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, control.info.name) != names.end();
}

void control_rows(Workbench& bench, const std::string& id, std::vector<Control> controls,
                  const std::function<bool(const Control&)>& is_main) {
  const auto rest = std::stable_partition(controls.begin(), controls.end(), is_main);
  std::for_each(controls.begin(), rest, [&](const Control& one) { control_row(bench, one); });
  if (!more_fold(id + " more", controls.end() - rest)) return;
  std::for_each(rest, controls.end(), [&](const Control& one) { control_row(bench, one); });
}

void control_editor(Workbench& bench, const Control& control, float width, std::span<const std::string> other_paths) {
  const bool is_target = control.info.type == ParamType::target;
  if (is_target) width -= buttons_width(1) + style().ItemInnerSpacing.x;
  if (const auto value = edit_value(bench, control, width)) {
    const bool is_same_choice = control.info.type == ParamType::choice && value->text == control.value.text;
    if (!is_same_choice || !other_paths.empty()) send_control_value(bench, control, other_paths, *value);
  }
  if (control.info.type != ParamType::condition) control_tip(control);
  if (probe::is_on()) probe::fact(control.path, plain_text(control.value));
  if (!is_target) return;
  same_line_close();
  pick_button(bench, control, other_paths);
}

void control_row(Workbench& bench, const Control& control, std::span<const std::string> other_paths) {
  // The editor's share of the panel's width, whatever the row's indent. Three or four numbers need more than one.
  const bool has_components = control.info.type != ParamType::points && control.info.type != ParamType::target &&
                              control.info.type != ParamType::states;
  float share = control.value.items.size() > 2 && has_components ? 0.66F : 0.54F;
  if (control.info.type == ParamType::condition) share = 0.86F;
  const float editor = std::floor((available_width() + ImGui::GetCursorPosX() - style().WindowPadding.x) * share);
  const bool is_changed = bench.session().editor.is_changed(control.path);
  const float spare = editor + (is_changed ? buttons_width(1) : style().ItemInnerSpacing.x);
  control_name(control, is_changed, spare);
  if (is_changed) {
    same_line_at_end(spare);
    if (flat_button(control.path + " reset", Icon::restart, "Changed. Click to go back to the scene's value.")) {
      const Document& document = bench.session().editor.document();
      std::vector<Edit> resets{document.reset_of(control.path)};
      for (const std::string& path : other_paths) resets.push_back(document.reset_of(path));
      send_control_edits(bench, control.info, std::move(resets));
    }
  }
  // A long formula gets a line of its own.
  if (control.info.type == ParamType::text && text_size(control.value.text).x + 2 * style().FramePadding.x > editor)
    return control_editor(bench, control, available_width(), other_paths);
  same_line_at_end(editor);
  control_editor(bench, control, editor, other_paths);
}

}  // namespace feelforce::ui
