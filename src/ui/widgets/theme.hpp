// The window's colours, fonts and sizes.
#pragma once

#include "draw/colour.hpp"
#include "ui/widgets/imgui.hpp"

namespace feelforce::ui {

namespace tone {
using draw::rgb;
inline constexpr draw::Rgba clear{0, 0, 0, 0};
inline constexpr draw::Rgba seam = rgb(0x272d3a);
inline constexpr draw::Rgba panel = rgb(0x171b23);
inline constexpr draw::Rgba raised = rgb(0x1e232e);
inline constexpr draw::Rgba field = rgb(0x262c39);
inline constexpr draw::Rgba hover = rgb(0x323a4b);
inline constexpr draw::Rgba fill = rgb(0x33507f);
inline constexpr draw::Rgba accent = rgb(0x6aa5ff);
inline constexpr draw::Rgba text = rgb(0xe3e7ee);
inline constexpr draw::Rgba prose = rgb(0xbfc6d2);
inline constexpr draw::Rgba dim = rgb(0x9aa4b5);
inline constexpr draw::Rgba good = rgb(0x5fd3a5);
inline constexpr draw::Rgba warning = rgb(0xf3c15f);
inline constexpr draw::Rgba bad = rgb(0xff8379);
}  // namespace tone

/// The sizes for which Dear ImGui's style has no field. They are in points; `pt` converts them.
namespace metric {
inline constexpr float tall_control = 28;    ///< The height of a control in a bar or a dialog.
inline constexpr float list_row = 24;        ///< The height of an entry in a menu or list.
inline constexpr float section_padding = 5;  ///< Round the title of a section that folds.
inline constexpr float mark = 6;             ///< The radius of a handle, or of a mark on the timeline.
inline constexpr float short_field = 76;     ///< The width of a control that holds a number,
inline constexpr float field = 124;          ///< of one that holds a name,
inline constexpr float long_field = 160;     ///< and of one that holds a long name.
inline constexpr float paragraph = 420;      ///< The width of a sentence: in a tooltip, a dialog or a text field.
}  // namespace metric

inline ImU32 packed(draw::Rgba colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }
/// A control's colour while the pointer is on it.
inline draw::Rgba highlighted(draw::Rgba colour) { return draw::blended(colour, tone::text, 0.09); }

enum class Face { regular, bold, small };

/// Loads the fonts and sets the style. `scale` is the screen's units to a point, and `sharpness` its pixels to a unit.
void apply_theme(float scale, float sharpness);
/// False if it is to be applied again before the next frame, for another screen or for letters that are not loaded.
bool is_theme_current(float scale, float sharpness);

inline const ImGuiStyle& style() { return ImGui::GetStyle(); }
/// The screen's units to a point.
float ui_scale();
/// Converts points to whole units of the screen.
inline float pt(float points) { return std::round(points * ui_scale()); }
inline ImVec2 pt(float x, float y) { return {pt(x), pt(y)}; }

/// Pops one of Dear ImGui's stacks at the end of a scope. Each class below pushes one.
class StyleScope {
 public:
  explicit StyleScope(void (*pop)()) : pop_(pop) {}
  StyleScope(const StyleScope&) = delete;
  StyleScope& operator=(const StyleScope&) = delete;
  ~StyleScope() { pop_(); }

 private:
  void (*pop_)();
};

struct WithFace : StyleScope {
  explicit WithFace(Face face) : StyleScope(ImGui::PopFont) {
    push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]);
  }
};

struct WithColour : StyleScope {
  WithColour(ImGuiCol part, draw::Rgba colour) : StyleScope([] { ImGui::PopStyleColor(); }) {
    ImGui::PushStyleColor(part, packed(colour));
  }
};

struct WithStyle : StyleScope {
  template <class FloatOrPair>
  WithStyle(ImGuiStyleVar variable, FloatOrPair value) : StyleScope([] { ImGui::PopStyleVar(); }) {
    ImGui::PushStyleVar(variable, value);
  }
};

/// Makes controls `height` tall, by padding them.
struct WithTallControls : WithStyle {
  explicit WithTallControls(float height = pt(metric::tall_control))
      : WithStyle(ImGuiStyleVar_FramePadding,
                  ImVec2{style().FramePadding.x, ImMax(std::floor((height - ImGui::GetFontSize()) / 2), 0.0F)}) {}
};

}  // namespace feelforce::ui
