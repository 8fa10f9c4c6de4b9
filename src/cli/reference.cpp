#include "cli/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/scene_options.hpp"
#include "scene/catalogue.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

std::vector<Control> defaults_of(const Params& params) { return controls_of(params, "", 2); }

template <class Base>
std::vector<Topic> part_topics(const std::vector<PartType<Base>>& types, std::optional<Force::Role> role = {}) {
  std::vector<Topic> topics;
  for (const PartType<Base>& type : types) {
    const std::unique_ptr<Base> part = type.make();
    if constexpr (std::is_same_v<Base, Force>) {
      if (role && part->role != role) continue;
    }
    topics.push_back({type.name, type.help, defaults_of(part->params())});
  }
  return topics;
}

std::vector<Topic> scene_topics() {
  std::vector<Topic> topics;
  for (const std::string& name : builtin_scene_names()) {
    topics.push_back({name, Scene(find_scene(name), program_registry()).presentation().title});
  }
  return topics;
}

std::vector<Topic> table_topics() {
  return {
      {"[sim]", "How the scene is stepped.", defaults_of(Settings().params(integrator_names()))},
      {"[world]", "The space that it happens in.", defaults_of(Bounds().params())},
      {"[kind.NAME]", "A class of critters. Also: parent, forces, listener, rules, state, states, transitions.",
       defaults_of(Traits().params())},
      {"transitions", "One of a kind's transitions between states.", defaults_of(Transition().params())},
      {"[[critter]]", "One critter. Also: name, kind, and any key of a kind.", defaults_of(Start().critter_params())},
      {"[[spawn]]", "Many critters. Also: name, kind, leader, region = { centre, size }, and any key of a kind.",
       defaults_of(Start().spawn_params())},
      {"[[wall]]", "A straight wall with round ends. Also: name.", defaults_of(Wall().params())},
      {"[[path]]", "A line to follow. Also: name.", defaults_of(Path().params())},
      {"[[link]]", "Springs that pull both ends. Also: name, and either between = [NAME, NAME] or spawn = NAME.",
       defaults_of(Link().params())},
      {"[[ground]]", "A coloured region that critters can sense. Also: name.", defaults_of(Ground().params())},
      {"[terrain]", "A floor and a ceiling without end, made from the seed.",
       defaults_of(program_registry()->make_terrain()->params())},
      {"[view]", "How the window opens the scene. Also: plots, over, colours.",
       defaults_of(Presentation().view_params())},
  };
}

}  // namespace

std::vector<Chapter> reference() {
  const Registry& registry = *program_registry();
  std::vector<Topic> methods;
  for (const Integrator& each : integrators()) {
    methods.push_back({std::string(each.name), fmt::format("Order {}. {}", each.order, each.help)});
  }
  std::vector<Topic> blends;
  for (const auto& each : policies()) blends.push_back({each->name, each->help});
  return {
      {"scenes", "Scenes", scene_topics()},
      {"integrators", "Integrators", methods},
      {"policies", "Policies", blends},
      {"forces", "Physical forces", part_topics(registry.forces, Force::Role::physical)},
      {"forces", "Steering forces", part_topics(registry.forces, Force::Role::steering)},
      {"listeners", "Listeners", part_topics(registry.listeners)},
      {"rules", "Rules", part_topics(registry.rules)},
      {"tables", "Tables", table_topics()},
  };
}

std::string default_text(const Control& key) {
  if (key.info.is_required) return "required";
  // Such help says what the default is, and the field holds only a stand-in.
  if (key.info.help.find("Default:") != std::string::npos) return "";
  if (key.value.is(Value::Type::text)) return key.value.text.empty() ? "none" : key.value.text;
  if (key.info.type == ParamType::number && key.info.unit.starts_with("rad")) {
    return fmt::format("{:.4g} deg{}", key.value.number * 180 / pi, key.info.unit.substr(3));
  }
  const std::string value =
      key.value.is(Value::Type::number) ? fmt::format("{:.4g}", key.value.number) : to_text(key.value);
  return key.info.unit.empty() ? value : value + " " + key.info.unit;
}

std::string help_text(const Control& key) {
  if (key.info.choices.empty()) return key.info.help;
  return fmt::format("{} One of: {}.", key.info.help, fmt::join(key.info.choices, ", "));
}

}  // namespace feelforce
