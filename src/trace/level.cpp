#include "trace/level.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/catalogue.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/toml.hpp"
#include "sim/contacts/logged_contacts.hpp"
#include "sim/contacts/overlap.hpp"
#include "sim/model/populate.hpp"
#include "sim/model/wall_index.hpp"
#include "trace/trace.hpp"

namespace feelforce {
namespace {

/// Far above any agent's id, so that an obstacle keeps its id while the log gains agents.
constexpr Id first_obstacle_id = Id{1} << 30U;

/// Whether the first point of any wall, critter or the like has three numbers.
bool has_3d_points(const Value& document) {
  for (const Value& list : document.items) {
    for (const Value& table : list.items) {
      for (const char* key : {"from", "position", "centre", "points"}) {
        const Value* point = table.find(key);
        if (point == nullptr || point->items.empty()) continue;
        return (point->items.front().is(Value::Type::list) ? point->items.front() : *point).items.size() == 3;
      }
    }
  }
  return false;
}

/// Builds the scene that a level's file holds, and moves its [trace] table to `reading_options`.
Scene scene_of_level(const std::string& file, std::shared_ptr<const Registry> registry, Value& reading_options) {
  const std::string text = read_text_file(file);
  const Scene blank({file, file, ""}, std::move(registry));
  Value document;
  blank.locating_errors([&] { document = parse_toml(as_utf8(text)); });
  const Value* options = document.find("trace");
  if (options != nullptr && !options->is(Value::Type::table)) {
    throw InputError(blank.located("trace must be a table, written [trace]", options->line));
  }
  reading_options = options != nullptr ? *options : Value::of_table();
  document.erase("trace");
  if (has_3d_points(document)) {
    Value& world =
        document.find("world") != nullptr ? *document.find("world") : document.set("world", Value::of_table());
    if (world.is(Value::Type::table) && world.find("dimensions") == nullptr)
      world.set("dimensions", Value::of_number(3));
  }
  return blank.with_document(document);
}

/// The index of a kind in a log's model, which gains the kind if it lacks it.
int kind_in_log(Model& model, const std::string& name) {
  const auto index = std::ranges::find(model.kinds, name, &Kind::name) - model.kinds.begin();
  if (index == std::ssize(model.kinds)) model.kinds.push_back({name});
  return static_cast<int>(index);
}

void add_named_group(Model& model, Group group) {
  const auto stem_of = [&](int index) -> const std::string& { return std::as_const(model).group(index).stem; };
  const auto place = std::ranges::upper_bound(model.by_stem, group.stem, {}, stem_of);
  model.by_stem.insert(place, static_cast<int>(model.groups.size()));
  model.groups.push_back(std::move(group));
}

/// An obstacle's shape and looks, without the forces and rules that a log cannot run.
std::shared_ptr<const Traits> obstacle_traits(const Traits& given, int kind) {
  const auto traits = std::make_shared<Traits>();
  traits->radius = given.radius;
  traits->mass = given.mass;
  traits->shape = given.shape;
  traits->colour = given.colour;
  traits->blend.policy = given.blend.policy;
  traits->fixed = true;
  traits->solid = given.solid;
  traits->kind = kind;
  traits->complete();
  return traits;
}

}  // namespace

std::string wall_words(const Model& model, std::size_t wall) {
  const std::string& name = model.walls[wall].name;
  return name.empty() ? fmt::format("wall.{}", wall) : "the wall '" + name + "'";
}

Level::Level(const std::string& file, std::shared_ptr<const Registry> registry)
    : scene_(scene_of_level(file, std::move(registry), reading_options_)), checks_(scene_.checks()) {
  checks_.file = file;
  checks_.recording.reset();
  scene_.locating_errors([&] { start_ = initial_state(scene_.model()); });
  find_obstacles();
  index_scenery();
}

void Level::find_obstacles() {
  const Model& own = scene_.model();
  for (int index = 0; index < start_.count(); ++index) {
    if (own.traits(start_.group[index]).fixed) obstacles_.push_back(index);
  }
  constexpr std::size_t max_obstacles = 10'000;  // They join every frame of the log.
  if (obstacles_.size() > max_obstacles)
    throw InputError(scene_.located(past_limit(max_obstacles, "obstacles in a level").what(), 0));
  for (const Group& group : own.groups) {
    if (group.origin == Group::Origin::kind || group.traits->fixed) continue;
    warnings_.push_back(
        scene_.located(group.path() + " is left out, as only critters with fixed = true join a log", group.line));
  }
  if (!scene_.events().empty())
    warnings_.push_back(scene_.located("events are left out, as a log is not simulated", 0));
}

void Level::index_scenery() {
  const WorldView view(scene_.model(), start_);
  Column<Aabb> boxes;
  for (const Wall& wall : view.model.walls)
    boxes.push_back(Aabb::between(wall.from, wall.to).grown(wall.thickness / 2));
  for (const int index : obstacles_) {
    const Critter obstacle = view.critter(index);
    boxes.push_back(Aabb::between(obstacle.position(), obstacle.position()).grown(obstacle.extent()));
  }
  if (!boxes.empty()) tree_.build(boxes);
}

void Level::refuse_misfit(const Trace& trace) const {
  const Model& own = scene_.model();
  if (own.walls.empty() && own.paths.empty() && own.ground.empty() && obstacles_.empty()) return;
  const auto refuse = [&](const std::string& cause) { throw InputError(scene_.located(cause, 0)); };
  const LogAxes axes = trace.rows().axes;
  if (axes == LogAxes::z_up) {
    refuse("--up z turns the log, and its level would not match. Name the game's --engine, or use --plane xy");
  }
  if (own.world.dimensions() == 2 && trace.model().world.dimensions() == 3) {
    refuse(fmt::format(
        "its points have two numbers, and the log's have three. Give three, or see the log from above with --plane {}",
        trace.model().terms.view.up == z_axis ? "xy" : "xz"));
  }
  if (own.world.dimensions() == 3 && axes != LogAxes::as_written) {
    const std::string_view names = trace.model().terms.axis_names;
    refuse(fmt::format("its points have three numbers, and the log is shown in a plane. Give each as [{}, {}]",
                       names[0], names[1]));
  }
}

Model Level::model_with(const Trace& trace) const {
  refuse_misfit(trace);
  const Model& own = scene_.model();
  Model model = trace.model();
  if (own.world.dimensions() > model.world.dimensions() && trace.rows().axes == LogAxes::as_written) {
    // The log is of a 3D game whose agents happen never to leave z = 0.
    model.world.dimension_count = 3;
    model.terms = trace.rows().engine->terms("xyz");
  }
  model.walls = own.walls;
  model.paths = own.paths;
  model.ground = own.ground;
  // A game's walls stand up from its ground. Those of a scene's own trace stay as the scene had them.
  const bool is_y_up = model.world.dimensions() == 3 && model.terms.view.up == y_axis && !trace.rows().columns.sums;
  for (Wall& wall : model.walls) wall.stands_along_y = is_y_up;
  model.wall_index = std::make_shared<WallIndex>(model.walls, model.world);

  for (Group group : own.groups) {
    if (group.origin == Group::Origin::kind || !group.traits->fixed) continue;
    if (group.start.count == 0 || trace.model().find_name(group.member_name(0))) continue;
    const std::string kind(own.kind_name(*group.traits));
    group.traits = obstacle_traits(*group.traits, kind.empty() ? -1 : kind_in_log(model, kind));
    model.has_bodies = model.has_bodies || group.traits->is_body();
    add_named_group(model, std::move(group));
  }
  return model;
}

Presentation Level::presentation_with(const Trace& trace) const {
  constexpr double margin = 1.2;
  constexpr double width_per_height = 1.5;
  Presentation view = trace.presentation();
  if (wall_count() + obstacle_count() == 0) return view;
  // Scenery counts for one view's width beyond the view, so that in a large level the agents do not shrink to dots.
  const Aabb centre = Aabb::between(view.centre, view.centre);
  const Aabb near = centre.grown(1.5 * view.width);
  const Vec half = Vec{1, 1 / width_per_height, 1} * (view.width / margin / 2);
  const Aabb scenery{glm::max(tree_.bounds().low, near.low), glm::min(tree_.bounds().high, near.high)};
  if (!near.overlaps(tree_.bounds())) return view;
  const Aabb shown = Aabb::between(view.centre - half, view.centre + half).with(scenery);
  const Vec size = shown.high - shown.low;
  const bool is_3d = scene_.model().world.dimensions() == 3;
  view.centre = {shown.low.x + size.x / 2, shown.low.y + size.y / 2, is_3d ? shown.low.z + size.z / 2 : 0};
  view.width = margin * std::max({size.x, width_per_height * size.y, is_3d ? size.z : 0});
  return view;
}

void Level::add_obstacles(const Trace& trace, const Model& model, State& state) const {
  const auto group_count = static_cast<int>(model.groups.size());
  state.first_id.set_count(group_count);
  state.births.set_count(group_count);
  if (model.has_bodies) {
    state.motion.orientation.resize(state.id.size(), no_rotation);
    state.motion.spin.resize(state.id.size());
  }
  const Id after_agents = state.next_id;
  const WorldView own(scene_.model(), start_);
  // The obstacles come in the order of their groups, and `model` has some of those groups in the same order.
  int group = trace.agent_count();
  for (const int index : obstacles_) {
    const Critter obstacle = own.critter(index);
    const auto is_its_group = [&](int at) { return at < group_count && model.group(at).key == obstacle.group().key; };
    if (is_its_group(group + 1)) ++group;
    if (!is_its_group(group)) continue;
    state.next_id = first_obstacle_id + obstacle.id();
    state.births[group] = start_.number[index];
    const int added =
        state.add(model, {.group = group, .position = obstacle.position(), .orientation = obstacle.orientation()});
    state.born[added] = trace.time_at(0);
  }
  state.next_id = after_agents;
}

int Level::touched_item(const Critter& agent) const {
  const std::vector<Wall>& walls = agent.world().model.walls;
  const double slack = logged_contact_slack * agent.extent();
  Aabb near = Aabb::between(agent.position(), agent.position()).grown(agent.extent() + slack);
  if (!walls.empty()) {
    const int upright = walls.front().stands_along_y ? 1 : 2;
    near.low[upright] = -unlimited;
    near.high[upright] = unlimited;
  }
  const WorldView own(scene_.model(), start_);
  const auto touches = [&](int item) {
    if (item < wall_count()) return is_logged_against(agent, walls[static_cast<std::size_t>(item)]);
    const Critter obstacle = own.critter(obstacles_[static_cast<std::size_t>(item - wall_count())]);
    return obstacle.traits().solid && gap_between(agent, obstacle).width <= slack && obstacle.name() != agent.name();
  };
  int found = -1;
  tree_.each_overlapping(near, 0, [&](int item) {
    if (item > found && touches(item)) found = item;
  });
  return found;
}

Touching Level::touching(const Critter& agent, const std::optional<Vec>& target) const {
  const int item = touched_item(agent);
  if (item < 0) return Touching::nothing;
  if (item < wall_count() || !target) return Touching::scenery;
  const WorldView own(scene_.model(), start_);
  const Critter obstacle = own.critter(obstacles_[static_cast<std::size_t>(item - wall_count())]);
  const Vec offset = *target - obstacle.position();
  return length(offset) <= reach_along(obstacle, unit(offset)) ? Touching::target : Touching::scenery;
}

std::string Level::touched_name(const Critter& agent) const {
  const int item = touched_item(agent);
  if (item < 0) return "";
  if (item < wall_count()) return wall_words(scene_.model(), static_cast<std::size_t>(item));
  return "'" + start_.name_of(scene_.model(), obstacles_[static_cast<std::size_t>(item - wall_count())]) + "'";
}

}  // namespace feelforce
