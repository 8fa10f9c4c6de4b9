#include "ui/widgets/icons.hpp"

namespace feelforce::ui {
namespace {

using Figure = Icon::Figure;

Figure stroke(std::initializer_list<ImVec2> points) { return {points}; }
Figure polygon(std::initializer_list<ImVec2> points) { return {points, true}; }
Figure upright(float left, float right) { return polygon({{left, -6}, {right, -6}, {right, 6}, {left, 6}}); }

/// Angles are in radians, clockwise from the right.
Figure arc(ImVec2 centre, float radius, float from = 0, float to = 2 * IM_PI) {
  constexpr int pieces = 24;
  Figure figure;
  for (int piece = 0; piece <= pieces; ++piece) {
    const float angle = ImLerp(from, to, static_cast<float>(piece) / pieces);
    figure.points.push_back(centre + ImVec2{std::cos(angle), std::sin(angle)} * radius);
  }
  return figure;
}

Figure disc(ImVec2 centre, float radius) {
  Figure figure{arc(centre, radius).points, true};
  figure.points.pop_back();
  return figure;
}

Icon mirrored(Icon icon) {
  for (Figure& figure : icon.figures) {
    for (ImVec2& point : figure.points) point.x = -point.x;
    figure.points = {figure.points.rbegin(), figure.points.rend()};
  }
  return icon;
}

}  // namespace

const Icon Icon::play{{polygon({{-4, -6.5F}, {6.5F, 0}, {-4, 6.5F}})}};
const Icon Icon::pause{{upright(-5, -1), upright(1, 5)}};
const Icon Icon::step{{polygon({{-6, -6}, {3, 0}, {-6, 6}}), upright(3, 6)}};
const Icon Icon::step_back = mirrored(step);
const Icon Icon::play_back = mirrored(play);
const Icon Icon::restart{{arc({0, 0.5F}, 5.5F, -1.9F, 3.2F), polygon({{-5, -4.5F}, {0, -8.5F}, {0.5F, -1.5F}})}};

const Icon Icon::frame{{stroke({{2, 6}, {6, 6}, {6, 2}}), stroke({{-2, 6}, {-6, 6}, {-6, 2}}),
                        stroke({{2, -6}, {6, -6}, {6, -2}}), stroke({{-2, -6}, {-6, -6}, {-6, -2}})}};
const Icon Icon::follow{{arc({}, 5), disc({}, 1.7F), stroke({{5, 0}, {8, 0}}), stroke({{-5, 0}, {-8, 0}}),
                         stroke({{0, 5}, {0, 8}}), stroke({{0, -5}, {0, -8}})}};
const Icon Icon::eye{{arc({0, 4}, 8.6F, 3.62F, 5.8F), arc({0, -4}, 8.6F, 0.48F, 2.66F), disc({}, 2.3F)}};
const Icon Icon::cube{{stroke({{0, -7}, {6, -3.5F}, {6, 3.5F}, {0, 7}, {-6, 3.5F}, {-6, -3.5F}, {0, -7}}),
                       stroke({{-6, -3.5F}, {0, 0}, {6, -3.5F}}), stroke({{0, 0}, {0, 7}})}};
const Icon Icon::help{{arc({0, -3}, 3.4F, 3.1F, 7.3F), stroke({{1.9F, -0.2F}, {0, 1}, {0, 3}}), disc({0, 6}, 1.2F)}};

const Icon Icon::pointer{{polygon({{-4, -7.5F}, {6, 2}, {-4, 5.5F}}), stroke({{0, 2}, {3, 7.5F}})}};
const Icon Icon::critter{{disc({-2, 2}, 5), stroke({{2, -5}, {8, -5}}), stroke({{5, -8}, {5, -2}})}};
const Icon Icon::crowd{{disc({-4.5F, -4}, 2), disc({3, -5}, 2), disc({-5, 4}, 2), disc({0, 0.5F}, 2), disc({5, 4}, 2)}};
const Icon Icon::wall{{polygon({{-7, 4}, {4, -7}, {7, -4}, {-4, 7}})}};
const Icon Icon::link{{stroke({{-6, 0}, {-3.5F, 0}, {-2, -4}, {0, 4}, {2, -4}, {3.5F, 0}, {6, 0}}), disc({-6.5F, 0}, 2),
                       disc({6.5F, 0}, 2)}};
const Icon Icon::path{{stroke({{-6, 5}, {-3, -4}, {3, 3}, {6, -5}}), disc({-6, 5}, 2), disc({-3, -4}, 2),
                       disc({3, 3}, 2), disc({6, -5}, 2)}};
const Icon Icon::bin{{stroke({{-6.5F, -4}, {6.5F, -4}}), stroke({{-2, -4}, {-2, -6.5F}, {2, -6.5F}, {2, -4}}),
                      stroke({{-4.5F, -4}, {-3.8F, 6.5F}, {3.8F, 6.5F}, {4.5F, -4}})}};
const Icon Icon::undo{{stroke({{-2.5F, -6}, {-6, -2.5F}, {-2.5F, 1}}), stroke({{-6, -2.5F}, {2, -2.5F}}),
                       arc({2, 1.5F}, 4, -1.57F, 1.57F), stroke({{2, 5.5F}, {-1, 5.5F}})}};
const Icon Icon::redo = mirrored(undo);

const Icon Icon::close{{stroke({{-4, -4}, {4, 4}}), stroke({{-4, 4}, {4, -4}})}};
const Icon Icon::enlarge{
    {stroke({{0, -5}, {5, -5}, {5, 0}}), stroke({{0, 5}, {-5, 5}, {-5, 0}}), stroke({{-5, 5}, {5, -5}})}};
const Icon Icon::grip{{stroke({{-5, 0}, {0, -5}}), stroke({{-5, 5}, {5, -5}})}};
const Icon Icon::plus{{stroke({{-5, 0}, {5, 0}}), stroke({{0, -5}, {0, 5}})}};
const Icon Icon::minus{{stroke({{-5, 0}, {5, 0}})}};
const Icon Icon::down{{stroke({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}})}};
const Icon Icon::up{{stroke({{-4.5F, -1}, {0, -5.5F}, {4.5F, -1}}), stroke({{0, -5.5F}, {0, 6}})}};
const Icon Icon::more{{disc({0, -4}, 1.3F), disc({}, 1.3F), disc({0, 4}, 1.3F)}};
const Icon Icon::solo{{arc({0, -2.2F}, 2.2F, 1.57F, 5.9F), arc({0, 2.2F}, 2.2F, -1.57F, 2.75F)}};
const Icon Icon::list{{stroke({{-6, -4}, {6, -4}}), stroke({{-2, 0}, {6, 0}}), stroke({{-2, 4}, {6, 4}})}};
const Icon Icon::folder{{stroke({{-7, -5}, {-2, -5}, {0, -3}, {7, -3}, {7, 5}, {-7, 5}, {-7, -5}})}};
const Icon Icon::page{{stroke({{-5, -7}, {1, -7}, {5, -3}, {5, 7}, {-5, 7}, {-5, -7}})}};

void draw_icon(const Icon& icon, ImVec2 centre, draw::Rgba colour) {
  if (!ImGui::IsItemVisible()) return;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImU32 shade = ImGui::GetColorU32(packed(colour));  // Faded, if the control is disabled.
  for (const Figure& figure : icon.figures) {
    for (const ImVec2& point : figure.points) list->PathLineTo(centre + point * ui_scale());
    if (figure.is_filled) {
      list->PathFillConvex(shade);
    } else {
      list->PathStroke(shade, 0, 1.5F * ui_scale());
    }
  }
}

}  // namespace feelforce::ui
