#include "ui/shell/key_events.hpp"

#include <GLFW/glfw3.h>

#include "base/utf8.hpp"
#include "ui/widgets/imgui.hpp"
// After imgui.h, which it needs.
#include <imgui_impl_glfw.h>

namespace feelforce::ui {
namespace {

/// The user can switch layouts at any time, and GLFW has no event for that.
void read_key_layout() {
  KeyLayout& layout = key_layout();
  for (const auto& entry : layout.characters()) {
    const char* name = glfwGetKeyName(entry.first, 0);
    std::string_view letters = name == nullptr ? "" : name;
    layout.set(entry.first, letters.empty() ? 0 : take_letter(letters).code);
  }
  place_text_box_shortcuts([&](char letter) {
    const int key = layout.key_with(static_cast<unsigned>(letter));
    return key != 0 ? key : static_cast<int>(capital_of(static_cast<unsigned>(letter)));
  });
}

/// Windows reports AltGr as Ctrl with Alt.
bool has_control(const KeyEvents::Event& event) {
  return (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 && (event.modifiers & GLFW_MOD_ALT) == 0;
}

/// Whether it is a press that a text box acts on by the key, and not by a typed character.
bool is_editing_press(const KeyEvents::Event& event) {
  const bool is_modifier = event.key >= GLFW_KEY_LEFT_SHIFT;
  const bool types = event.key < GLFW_KEY_ESCAPE || (event.key >= GLFW_KEY_KP_0 && event.key != GLFW_KEY_KP_ENTER);
  return event.character == 0 && event.action == GLFW_PRESS && !is_modifier && (!types || has_control(event));
}

void see_key_event(const KeyEvents::Event& event, Keyboard& keyboard) {
  if (event.character != 0) {
    // A character follows the press that typed it.
    if (!keyboard.strokes.empty()) keyboard.strokes.back().character = event.character;
  } else if (event.action == GLFW_RELEASE) {
    keyboard.down.erase(event.key);
  } else {
    if (event.action == GLFW_PRESS && !has_control(event)) keyboard.down.insert(event.key);
    // With Alt, a key counts only for what it types.
    keyboard.strokes.push_back({.key = (event.modifiers & GLFW_MOD_ALT) == 0 ? event.key : 0,
                                .with_control = has_control(event),
                                .is_repeat = event.action == GLFW_REPEAT,
                                .with_shift = (event.modifiers & GLFW_MOD_SHIFT) != 0});
  }
}

}  // namespace

void KeyEvents::hand_over(GLFWwindow* window, Keyboard& keyboard) {
  // On Wayland, GLFW has no layout to ask about until there is a keyboard.
  if (!waiting_.empty() || glfwGetWindowAttrib(window, GLFW_FOCUSED) == GLFW_TRUE) read_key_layout();
  keyboard.strokes.clear();
  std::set<int> released;
  bool has_typed = false;
  while (!waiting_.empty()) {
    const Event event = waiting_.front();
    const bool needs_own_frame = !imgui_queues_keys && is_editing_press(event);
    if (needs_own_frame && (has_typed || released.contains(event.key))) return;
    waiting_.pop_front();
    see_key_event(event, keyboard);
    if (event.character != 0) {
      ImGui_ImplGlfw_CharCallback(window, event.character);
      has_typed = true;
    } else {
      ImGui_ImplGlfw_KeyCallback(window, event.key, event.scancode, event.action, event.modifiers);
      if (event.action == GLFW_RELEASE) released.insert(event.key);
    }
    if (needs_own_frame) return;
  }
}

}  // namespace feelforce::ui
