#include "ui/shell/browser/page_input.hpp"

#include <GLFW/glfw3.h>

#include <map>
#include <string>

#include "base/browser_page.hpp"
#include "ui/widgets/imgui.hpp"

namespace feelforce::ui {
namespace {

using PageEvent = emscripten::val;

/// A page is told what the clipboard holds only as it is pasted.
std::string pasted_text;

struct NamedKey {
  int key = 0;
  ImGuiKey in_text_boxes = -1;
};

/// By the name that web/input.js gives. Letters and digits need no table.
const std::map<std::string, NamedKey> named_keys{{"ArrowLeft", {GLFW_KEY_LEFT, ImGuiKey_LeftArrow}},
                                                 {"ArrowRight", {GLFW_KEY_RIGHT, ImGuiKey_RightArrow}},
                                                 {"ArrowUp", {GLFW_KEY_UP, ImGuiKey_UpArrow}},
                                                 {"ArrowDown", {GLFW_KEY_DOWN, ImGuiKey_DownArrow}},
                                                 {"PageUp", {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp}},
                                                 {"PageDown", {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown}},
                                                 {"Home", {GLFW_KEY_HOME, ImGuiKey_Home}},
                                                 {"End", {GLFW_KEY_END, ImGuiKey_End}},
                                                 {"Delete", {GLFW_KEY_DELETE, ImGuiKey_Delete}},
                                                 {"Backspace", {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace}},
                                                 {"Enter", {GLFW_KEY_ENTER, ImGuiKey_Enter}},
                                                 {"Escape", {GLFW_KEY_ESCAPE, ImGuiKey_Escape}},
                                                 {"Space", {GLFW_KEY_SPACE}},
                                                 {"Tab", {GLFW_KEY_TAB}},
                                                 {"F1", {GLFW_KEY_F1}},
                                                 {"BracketLeft", {GLFW_KEY_LEFT_BRACKET}},
                                                 {"BracketRight", {GLFW_KEY_RIGHT_BRACKET}},
                                                 {"Comma", {GLFW_KEY_COMMA}},
                                                 {"Period", {GLFW_KEY_PERIOD}},
                                                 {"Minus", {GLFW_KEY_MINUS}},
                                                 {"Equal", {GLFW_KEY_EQUAL}},
                                                 {"Slash", {GLFW_KEY_SLASH}}};

/// GLFW's number for the key, or 0. That of a letter or digit is its capital.
int key_of(const PageEvent& event) {
  const auto name = event["name"].as<std::string>();
  if (const auto named = named_keys.find(name); named != named_keys.end()) return named->second.key;
  return name.starts_with("Key") || name.starts_with("Digit") ? name.back() : 0;
}

/// To Dear ImGui a key is down for one frame. The browser repeats it, and on a Mac reports no release under Command.
void tap_in_imgui(int key) {
  ImGui::GetIO().KeysDown[key] = true;
  ImGui::GetIO().KeysDownDuration[key] = -1;
}

void see_key_down(const PageEvent& event, Keyboard& keyboard) {
  const Keystroke stroke{.key = key_of(event),
                         .with_control = event["control"].as<bool>(),
                         .character = event["character"].as<unsigned>(),
                         .is_repeat = event["repeat"].as<bool>(),
                         .with_shift = event["shift"].as<bool>()};
  keyboard.strokes.push_back(stroke);
  if (stroke.character == 0 || stroke.with_control) {
    tap_in_imgui(stroke.character == 0 ? stroke.key : static_cast<int>(capital_of(stroke.character)));
  } else {
    ImGui::GetIO().AddInputCharacter(stroke.character);
  }
  if (!stroke.with_control) keyboard.down.insert(stroke.key);
  // A page learns of the keyboard's layout only as its keys are pressed.
  if (event["isUnmodified"].as<bool>()) key_layout().set(stroke.key, stroke.character);
}

void see_page_event(const PageEvent& event, Keyboard& keyboard) {
  ImGuiIO& io = ImGui::GetIO();
  const auto type = event["type"].as<std::string>();
  io.KeyCtrl = event["control"].as<bool>();
  io.KeyShift = event["shift"].as<bool>();
  if (type == "pointer") {
    io.MousePos = {event["x"].as<float>(), event["y"].as<float>()};
    const auto buttons = event["buttons"].as<unsigned>();
    for (unsigned button = 0; button < 3; ++button) io.MouseDown[button] = (buttons >> button & 1U) != 0;
  } else if (type == "leave") {
    io.MousePos = {-FLT_MAX, -FLT_MAX};
  } else if (type == "wheel") {
    io.MouseWheelH += event["x"].as<float>();
    io.MouseWheel += event["y"].as<float>();
  } else if (type == "keydown") {
    see_key_down(event, keyboard);
  } else if (type == "keyup") {
    keyboard.down.erase(key_of(event));
  } else if (type == "paste") {
    pasted_text = event["text"].as<std::string>();
    tap_in_imgui(GLFW_KEY_V);
  } else if (type == "blur") {
    keyboard.down.clear();
  }
}

}  // namespace

void connect_page_input() {
  ImGuiIO& io = ImGui::GetIO();
  for (const auto& [name, named] : named_keys) {
    if (named.in_text_boxes >= 0) io.KeyMap[named.in_text_boxes] = named.key;
  }
  place_text_box_shortcuts([](char letter) { return static_cast<int>(capital_of(static_cast<unsigned>(letter))); });
  io.GetClipboardTextFn = [](void* /*data*/) { return pasted_text.c_str(); };
  io.SetClipboardTextFn = [](void* /*data*/, const char* text) {
    browser::page().call<void>("copy", std::string(text));
  };
}

bool take_page_input(Keyboard& keyboard) {
  keyboard.strokes.clear();
  std::ranges::fill(ImGui::GetIO().KeysDown, false);
  const auto events = browser::page()["input"].call<emscripten::val>("take");
  for (const PageEvent& event : events) see_page_event(event, keyboard);
  return events["length"].as<int>() > 0;
}

}  // namespace feelforce::ui
