#include "scene/rename.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/lua_tokens.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/edit/edit_document.hpp"
#include "scene/load/lineage.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

/// What a name is taken to be at some place. A kind, a spawn and a critter may all have one name.
enum class Naming { nothing, critter, kind, spawn, path, kind_or_spawn, anyone, expression };

/// What the text at each key names. Those of forces and rules, scripts included, come from their parameters' types.
std::map<std::string, Naming, std::less<>> naming_keys(const Scene& scene) {
  using enum Naming;
  std::map<std::string, Naming, std::less<>> keys{
      {"kind", kind},        {"parent", kind},           {"nearest", kind},     {"spawn", spawn},
      {"leader", critter},   {"select", critter},        {"follow", critter},   {"always", expression},
      {"never", expression}, {"eventually", expression}, {"plots", expression}, {"if", expression}};
  const auto learn = [&](const Part& part) {
    for (const Param& param : const_cast<Part&>(part).params()) {
      if (param.type == ParamType::target) keys.emplace(param.name, critter);
      if (param.type == ParamType::kind) keys.emplace(param.name, kind);
      if (param.type == ParamType::path) keys.emplace(param.name, path);
    }
  };
  // An event may add a part of a type that the scene does not start with.
  for (const ForceType& type : scene.registry().forces) learn(*type.make());
  for (const RuleType& type : scene.registry().rules) learn(*type.make());
  for (const Group& group : scene.model().groups) {
    for (const auto& force : group.traits->forces) learn(*force);
  }
  return keys;
}

/// What a Lua string holds, with its escapes as they are written; empty for any other token.
std::string_view string_content(std::string_view token) {
  const bool is_long = token.size() > 1 && token[0] == '[';
  const std::size_t fence = is_long ? token.find('[', 1) + 1 : 1;
  if ((!is_long && token[0] != '"' && token[0] != '\'') || token.size() < 2 * fence) return {};
  return token.substr(fence, token.size() - 2 * fence);
}

/// What the string at `tokens[at]` names, going by the call that it is an argument of. docs/scripts.md lists the calls.
Naming naming_in_expression(std::span<const std::string_view> tokens, std::size_t at) {
  // A place before the start wraps round to one past the end.
  const auto is = [&](std::size_t place, std::initializer_list<std::string_view> words) {
    return place < tokens.size() && std::ranges::count(words, tokens[place]) > 0;
  };
  if (is(at - 2, {"state"}) || (is(at + 1, {"==", "~="}) && is(at + 4, {"state"}))) return Naming::nothing;
  // As in c.kind == "wolf", or the other way round.
  if (is(at - 2, {"kind"}) || (is(at + 1, {"==", "~="}) && is(at + 4, {"kind"}))) return Naming::kind;
  const bool is_later_argument = is(at - 1, {","});
  // Lua lets a lone string go without brackets: count "sheep".
  std::size_t open = at;
  for (int depth = is(at - 1, {",", "("}) ? 0 : 1; open > 0 && depth < 1;) depth += bracket_change(tokens[--open]);
  if (is(open - 1, {"count", "critters", "momentum", "any", "all", "min", "max", "mean", "sum"})) {
    // A later string is the name of a field.
    return is_later_argument ? Naming::nothing : Naming::kind_or_spawn;
  }
  if (is(open - 1, {"path_length"}) || (is_later_argument && is(open - 1, {"path_distance", "path_progress", "laps"})))
    return Naming::path;
  return is(open - 1, {"nearest"}) && is_later_argument ? Naming::kind_or_spawn : Naming::anyone;
}

/// One table's old name and its new one, and what that does to the texts that may name it.
class Renaming {
 public:
  Renaming(const Scene& scene, std::string section, std::string old_name, std::string name)
      : model_(scene.model()), section_(std::move(section)), old_(std::move(old_name)), new_(std::move(name)) {}

  /// A name in a place that names this sort of thing.
  std::string name(const std::string& text, Naming naming) const {
    if (naming == Naming::expression) return expression(text);
    if (text == old_ && section_meant(naming) == section_) return new_;
    return naming == Naming::critter || naming == Naming::anyone ? member(text) : text;
  }

  /// A path, as an event or a twin has them.
  std::string path(const std::string& text) const {
    const auto parts = split_path(text);
    if (parts.size() < 2) return text;
    std::string table(parts[1]);
    if (parts[0] == section_ && table == old_) table = new_;
    if (parts[0] == "critter" && section_ != "critter") table = member(table);
    return std::string(text).replace(parts[0].size() + 1, parts[1].size(), table);
  }

  std::string expression(const std::string& source) const {
    std::string text = source;
    const std::vector<std::string_view> tokens = lua_tokens(source);
    for (std::size_t at = tokens.size(); at-- > 0;) {
      const std::string_view content = string_content(tokens[at]);
      if (!content.starts_with(old_)) continue;
      text.replace(static_cast<std::size_t>(content.data() - source.data()), content.size(),
                   name(std::string(content), naming_in_expression(tokens, at)));
    }
    return text;
  }

  /// Each entry is "FINDING" or "FINDING:NAME", and covers every kind, critter and spawn of that name.
  void silence(Value& entries) const {
    if (entries.is(Value::Type::text) && entries.text.ends_with(":" + old_) && has_namesake()) {
      entries = {.type = Value::Type::list, .items = {Value::of_text(entries.text)}, .key = entries.key};
    }
    const auto renamed = [&](const std::string& entry) {
      const std::size_t start = entry.find(':') + 1;
      const std::string who = entry.substr(start);
      return start == 0 ? entry : entry.substr(0, start) + (who == old_ && has(section_) ? new_ : member(who));
    };
    entries.text = renamed(entries.text);
    for (std::size_t k = 0, count = entries.items.size(); k < count; ++k) {
      const std::string entry = entries.items[k].text;
      if (entry.ends_with(":" + old_) && has(section_) && has_namesake()) entries.items.push_back(entries.items[k]);
      entries.items[k].text = renamed(entry);
    }
  }

 private:
  bool has(const std::string& section) const { return model_.find_group(section + "." + old_) >= 0; }
  bool has_namesake() const {
    return std::ranges::count(std::array{has("kind"), has("critter"), has("spawn")}, true) > 1;
  }

  /// Where the old name leads from such a place. A critter is preferred to a kind, and a kind to a spawn.
  std::string_view section_meant(Naming naming) const {
    if (naming == Naming::nothing) return "";
    if (naming == Naming::path) return "path";
    if (naming == Naming::spawn) return "spawn";
    if (naming == Naming::critter || (naming == Naming::anyone && has("critter"))) return "critter";
    return naming == Naming::kind || has("kind") ? "kind" : "spawn";
  }

  /// The new name of a member of the renamed spawn, or of a critter that a rule makes of the renamed kind.
  std::string member(const std::string& text) const {
    const int group = model_.find_group(section_ + "." + old_);
    if (group < 0 || section_ == "critter") return text;
    const std::string& stem = model_.group(group).stem;
    const bool is_numbered = text.starts_with(stem + "-") && parse_exactly<unsigned>(text.substr(stem.size() + 1));
    if (!is_numbered || model_.find_name(text).value_or(CritterName{group}).group != group) return text;
    const bool yields_stem = section_ == "kind" && model_.find_group("spawn." + new_) >= 0;
    return new_ + (yields_stem ? "_" : "") + text.substr(stem.size());
  }

  const Model& model_;
  std::string section_, old_, new_;
};

/// The keys of an event's or a twin's `set` are paths, which may be cut across tables within tables.
void rename_in_paths(Value& set, const std::string& prefix, const Renaming& renaming) {
  for (Value& entry : set.items) {
    entry.key = renaming.path(prefix + entry.key).substr(prefix.size());
    if (prefix.empty() && entry.is(Value::Type::table) && entry.key.find('.') == std::string::npos) {
      rename_in_paths(entry, entry.key + ".", renaming);
    }
  }
}

void rename_within(Value& value, const Renaming& renaming, const std::map<std::string, Naming, std::less<>>& keys) {
  const std::string_view key = split_path(value.key).back();
  const auto naming = keys.find(key);
  if (naming != keys.end()) value.text = renaming.name(value.text, naming->second);
  if (key == "silence") renaming.silence(value);
  for (Value& item : value.items) {
    if (key == "between") item.text = renaming.name(item.text, Naming::critter);
    if (key == "plots" && item.is(Value::Type::text)) {
      item.text = renaming.expression(item.text);  // Its key is a label, whatever it may look like.
    } else {
      rename_within(item, renaming, keys);
    }
  }
}

void rename_in_edits(Value& event, const Renaming& renaming) {
  if (Value* set = event.find("set")) rename_in_paths(*set, "", renaming);
  if (Value* unset = event.find("unset")) {
    unset->text = renaming.path(unset->text);
    for (Value& path : unset->items) path.text = renaming.path(path.text);
  }
}

}  // namespace

void check_new_name(const Value& document, const std::string& section, const std::string& name) {
  if (!is_plain_name(name)) throw InputError("A name is made of letters, digits, _ and -, unlike " + in_quotes(name));
  const Value* taken = written_at(document, section + "." + name);
  // A number also leads to the item at that place in a list.
  if (taken != nullptr && (section == "kind" || part_name(*taken) == name)) {
    throw InputError(fmt::format("There is already a {} called {}", section, name));
  }
}

Renamed rename_table(Value& document, const Scene& scene, const std::string& path, const std::string& name) {
  const std::string section(split_path(path)[0]);
  Value* table = split_path(path).size() == 2 ? written_at(document, path) : nullptr;
  if (table == nullptr) throw InputError(printable(path) + " is not written in the scene");
  const std::string old_name = path.substr(section.size() + 1);
  if (name == old_name) return {path};
  check_new_name(document, section, name);
  if (section == "kind") table->key = name;
  if (section != "kind") table->set("name", Value::of_text(name));

  const Renaming renaming(scene, section, old_name, name);
  rename_within(document, renaming, naming_keys(scene));
  for (Value& list : document.items) {
    if (list.key != "event" && list.key != "twin") continue;
    for (Value& each : list.items) rename_in_edits(each, renaming);
  }
  Renamed renamed{section + "." + name};
  for (const auto& file : scene.files()) {
    const auto has_old_name = [&](std::string_view token) {
      const std::string content(string_content(token));
      return content == old_name || renaming.name(content, Naming::critter) != content;
    };
    if (std::ranges::any_of(lua_tokens(file.second), has_old_name)) renamed.scripts.push_back(file.first);
  }
  return renamed;
}

}  // namespace feelforce
