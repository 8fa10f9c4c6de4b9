#include "ui/panels/gate_editors.hpp"

#include <fmt/ranges.h>

#include "base/clauses.hpp"
#include "base/lua_tokens.hpp"
#include "ui/widgets/slider.hpp"

namespace feelforce::ui {
namespace {

void add_tests_of(std::vector<Choice>& tests, const std::string& name, const std::string& whom) {
  tests.insert(tests.end(), {{"near " + name, fmt::format("distance(self, {}) < 5", whom)},
                             {"far from " + name, fmt::format("distance(self, {}) > 10", whom)},
                             {"facing " + name, fmt::format("in_view(self, {}, \"120 deg\")", whom)},
                             {"in sight of " + name, fmt::format("line_of_sight(self, {})", whom)},
                             {"hidden from " + name, fmt::format("not line_of_sight(self, {})", whom)},
                             {"touching " + name, fmt::format("touching(self, {})", whom)}});
}

/// Each has its words as its name, and its text as its help. `own` is the path of the key that they are for.
std::vector<Choice> ready_made_tests(const Model& model, const std::string& own) {
  constexpr std::size_t most_tests = 300;
  std::vector<Choice> tests{
      {"after a time", "time_in_state > 2"}, {"slow", "self.speed < 0.5"}, {"hurt", "self.health < 2"}};
  for (const Group& group : model.groups) {
    const bool is_own =
        own.starts_with(group.path() + ".") || own.starts_with(fmt::format("kind.{}.", model.kind_name(*group.traits)));
    if (group.origin == Group::Origin::critter && !is_own && tests.size() < most_tests)
      add_tests_of(tests, group.name, fmt::format("\"{}\"", group.name));
  }
  for (const Kind& kind : model.kinds) {
    if (!kind.is_builtin && tests.size() < most_tests)
      add_tests_of(tests, "any " + kind.name, fmt::format("nearest(self, \"{}\")", kind.name));
  }
  return tests;
}

std::optional<double> threshold_slider(const std::string& id, std::string_view words, double value) {
  const float width = pt(metric::short_field);
  {
    ImGui::AlignTextToFramePadding();
    const WithFace face(Face::small);
    fitted_text(words, tone::dim, 0, width + style().ItemInnerSpacing.x);
  }
  tip(words);
  same_line_at_end(width);
  // The range must not follow the value, or it would run away under a drag.
  const ParamInfo info =
      value > 0 ? ParamInfo{.range = {0.05, 200}, .is_logarithmic = true} : ParamInfo{.range = {-20, 0}};
  const auto changed = slider(id, info, Value::of_number(value), width);
  return changed && changed->is(Value::Type::number) ? std::optional(changed->number) : std::nullopt;
}

std::optional<std::string> threshold_sliders(const std::string& id, std::string_view condition) {
  std::optional<std::string> changed;
  int place = 0;
  for (const Threshold& threshold : thresholds_in(condition)) {
    const std::string own_id = fmt::format("{}[{}]", id, place++);
    const std::string words = fmt::format("{} {}", threshold.quantity, threshold.is_upper ? "<" : ">");
    const bool has_two = threshold.value != threshold.value_while_on;
    if (const auto value = threshold_slider(own_id, words, threshold.value))
      changed = with_threshold(condition, threshold, *value, has_two ? threshold.value_while_on : *value);
    if (const auto value =
            has_two ? threshold_slider(own_id + " on", "while it is on", threshold.value_while_on) : std::nullopt)
      changed = with_threshold(condition, threshold, threshold.value, value);
  }
  return changed;
}

/// A condition that is too long for its box gets a line for each clause. Enter ends the typing either way.
std::optional<std::string> condition_box(const std::string& id, const std::string& condition, float width) {
  const std::vector<std::string_view> tokens = lua_tokens(condition);
  std::string lines = condition;
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    const auto place = static_cast<std::size_t>(token->data() - condition.data());
    if ((*token == "and" || *token == "or") && place > 0 && lines[place - 1] == ' ') lines[place - 1] = '\n';
  }
  const bool fits = text_size(condition).x + 2 * style().FramePadding.x <= width;
  if (fits) return text_box(id, condition, width);
  const WithFace face(Face::small);
  std::optional<std::string> typed = text_box(id, lines, width);
  // A line's end may be what ends a comment.
  if (typed && typed->find("--") == std::string::npos) std::ranges::replace(*typed, '\n', ' ');
  return typed;
}

}  // namespace

std::optional<Value> edit_states(const Control& control, const char* unset, float width) {
  std::vector<std::string> ticked;
  for (const Value& item : control.value.items) ticked.push_back(item.text);
  std::optional<Value> changed;
  combo(control.path, ticked.empty() ? unset : fmt::format("{}", fmt::join(ticked, ", ")), width, [&] {
    if (control.info.choices.empty()) text("It has no states yet. Add some with + state.", tone::dim);
    for (const std::string& name : control.info.choices) {
      const bool is_ticked = std::ranges::count(ticked, name) > 0;
      if (!checkbox(control.path + "=" + name, name, is_ticked)) continue;
      changed = Value::of_list(control.value.items);
      std::erase_if(changed->items, [&](const Value& item) { return item.text == name; });
      if (!is_ticked) changed->items.push_back(Value::of_text(name));
      if (changed->items.empty()) changed = Value();
      ImGui::CloseCurrentPopup();
    }
  });
  return changed;
}

std::optional<Value> edit_condition(const Control& control, const Model& model, float width) {
  const std::string& condition = control.value.text;
  std::optional<std::string> changed =
      condition_box(control.path, condition, width - buttons_width(1) - style().ItemInnerSpacing.x);
  tip(condition.empty() ? control.info.help : condition, control.path);
  same_line_close();
  const std::string adder = control.path + " add";
  if (const Menu menu(adder, icon_button(adder, Icon::plus, "Add a test that must hold too")); menu.is_open()) {
    const std::vector<Choice> tests = ready_made_tests(model, control.path);
    if (const auto name = search_list(adder, tests))
      changed = with_clause(condition, std::ranges::find(tests, *name, &Choice::name)->help);
  }
  if (auto moved = threshold_sliders(control.path, condition)) changed = std::move(moved);
  if (!changed) return std::nullopt;
  if (changed->empty()) return control.info.is_required ? Value::of_text("false") : Value();
  return Value::of_text(*changed);
}

}  // namespace feelforce::ui
