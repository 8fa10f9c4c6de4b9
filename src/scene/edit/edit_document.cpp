#include "scene/edit/edit_document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/clauses.hpp"
#include "base/error.hpp"
#include "base/math.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/lineage.hpp"
#include "sim/model/model.hpp"

namespace feelforce {
namespace {

using Parts = std::span<const std::string_view>;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

[[noreturn]] void refuse_missing(const std::string& where, std::string_view part,
                                 const std::vector<std::string>& names) {
  throw ValueError(where + " has no " + in_quotes(part) + suggestion(part, names));
}

bool is_group_section(std::string_view key) { return is_one_of(key, {"kind", "critter", "spawn"}); }

/// Sets or removes a key of a kind, critter or spawn. Setting one of two keys that exclude each other drops the other.
void set_group_key(Value& table, std::string_view key, const Value& value) {
  // Only the names are read, so it does no harm that the fields are gone.
  static const Params params = Traits().params() + Start().critter_params();
  if (value.is(Value::Type::none)) return table.erase(key);
  for (const Param& param : params) {
    if (key == param.replaces) table.erase(param.name);
    if (key == param.name && !param.replaces.empty()) table.erase(param.replaces);
  }
  table.set(key, value);
}

/// `value` as the item of the list at `where` that `part` names.
Value as_item(std::string_view where, std::string_view part, Value value) {
  value.key.clear();
  const bool is_numbered =
      part.find_first_not_of("0123456789") == std::string_view::npos &&
      is_one_of(split_path(where).back(), {"wall", "link", "ground", "event", "expect", "twin", "transitions"});
  if (value.is(Value::Type::table) && !is_numbered && part_name(value) != part) {
    value.erase("name");
    value.items.insert(value.items.begin(), {.type = Value::Type::text, .text = std::string(part), .key = "name"});
  }
  return value;
}

void set_item(Value& list, const std::string& where, std::string_view part, const Value& value) {
  Value* item = find_item(list, part);
  if (item == nullptr && !value.is(Value::Type::table)) throw ValueError(where + " has no " + in_quotes(part));
  if (value.is(Value::Type::none)) {
    list.items.erase(list.items.begin() + (item - list.items.data()));
  } else {
    (item == nullptr ? list.items.emplace_back() : *item) = as_item(where, part, value);
  }
}

/// The entry to walk into, made if it is a table or list that a scene may leave out.
Value& entry_to_enter(Value& table, const std::string& where, std::string_view part) {
  if (Value* entry = table.find(part)) {
    if (part == "listener" && entry->is(Value::Type::text)) {
      const Value type = *entry;
      table.set(part, Value::of_table()).set("type", type);
    }
    return *entry;
  }
  const bool is_top = where.empty();
  if (is_one_of(part, {"forces", "rules", "transitions"}) ||
      (is_top && is_one_of(part, {"critter", "spawn", "wall", "path", "link", "ground", "event", "expect", "twin"}))) {
    return table.set(part, Value::of_list());
  }
  if (is_top || part == "region" || where == "kind") return table.set(part, Value::of_table());
  std::vector<std::string> keys(table.items.size());
  std::ranges::transform(table.items, keys.begin(), &Value::key);
  refuse_missing(where, part, keys);
}

Value& item_to_enter(Value& list, const std::string& where, std::string_view part) {
  if (Value* item = find_item(list, part)) return *item;
  std::vector<std::string> names;
  for (const Value& item : list.items) {
    names.push_back(part_name(item).empty() ? std::to_string(names.size()) : part_name(item));
  }
  refuse_missing(where, part, names);
}

/// Walks from `root`, which is what the first `depth` of `parts` name, to the table or list that holds the last.
std::pair<Value*, std::string> walk(Value& root, std::size_t depth, Parts parts) {
  Value* node = &root;
  std::string where = fmt::format("{}", fmt::join(parts.first(depth), "."));
  for (const std::string_view part : parts.subspan(depth, parts.size() - 1 - depth)) {
    node = node->is(Value::Type::list) ? &item_to_enter(*node, where, part) : &entry_to_enter(*node, where, part);
    where += (where.empty() ? "" : ".") + std::string(part);
    if (!node->is(Value::Type::list) && !node->is(Value::Type::table))
      throw ValueError(where + " is one value, and has no parts");
  }
  return {node, where};
}

/// A path into an inherited force, rule or listener edits a copy of it, which takes its place for this table alone.
void copy_inherited(Value* own, const std::string& path, Parts parts, FindKind find_written_kind) {
  if (!own->is(Value::Type::table)) return;
  const auto lineage = lineage_among(find_written_kind, {own, path});
  if (parts[2] == "listener") {
    for (auto level = lineage.rbegin(); level != lineage.rend() && own->find("listener") == nullptr; ++level) {
      if (const Value* listener = level->table->find("listener")) own->set("listener", *listener);
    }
    return;
  }
  std::vector<std::string> names;
  for (const Declared& part : merged_parts(lineage, parts[2])) {
    names.push_back(part_name(*part.table));
    if (names.back() != parts[3]) continue;
    if (part.owner == path) return;
    Value copy = *part.table;
    copy.erase("before");
    entry_to_enter(*own, path, parts[2]).items.push_back(std::move(copy));
    return;
  }
  refuse_missing(path + "." + std::string(parts[2]), parts[3], names);
}

/// Sets a key on every kind, and on whoever would not inherit it from one.
void set_for_all(Value& document, std::string_view key, const Value& value) {
  for (Value& section : document.items) {
    if (!is_group_section(section.key)) continue;
    for (Value& table : section.items) {
      if (!table.is(Value::Type::table)) continue;
      const bool inherits = section.key != "kind" && table.find("kind") != nullptr;
      set_group_key(table, key, inherits ? Value() : value);
    }
  }
}

std::vector<std::string_view> checked_parts(std::string_view path) {
  std::vector<std::string_view> parts = split_path(path);
  if (parts.size() > max_nesting || std::ranges::any_of(parts, &std::string_view::empty)) {
    throw ValueError("a path is a few names joined by dots, such as kind.prey.max_speed");
  }
  return parts;
}

bool is_for_every_kind(Parts parts) { return parts.size() == 3 && parts[0] == "kind" && parts[1] == "*"; }

/// The index that `part` spells, if it is below `count`; else -1.
int numbered_item(std::string_view part, std::size_t count) {
  const auto number = parse_exactly<unsigned>(part);
  return number && *number < count && part == std::to_string(*number) ? static_cast<int>(*number) : -1;
}

/// Sets one of the numbers that the table's `if` compares with. A gap that `was_on` gives it moves along.
void set_threshold(Value& table, const std::string& where, std::string_view part, const Value& value) {
  const std::string condition(table.text_at("if"));
  const std::vector<Threshold> thresholds = thresholds_in(condition);
  const int index = numbered_item(part, thresholds.size());
  if (index < 0) {
    throw ValueError(fmt::format("{}.if compares with {} number(s), which count from 0, so it has no {}", where,
                                 thresholds.size(), in_quotes(part)));
  }
  if (!value.is(Value::Type::number) || !std::isfinite(value.number)) throw ValueError("a threshold must be a number");
  const Threshold& old = thresholds[static_cast<std::size_t>(index)];
  const double while_on = to_digits(value.number + (old.value_while_on - old.value), 14);
  table.find("if")->text =
      with_threshold(condition, old, value.number, old.value_while_on == old.value ? value.number : while_on);
}

/// Edits `root`, which is what the first `depth` of `parts` name.
void edit_below(Value& root, std::size_t depth, Parts parts, const Value& value, FindKind find_written_kind) {
  const bool is_in_part = parts.size() > 4 ? is_one_of(parts[2], {"forces", "rules", "listener"})
                                           : parts.size() == 4 && parts[2] == "listener";
  if (is_group_section(parts[0]) && is_in_part) {
    const auto [own, path] = walk(root, depth, parts.first(3));
    copy_inherited(own, path, parts, find_written_kind);
  }
  if (parts.size() > 4 && parts[parts.size() - 2] == "if" && !is_one_of(parts[parts.size() - 3], {"forces", "rules"})) {
    const auto [table, where] = walk(root, depth, parts.first(parts.size() - 1));
    return set_threshold(*table, where, parts.back(), value);
  }
  const auto [holder, where] = walk(root, depth, parts);
  if (holder->is(Value::Type::list)) return set_item(*holder, where, parts.back(), value);
  if (parts.size() == 3 && is_group_section(parts[0])) return set_group_key(*holder, parts.back(), value);
  if (value.is(Value::Type::none)) return holder->erase(parts.back());
  holder->set(parts.back(), value);
}

/// As `find_item` does, for a section that is cut into tables.
int find_table(const SharedDocument::Section& section, std::string_view part) {
  const int named = section.find(part);
  if (named >= 0 || !section.indices || !section.value->is(Value::Type::list)) return named;
  return numbered_item(part, section.tables.size());
}

const Value* find_below(const Value* value, Parts parts) {
  for (const std::string_view part : parts) {
    if (value != nullptr) value = value->is(Value::Type::list) ? find_item(*value, part) : value->find(part);
  }
  return value;
}

}  // namespace

const Value* find_item(const Value& list, std::string_view part) {
  for (const Value& item : list.items) {
    if (item.is(Value::Type::table) && part_name(item) == part) return &item;
  }
  const std::size_t axis = part.size() == 1 ? std::string_view("xyz").find(part) : std::string_view::npos;
  if (axis < list.items.size() && list.items[axis].is(Value::Type::number)) return &list.items[axis];
  const int index = numbered_item(part, list.items.size());
  return index < 0 ? nullptr : &list.items[static_cast<std::size_t>(index)];
}

Value* find_item(Value& list, std::string_view part) {
  return const_cast<Value*>(find_item(std::as_const(list), part));
}

void edit_document(Value& document, const Edit& edit) {
  const std::vector<std::string_view> parts = checked_parts(edit.path);
  if (is_for_every_kind(parts)) return set_for_all(document, parts[2], edit.value);
  edit_below(document, 0, parts, edit.value,
             [&](const std::string& name) { return written_at(document, "kind." + name); });
}

void edit_document(SharedDocument& document, const Edit& edit, std::span<const std::string> builtin_kinds) {
  const std::vector<std::string_view> parts = checked_parts(edit.path);
  const SharedDocument::Section& section = document.section(parts[0]);
  const int index = parts.size() > 1 && !is_for_every_kind(parts) ? find_table(section, parts[1]) : -1;
  if (parts.size() > 2 && index >= 0 && section.table(index).is(Value::Type::table)) {
    Value table = section.table(index);
    edit_below(table, 2, parts, edit.value,
               [&](const std::string& name) { return written_at(document, "kind." + name); });
    return document.set_table(parts[0], index, std::move(table));
  }
  if (parts[0] == "kind" && parts.size() > 2 && index < 0 && !is_for_every_kind(parts) &&
      std::ranges::find(builtin_kinds, parts[1]) == builtin_kinds.end()) {
    std::vector<std::string> names;
    for (const SharedDocument::Table& kind : section.tables) names.push_back(kind->key);
    refuse_missing("kind", parts[1], names);
  }
  const bool is_removal = edit.value.is(Value::Type::none) && index >= 0;
  if (parts.size() == 2 && section.indices && (edit.value.is(Value::Type::table) || is_removal)) {
    Value table = section.value->is(Value::Type::list) ? as_item(parts[0], parts[1], edit.value) : edit.value;
    if (!section.value->is(Value::Type::list)) table.key = parts[1];
    return document.set_table(parts[0], index, std::move(table));
  }
  // Any other edit is of a small section, of a whole one, or a slip whose message lists the names that there are.
  const auto keys =
      is_group_section(parts[0]) ? SharedDocument::Keys{"kind", "critter", "spawn"} : SharedDocument::Keys{parts[0]};
  Value excerpt = document.excerpt(keys);
  edit_document(excerpt, edit);
  document.replace(keys, std::move(excerpt));
}

const Value* written_at(const SharedDocument& document, std::string_view path) {
  const std::vector<std::string_view> parts = split_path(path);
  const SharedDocument::Section& section = document.section(parts[0]);
  if (!section.indices || parts.size() == 1) return find_below(section.value.get(), Parts(parts).subspan(1));
  const int index = find_table(section, parts[1]);
  return index < 0 ? nullptr : find_below(&section.table(index), Parts(parts).subspan(2));
}

const Value* written_at(const Value& document, std::string_view path) {
  return find_below(&document, split_path(path));
}

Value* written_at(Value& document, std::string_view path) {
  return const_cast<Value*>(written_at(std::as_const(document), path));
}

}  // namespace feelforce
