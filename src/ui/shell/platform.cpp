#include "ui/shell/platform.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "render/renderer.hpp"
#include "ui/shell/window.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/theme.hpp"
// After imgui.h, which they need.
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace feelforce::ui {
namespace {

std::string last_glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description == nullptr ? "no reason given" : description;
}

/// The value of FEELFORCE_SCALE, or `otherwise` if that is not set.
float chosen_scale(float otherwise) {
  const char* text = std::getenv("FEELFORCE_SCALE");
  const float scale = text == nullptr ? 0 : std::strtof(text, nullptr);
  return scale > 0 ? std::clamp(scale, 0.5F, 4.0F) : otherwise;
}

bool is_on_wayland() {
#if GLFW_VERSION_MAJOR * 100 + GLFW_VERSION_MINOR >= 304
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// The room for a window on a screen, in points. GLFW gives it in pixels, except on macOS.
ImVec2 room_on(GLFWmonitor* monitor) {
  int across = 0;
  int down = 0;
  float scale = 1;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &across, &down);
#ifndef __APPLE__
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
#endif
  return ImVec2{static_cast<float>(across), static_cast<float>(down)} / (scale > 0 ? scale : 1);
}

Platform& platform_of(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Platform::Platform(int hidden_width, int hidden_height) : hidden_width_(hidden_width), hidden_height_(hidden_height) {
  if (glfwInit() == GLFW_FALSE) throw NoDisplay(last_glfw_error());
  create_window();
  render::load_opengl(glfwGetProcAddress);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen();
}

Platform::~Platform() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Platform::create_window() {
  // A forward-compatible core context is the only kind newer than 2.1 that macOS gives.
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, hidden_width_ == 0 ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "feelforce");
  // The window is then sized in points everywhere, and keeps that size from one screen to another.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, hidden_width_ == 0 ? GLFW_TRUE : GLFW_FALSE);

  ImVec2 size{1280, 720};
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); monitor != nullptr && hidden_width_ == 0) {
    const ImVec2 room = room_on(monitor);
    size = ImMin(ImMax(size, room * 5 / 6), ImMax(room, {640, 480}));
  }
  window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "feelforce", nullptr, nullptr);
  if (window_ == nullptr) {
    const std::string cause = last_glfw_error();
    glfwTerminate();
    throw std::runtime_error("cannot open a window with OpenGL 3.3 (" + cause +
                             "). Update the graphics driver; with Mesa, LIBGL_ALWAYS_SOFTWARE=1 also works. "
                             "`feelforce run`, `check` and `compare` need no OpenGL.");
  }
  glfwSetWindowSizeLimits(window_, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  // Wayland never says that a window is hidden, and a swap that waits for the screen then waits until it shows again.
  // Its compositors do not tear, so there is no need to wait.
  glfwSwapInterval(is_on_wayland() ? 0 : 1);
}

void Platform::listen() {
  glfwSetWindowUserPointer(window_, this);
  // These two replace the callbacks of Dear ImGui's back end, which KeyEvents calls in their turn.
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    platform_of(window).key_events_.add({key, scancode, action, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    platform_of(window).key_events_.add({.character = character});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** files) {
    platform_of(window).dropped_files_.assign(files, files + count);
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { platform_of(window).needs_repaint_ = true; });
  glfwSetWindowIconifyCallback(window_,
                               [](GLFWwindow* window, int /*is*/) { platform_of(window).needs_repaint_ = true; });
}

/// The scale changes when the window goes to another screen. On Wayland it is not known until the window has shown.
void Platform::follow_screen() {
  // Some systems count a window in pixels, and others in units of several pixels.
  float content = 1;
  int units = 1;
  int pixels = 1;
  if (hidden_width_ == 0) {
    glfwGetWindowContentScale(window_, &content, nullptr);
    glfwGetWindowSize(window_, &units, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
  }
  // In eighths, or the rounding of sizes under a fractional scale would reload the fonts all through a resize.
  const auto rounded = [](float ratio) { return std::max(std::round(ratio * 8) / 8, 1.0F); };
  const float sharpness =
      rounded(std::min(static_cast<float>(pixels) / static_cast<float>(std::max(units, 1)), content));
  const float scale = chosen_scale(rounded(content / sharpness));
  if (refresh_theme(scale, sharpness)) needs_repaint_ = true;
}

void Platform::begin_frame() {
  glfwPollEvents();
  key_events_.hand_over(window_, keyboard_);
  follow_screen();
  is_asked_to_close_ = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  frame_began_ = glfwGetTime();
  ImGui_ImplOpenGL3_NewFrame();
  if (hidden_width_ == 0) {
    ImGui_ImplGlfw_NewFrame();
  } else {
    ImGui::GetIO().DisplaySize = {static_cast<float>(hidden_width_), static_cast<float>(hidden_height_)};
  }
  ImGui::NewFrame();
  reserve_tab_key();
}

bool Platform::is_minimised() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE; }

void Platform::end_frame(Frame frame) {
  // In seconds. A click takes a few frames to have its effect; and files, logs and jobs are looked at after each nap.
  constexpr double time_to_settle = 0.25;
  constexpr double nap = 0.1;
  dropped_files_.clear();
  needs_repaint_ = false;
  // Swapping may block for as long as the window is hidden. The run goes on, with few frames.
  const bool is_hidden = is_minimised();
  if (frame == Frame::drawn && !is_hidden) glfwSwapBuffers(window_);
  const double now = glfwGetTime();
  if (frame != Frame::idle || !key_events_.is_empty()) active_at_ = now;
  is_asleep_ = now - active_at_ > time_to_settle;
  if (is_hidden || is_asleep_) {
    glfwWaitEventsTimeout(nap);
    const bool was_woken = glfwGetTime() - now < 0.9 * nap;
    if (was_woken) active_at_ = glfwGetTime();
    return;
  }
  // Where swapping does not wait for the screen, frames that nobody sees would take a whole core.
  const double spare = 1.0 / 125 - (now - frame_began_);
  if (spare > 0) std::this_thread::sleep_for(std::chrono::duration<double>(spare));
}

void Platform::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

}  // namespace feelforce::ui
