#include "session/editing/states.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/edit/edit_document.hpp"
#include "script/expression_form.hpp"
#include "session/editing/documents.hpp"
#include "session/editing/things.hpp"

namespace feelforce {
namespace {

const StateMachine& machine_of_group(const Scene& scene, const std::string& group) {
  const int index = scene.model().find_group(group);
  if (index < 0) throw InputError(printable(group) + " is not written in the scene");
  return scene.model().traits(index).machine;
}

/// The owner of a group's states, and every table that inherits from it.
std::vector<std::string> family_of(Value& document, const std::string& group) {
  const std::string owner = owner_of_states(document, group);
  std::vector<std::string> family = group_paths(document);
  std::erase_if(family, [&](const std::string& path) {
    return std::ranges::count(lineage_at(document, path), owner, &Declared::owner) == 0;
  });
  return family;
}

/// Writes out the list of states, so that one stays a state while no transition leads to it. Returns the list.
Value& listed_states(Value& document, const Scene& scene, const std::string& group) {
  lineage_at(document, group);  // Writes a built-in kind's table.
  const std::string owner = owner_of_states(document, group);
  std::vector<std::string> tables = family_of(document, group);
  tables.insert(tables.begin(), owner);
  Value list = Value::of_list();
  for (const std::string& table : tables) {
    for (const std::string& name : machine_of_group(scene, table).names) {
      if (std::ranges::count(list.items, name, &Value::text) == 0) list.items.push_back(Value::of_text(name));
    }
  }
  return written(document, owner).set("states", list);
}

void check_state_name(const Value& list, const std::string& name) {
  if (!is_plain_name(name)) throw InputError("A name is made of letters, digits, _ and -, unlike " + in_quotes(name));
  if (std::ranges::count(list.items, name, &Value::text) > 0)
    throw InputError("There is already a state called " + name);
}

void rename_state_within(Value& root, const std::string& old_name, const std::string& name) {
  visit_values(root, [&](Value& value) {
    const std::string_view key = split_path(value.key).back();
    if (is_among(key, {"if", "always", "never", "eventually"}))
      value.text = with_state_renamed(value.text, old_name, name);
    for (Value& item : value.items) {
      if (key == "plots") item.text = with_state_renamed(item.text, old_name, name);
      if (is_among(key, {"states", "from"}) && item.text == old_name) item.text = name;
    }
    if (is_among(key, {"state", "states", "from", "to"}) && value.text == old_name) value.text = name;
  });
}

/// Takes a name out of the name or list at a key. Returns whether it was the last there, and then the key is gone.
bool drop_state_at(Value& table, std::string_view key, const std::string& name) {
  Value* names = table.find(key);
  if (names == nullptr) return false;
  const bool was_listed = std::erase_if(names->items, [&](const Value& item) { return item.text == name; }) > 0;
  const bool is_gone = names->text == name || (was_listed && names->items.empty());
  if (is_gone) table.erase(key);
  return is_gone;
}

void remove_state_within(Value& table, const std::string& name) {
  drop_state_at(table, "state", name);
  drop_state_at(table, "states", name);
  if (Value* transitions = table.find("transitions")) {
    for (Value& each : transitions->items) {
      if (drop_state_at(each, "from", name)) each.set("to", Value::of_text(name));
    }
    std::erase_if(transitions->items, [&](const Value& each) { return each.text_at("to") == name; });
    if (transitions->items.empty()) table.erase("transitions");
  }
  visit_values(table, [&](Value& part) {
    if (part.find("type") != nullptr && drop_state_at(part, "states", name)) part.set("enabled", Value::of_flag(false));
  });
}

/// The table that holds the transition, or the key of one, at a path.
std::string owner_at(const std::string& path) { return path.substr(0, path.rfind(".transitions.")); }

}  // namespace

std::string owner_of_states(const Value& document, const std::string& group) {
  const Value* own = written_at(document, group);
  for (const Declared& level : own == nullptr ? std::vector<Declared>() : lineage_of(document, {own, group})) {
    if (std::ranges::any_of(level.table->items, [](const Value& entry) {
          return is_among(entry.key, {"state", "states", "transitions"});
        }))
      return level.owner;
  }
  return group;
}

void add_state(Value& document, const Scene& scene, const std::string& group, const std::string& name) {
  Value& list = listed_states(document, scene, group);
  check_state_name(list, name);
  list.items.push_back(Value::of_text(name));
}

void rename_state(Value& document, const Scene& scene, const std::string& group, const std::string& old_name,
                  const std::string& name) {
  if (name == old_name) return;
  check_state_name(listed_states(document, scene, group), name);
  const std::vector<std::string> family = family_of(document, group);
  const bool is_shared = std::ranges::any_of(group_paths(document), [&](const std::string& path) {
    return std::ranges::count(family, path) == 0 && machine_of_group(scene, path).index_of(old_name) >= 0;
  });
  if (!is_shared) return rename_state_within(document, old_name, name);
  for (const std::string& path : family) rename_state_within(written(document, path), old_name, name);
}

void remove_state(Value& document, const Scene& scene, const std::string& group, const std::string& name) {
  listed_states(document, scene, group);
  for (const std::string& path : family_of(document, group)) remove_state_within(written(document, path), name);
}

void set_first_state(Value& document, const Scene& scene, const std::string& group, const std::string& name) {
  listed_states(document, scene, group);
  written(document, group).set("state", Value::of_text(name));
}

void add_transition(Value& document, const Scene& scene, const std::string& group) {
  const StateMachine& machine = machine_of_group(scene, group);
  if (!machine.is_set()) throw InputError("Add a state first.");
  listed_states(document, scene, group);
  const int from = machine.transitions.empty() ? machine.first : machine.index_of(machine.transitions.back().to);
  const auto place = static_cast<std::size_t>(std::max(from, 0));
  Value table = Value::of_table();
  table.set("from", Value::of_text(machine.names[place]));
  table.set("to", Value::of_text(machine.names[(place + 1) % machine.names.size()]));
  table.set("if", Value::of_text("false"));
  const Value* others = written_at(document, group + ".transitions");
  edit_document(document,
                {group + ".transitions." + std::to_string(others == nullptr ? 0 : others->items.size()), table});
}

void edit_transition(Value& document, const Scene& scene, const Edit& edit) {
  listed_states(document, scene, owner_at(edit.path));
  if (edit.value.is(Value::Type::none)) return erase_written(document, edit.path);
  edit_document(document, edit);
}

void raise_transition(Value& document, const std::string& path) {
  Value& transition = written(document, path);
  if (&transition != written(document, owner_at(path) + ".transitions").items.data())
    std::swap(transition, *(&transition - 1));
}

}  // namespace feelforce
