// Hands GLFW's key events to Dear ImGui and to our own Keyboard.
#pragma once

#include <deque>

#include "ui/tools/keyboard.hpp"

struct GLFWwindow;

namespace feelforce::ui {

/// Before version 1.87, Dear ImGui looks only at which keys are down as a frame starts, and would miss a short tap.
/// Events therefore wait here, and each frame takes no more of them than it can tell apart.
class KeyEvents {
 public:
  struct Event {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    unsigned character = 0;  ///< If not 0, this was typed, and the rest does not count.
  };

  void add(const Event& event) { waiting_.push_back(event); }
  bool is_empty() const { return waiting_.empty(); }
  /// Call it before each of Dear ImGui's frames.
  void hand_over(GLFWwindow* window, Keyboard& keyboard);

 private:
  std::deque<Event> waiting_;
};

}  // namespace feelforce::ui
