// Dear ImGui, with everything that differs between its versions 1.86 and 1.92.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

namespace feelforce::ui {

inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, font->LegacySize);
#else
  ImGui::PushFont(font);
#endif
}

/// A child window with no border, which keeps the window padding.
inline bool begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

/// The style's colour for the line under a tab bar, which it shares with the selected tab.
#if IMGUI_VERSION_NUM >= 19090
inline constexpr ImGuiCol tab_bar_line_colour = ImGuiCol_TabSelected;
#else
inline constexpr ImGuiCol tab_bar_line_colour = ImGuiCol_TabActive;
#endif

/// The style's colour for the inside of a ticked checkbox.
#if IMGUI_VERSION_NUM >= 19280
inline constexpr ImGuiCol ticked_box_colour = ImGuiCol_CheckboxSelectedBg;
#else
inline constexpr ImGuiCol ticked_box_colour = ImGuiCol_FrameBg;
#endif

inline ImRect item_rect() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

/// Keeps the wheel from also scrolling the panel that holds the last item.
inline void claim_mouse_wheel() {
#if IMGUI_VERSION_NUM >= 18900
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
  ImGui::SetItemUsingMouseWheel();
#endif
}

/// Opens a pop-up at `corner`, and not at the pointer. Unlike SetNextWindowPos, this keeps all of it on the screen.
inline void open_popup_at(const char* id, ImVec2 corner) {
  ImGui::OpenPopup(id);
  GImGui->OpenPopupStack.back().OpenPopupPos = corner;
}

/// Closes every menu, combo box and dialog. False if none was open.
inline bool close_popups() {
  if (GImGui->OpenPopupStack.empty()) return false;
  ImGui::ClosePopupToLevel(0, true);
  return true;
}

/// Whether a list is open above the dialog that is being drawn. If `closes`, it is closed.
inline bool close_inner_popups(bool closes) {
  const int depth = GImGui->BeginPopupStack.Size;
  if (GImGui->OpenPopupStack.Size <= depth) return false;
  if (closes) ImGui::ClosePopupToLevel(depth, true);
  return true;
}

/// Whether the user has just left the last item by pressing Escape.
inline bool is_item_cancelled() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Escape);
#else
  return ImGui::IsItemDeactivated() && ImGui::IsKeyPressedMap(ImGuiKey_Escape);
#endif
}

inline constexpr bool imgui_queues_keys = IMGUI_VERSION_NUM >= 18700;

/// Puts Ctrl+C and the like, in text boxes, where the user's layout has their letters. `key_of` gives GLFW's key for a
/// small letter. Newer versions do this themselves.
inline void place_text_box_shortcuts([[maybe_unused]] const auto& key_of) {
#if IMGUI_VERSION_NUM < 18700
  for (int at = 0; const char letter : {'a', 'c', 'v', 'x', 'y', 'z'})
    ImGui::GetIO().KeyMap[ImGuiKey_A + at++] = key_of(letter);
#endif
}

/// Older versions copy each font's file, which they do not need once its letters are drawn.
inline void finish_adding_fonts() {
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().Fonts->Build();
  ImGui::GetIO().Fonts->ClearInputData();
#endif
}

/// Call in each frame. The Tab key hides the panels, so it must not also move the focus to a text box.
inline void reserve_tab_key() {
#if IMGUI_VERSION_NUM >= 18900
  ImGui::SetKeyOwner(ImGuiKey_Tab, ImHashStr("panels"), ImGuiInputFlags_LockThisFrame);
#else
  ImGui::GetIO().KeyMap[ImGuiKey_Tab] = -1;
#endif
}

}  // namespace feelforce::ui
