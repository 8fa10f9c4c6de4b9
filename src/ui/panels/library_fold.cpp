#include "ui/panels/library_fold.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/library_values.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/slider.hpp"

namespace feelforce::ui {
namespace {

/// The user's game is the same whichever critter or scene is in view.
struct UsersLibrary {
  const SteeringLibrary* chosen = nullptr;
  double units_per_metre = 1;
} users_library;

/// The share of a row that its editor takes. The libraries' names are longer than ours.
constexpr float library_editor_share = 0.36F;

/// Writes a row's name, and leaves the cursor where its editor goes. Gives the editor's width.
float library_row_name(std::string_view name, std::string_view help, float share = library_editor_share) {
  const float editor = std::floor(available_width() * share);
  const float spare = editor + style().ItemInnerSpacing.x;
  ImGui::AlignTextToFramePadding();
  {
    const WithFace face(text_size(name).x <= available_width() - spare ? Face::regular : Face::small);
    fitted_text(name, tone::dim, 0, spare);
  }
  tip(help);
  same_line_at_end(editor);
  return editor;
}

const SteeringLibrary& library_chooser(const Group& group) {
  const SteeringLibrary* shown = users_library.chosen == nullptr ? library_in_use(*group.traits) : users_library.chosen;
  if (shown == nullptr) shown = &steering_libraries().front();
  std::vector<Choice> choices;
  for (const SteeringLibrary& library : steering_libraries()) choices.push_back({std::string(library.title)});
  if (const auto title = combo(group.path() + " library", shown->title, choices, available_width())) {
    shown = users_library.chosen = &*std::ranges::find(steering_libraries(), *title, &SteeringLibrary::title);
  }
  const float width = library_row_name("units to the metre", "The game's unit of length, such as 64 for pixels.");
  const auto scale = slider(group.path() + " library scale", {.range = {0.1, 200}, .is_logarithmic = true},
                            Value::of_number(users_library.units_per_metre), width);
  if (scale && scale->number > 0) users_library.units_per_metre = scale->number;
  return *shown;
}

/// The slider of our key, with its range in the library's terms.
ParamInfo library_slider_info(const LibraryValue& value, const ConversionBasis& basis) {
  const ParamInfo& ours = value.controls.front().info;
  // The inverse of a gain has no upper end, so it gets the times that games use.
  if (value.term->conversion == LibraryTerm::Conversion::mass_over) return {.range = {0.01, 2}, .is_logarithmic = true};
  const double one_end = value.term->to_library(ours.range.low, basis);
  const double other_end = value.term->to_library(ours.range.high, basis);
  return {.range = {std::min(one_end, other_end), std::max(one_end, other_end)},
          .is_optional = ours.is_optional,
          .is_logarithmic = ours.is_logarithmic,
          .is_automatic = ours.is_automatic};
}

void library_value_row(Workbench& bench, const std::string& id, const LibraryValues& values,
                       const LibraryValue& value) {
  const std::string_view unit = value.term->unit.name;
  const std::string help =
      fmt::format("{}{}{}. Here it is {}.", value.term->name, unit.empty() ? "" : ", in ", unit, value.term->key);
  const float width = library_row_name(value.term->name, help);
  const Value shown = value.number == unlimited ? Value::of_text("none") : Value::of_number(value.number);
  const auto changed = slider(id, library_slider_info(value, values.basis), shown, width);
  tip(help);
  probe::fact(id, value.number);
  if (!changed) return;
  if (changed->is(Value::Type::number) || lower_case(changed->text) == "none") {
    bench.edit(bench.main, values.edits_to_set(value, changed->is(Value::Type::number) ? changed->number : unlimited));
  } else {
    bench.session().run.report(fmt::format("{} must be a number, not {}", value.term->name, in_quotes(changed->text)));
  }
}

void follow_library(Workbench& bench, const std::string& table, const SteeringLibrary& library) {
  try {
    bench.session().editor.apply(edits_to_follow(bench.session().scene(), table, library));
  } catch (const InputError& error) {
    bench.session().run.report(error.what());
  }
}

void library_buttons(Workbench& bench, const Group& group, const LibraryValues& values) {
  if (button(group.path() + " library copy", "Copy", "Copies these values as text.")) {
    ImGui::SetClipboardText(values.text().c_str());
  }
  if (values.cures.empty()) return;
  same_line_close();
  if (button(
          group.path() + " library follow", "Steer as it does",
          "Sets the styles, the policy and the integrator to the library's, so that the scene moves as the game will.",
          true)) {
    bench.later([&bench, table = group.path(), library = values.library] { follow_library(bench, table, *library); });
  }
}

}  // namespace

void library_fold(Workbench& bench, const Group& group) {
  if (!fold(group.path() + " in library", {.title = "In your library", .colour = tone::dim})) return;
  const SteeringLibrary& library = library_chooser(group);
  const LibraryValues values = library_values(bench.session().scene(), group, library, users_library.units_per_metre);
  library_buttons(bench, group, values);
  for (const LibraryObject& object : values.objects) {
    heading(object.title());
    for (const LibraryValue& value : object.values) {
      library_value_row(bench, group.path() + " library " + object.path_of(value), values, value);
    }
    for (const std::string& difference : object.differences) small_print(difference, tone::warning);
    if (!object.remark.empty()) small_print(object.remark);
  }
}

}  // namespace feelforce::ui
