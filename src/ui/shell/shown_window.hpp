// The window that the user works in, one frame at a time. A browser calls for each frame itself, and allows no loop.
#pragma once

#include "ui/shell/platform.hpp"
#include "ui/shell/screen.hpp"

namespace feelforce::ui {

class ShownWindow {
 public:
  /// Preferences and unsaved edits are kept in `config_folder`. Throws NoDisplay or std::runtime_error.
  ShownWindow(Workbench& bench, const std::filesystem::path& config_folder);

  /// Takes in the user's input, moves the world on, and draws.
  void frame();

 private:
  Workbench& bench_;
  Platform platform_;
  Screen screen_;
  Input player_keys_;
  double last_frame_ = 0;  ///< By `wall_clock`.
  int frames_drawn_ = 0;
  bool keys_are_taken_ = false;
};

}  // namespace feelforce::ui
