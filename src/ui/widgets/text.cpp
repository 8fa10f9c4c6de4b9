#include "ui/widgets/text.hpp"

#include <algorithm>

#include "ui/widgets/fonts.hpp"

namespace feelforce::ui {
namespace {

/// How long the pointer has been on the last item, which is hovered. Dear ImGui's own timer passes over plain text.
double seconds_hovered() {
  static ImVec2 item;
  static int frame = 0;
  static double since = 0;
  const ImVec2 before = std::exchange(item, ImGui::GetItemRectMin());
  const bool has_stayed = std::exchange(frame, ImGui::GetFrameCount()) + 1 >= ImGui::GetFrameCount();
  if (!has_stayed || before.x != item.x || before.y != item.y) since = ImGui::GetTime();
  return ImGui::GetTime() - since;
}

/// Dear ImGui also breaks a line after a full stop or a comma, which cuts "0.0083" in two. This breaks only at spaces,
/// and leaves it a word that is wider than a whole line.
std::string broken_at_spaces(std::string words, float width) {
  std::size_t line = 0;
  std::size_t space = std::string::npos;
  for (std::size_t end = 0; end <= words.size(); ++end) {
    if (end < words.size() && words[end] != ' ' && words[end] != '\n') continue;
    if (space != std::string::npos && text_size(std::string_view(words).substr(line, end - line)).x > width) {
      words[space] = '\n';
      line = space + 1;
    }
    const bool ends_line = end < words.size() && words[end] == '\n';
    if (ends_line) line = end + 1;
    space = ends_line ? std::string::npos : end;
  }
  return words;
}

bool is_tip_due() {
  constexpr double delay = 0.45;  // In seconds: long enough to cross a panel without raising any.
  return ImGui::IsItemHovered() && !ImGui::IsAnyItemActive() && seconds_hovered() >= delay;
}

}  // namespace

ImVec2 text_size(std::string_view words) {
  note_letters(words);
  return words.empty() ? ImVec2{0, ImGui::GetFontSize()}
                       : ImGui::CalcTextSize(words.data(), words.data() + words.size());
}

std::string shortened(std::string_view words, float width) {
  constexpr std::size_t widest_line = 400;  // In bytes. It saves measuring the rest of a huge value.
  std::string line(words.substr(0, std::min(words.find('\n'), widest_line)));
  if (text_size(line).x <= width + 1) return line;
  const float room = width - text_size("…").x;
  if (room <= 0) return "";
  const char* end = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, line.c_str(), nullptr, &end);
  return line.substr(0, static_cast<std::size_t>(end - line.c_str())) + "…";
}

void text(std::string_view words, draw::Rgba colour) {
  const WithColour ink(ImGuiCol_Text, colour);
  note_letters(words);
  std::string shown(words);
  if (const float wrap = ImGui::GetCurrentWindowRead()->DC.TextWrapPos; wrap >= 0) {
    shown = broken_at_spaces(std::move(shown), ImGui::CalcWrapWidthForPos(ImGui::GetCursorScreenPos(), wrap));
  }
  ImGui::TextUnformatted(shown.c_str());
}

void bold_text(std::string_view words, draw::Rgba colour) {
  const WithFace face(Face::bold);
  text(words, colour);
}

void wrapped_text(std::string_view words, draw::Rgba colour) {
  ImGui::PushTextWrapPos();
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void small_print(std::string_view words, draw::Rgba colour) {
  const WithFace face(Face::small);
  wrapped_text(words, colour);
}

void fitted_text(std::string_view words, draw::Rgba colour, float align, float spare) {
  const float width = ImGui::GetContentRegionAvail().x - spare;
  const std::string line = shortened(words, width);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor(std::max(width - text_size(line).x, 0.0F) * align));
  text(line, colour);
}

void text_in(ImVec2 low, ImVec2 high, std::string_view words, draw::Rgba colour, float align) {
  if (!ImGui::IsRectVisible(low, high)) return;
  const std::string line = shortened(words, high.x - low.x);
  const ImVec2 at = low + (high - low - text_size(line)) * ImVec2{align, 0.5F};
  ImGui::GetWindowDrawList()->AddText(ImFloor(at), packed(colour), line.c_str());
}

void heading(std::string_view words) {
  const WithFace face(Face::small);
  ImGui::Spacing();
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  text(words, tone::dim);
  const ImVec2 from{ImGui::GetItemRectMax().x + style().ItemSpacing.x, std::floor(item_rect().GetCenter().y)};
  ImGui::GetWindowDrawList()->AddRectFilled(from, {right, from.y + 1}, packed(tone::seam));
}

void reading(std::string_view name, std::string_view value, draw::Rgba colour) {
  ImGui::BeginGroup();
  fitted_text(name, colour);
  ImGui::SameLine();
  fitted_text(value, tone::text, 1);
  ImGui::EndGroup();
}

void colour_dot(draw::Rgba colour) {
  const WithColour ink(ImGuiCol_Text, colour);
  const WithStyle gap(ImGuiStyleVar_FramePadding, ImVec2{1, style().FramePadding.y});
  ImGui::Bullet();
}

void tooltip(FunctionRef<void()> contents) {
  const WithFace face(Face::regular);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(pt(metric::paragraph));
  contents();
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void tip_above(float y, std::string_view words) {
  if (!is_tip_due()) return;
  // The nearer the item is to a side of the screen, the more the tip leans away from that side.
  const float x = item_rect().GetCenter().x;
  ImGui::SetNextWindowPos({x, y - style().ItemSpacing.y}, ImGuiCond_Always, {x / ImGui::GetIO().DisplaySize.x, 1});
  tooltip([&] { text(words); });
}

void tip(std::string_view words, std::string_view footnote) {
  if (words.empty() || !is_tip_due()) return;
  tooltip([&] {
    text(words);
    const WithFace face(Face::small);
    if (!footnote.empty()) text(footnote, tone::dim);
  });
}

}  // namespace feelforce::ui
