#include "scene/load/build_scenery.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/load/build_links.hpp"
#include "scene/load/param_values.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/model/wall_index.hpp"
#include "sim/navigation/nav_cache.hpp"

namespace feelforce {
namespace {

/// Reads one table of a list such as [[wall]]. One without a name is known by its number.
template <class Item>
Item read_scenery_item(const SharedDocument::Section& list, int index, int dimensions) {
  const std::string& key = list.value->key;
  const Value& table = list.table(index);
  Item item;
  if (const Value* name = table.find("name")) item.name = read_name(*name, "a " + key + "'s name");
  if (!item.name.empty() && list.find(item.name) != index) {
    throw ValueError("two of [[" + key + "]] are called " + in_quotes(item.name), table.line);
  }
  const std::string where = key + "." + (item.name.empty() ? std::to_string(index) : item.name);
  if constexpr (std::is_same_v<Item, Link>) {
    read_table(table, item.params(), {"name", "between", "spawn"}, where, dimensions);
    read_link_ends(table, where, item);
  } else {
    read_table(table, item.params(), {"name"}, where, dimensions);
  }
  if constexpr (std::is_same_v<Item, Path>) {
    if (item.points.size() < 2) throw ValueError(where + ": needs two points or more", table.line);
  }
  return item;
}

template <class Item>
void read_scenery_list(const SharedDocument::Section& list, const SharedDocument::Section& old, int dimensions,
                       std::vector<Item>& items) {
  if (&list == &old) return;
  const bool lines_up = list.lines_up_with(old);
  items.resize(list.tables.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (lines_up && list.tables[index] == old.tables[index]) continue;
    items[index] = read_scenery_item<Item>(list, static_cast<int>(index), dimensions);
  }
}

Bounds read_bounds(const Value& table) {
  Bounds world;
  // The number of dimensions says how to read the size, so it is read first.
  if (const Value* dimensions = table.find("dimensions")) read_param(world.params().front(), *dimensions, 2);
  read_table(table, world.params(), {}, "world", world.dimensions());
  return world;
}

/// What is at a top-level key, or an empty table.
Value table_at(const SharedDocument& document, std::string_view key) {
  Value excerpt = document.excerpt({key});
  return excerpt.items.empty() ? excerpt : std::move(excerpt.items.front());
}

}  // namespace

bool read_scenery(const SharedDocument& document, const SharedDocument& old, const Registry& registry, Model& model) {
  const bool is_first_build = !model.wall_index;
  if (!is_first_build && document.shares(old, {"sim", "world", "wall", "path", "link", "ground", "terrain"}))
    return false;
  model.settings = {};
  read_table(table_at(document, "sim"), model.settings.params(integrator_names()), {}, "sim", 2);
  const int old_dimensions = model.world.dimensions();
  model.world = read_bounds(table_at(document, "world"));
  const int dimensions = model.world.dimensions();
  if (dimensions != old_dimensions) {
    model = {.settings = model.settings, .world = model.world};
    return read_scenery(document, {}, registry, model);
  }
  read_scenery_list(document.list("wall"), old.section("wall"), dimensions, model.walls);
  model.wall_index = std::make_shared<WallIndex>(model.walls, model.world);
  if (!model.nav_cache) model.nav_cache = std::make_shared<NavCache>();
  read_scenery_list(document.list("path"), old.section("path"), dimensions, model.paths);
  read_scenery_list(document.list("link"), old.section("link"), dimensions, model.links);
  read_scenery_list(document.list("ground"), old.section("ground"), dimensions, model.ground);
  model.terrain.reset();
  if (document.section("terrain").value) {
    std::shared_ptr<Terrain> terrain = registry.make_terrain();
    read_table(table_at(document, "terrain"), terrain->params(), {}, "terrain", dimensions);
    model.terrain = terrain;
  }
  return true;
}

}  // namespace feelforce
