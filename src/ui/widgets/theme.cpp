#include "ui/widgets/theme.hpp"

#include <array>
#include <map>

namespace feelforce {
/// Inter's faces by their files' names, if the build found them.
std::map<std::string_view, std::string_view> font_files();
}  // namespace feelforce

namespace feelforce::ui {
namespace {

float theme_scale = 1;

void add_face(const char* name, float points, float sharpness) {
  // Latin, Greek, Cyrillic, punctuation, superscripts, arrows and the minus sign.
  static constexpr std::array<ImWchar, 15> ranges{0x20,   0x17f,  0x391,  0x3c9,  0x400,  0x45f,  0x2013, 0x2026,
                                                  0x2070, 0x2079, 0x2190, 0x2193, 0x2212, 0x2212, 0};
  ImFontConfig config;
  config.SizePixels = std::round(pt(points) * sharpness);
  config.RasterizerMultiply = 1.15F;
  for (const auto& [file, bytes] : font_files()) {
    if (!file.starts_with(std::string(name) + ".")) continue;
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               config.SizePixels, &config, ranges.data());
    return;
  }
  config.SizePixels = std::round(pt(13) * sharpness);
  ImGui::GetIO().Fonts->AddFontDefault(&config);
}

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

void apply_theme(float scale, float sharpness) {
  theme_scale = scale;
  // Fonts are found by their index, which is their place in the enum Face.
  add_face("Inter-Regular", 16, sharpness);
  add_face("Inter-SemiBold", 16, sharpness);
  add_face("Inter-Medium", 14, sharpness);
  ImGui::GetIO().FontGlobalScale = 1 / sharpness;
  ImGui::GetIO().MouseDragThreshold = pt(3);

  ImGuiStyle& style = ImGui::GetStyle();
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
