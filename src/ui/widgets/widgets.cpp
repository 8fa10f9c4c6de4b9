#include "ui/widgets/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/probe.hpp"

namespace feelforce::ui {
namespace {

/// Dear ImGui cuts a label at "##". It draws nothing for a carriage return, so one after each '#' keeps them apart.
std::string with_hashes_apart(std::string_view words) {
  std::string escaped;
  for (const char letter : words) {
    escaped += letter;
    if (letter == '#') escaped += '\r';
  }
  return escaped;
}

/// The latest text that a box has given.
struct Entry {
  ImGuiID box = 0;
  std::string before;
  std::string typed;
  int frame = 0;
  bool is_refused = false;
} last_entry;

/// As tall as the text. True if it has changed.
bool text_input(const std::string& label, std::string& content, float width) {
  const auto lines = static_cast<float>(std::ranges::count(content, '\n') + 1);
  const ImVec2 size{width, lines * ImGui::GetFontSize() + 2 * style().FramePadding.y};
  ImGui::SetNextItemWidth(width);
  return lines > 1 ? ImGui::InputTextMultiline(label.c_str(), &content, size, ImGuiInputTextFlags_CtrlEnterForNewLine)
                   : ImGui::InputText(label.c_str(), &content, ImGuiInputTextFlags_AutoSelectAll);
}

bool filled_button(const std::string& id, std::string_view words, draw::Rgba colour, ImVec2 size) {
  const WithColour fill(ImGuiCol_Button, colour);
  const WithColour lit(ImGuiCol_ButtonHovered, colour == tone::clear ? tone::field : highlighted(colour));
  const bool is_pressed = ImGui::Button(widget_label(words, id).c_str(), size);
  probe::item(id);
  return is_pressed;
}

ImVec2 square_size() { return {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()}; }

}  // namespace

std::string widget_label(std::string_view words, std::string_view id) {
  note_letters(words);
  return with_hashes_apart(words) + "###" + with_hashes_apart(id);
}

bool button(const std::string& id, std::string_view words, std::string_view help, bool is_on, float width) {
  const std::string shown = width > 0 ? shortened(words, width - 2 * style().FramePadding.x) : std::string(words);
  const bool is_pressed = filled_button(id, shown, is_on ? tone::fill : tone::field, {width, 0});
  tip(help);
  return is_pressed;
}

bool icon_button(const std::string& id, const Icon& icon, std::string_view help, bool is_on) {
  const bool is_pressed = filled_button(id, "", is_on ? tone::fill : tone::field, square_size());
  draw_icon(icon, item_rect().GetCenter(), tone::text);
  tip(help);
  return is_pressed;
}

bool dialog_button(const std::string& id, std::string_view words, bool is_default) {
  const float width = std::max(text_size(words).x + 4 * style().FramePadding.x, pt(metric::short_field));
  return filled_button(id, words, is_default ? tone::fill : tone::hover, {width, 0});
}

bool flat_button(const std::string& id, const Icon& icon, std::string_view help) {
  const bool is_pressed = filled_button(id, "", tone::clear, square_size());
  draw_icon(icon, item_rect().GetCenter(), tone::dim);
  tip(help);
  return is_pressed;
}

bool add_button(const std::string& id, std::string_view words) {
  const WithFace face(Face::small);
  const WithColour ink(ImGuiCol_Text, tone::accent);
  return filled_button(id, "+ " + std::string(words), tone::clear, {});
}

bool checkbox(const std::string& id, std::string_view words, bool is_ticked, draw::Rgba colour) {
  // The box is as tall as a line of text, and the group centres it in a row of full-height controls.
  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + style().FramePadding.y);
  const draw::Rgba inside = is_ticked ? colour : tone::field;
  const WithStyle padding(ImGuiStyleVar_FramePadding, ImVec2{});
  const WithStyle gap(ImGuiStyleVar_ItemInnerSpacing, style().ItemSpacing);
  const WithStyle outline(ImGuiStyleVar_FrameBorderSize, is_ticked ? 0.0F : 1.0F);
  const WithColour edge(ImGuiCol_Border, draw::blended(tone::panel, colour, 0.7));
  const WithColour fill(ticked_box_colour, inside);
  const WithColour lit(ImGuiCol_FrameBgHovered, highlighted(inside));
  const bool is_clicked = ImGui::Checkbox(widget_label(words, id).c_str(), &is_ticked);
  probe::item(id);
  ImGui::EndGroup();
  return is_clicked;
}

bool selectable(const std::string& id, std::string_view words, bool is_selected, float height) {
  const ImGuiSelectableFlags flags = ImGui::TableGetColumnCount() > 0 ? ImGuiSelectableFlags_SpanAllColumns : 0;
  const bool is_clicked = ImGui::Selectable(widget_label(words, id).c_str(), is_selected, flags, {0, height});
  probe::item(id);
  return is_clicked;
}

bool hot_area(const std::string& id, ImVec2 size, ImGuiButtonFlags buttons) {
  const bool is_pressed = ImGui::InvisibleButton(widget_label("", id).c_str(), ImMax(size, {1, 1}), buttons);
  probe::item(id);
  return is_pressed;
}

bool text_field(const std::string& id, std::string& content, float width, const char* hint) {
  ImGui::SetNextItemWidth(width);
  const bool is_entered =
      ImGui::InputTextWithHint(widget_label("", id).c_str(), hint, &content,
                               ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  note_letters(content);
  probe::item(id);
  return is_entered;
}

std::optional<std::string> text_box(const std::string& id, std::string content, float width) {
  // Dear ImGui hands the text over as it is typed, and not again when the box is left.
  static std::string typed;
  const std::string before = content;
  const std::string label = widget_label("", id);
  const ImGuiID box = ImGui::GetID(label.c_str());
  if (last_entry.box == box && last_entry.before != before) last_entry = {};
  const bool is_refused = last_entry.box == box && last_entry.is_refused;
  if (is_refused) content = last_entry.typed;
  const WithColour ink(ImGuiCol_Text, is_refused ? tone::bad : tone::text);
  if (text_input(label, content, width)) typed = content;
  note_letters(content);
  probe::item(id);
  if (is_refused) probe::fact("refused " + id, content);
  const bool is_given_up = is_item_cancelled();
  if (is_refused && (is_given_up || ImGui::IsItemDeactivatedAfterEdit())) last_entry = {};
  if (is_given_up || !ImGui::IsItemDeactivatedAfterEdit() || typed == before) return std::nullopt;
  last_entry = {box, before, typed, ImGui::GetFrameCount()};
  return typed;
}

void keep_refused_text() {
  // A change waits for the next frame.
  if (ImGui::GetFrameCount() <= last_entry.frame + 1) last_entry.is_refused = true;
}

bool fold(const std::string& id, const Fold& look) {
  ImGuiTreeNodeFlags flags =
      ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding;
  if (look.starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
  if (look.is_section) flags |= ImGuiTreeNodeFlags_Framed;
  const WithStyle padding(ImGuiStyleVar_FramePadding, look.is_section
                                                          ? pt(metric::section_padding, metric::section_padding)
                                                          : ImVec2{0, style().FramePadding.y});
  const WithColour arrow(ImGuiCol_Text, tone::dim);
  const WithColour fill(ImGuiCol_Header, tone::raised);
  const WithColour lit(ImGuiCol_HeaderHovered, tone::field);
  const float title_left = ImGui::GetCursorScreenPos().x + ImGui::GetTreeNodeToLabelSpacing();
  // A tree node takes no width, and spans the window's work area.
  float& right_edge = ImGui::GetCurrentWindow()->WorkRect.Max.x;
  right_edge -= look.spare;
  const bool is_open = ImGui::TreeNodeEx(widget_label("", id).c_str(), flags);
  right_edge += look.spare;
  probe::item(id);
  probe::fact("fold " + id, is_open ? "open" : "closed");

  const ImVec2 low{title_left, ImGui::GetItemRectMin().y};
  const ImVec2 high = ImGui::GetItemRectMax() - ImVec2{style().ItemSpacing.x, 0};
  ImVec2 title_end = low;
  {
    const std::optional<WithFace> face =
        look.is_section ? std::optional<WithFace>(Face::bold) : std::optional<WithFace>();
    text_in(low, high, look.title, look.colour);
    title_end.x += text_size(look.title).x + style().ItemSpacing.x;
  }
  const WithFace face(Face::small);
  text_in(title_end, high, look.detail, tone::dim, 1);
  return is_open;
}

float buttons_width(int count) {
  const float gap = style().ItemInnerSpacing.x;
  return static_cast<float>(count) * (ImGui::GetFrameHeight() + gap) - gap;
}

void same_line_close() { ImGui::SameLine(0, style().ItemInnerSpacing.x); }

void same_line_apart() { ImGui::SameLine(0, 2 * style().ItemSpacing.x); }

void same_line_at_end(float width) {
  ImGui::SameLine(0, 0);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(available_width() - width, 0.0F));
}

void field_name(std::string_view name, bool starts_row) {
  if (!starts_row) same_line_apart();
  ImGui::AlignTextToFramePadding();
  text(name, tone::dim);
  ImGui::SameLine();
}

bool begin_table(const char* id, std::initializer_list<float> widths, ImGuiTableFlags flags) {
  if (!ImGui::BeginTable(id, static_cast<int>(widths.size()), flags)) return false;
  for (const float width : widths) {
    ImGui::TableSetupColumn("", width < 0 ? ImGuiTableColumnFlags_WidthStretch : ImGuiTableColumnFlags_WidthFixed,
                            std::abs(width));
  }
  return true;
}

void cell(std::string_view words, draw::Rgba colour, float align) {
  ImGui::TableNextColumn();
  fitted_text(words, colour, align);
}

void begin_region(const char* id, const ImRect& place, ImVec2 padding, bool scrolls) {
  ImGui::SetCursorScreenPos(place.Min);
  const WithStyle padded(ImGuiStyleVar_WindowPadding, padding);
  // To Dear ImGui, a size of 0 or less means "what is left".
  begin_padded_child(id, ImMax(place.GetSize(), {1, 1}),
                     scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

void begin_card(const char* id, ImVec2 at, ImVec2 pivot, draw::Rgba tint, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(ImFloor(at), ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({}, ImGui::GetIO().DisplaySize);
  const WithStyle outline(ImGuiStyleVar_WindowBorderSize, 1.0F);
  const WithColour fill(ImGuiCol_WindowBg, draw::blended(tone::panel, tint, 0.1));
  const WithColour edge(ImGuiCol_Border, draw::faded(tint, 0.6));
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

}  // namespace feelforce::ui
