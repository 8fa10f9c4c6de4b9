#include "ui/icons.hpp"

#include "ui/theme.hpp"

namespace feelforce::ui {
namespace {

/// Icons are laid out in points about their centre, and reach about 7 each way.
struct IconPen {
  ImDrawList* list;
  ImVec2 centre;
  ImU32 colour;
  float unit;

  void line(std::initializer_list<ImVec2> points) const {
    for (const ImVec2& point : points) list->PathLineTo(centre + point * unit);
    list->PathStroke(colour, 0, 1.5F * unit);
  }
  /// Clockwise.
  void fill(std::initializer_list<ImVec2> points) const {
    for (const ImVec2& point : points) list->PathLineTo(centre + point * unit);
    list->PathFillConvex(colour);
  }
  void bar(float left, float right) const {
    list->AddRectFilled(centre + ImVec2{left, -6} * unit, centre + ImVec2{right, 6} * unit, colour, unit);
  }
  void arc(ImVec2 at, float radius, float from = 0, float to = 6.3F) const {
    list->PathArcTo(centre + at * unit, radius * unit, from, to, 24);
    list->PathStroke(colour, 0, 1.5F * unit);
  }
  void dot(ImVec2 at, float radius) const { list->AddCircleFilled(centre + at * unit, radius * unit, colour, 12); }
};

void draw_view_icon(const IconPen& pen, Icon icon) {
  if (icon == Icon::frame) {
    for (const ImVec2 corner : {ImVec2{6, 6}, ImVec2{-6, 6}, ImVec2{6, -6}, ImVec2{-6, -6}}) {
      pen.line({{corner.x / 3, corner.y}, corner, {corner.x, corner.y / 3}});
    }
  } else if (icon == Icon::follow) {
    pen.arc({}, 5);
    pen.dot({}, 1.7F);
    for (const ImVec2 way : {ImVec2{1, 0}, ImVec2{-1, 0}, ImVec2{0, 1}, ImVec2{0, -1}}) pen.line({way * 5, way * 8});
  } else if (icon == Icon::eye) {
    pen.arc({0, 4}, 8.6F, 3.62F, 5.8F);
    pen.arc({0, -4}, 8.6F, 0.48F, 2.66F);
    pen.dot({}, 2.3F);
  } else if (icon == Icon::cube) {
    pen.line({{0, -7}, {6, -3.5F}, {6, 3.5F}, {0, 7}, {-6, 3.5F}, {-6, -3.5F}, {0, -7}});
    pen.line({{-6, -3.5F}, {0, 0}, {6, -3.5F}});
    pen.line({{0, 0}, {0, 7}});
  } else if (icon == Icon::help) {
    pen.arc({0, -3}, 3.4F, 3.1F, 7.3F);
    pen.line({{1.9F, -0.2F}, {0, 1}, {0, 3}});
    pen.dot({0, 6}, 1.2F);
  } else if (icon == Icon::enlarge) {
    pen.line({{0, -5}, {5, -5}, {5, 0}});
    pen.line({{0, 5}, {-5, 5}, {-5, 0}});
    pen.line({{-5, 5}, {5, -5}});
  }
}

}  // namespace

void draw_icon(Icon icon, ImVec2 centre, ImU32 colour, float size) {
  const IconPen pen{ImGui::GetWindowDrawList(), centre, colour, size * pt(100) / 100};
  switch (icon) {
    case Icon::play:
      return pen.fill({{-4, -6.5F}, {6.5F, 0}, {-4, 6.5F}});
    case Icon::pause:
      pen.bar(-5, -1);
      return pen.bar(1, 5);
    case Icon::step:
      pen.fill({{-6, -6}, {3, 0}, {-6, 6}});
      return pen.bar(3, 6);
    case Icon::restart:
      pen.arc({0, 0.5F}, 5.5F, -1.9F, 3.2F);
      return pen.fill({{-5, -4.5F}, {0, -8.5F}, {0.5F, -1.5F}});
    case Icon::close:
      pen.line({{-4, -4}, {4, 4}});
      return pen.line({{-4, 4}, {4, -4}});
    case Icon::plus:
      pen.line({{0, -5}, {0, 5}});
      [[fallthrough]];
    case Icon::minus:
      return pen.line({{-5, 0}, {5, 0}});
    case Icon::tick:
      return pen.line({{-3.5F, 0}, {-1, 2.8F}, {3.8F, -2.8F}});
    case Icon::down:
      return pen.line({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}});
    case Icon::right:
      return pen.line({{-1.5F, -3.5F}, {2, 0}, {-1.5F, 3.5F}});
    default:
      return draw_view_icon(pen, icon);
  }
}

}  // namespace feelforce::ui
