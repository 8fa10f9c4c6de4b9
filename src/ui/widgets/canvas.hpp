// Puts draw/'s pictures among ImGui's widgets.
#pragma once

#include "draw/picture.hpp"
#include "render/renderer.hpp"
#include "ui/widgets/imgui.hpp"

namespace feelforce::ui {

inline ImVec2 to_screen(const draw::Pixel& pixel) { return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)}; }
inline draw::Pixel to_pixel(ImVec2 point) { return {point.x, point.y}; }

/// Shows a picture with its labels in the current window. It is drawn when ImGui's frame is.
void show_picture(draw::Picture picture, ImVec2 low, ImVec2 size);

/// Call it between frames. Applies the theme unless it is current, and returns whether it did.
bool refresh_theme(float scale, float sharpness);

/// Draws ImGui's frame and the pictures in it.
void render_frame(render::Renderer& renderer);
/// Ends Dear ImGui's frame, and tells frames apart by what they would draw. Render or discard it next.
std::size_t hash_of_frame();
void discard_frame();

/// The pixels that a rectangle of the screen covers.
render::Area framebuffer_area(const ImRect& rect);

}  // namespace feelforce::ui
