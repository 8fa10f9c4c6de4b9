#include "ui/widgets/canvas.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

#include "ui/widgets/text.hpp"

namespace feelforce::ui {
namespace {

struct PlacedPicture {
  draw::Picture picture;
  ImRect place;
  render::Renderer* renderer = nullptr;
};

/// The pictures of this frame. Dear ImGui's draw lists hold pointers to them, so they must not move.
std::deque<PlacedPicture> placed_pictures;

struct FrameHash {
  /// The items must have no padding.
  void add(const auto& items) {
    const std::size_t bytes = static_cast<std::size_t>(items.end() - items.begin()) * sizeof(*items.begin());
    if (bytes > 0)
      value = value * 31 + std::hash<std::string_view>()({reinterpret_cast<const char*>(&items[0]), bytes});
  }

  void add_picture(const PlacedPicture& placed) {
    add(std::array{placed.place});
    for (const draw::Layer* layer : {&placed.picture.under, &placed.picture.bodies, &placed.picture.over}) {
      add(layer->triangles);
      for (const auto* marks : {&layer->strokes, &layer->discs, &layer->point_sprites, &layer->arrows}) add(*marks);
    }
  }

  std::size_t value = 0;
};

void draw_placed_picture(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& placed = *static_cast<const PlacedPicture*>(command->UserCallbackData);
  ImRect clip(command->ClipRect);
  clip.ClipWithFull(placed.place);
  placed.renderer->draw(placed.picture, to_pixel(placed.place.GetSize()), framebuffer_area(placed.place),
                        framebuffer_area(clip));
}

/// The top left corner of a label's text, or none if it has to give way to those that have `taken` their places.
std::optional<ImVec2> free_place_for(const draw::Label& label, const ImRect& place, const std::vector<ImRect>& taken) {
  const ImVec2 size = text_size(label.text);
  const ImVec2 side = ImClamp(to_screen(label.away * 1.5), {-1, -1}, {1, 1});
  const ImVec2 wanted = place.Min + to_screen(label.at) + (side - ImVec2{1, 1}) * size / 2;
  for (const float lines : {0.0F, 0.5F, 1.0F, -0.5F, -1.0F, 1.5F, 2.0F, -2.0F, 3.0F}) {
    const ImVec2 moved = wanted + ImVec2{0, lines * std::copysign(size.y, side.y)};
    const ImVec2 at = ImFloor(ImClamp(moved, place.Min, ImMax(place.Min, place.Max - size)));
    if (std::ranges::none_of(taken, [&](const ImRect& other) { return other.Overlaps({at, at + size}); })) return at;
    if (!label.is_essential) break;
  }
  return std::nullopt;
}

void show_labels(const std::vector<draw::Label>& labels, const ImRect& place) {
  const WithFace face(Face::small);
  ImDrawList* list = ImGui::GetWindowDrawList();
  std::vector<ImRect> taken;
  for (const draw::Label& label : labels) {
    const std::optional<ImVec2> found = free_place_for(label, place, taken);
    if (!found) continue;
    const ImVec2 at = *found;
    // Two names side by side would read as one phrase.
    const ImVec2 apart{label.is_essential ? ImGui::GetFontSize() : 0, 0};
    taken.emplace_back(at - apart, at + text_size(label.text) + apart);
    for (const ImVec2 shift : {ImVec2{1, 1}, ImVec2{-1, 1}, ImVec2{1, -1}, ImVec2{-1, -1}}) {
      list->AddText(at + shift, packed(draw::faded(draw::ink::backdrop, 0.8)), label.text.c_str());
    }
    list->AddText(at, packed(label.colour), label.text.c_str());
  }
}

}  // namespace

render::Area framebuffer_area(const ImRect& rect) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 low = ImVec2{rect.Min.x, io.DisplaySize.y - rect.Max.y} * io.DisplayFramebufferScale;
  const ImVec2 size = rect.GetSize() * io.DisplayFramebufferScale;
  return {static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(size.x), static_cast<int>(size.y)};
}

void show_picture(draw::Picture picture, ImVec2 low, ImVec2 size) {
  PlacedPicture& placed = placed_pictures.emplace_back(PlacedPicture{std::move(picture), {low, low + size}});
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCallback(draw_placed_picture, &placed);
  list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
  show_labels(placed.picture.labels, placed.place);
}

bool refresh_theme(float scale, float sharpness) {
  if (is_theme_current(scale, sharpness)) return false;
  [[maybe_unused]] const bool had_fonts = !ImGui::GetIO().Fonts->Fonts.empty();
  apply_theme(scale, sharpness);
#if IMGUI_VERSION_NUM < 19200
  // Older back ends make the fonts' texture only in their first frame.
  if (had_fonts) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
  return true;
}

std::size_t hash_of_frame() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  FrameHash hash;
  hash.add(std::array{data.DisplaySize, data.FramebufferScale});
  for (int at = 0; at < data.CmdListsCount; ++at) {
    hash.add(data.CmdLists[at]->VtxBuffer);
    for (const ImDrawCmd& command : data.CmdLists[at]->CmdBuffer) hash.add(std::array{command.ClipRect});
  }
  for (const PlacedPicture& placed : placed_pictures) hash.add_picture(placed);
  return hash.value;
}

void render_frame(render::Renderer& renderer) {
  if (ImGui::GetDrawData() == nullptr) ImGui::Render();
  for (PlacedPicture& placed : placed_pictures) placed.renderer = &renderer;
  // The panels have no fill of their own: clearing is far quicker in software.
  render::clear(tone::panel);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  discard_frame();
}

void discard_frame() { placed_pictures.clear(); }

}  // namespace feelforce::ui
