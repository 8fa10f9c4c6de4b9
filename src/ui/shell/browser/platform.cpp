// Takes the place of shell/platform.cpp: the window is the page's canvas, and web/input.js gathers its events.
//
// Emscripten's imitation of GLFW is not used. It has no clipboard, cursors or repeating keys, and loses a quick click.
#include "ui/shell/platform.hpp"

#include <emscripten/html5_webgl.h>

#include <array>
#include <stdexcept>

#include "base/browser_page.hpp"
#include "base/wall_clock.hpp"
#include "ui/shell/browser/page_input.hpp"
#include "ui/widgets/canvas.hpp"
// After imgui.h, which it needs.
#include <imgui_impl_opengl3.h>

namespace feelforce::ui {
namespace {

void create_webgl_context() {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = false;
  wanted.antialias = false;  // The shaders smooth their own edges.
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#canvas", &wanted);
  if (context == 0) throw std::runtime_error("the browser would not give WebGL 2");
  emscripten_webgl_make_context_current(context);
}

/// Sizes are in the screen's own pixels, so that text is sharp at any zoom. Returns whether anything has changed.
bool fit_to_canvas() {
  const emscripten::val size = browser::page()["canvas"].call<emscripten::val>("fit");
  const ImVec2 pixels{size["width"].as<float>(), size["height"].as<float>()};
  const ImVec2 before = std::exchange(ImGui::GetIO().DisplaySize, pixels);
  return refresh_theme(size["scale"].as<float>(), 1) || before.x != pixels.x || before.y != pixels.y;
}

/// The name in CSS.
std::string wanted_cursor() {
  constexpr std::array<const char*, ImGuiMouseCursor_COUNT> names{
      "default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize", "pointer", "not-allowed"};
  const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
  return cursor == ImGuiMouseCursor_None ? "none" : names.at(static_cast<std::size_t>(cursor));
}

}  // namespace

Platform::Platform(int hidden_width, int hidden_height) : hidden_width_(hidden_width), hidden_height_(hidden_height) {
  create_webgl_context();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplOpenGL3_Init("#version 300 es");
  connect_page_input();
}

Platform::~Platform() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Platform::begin_frame() {
  // A browser's clock is coarse, and Dear ImGui needs some time to have passed.
  constexpr double shortest_frame = 0.001;
  const double now = wall_clock();
  ImGui::GetIO().DeltaTime = static_cast<float>(std::max(now - std::exchange(frame_began_, now), shortest_frame));
  needs_repaint_ = fit_to_canvas();
  if (take_page_input(keyboard_)) active_at_ = now;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  reserve_tab_key();
}

/// A browser asks for no frames of a hidden page.
bool Platform::is_minimised() const { return false; }

void Platform::end_frame(Frame frame) {
  constexpr double time_to_settle = 0.25;  // In seconds. A click takes a few frames to have its effect.
  if (frame != Frame::idle) active_at_ = wall_clock();
  is_asleep_ = frame_began_ - active_at_ > time_to_settle;
  if (is_asleep_) browser::page().call<void>("nap");
  browser::page()["canvas"].call<void>("setCursor", wanted_cursor());
}

void Platform::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) emscripten::val::global("document").set("title", title);
}

}  // namespace feelforce::ui
