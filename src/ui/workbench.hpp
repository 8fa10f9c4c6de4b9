// Everything that the panels share.
#pragma once

#include <functional>

#include "ui/pane.hpp"

namespace feelforce::ui {

/// Sizes are in points.
struct Layout {
  bool panels = true;
  bool about = true;
  bool help = false;
  float left = 280;
  float right = 300;
  float dock = 150;
  int dock_tab = -1;  ///< -1 while the dock is folded.

  bool overlay = false;
  bool overlay_enlarged = false;
  float overlay_width = 0;  ///< 0 until the user resizes it.
  float overlay_height = 0;
};

class Workbench {
 public:
  explicit Workbench(Sandbox sandbox) : main(std::move(sandbox)) {}

  /// Panels hold references into the scene while they draw, so what they change waits for the next frame.
  void later(std::function<void()> change) { pending_.push_back(std::move(change)); }
  void edit(Pane& pane, std::vector<Edit> edits);
  void edit(Edit one) { edit(main, {std::move(one)}); }

  /// Once a frame, before the panels: steps the worlds and makes the changes that wait.
  void update(double elapsed);

  Sandbox& sandbox() { return main.sandbox; }

  Pane main;
  std::optional<Pane> overlay;  ///< Made when it is first shown.
  Layout layout;
  double frame_seconds = 0;  ///< A recent mean.

 private:
  void update_overlay(double elapsed);

  std::vector<std::function<void()>> pending_;
  int opening_ = -1;
  bool wanted_overlay_ = false;
  std::int64_t step_seen_ = 0;
};

}  // namespace feelforce::ui
