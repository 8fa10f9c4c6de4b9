// The operating system's window, with OpenGL and ImGui set up in it.
#pragma once

#include <string>
#include <vector>

#include "ui/shell/key_events.hpp"

namespace feelforce::ui {

class Platform {
 public:
  enum class Frame {
    drawn,
    unchanged,  ///< Nothing was drawn, as the last frame is still right.
    idle,       ///< Likewise, and no work is waiting.
  };

  /// With a size, the window stays hidden and frames have that size. Throws NoDisplay or std::runtime_error.
  explicit Platform(int hidden_width = 0, int hidden_height = 0);
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  ~Platform();

  /// Takes in events and starts ImGui's frame.
  void begin_frame();
  /// Whether the user has just asked to close the window. It stays open, so that unsaved edits can be asked about.
  bool is_asked_to_close() const { return is_asked_to_close_; }
  /// The files that have just been dropped on the window.
  const std::vector<std::string>& dropped_files() const { return dropped_files_; }
  bool is_minimised() const;
  bool is_asleep() const { return is_asleep_; }
  /// Whether this frame must be drawn even if it is like the last, as when the window has been uncovered.
  bool needs_repaint() const { return needs_repaint_; }
  /// Shows the frame, and waits until the next is due. After a few idle ones, that is a tenth of a second or an event.
  void end_frame(Frame frame);
  void set_title(const std::string& title);
  const Keyboard& keyboard() const { return keyboard_; }

 private:
  void create_window();
  void listen();
  void follow_screen();

  GLFWwindow* window_ = nullptr;
  int hidden_width_;
  int hidden_height_;
  Keyboard keyboard_;
  KeyEvents key_events_;
  bool is_asked_to_close_ = false;
  bool needs_repaint_ = true;
  bool is_asleep_ = false;
  std::vector<std::string> dropped_files_;
  std::string title_;
  double frame_began_ = 0;
  double active_at_ = 0;  ///< When there was last an event, or a frame that was not idle.
};

}  // namespace feelforce::ui
