#include "ui/panels/state_strip.hpp"

#include <algorithm>

#include "draw/states.hpp"

namespace feelforce::ui {

void state_strip(const StateHistory& states, const ImRect& place, const draw::ChartRange& times) {
  const auto x_of = [&](double time) {
    return std::round(ImLerp(place.Min.x, place.Max.x, static_cast<float>(std::clamp(times.fraction(time), 0.0, 1.0))));
  };
  const WithFace face(Face::small);
  float filled_to = place.Min.x;
  int last_drawn = -1;
  for (const StateSpan& span : states.spans()) {
    // A state too brief for a pixel still gets one, in turn with its neighbours, so that flapping shows as stripes.
    const float start = x_of(span.from);
    if (x_of(span.to) < filled_to || (x_of(span.to) == filled_to && span.state == last_drawn)) continue;
    const float left = std::max(start, filled_to);
    filled_to = std::max(x_of(span.to), left + 1);
    last_drawn = span.state;
    const ImRect box{left, place.Min.y, filled_to, place.Max.y};
    const draw::Rgba colour = draw::blended(draw::state_colour(span.state), tone::panel, 0.2);
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, packed(colour));
    if (text_size(span.name).x + style().FramePadding.x > box.GetWidth()) continue;
    text_in(box.Min, box.Max, span.name, draw::ink::backdrop, 0.5F);
  }
  probe::fact("state spans", states.spans().size());
}

void describe_state(const StateHistory& states, double time) {
  const StateSpan* span = states.at(time);
  if (span == nullptr) return;
  colour_dot(draw::state_colour(span->state));
  text(fmt::format("{}, from {} to {}", span->name, moment_text(span->from), moment_text(span->to)));
}

const StateSpan* change_near(const StateHistory& states, double time, double reach) {
  if (states.spans().empty()) return nullptr;
  const auto changes = std::span(states.spans()).subspan(1);
  const auto gap = [&](const StateSpan& span) { return std::abs(span.from - time); };
  const auto nearest = std::ranges::min_element(changes, {}, gap);
  return nearest != changes.end() && gap(*nearest) <= reach ? &*nearest : nullptr;
}

void describe_change(const StateSpan& change, bool has_conditions) {
  colour_dot(draw::state_colour(change.state));
  text((&change - 1)->name + " → " + change.name);
  if (has_conditions) text("Click, and the inspector shows the values that fired it.", tone::dim);
}

}  // namespace feelforce::ui
