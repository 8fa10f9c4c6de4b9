#include "ui/tools/actions.hpp"

#include <algorithm>

#include "session/editing/documents.hpp"
#include "session/editing/new_parts.hpp"
#include "session/editing/things.hpp"

namespace feelforce::ui {
namespace {

std::string name_of_thing(const std::string& thing) { return thing.substr(thing.find('.') + 1); }

void add_part_table(Workbench& bench, const PartPlace& list, const std::string& type, const std::string& file) {
  Value table = Value::of_table();
  table.set("type", Value::of_text(type));
  if (!file.empty()) {
    const std::string stem = std::filesystem::path(file).stem().string();
    if (is_plain_name(stem)) table.set("name", Value::of_text(stem));
    table.set("file", Value::of_text(file));
  }
  bench.editor.change([&](Value& document) {
    bench.tools.reveal = list.group + "." + list.path + "." + add_part(document, bench.editor.authored(), list, table);
  });
}

std::set<std::string> kind_names(const Model& model) {
  std::set<std::string> names;
  for (const Kind& kind : model.kinds) names.insert(kind.name);
  return names;
}

/// The kind that a tool should place: the selected critter's, or else the first of the scene's own.
std::string likely_kind(const Session& session) {
  const Model& model = session.model();
  if (const int index = session.selection.index(); index >= 0) {
    return std::string(model.kind_name(model.traits(session.state().group[index])));
  }
  const auto kind = std::ranges::find_if(model.kinds, [](const Kind& each) { return !each.is_builtin; });
  return kind == model.kinds.end() ? "" : kind->name;
}

}  // namespace

bool is_unused_kind(const Session& session, int index) {
  const Group& group = session.model().group(index);
  return group.origin == Group::Origin::kind && session.scene().written(group.path()) == nullptr &&
         session.state().births[index] == 0;
}

std::string thing_of_critter(Workbench& bench, int index) {
  const Group& group = bench.session().model().group(bench.session().state().group[index]);
  if (group.origin != Group::Origin::kind) return group.path();
  bench.session().run.report("This " + group.name + " was made while the scene ran, so the scene has no table for it.");
  return "";
}

std::vector<std::string> selected_things(Workbench& bench) {
  const Selection& selection = bench.session().selection;
  if (const auto wall = selection.wall()) return {"wall." + std::to_string(*wall)};
  if (selection.has_several()) return selection.tables();
  const std::string thing = selection.index() < 0 ? bench.tools.path : thing_of_critter(bench, selection.index());
  return thing.empty() ? std::vector<std::string>() : std::vector{thing};
}

void select_thing(Workbench& bench, const std::string& thing) {
  Session& session = bench.session();
  // A critter, spawn or wall comes to the top of the left panel by being selected, and needs no revealing.
  if (thing.starts_with("kind.") || thing.starts_with("path.") || thing.starts_with("link.") ||
      thing.starts_with("ground."))
    bench.tools.reveal = thing;
  bench.tools.path = thing.starts_with("path.") ? thing : "";
  if (thing.starts_with("path.")) session.selection.select(nobody);
  if (thing.starts_with("wall.")) session.selection.select_wall(std::stoul(name_of_thing(thing)));
  if (thing.starts_with("critter.")) session.selection.select_named(name_of_thing(thing));
  if (thing.starts_with("spawn.")) session.selection.select_named(name_of_thing(thing) + "-0");
  if (thing.starts_with("kind.")) bench.tools.kind = name_of_thing(thing);
}

void make_thing(Workbench& bench, const std::function<std::string(Value&)>& make) {
  std::string thing;
  if (bench.editor.change([&](Value& document) { thing = make(document); })) select_thing(bench, thing);
}

void copy_things(Workbench& bench, const std::vector<std::string>& things) {
  const double step = 28 / bench.main.camera.zoom();
  const Vec aside = rounded_point({step, -step, 0}, step / 5);
  const int dimensions = bench.session().model().world.dimensions();
  std::vector<std::string> copies;
  const auto duplicate = [&](Value& document) {
    for (const std::string& thing : things) copies.push_back(duplicate_thing(document, thing, aside, dimensions));
  };
  if (things.empty() || !bench.editor.change(duplicate)) return;
  std::vector<Id> critters;
  for (const std::string& copy : copies) {
    select_thing(bench, copy);
    critters.push_back(bench.session().selection.critter());
  }
  if (critters.size() > 1) bench.session().selection.select_all(critters);
}

void delete_things(Workbench& bench, const std::vector<std::string>& things) {
  const auto erase = [&](Value& document) {
    for (const std::string& thing : things) erase_written(document, thing);
  };
  if (things.empty() || things.front().empty() || !bench.editor.change(erase)) return;
  const std::string& first = things.front();
  bench.files.prompts.tell(things.size() == 1
                               ? "Deleted " + first + ". Ctrl+Z brings it back"
                               : fmt::format("Deleted {} things. Ctrl+Z brings them back", things.size()));
  if (first.starts_with("wall.") || things.size() > 1) bench.session().selection.select(nobody);
  if (first == bench.tools.path) bench.tools.path.clear();
}

void pick_thing(Workbench& bench, const std::string& thing, const std::vector<Id>& critters) {
  const Session& session = bench.session();
  const int index = critters.empty() ? -1 : session.state().index_of(critters.front());
  if (!bench.tools.picking || (index < 0 && !thing.starts_with("kind."))) return;
  Value target = Value::of_table();
  if (thing.starts_with("kind.")) {
    target.set("nearest", Value::of_text(name_of_thing(thing)));
  } else {
    target = Value::of_text(session.state().name_of(session.model(), index));
  }
  std::exchange(bench.tools.picking, std::nullopt)->take(target);
}

void ask_for_new_kind(Workbench& bench, const std::string& parent) {
  bench.tools.prompt =
      Prompt{"New kind",
             parent.empty() ? "A kind is a class of critters. Give it forces, then place some."
                            : "It inherits the values and forces of " + parent + ", and can add its own.",
             unused_name(parent.empty() ? "animal" : parent, kind_names(bench.session().model())),
             [&bench, parent](const std::string& name) {
               make_thing(bench, [&](Value& document) { return add_kind(document, name, parent); });
             }};
}

void make_obstacle_kind(Workbench& bench) {
  make_thing(bench, [&](Value& document) {
    std::string thing = add_kind(document, unused_name("obstacle", kind_names(bench.session().model())), "");
    Value& table = written(document, thing);
    table.set("radius", Value::of_number(1.5));
    table.set("fixed", Value::of_flag(true));
    table.set("solid", Value::of_flag(true));
    return thing;
  });
}

void warn_if_walls_stop_nobody(Workbench& bench) {
  const auto is_stopped = [](const Group& group) { return group.traits->solid && !group.traits->fixed; };
  if (bench.session().state().count() == 0 || std::ranges::any_of(bench.session().model().groups, is_stopped)) return;
  bench.session().run.report(
      "Walls stop only solid critters, and none here is: tick solid on a kind. To steer clear of walls, add "
      "avoid-walls.");
}

void ask_for_new_name(Workbench& bench, const std::string& thing) {
  bench.tools.prompt =
      Prompt{"Rename " + name_of_thing(thing), "Forces, events and expectations that name it will follow.",
             name_of_thing(thing), [&bench, thing](const std::string& name) {
               if (const auto renamed = bench.editor.rename(thing, name)) select_thing(bench, *renamed);
             }};
}

void add_part_of_type(Workbench& bench, const PartPlace& list, const std::string& type, bool reads_file) {
  if (!reads_file) return add_part_table(bench, list, type, "");
  if (bench.files.scene_file.path().empty()) {
    return bench.session().run.report("A script lies beside the scene's file, so save the scene first (Ctrl+S).");
  }
  bench.tools.prompt =
      Prompt{"Add a script", "A Lua file beside the scene. If there is none of this name, it is made with an example.",
             "force.lua", [&bench, list, type](const std::string& typed) {
               const std::string file = typed.ends_with(".lua") ? typed : typed + ".lua";
               if (bench.files.scene_file.start_script(file)) add_part_table(bench, list, type, file);
             }};
}

void choose_tool(Workbench& bench, Tool tool) {
  Tools& tools = bench.tools;
  finish_path(bench, false);
  tools.picking.reset();
  tools.tool = tool == tools.tool ? Tool::select : tool;
  if (bench.session().model().find_group("kind." + tools.kind) < 0) tools.kind = likely_kind(bench.session());
}

void finish_path(Workbench& bench, bool is_closed) {
  const std::vector<Vec> points = std::exchange(bench.tools.points, {});
  if (bench.tools.tool != Tool::path || points.size() < 2) return;
  const int dimensions = bench.session().model().world.dimensions();
  make_thing(bench, [&](Value& document) { return add_path(document, points, is_closed, dimensions); });
  bench.tools.tool = Tool::select;
}

}  // namespace feelforce::ui
