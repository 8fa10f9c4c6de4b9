// Puts each frame on the screen, and saves those that the user has asked for as a picture or an animation.
#pragma once

#include "ui/shell/animation.hpp"

namespace feelforce::ui {

class Screen {
 public:
  explicit Screen(Workbench& bench) : bench_(bench) {}

  /// Ends Dear ImGui's frame. It is drawn only if it differs from the last or `must_draw`, and this returns whether it
  /// was.
  bool show_frame(bool must_draw);
  /// While this has a value, the animation has the timeline, and the user's input must be held back.
  std::optional<double> animation_progress() const;
  void cancel_animation();

 private:
  void show_and_save(const render::Area& whole);
  void save_from(const render::Capture& capture);

  Workbench& bench_;
  render::Renderer renderer_;
  std::optional<Animation> animation_;
  std::size_t shown_hash_ = 0;
};

}  // namespace feelforce::ui
