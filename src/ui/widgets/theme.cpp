#include "ui/widgets/theme.hpp"

#include "ui/widgets/fonts.hpp"

namespace feelforce::ui {
namespace {

float theme_scale = 1;
float theme_sharpness = 0;

void set_theme_colours(ImGuiStyle& style) {
  const auto set = [&](draw::Rgba colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(colour));
  };
  set(tone::text, {ImGuiCol_Text});
  set(tone::dim, {ImGuiCol_TextDisabled});
  set(tone::panel, {ImGuiCol_WindowBg, ImGuiCol_CheckMark});
  set({0, 0, 0, 128}, {ImGuiCol_ModalWindowDimBg});
  set(tone::raised, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  set(tone::clear, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  set(tone::seam, {ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong, tab_bar_line_colour});
  set(tone::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_FrameBgActive});
  set(tone::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border,
                    ImGuiCol_ScrollbarGrab, ImGuiCol_Separator, ImGuiCol_TabHovered});
  set(tone::fill, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                   ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_PlotHistogram});
}

}  // namespace

float ui_scale() { return theme_scale; }

bool is_theme_current(float scale, float sharpness) {
  return !ImGui::GetIO().Fonts->Fonts.empty() && scale == theme_scale && sharpness == theme_sharpness &&
         !has_new_letters();
}

void apply_theme(float scale, float sharpness) {
  theme_scale = scale;
  theme_sharpness = sharpness;
  load_fonts(scale * sharpness);
  ImGui::GetIO().FontGlobalScale = 1 / sharpness;
  ImGui::GetIO().MouseDragThreshold = pt(3);

  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  set_theme_colours(style);
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 4};
  style.ItemInnerSpacing = {3, 4};
  style.CellPadding = {3, 2};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 10;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.TabRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.ScaleAllSizes(scale);
}

}  // namespace feelforce::ui
