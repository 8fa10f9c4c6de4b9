#include "diagnostics/cures/levers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "run/variant.hpp"

namespace feelforce {
namespace {

std::string table_of_force(const Force& force) { return force.owner + "." + force.path; }

std::vector<Control> controls_named(std::vector<Control> controls, std::string_view key) {
  std::erase_if(controls, [&](const Control& control) { return control.info.name != key; });
  return controls;
}

/// Whether the force has a style of this name in which it lets up once the critter moves as it should. Tries it on it.
bool can_brake_in(const Force& force, const Param& style, const std::string& name) {
  const auto choice = std::ranges::find(style.choices, name) - style.choices.begin();
  if (choice == std::ssize(style.choices)) return false;
  const auto& field = std::get<EnumField>(style.field);
  field.set(field.field, static_cast<int>(choice));
  return force.abilities().feedback == Feedback::velocity;
}

Value retyped_table(const Value& old, const ForceType& type) {
  const std::unique_ptr<Force> force = type.make();
  Value table = Value::of_table();
  table.set("type", Value::of_text(type.name));
  if (const Value* place = old.find("before")) table.set("before", *place);
  for (const Param& param : all_params(*force)) {
    const Value* value = old.find(param.name);
    if (value == nullptr) continue;
    if (param.role == ParamRole::none || (param.role == ParamRole::style && can_brake_in(*force, param, value->text)))
      table.set(param.name, *value);
  }
  return table;
}

}  // namespace

std::vector<const Force*> Levers::namesakes(int row) const {
  std::vector<const Force*> found;
  std::set<std::string> owners;
  for (const int group : row < 0 ? std::vector<int>() : groups_) {
    for (const auto& force : scene_.model().traits(group).forces) {
      if (force->label == traits().force(row).label && !force->owner.empty() && owners.insert(force->owner).second)
        found.push_back(force.get());
    }
  }
  return found;
}

std::vector<Control> Levers::controls(int row) const {
  std::vector<Control> all;
  const auto take = [&](std::vector<Control> some) { std::ranges::move(some, std::back_inserter(all)); };
  for (const Force* force : namesakes(row)) take(controls_of(scene_, *force));
  // The pull of the [[link]] tables is a force with no table of its own.
  if (row >= 0 && traits().force(row).owner.empty()) {
    for (std::size_t link = 0; link < scene_.model().links.size(); ++link)
      take(controls_of(scene_, fmt::format("link.{}", link)));
  }
  return all;
}

std::vector<Control> Levers::trait_controls(const std::string& key) const {
  const Model& model = scene_.model();
  std::vector<Control> found;
  std::set<std::string> paths;
  for (const int group : groups_) {
    for (Control& control : controls_named(controls_of(scene_, model.group(group).path()), key)) {
      std::string path = control.path;
      for (int kind = model.traits(group).kind; kind >= 0 && scene_.written(path) == nullptr;
           kind = model.kinds[static_cast<std::size_t>(kind)].parent) {
        path = model.group(kind).path() + "." + key;
      }
      if (scene_.written(path) != nullptr) control.path = path;
      if (paths.insert(control.path).second) found.push_back(std::move(control));
    }
  }
  return found;
}

Dial Levers::setting(const std::string& key, double power) const {
  return {.controls = controls_named(controls_of(scene_, "sim"), key), .power = power};
}

Dial Levers::trait(const std::string& key, double power) const {
  return {.controls = trait_controls(key), .power = power};
}

Dial Levers::in_role(int row, ParamRole role, double power) const {
  Dial dial{controls(row), row < 0 ? "" : traits().force(row).label, power};
  std::erase_if(dial.controls, [&](const Control& control) { return control.info.role != role; });
  return dial;
}

Dial Levers::budget(int row) const {
  Dial dial = trait("max_force", up);
  for (int group = row < 0 ? -1 : traits().force(row).parent; group >= 0; group = traits().force(group).parent)
    std::ranges::move(controls_named(controls(group), "max_force"), std::back_inserter(dial.controls));
  std::erase_if(dial.controls, [](const Control& control) { return !control.value.is(Value::Type::number); });
  return dial;
}

std::vector<Dial> Levers::other_numbers(int row, double power) const {
  const Dial all = in_role(row, ParamRole::none, power);
  std::vector<Dial> dials;
  std::set<std::string> names{"chance"};
  for (const Control& control : all.controls) {
    if (control.info.type != ParamType::number || !names.insert(control.info.name).second) continue;
    Dial& dial = dials.emplace_back(Dial{controls_named(all.controls, control.info.name), all.force, power});
    // Nothing multiplies zero or "none", so those start from the ends of the slider.
    if (power > 0 && control.value == Value::of_number(0)) dial.start = control.info.range.high / 100;
    if (power < 0 && control.info.is_optional && !control.value.is(Value::Type::number))
      dial.start = control.info.range.high;
  }
  return dials;
}

std::vector<Adjustment> Levers::set_trait(const std::string& key, const Value& value) const {
  return set_controls(trait_controls(key), value);
}

std::vector<Adjustment> Levers::set_key(int row, const std::string& key, const Value& value,
                                        const std::string& words) const {
  std::vector<Adjustment> all;
  for (const Force* force : namesakes(row)) all.push_back({{table_of_force(*force) + "." + key, value}, {}, words});
  return all;
}

std::vector<Adjustment> Levers::switch_off(int row) const {
  if (row < 0) return {};
  return set_key(row, "enabled", Value::of_flag(false), fmt::format("switch '{}' off", traits().force(row).label));
}

std::vector<Adjustment> Levers::share_budget(int row) const {
  const Policy& fair = **std::ranges::find_if(policies(), [](const auto& each) { return each->shares_alike(); });
  std::vector<Control> blends = trait_controls("policy");
  for (int group = row < 0 ? -1 : traits().force(row).parent; group >= 0; group = traits().force(group).parent)
    std::ranges::move(controls_named(controls(group), "policy"), std::back_inserter(blends));
  return set_controls(blends, Value::of_text(fair.name));
}

std::vector<Adjustment> Levers::replace(int row, const ForceType& type) const {
  std::vector<Adjustment> all;
  for (const Force* force : namesakes(row)) {
    if (const Value* old = scene_.written(table_of_force(*force))) {
      all.push_back({{table_of_force(*force), retyped_table(*old, type)},
                     {},
                     fmt::format("replace '{}' with {}", force->label, type.name)});
    }
  }
  return all;
}

Dial Levers::of_replacement(int row, const ForceType& type, ParamRole role, double power) const {
  Dial dial{.power = power};
  const std::unique_ptr<Force> made = type.make();
  for (const Force* force : namesakes(row)) {
    for (const Param& param : made->params()) {
      if (param.role == role) dial.controls.push_back({table_of_force(*force) + "." + param.name, param, {}});
    }
  }
  return dial;
}

std::vector<Adjustment> Levers::add(const ForceType& type) const {
  if (std::ranges::any_of(traits().forces, [&](const auto& force) { return force->name == type.name; })) return {};
  Value table = Value::of_table();
  table.set("type", Value::of_text(type.name));
  std::vector<Adjustment> all;
  for (const int group : groups_)
    all.push_back({{scene_.model().group(group).path() + ".forces." + type.name, table}, {}, "add " + type.name});
  return all;
}

std::vector<const ForceType*> Levers::types_that(FunctionRef<bool(const Abilities&)> is_wanted) const {
  const auto needs_more = [](const Param& param) { return param.is_required && param.type != ParamType::target; };
  std::vector<const ForceType*> found;
  for (const ForceType& type : scene_.registry().forces) {
    const std::unique_ptr<Force> made = type.reads_file ? nullptr : type.make();
    if (made && is_wanted(made->abilities()) && std::ranges::none_of(made->params(), needs_more))
      found.push_back(&type);
  }
  return found;
}

Dial shorter_step(const Levers& levers, double safe_dt) {
  constexpr double most_steps_for_one = 64;    // Where no limit is known. More would only be the search's own cost.
  constexpr double most_steps_afforded = 1e4;  // A limit further below the step comes of a wrong parameter.
  const Dial dt = levers.setting("dt", Levers::down);
  if (safe_dt >= dt.value() * 2) return dt.within(dt.value() / most_steps_for_one, unlimited);
  if (safe_dt < dt.value() / most_steps_afforded) return {};
  return dt.from(safe_dt / 2).within(safe_dt / 16, unlimited);
}

std::vector<Adjustment> set_controls(const std::vector<Control>& controls, const Value& value) {
  std::vector<Adjustment> all;
  for (const Control& control : controls) {
    if (control.value != value)
      all.push_back(
          {{control.path, value}, control.value, fmt::format("set {} to {}", control.info.name, bare_text(value))});
  }
  return all;
}

std::vector<Adjustment> negated(const Dial& dial) {
  std::vector<Adjustment> all;
  for (const Control& control : dial.controls) {
    if (control.value.number != 0)
      all = all + set_controls({control}, with_unit(control.info, Value::of_number(-control.value.number)));
  }
  return all;
}

std::vector<Adjustment> operator+(std::vector<Adjustment> first, const std::vector<Adjustment>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace feelforce
