#pragma once

#include <vector>

#include "ui/widgets/theme.hpp"

namespace feelforce::ui {

/// An icon is a few lines and polygons, so it is sharp at any scale and needs no font.
struct Icon {
  struct Figure {
    std::vector<ImVec2> points;  ///< In points about the icon's centre, with y down. They reach about 7 each way.
    bool is_filled = false;      ///< If so, the points go clockwise round a convex polygon.
  };

  std::vector<Figure> figures;

  static const Icon play, pause, step, step_back, play_back, restart;
  static const Icon frame, follow, eye, cube, help;
  static const Icon pointer, critter, crowd, wall, link, path, bin, undo, redo;
  static const Icon close, enlarge, grip, plus, minus, down, up, more, solo, folder, page, list;
};

/// Draws an icon on the last item, unless that has been scrolled out of view.
void draw_icon(const Icon& icon, ImVec2 centre, draw::Rgba colour);

}  // namespace feelforce::ui
