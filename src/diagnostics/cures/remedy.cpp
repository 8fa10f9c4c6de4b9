#include "diagnostics/cures/remedy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace feelforce {
namespace {

template <class Round>
double round_to_two_digits(double value, const Round& round) {
  if (!(value > 0) || !std::isfinite(value)) return value;
  const double place = std::pow(10, std::floor(std::log10(value)) - 1);
  // Rounded once more, so that 0.3 is not 0.30000000000000004.
  return to_digits(round(value / place) * place, 3);
}

/// A number as it is written in a scene, and as it is read out.
struct Spelt {
  Value value;
  std::string text;
};

bool is_step_fraction(const Control& control, double size) {
  return control.path == "sim.dt" && size < 1 && size >= 1e-6;
}

/// Rounds away from the present value, so that the change is at least what was asked for.
Spelt spell_rounded(const Control& control, double size, bool is_raised) {
  const auto round = is_raised ? rounded_up : rounded_down;
  if (is_step_fraction(control, size)) {
    const std::string fraction = fmt::format("1/{:.0f}", rounded_up(std::ceil(1 / size - 1e-9)));
    return {Value::of_text(fraction), fraction};
  }
  const double sign = control.value.number < 0 ? -1 : 1;
  if (is_angular(control.info)) {
    const double degrees = sign * round(glm::degrees(size));
    return {Value::of_text(fmt::format("{} deg", degrees)), fmt::format("{}", degrees)};
  }
  const double whole = is_raised ? std::ceil(size) : std::floor(size);
  const double number = sign * (control.info.type == ParamType::count ? whole : round(size));
  return {Value::of_number(number), fmt::format("{}", number)};
}

std::string present_text(const Control& control) {
  const double value = control.value.number;
  if (is_step_fraction(control, value) && std::abs(1 / value - std::round(1 / value)) < 1e-6)
    return fmt::format("1/{:.0f}", 1 / value);
  return fmt::format("{}", to_digits(is_angular(control.info) ? glm::degrees(value) : value, 3));
}

std::optional<Adjustment> turn_dial(const Dial& dial, const Control& control, double strength, const Terms& terms) {
  const bool has_value = control.value.is(Value::Type::number);
  const double present = std::abs(control.value.number);
  const double most = control.info.bound == Bound::fraction ? std::min(1.0, dial.most) : dial.most;
  const double size =
      std::max(dial.least, std::min(dial.start.value_or(present) * std::pow(strength, dial.power), most));
  const bool goes_wrong_way = has_value && !dial.start && (size - present) * dial.power <= 0;
  if (goes_wrong_way || (has_value && size == present) || !std::isfinite(size)) return std::nullopt;
  const bool is_raised = has_value ? size > present : dial.power > 0;
  const Spelt spelt = spell_rounded(control, size, is_raised);
  const ParamInfo& info = control.info;
  const std::string name = std::string(terms.word(info.name)) +
                           (dial.force.empty() || !terms.words.empty() ? "" : " of '" + dial.force + "'");
  const std::string unit = is_angular(info) ? "deg" + info.unit.substr(3) : terms.unit(info.unit);
  const std::string to = spelt.text + (unit.empty() ? "" : " " + unit);
  return Adjustment{
      {control.path, spelt.value},
      control.value,
      has_value ? fmt::format("{} {} from {} to {}", is_raised ? "raise" : "lower", name, present_text(control), to)
                : fmt::format("set {} to {}", name, to)};
}

/// Makes `edit` part of `other`, if that sets the same path or the table that holds it.
bool absorb_edit(Edit& other, const Edit& edit) {
  const std::size_t dot = edit.path.rfind('.');
  if (other.path == edit.path) {
    other.value = edit.value;
  } else if (other.value.is(Value::Type::table) && other.path == edit.path.substr(0, dot)) {
    other.value.set(edit.path.substr(dot + 1), edit.value);
  } else {
    return false;
  }
  return true;
}

/// The edit of the last event that sets the same path by `time`, or else `edit` itself. Updates `events`.
Edit edit_in_force(const Edit& edit, const Scene& scene, double time, std::map<int, std::vector<Edit>>& events) {
  for (auto event = scene.events().rbegin(); event != scene.events().rend(); ++event) {
    const std::string path = fmt::format("event.{}.set", event->order);
    const Value* written = event->at <= time ? scene.written(path) : nullptr;
    if (written == nullptr) continue;
    std::vector<Edit>& sets = events.try_emplace(event->order, read_edits(*written)).first->second;
    if (!std::ranges::any_of(sets, [&](Edit& each) { return absorb_edit(each, edit); })) continue;
    Value table = Value::of_table();
    for (const Edit& each : sets) table.set(each.path, each.value);
    return {path, table};
  }
  return edit;
}

std::string label_of_adjustments(const std::vector<Adjustment>& adjustments) {
  constexpr std::size_t most_clauses = 4;
  std::vector<std::string> clauses;
  for (const Adjustment& each : adjustments) {
    if (!each.words.empty() && std::ranges::count(clauses, each.words) == 0) clauses.push_back(each.words);
  }
  if (const std::size_t all = clauses.size(); all > most_clauses) {
    clauses.resize(most_clauses - 1);
    clauses.push_back(fmt::format("make {} more changes", all - clauses.size()));
  }
  std::string label;
  for (std::size_t k = 0; k < clauses.size(); ++k)
    label += (k == 0 ? "" : k + 1 < clauses.size() ? ", " : ", and ") + clauses[k];
  if (!label.empty()) label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
  return label;
}

}  // namespace

Dial Dial::from(double first) const {
  Dial dial = *this;
  dial.start = first;
  return dial;
}

Dial Dial::within(double low, double high) const {
  Dial dial = *this;
  dial.least = low;
  dial.most = high;
  return dial;
}

bool Remedy::is_possible() const {
  const auto can_turn = [](const Dial& dial) {
    return !dial.controls.empty() && dial.start.value_or(dial.value()) != 0;
  };
  return std::ranges::all_of(dials, can_turn) && !(fixed.empty() && dials.empty());
}

std::vector<Adjustment> Remedy::at(std::span<const double> strengths, const Terms& terms) const {
  std::vector<Adjustment> all = fixed;
  for (std::size_t k = 0; k < dials.size(); ++k) {
    for (const Control& control : dials[k].controls) {
      if (auto turned = turn_dial(dials[k], control, strengths[k], terms)) all.push_back(std::move(*turned));
    }
  }
  return all;
}

std::vector<std::string> Remedy::keys() const {
  std::vector<std::string> names;
  for (const Adjustment& each : fixed) {
    const std::string_view type = each.edit.value.text_at("type");
    names.emplace_back(type.empty() ? split_path(each.edit.path).back() : type);
  }
  for (const Dial& dial : dials) names.push_back(dial.controls.at(0).info.name);
  return names;
}

Suggestion suggestion_from(const std::vector<Adjustment>& adjustments, const Scene& scene, double time) {
  Suggestion suggestion{.label = label_of_adjustments(adjustments)};
  std::map<int, std::vector<Edit>> events;
  for (const Adjustment& adjustment : adjustments) {
    const Edit edit = edit_in_force(adjustment.edit, scene, time, events);
    if (std::ranges::any_of(suggestion.edits, [&](Edit& each) { return absorb_edit(each, edit); })) continue;
    suggestion.edits.push_back(edit);
    suggestion.replaced.push_back(adjustment.replaced);
  }
  return suggestion;
}

double rounded_up(double value) {
  return round_to_two_digits(value, [](double digits) { return std::ceil(digits - 1e-9); });
}

double rounded_down(double value) {
  return round_to_two_digits(value, [](double digits) { return std::floor(digits + 1e-9); });
}

}  // namespace feelforce
