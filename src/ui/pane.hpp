// A session and one way of looking at it. The main view and the torque overlay are each a pane.
#pragma once

#include "draw/numbers.hpp"
#include "draw/torque.hpp"
#include "session/session.hpp"

namespace feelforce::ui {

/// Something that the left mouse button can drag.
struct Handle {
  enum class Of { nothing, view, player, critter, point, box_corner, wall, path, push_point, push_force };

  Of of = Of::nothing;
  Vec at{};                 ///< Where it is, or was when the drag began.
  std::string path;         ///< The path of the value that dragging it edits.
  std::string thing;        ///< For a control point of a path or spawn, that table.
  std::vector<Vec> points;  ///< A wall's ends, a path's points, or the centre of a corner's box.
  std::size_t push = 0;     ///< Which of the body's pushes it belongs to.
};

class Pane {
 public:
  explicit Pane(Session& shown_session);
  Pane(const Pane&) = delete;
  Pane& operator=(const Pane&) = delete;

  /// Once a frame, before anything is drawn: brings the forces, the camera and the arrows' scales up to date.
  void refresh(double elapsed);
  /// The picture of the world for the camera's present size.
  draw::Picture picture() const;
  draw::ArrowScales scales() const;

  /// Whether the selected critter is a rigid body, and so has torque figures.
  bool has_body() const;
  /// Whether it is one in 3D, where those figures take the place of its force arrows.
  bool shows_torque() const { return camera.is_3d() && has_body(); }
  /// The torques on the selected critter. Empty unless it is a rigid body.
  draw::TorqueSum torques() const;
  /// Its forces that act at a point.
  std::vector<draw::Push> pushes() const;
  const draw::TurningPeaks& turning_peaks() const { return turning_; }
  /// The critter that the camera keeps in the middle, or -1.
  int followed() const;
  void toggle_follow();

  Session& session;
  draw::Camera camera;
  draw::DrawFlags shown;
  std::string follow;  ///< A critter's name, or empty.
  double arrow_size = 1;
  std::size_t active_push = 0;
  Handle dragged;
  Vec drag_offset{};  ///< From the pointer to what is dragged.

 private:
  double floor_height() const;
  void reset_view();
  void apply_scene_view(const Presentation& wanted);
  /// Widens the view, once, to where the agents of a log that is laid over the run go.
  void take_in_laid_over_log();
  void update_arrow_scales(double elapsed);

  const RunOverlay* framed_overlay_ = nullptr;
  bool is_new_scene_ = true;
  double ground_height_ = 0;                  ///< Of a 3D log's floor: where its lowest agent stood at first.
  Presentation applied_view_;                 ///< The scene's [view] table as it was last applied.
  std::pair<Vec, glm::dvec2> applied_frame_;  ///< The centre and extent that it gave the camera.
  draw::AutoScale force_, velocity_;
  draw::TurningPeaks turning_;
  Id measured_ = nobody;
  std::int64_t measured_step_ = 0;
  bool was_exploded_ = false;
};

}  // namespace feelforce::ui
