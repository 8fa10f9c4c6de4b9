// Thin wrappers round Dear ImGui's widgets. Each takes its text literally (never as a format, nor cut at "##"), and
// tells the tests' probe where it is. `id` must be unique in its window, and is the name by which tests find the
// control. For anything else, panels call Dear ImGui directly.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ui/widgets/icons.hpp"
#include "ui/widgets/text.hpp"

namespace feelforce::ui {

/// The label that makes a Dear ImGui widget show exactly `words`, and keep its state under `id`.
std::string widget_label(std::string_view words, std::string_view id);

/// `help` is the tooltip. A button that `is_on` is highlighted. With no `width` it fits its words.
bool button(const std::string& id, std::string_view words, std::string_view help = {}, bool is_on = false,
            float width = 0);
bool icon_button(const std::string& id, const Icon& icon, std::string_view help, bool is_on = false);
/// One of the answers in a dialog, which are all about as wide.
bool dialog_button(const std::string& id, std::string_view words, bool is_default = false);
/// An icon button with no fill, for the end of a row or a title.
bool flat_button(const std::string& id, const Icon& icon, std::string_view help = {});
/// "+ words", with no fill.
bool add_button(const std::string& id, std::string_view words);
/// True when clicked; the caller changes the value.
bool checkbox(const std::string& id, std::string_view words, bool is_ticked, draw::Rgba colour = tone::accent);
/// A row of a list, or the whole row of a table if it is in the first cell. True when clicked.
bool selectable(const std::string& id, std::string_view words, bool is_selected = false, float height = 0);
/// An invisible button, for what draws itself: the world, a chart, the timeline.
bool hot_area(const std::string& id, ImVec2 size, ImGuiButtonFlags buttons = 0);

/// Changes `content` as it is typed, and shows `hint` while it is empty. True on Enter.
bool text_field(const std::string& id, std::string& content, float width, const char* hint = "");
/// Shows a value that the caller owns, on as many lines as it has. Gives the new text once the user has changed it and
/// left the box.
std::optional<std::string> text_box(const std::string& id, std::string content, float width);
/// Call when an error is shown. If a box has just given its text and the value has not changed, the box shows that text
/// in red, to be mended, until Escape is pressed in it or the value changes.
void keep_refused_text();

struct Fold {
  std::string_view title;
  std::string_view detail;   ///< Small print on the right.
  bool starts_open = false;  ///< It follows this until the user clicks it.
  bool is_section = false;   ///< A filled bar with a bold title, and not a plain row.
  float spare = 0;           ///< The width to leave free on its right, for buttons.
  draw::Rgba colour = tone::text;
};

/// A tree node that hides what follows it. True while open.
bool fold(const std::string& id, const Fold& look);

// Layout.

inline float available_width() { return ImGui::GetContentRegionAvail().x; }
/// The width of a row of icon buttons that are joined by `same_line_close`.
float buttons_width(int count);
/// ImGui::SameLine, with the gap between the parts of one control.
void same_line_close();
/// ImGui::SameLine, with the gap between unrelated controls.
void same_line_apart();
/// ImGui::SameLine, such that items of this total width end the line.
void same_line_at_end(float width);
/// Writes the name of the control that comes next on the line.
void field_name(std::string_view name, bool starts_row = false);

/// Widths of a table's columns, other than a fixed one.
namespace column {
inline constexpr float fit = 0;       ///< As wide as its content. Fill it with `text`, not with `cell`.
inline constexpr float stretch = -1;  ///< A share of what is left. `2 * stretch` is two shares.
}  // namespace column

/// ImGui::BeginTable with these columns. If it is true, call ImGui::EndTable after the rows.
bool begin_table(const char* id, std::initializer_list<float> widths, ImGuiTableFlags flags = 0);
/// Goes to a table's next cell, and writes a line of `fitted_text` in it.
void cell(std::string_view words, draw::Rgba colour = tone::text, float align = 0);

/// Starts a child window at a place on the screen. Call ImGui::EndChild after it.
void begin_region(const char* id, const ImRect& place, ImVec2 padding, bool scrolls = false);
/// Starts a window that fits its content and lies over the panels. `pivot` is the point of it that goes `at`, from
/// (0, 0) for its top left to (1, 1). Call ImGui::End after it.
void begin_card(const char* id, ImVec2 at, ImVec2 pivot, draw::Rgba tint, ImGuiWindowFlags flags = 0);

}  // namespace feelforce::ui
