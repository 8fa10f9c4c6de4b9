#include "ui/widgets/slider.hpp"

#include <algorithm>

#include "ui/widgets/probe.hpp"
#include "ui/widgets/slider_scale.hpp"
#include "ui/widgets/widgets.hpp"

namespace feelforce::ui {
namespace {

/// A drag over the whole range is at least this many points long, or a narrow slider could not be set finely.
constexpr float least_travel = 140;
/// How much slower a drag is with Shift.
constexpr double fine_rate = 0.1;
/// How far past its right end a slider is dragged to lift a limit, as a share of its range.
constexpr double lifting_overshoot = 0.15;

/// The state of the slider that is being dragged or typed into. There is only one at a time.
struct SliderInUse {
  ImGuiID typing = 0;
  int typing_since = 0;  ///< The frame in which typing began.
  double start = 0;      ///< The place where the drag began.
  double place = 0;
  bool has_moved = false;
} slider_in_use;

std::optional<Value> type_into_slider(const std::string& id, const SliderScale& scale, const Value& value,
                                      float width) {
  const int frames = ImGui::GetFrameCount() - slider_in_use.typing_since;
  if (frames == 1) ImGui::SetKeyboardFocusHere();
  const auto typed = text_box(id, value.is(Value::Type::number) ? scale.typed_form(value.number) : value.text, width);
  if (ImGui::IsItemDeactivated() || (frames > 3 && !ImGui::IsItemActive())) slider_in_use.typing = 0;
  if (!typed) return std::nullopt;
  return scale.read(*typed);
}

void paint_slider(const SliderScale& scale, const ParamInfo& info, const Value& value) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const bool is_live = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_live) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low, high, packed(is_live ? tone::hover : tone::field), style().FrameRounding);
  if (!value.is(Value::Type::number))
    return text_in(low, high, info.is_automatic ? "default" : value.text, tone::dim, 0.5F);

  const auto x_of = [&](double number) {
    return low.x + (high.x - low.x) * static_cast<float>(std::clamp(scale.place_of(number), 0.0, 1.0));
  };
  const float zero = x_of(0);
  const float end = x_of(value.number);
  list->PushClipRect({std::min(zero, end), low.y}, {std::max(zero, end), high.y}, true);
  list->AddRectFilled(low, high, packed(tone::fill), style().FrameRounding);
  list->PopClipRect();
  std::string label = scale.label(value.number);
  const float room = high.x - low.x - style().ItemInnerSpacing.x;
  if (text_size(label).x > room) label = label.substr(0, label.find(' '));
  const WithFace face(text_size(label).x > room ? Face::small : Face::regular);
  text_in(low, high, label, tone::text, 0.5F);
}

/// Where a value lies on its slider. "none", which lifts a limit, is at the right end.
double place_on(const SliderScale& scale, const Value& value) {
  return value.is(Value::Type::number) ? scale.place_of(value.number) : 1;
}

std::optional<Value> drag_slider(const SliderScale& scale, const ParamInfo& info, const Value& value, float width) {
  SliderInUse& use = slider_in_use;
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) {
    use.start = use.place = place_on(scale, value);
    use.has_moved = false;
  }
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return std::nullopt;
  const float moved = use.has_moved ? io.MouseDelta.x : ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x;
  use.has_moved = true;
  use.place += moved / std::max(width, pt(least_travel)) * (io.KeyShift ? fine_rate : 1);
  // An optional value is a limit, and no limit lies beyond the largest.
  const double last = std::max(use.start, 1.0);
  Value next = info.is_optional && !info.is_automatic && use.place > last + lifting_overshoot
                   ? Value::of_text("none")
                   : Value::of_number(scale.value_at(std::clamp(use.place, std::min(use.start, 0.0), last)));
  if (moved == 0 || next == value) return std::nullopt;
  return next;
}

}  // namespace

std::optional<Value> slider(const std::string& id, const ParamInfo& info, const Value& value, float width) {
  const SliderScale scale(info);
  const ImGuiID key = ImGui::GetID(id.c_str());
  if (slider_in_use.typing == key) return type_into_slider(id, scale, value, width);

  if (hot_area(id, {width, ImGui::GetFrameHeight()}) && !slider_in_use.has_moved) {
    slider_in_use.typing = key;
    slider_in_use.typing_since = ImGui::GetFrameCount();
  }
  paint_slider(scale, info, value);
  probe::fact("slider " + id, place_on(scale, value));
  return drag_slider(scale, info, value, width);
}

}  // namespace feelforce::ui
