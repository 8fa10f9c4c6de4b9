#include "scene/controls.hpp"

#include <algorithm>

#include "scene/load/value_of.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

/// A part cannot be copied, and its fields are only read here.
Params params_of(const Part& part) { return all_params(const_cast<Part&>(part)); }

void drop_unless(Params& params, std::string_view name, bool keep) {
  if (!keep) std::erase_if(params, [&](const Param& param) { return param.name == name; });
}

/// The controls that are worth showing for one object as it now is.
std::vector<Control> relevant_controls(Params params, const std::string& prefix, int dimensions) {
  std::erase_if(params, [](const Param& param) { return !param.is_relevant; });
  for (Param& param : params) {
    // Its "none" hands over to another key. That does not lie at the end of a slider, as it does for a limit.
    if (!param.replaces.empty()) param.is_optional = false;
  }
  return controls_of(params, prefix, dimensions);
}

std::vector<Control> group_controls(const Group& group, int dimensions) {
  Traits traits = *group.traits;
  Start start = group.start;
  start.heading = std::atan2((start.orientation * x_axis).y, (start.orientation * x_axis).x);
  Params params;
  if (group.origin != Group::Origin::kind) {
    params = group.origin == Group::Origin::spawn ? start.spawn_params() : start.critter_params();
  }
  drop_unless(params, "orientation", dimensions == 3 && traits.is_body());
  drop_unless(params, "heading", dimensions == 2 || !traits.is_body());
  drop_unless(params, "spin", traits.is_body());
  drop_unless(params, "position", !start.is_scattered);
  drop_unless(params, "spacing", !start.is_scattered);
  drop_unless(params, "columns", !start.is_scattered);
  for (Param& param : start.is_scattered ? start.region_params() : Params()) {
    params.push_back(param);
    params.back().name = "region." + param.name;
  }
  return relevant_controls(params + traits.params(), group.path(), dimensions);
}

template <class Item>
std::vector<Control> scenery_controls(const std::vector<Item>& items, std::string_view table, int dimensions) {
  const std::string_view name = table.substr(table.find('.') + 1);
  for (std::size_t k = 0; k < items.size(); ++k) {
    Item item = items[k];
    if (item.name == name || std::to_string(k) == name)
      return relevant_controls(item.params(), std::string(table), dimensions);
  }
  return {};
}

Control listener_type_control(const Registry& registry, const Part& listener) {
  ParamInfo info{.name = "listener", .type = ParamType::choice, .help = "How input moves it. " + listener.help};
  for (const ForceType& type : registry.listeners) info.choices.push_back(type.name);
  return {listener.owner + "." + listener.path + ".type", info, Value::of_text(listener.type)};
}

}  // namespace

std::vector<Control> controls_of(const Params& params, const std::string& prefix, int dimensions) {
  std::vector<Control> controls;
  for (const Param& param : params) controls.push_back({prefix + "." + param.name, param, value_of(param, dimensions)});
  return controls;
}

// Parameters point into the object that declares them. Here its fields are only read.
std::vector<Control> controls_of(const Scene& scene, std::string_view table) {
  const Model& model = scene.model();
  const int dimensions = model.world.dimensions();
  if (table == "sim") return controls_of(Settings(model.settings).params(integrator_names()), "sim", dimensions);
  if (table == "world") return controls_of(Bounds(model.world).params(), "world", dimensions);
  if (table == "view") return controls_of(Presentation(scene.presentation()).view_params(), "view", dimensions);
  if (table == "terrain" && model.terrain)
    return controls_of(const_cast<Terrain&>(*model.terrain).params(), "terrain", dimensions);
  if (table.starts_with("wall.")) return scenery_controls(model.walls, table, dimensions);
  if (table.starts_with("path.")) return scenery_controls(model.paths, table, dimensions);
  if (table.starts_with("link.")) return scenery_controls(model.links, table, dimensions);
  if (table.starts_with("ground.")) return scenery_controls(model.ground, table, dimensions);
  const int group = model.find_group(table);
  return group < 0 ? std::vector<Control>() : group_controls(model.group(group), dimensions);
}

std::vector<Control> controls_of(const Scene& scene, const Part& part) {
  Params params = params_of(part);
  drop_unless(params, "enabled", false);
  std::vector<Control> controls =
      relevant_controls(params, part.owner + "." + part.path, scene.model().world.dimensions());
  const auto* force = dynamic_cast<const Force*>(&part);
  if (force != nullptr && force->purpose() == Purpose::player) {
    controls.insert(controls.begin(), listener_type_control(scene.registry(), part));
  }
  return controls;
}

std::optional<ParamInfo> find_group_param(const Scene& scene, std::string_view path) {
  const auto parts = split_path(path);
  if (parts.size() < 3) return std::nullopt;
  std::optional<ParamInfo> found;
  const auto look_in = [&](const Params& params, std::string_view key) {
    if (const auto param = std::ranges::find(params, key, &Param::name); param != params.end()) found = *param;
  };
  if (parts.size() == 3 || edits_state(path)) look_in(Start().spawn_params() + Traits().params(), parts[2]);
  const std::string table = std::string(parts[0]) + "." + std::string(parts[1]);
  const int group = scene.model().find_group(table);
  if (group < 0) return found;
  const auto look_in_part = [&](const auto& part) {
    const std::string prefix = table + "." + part->path + ".";
    if (path.starts_with(prefix)) look_in(params_of(*part), path.substr(prefix.size()));
  };
  std::ranges::for_each(scene.model().traits(group).forces, look_in_part);
  std::ranges::for_each(scene.model().traits(group).rules, look_in_part);
  return found;
}

Edit with_unit(const Scene& scene, Edit edit) {
  if (const auto param = find_group_param(scene, edit.path)) edit.value = with_unit(*param, edit.value);
  return edit;
}

}  // namespace feelforce
