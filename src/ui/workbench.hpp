// Everything that the panels share.
#pragma once

#include <functional>

#include "session/files/files.hpp"
#include "session/overlay_run.hpp"
#include "ui/debugger_views.hpp"
#include "ui/experiments.hpp"
#include "ui/overlay_view.hpp"
#include "ui/pane.hpp"
#include "ui/sharing.hpp"
#include "ui/tools.hpp"

namespace feelforce::ui {

/// Sizes are in points.
struct Layout {
  bool panels = true;
  bool about = true;
  bool help = false;
  float left = 296;
  float right = 300;
  float dock = 150;
  int dock_tab = -1;  ///< -1 while the dock is folded.
  bool overlay = false;
};

class Workbench {
 public:
  explicit Workbench(Session& session);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  /// Panels hold references into the scene while they draw, so what they change waits for the next frame.
  void later(std::function<void()> change) { pending_.push_back(std::move(change)); }
  void edit(Pane& pane, std::vector<Edit> edits);
  void edit(Edit one) { edit(main, {std::move(one)}); }
  /// For what a path cannot say, such as a new order.
  void change(std::function<void(Value& document)> edit);

  /// Reads the layout and recent files from this folder, and keeps them and unsaved edits there. Until this is called
  /// nothing outside the scene's own files is read or written.
  void keep_in(const std::filesystem::path& folder);

  /// Once a frame, before the panels: steps the worlds and makes the changes that wait.
  void update(double elapsed);
  /// Brings the trails, plots and findings up to date however long that takes, as a screenshot needs.
  void finish_catching_up() const { session().catch_up(unlimited, plotted_steps_); }

  /// Whether time is passing in the view.
  bool is_playing() const;
  /// Whether the next update should come at once, even if nothing in view is changing.
  bool is_busy() const { return is_playing() || has_worked_ || !pending_.empty(); }

  Session& session() const { return main.session; }
  bool shows_overlay() const { return layout.overlay && overlay; }
  /// The scene's editor, or the overlay's if that is showing and has the latest step to undo or redo.
  Editor& editor_for(Document::Way way) { return shows_overlay() ? overlay_run->editor_for(way) : editor; }

  Pane main;
  Editor& editor;
  Files files;
  Tools tools;
  DebuggerViews debugger;
  bool is_dragging = false;               ///< Until it ends, edits are one step to undo.
  std::optional<OverlayRun> overlay_run;  ///< Made when the overlay is first shown, as is its pane.
  std::optional<Pane> overlay;
  OverlayView overlay_view;
  Experiments experiments;
  Sharing sharing;
  Layout layout;
  int scene_serial = 0;      ///< Differs for each scene that is opened, to keep their widgets' state apart.
  double frame_seconds = 0;  ///< A recent mean, from while it was playing.

 private:
  void update_overlay(double elapsed);
  void see_new_scene();
  void keep_layout();

  std::vector<std::function<void()>> pending_;
  std::map<std::string, double> kept_layout_;
  std::int64_t plotted_steps_ = 0;
  bool wanted_overlay_ = false;
  bool has_worked_ = false;
};

}  // namespace feelforce::ui
