#include "scene/load/build_traits.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/random.hpp"
#include "base/text.hpp"
#include "scene/load/build_links.hpp"
#include "scene/load/build_states.hpp"
#include "scene/load/param_values.hpp"
#include "scene/load/value_of.hpp"
#include "sim/model/driven.hpp"

namespace feelforce {
namespace {

template <class Base>
std::shared_ptr<Base> make_part(const std::vector<PartType<Base>>& types, const Value& table) {
  const Value* given = table.find("type");
  if (given == nullptr) throw ValueError("needs the key type");
  const auto type = std::ranges::find(types, lower_case(given->text), &PartType<Base>::name);
  if (type == types.end()) {
    std::vector<std::string> names(types.size());
    std::ranges::transform(types, names.begin(), &PartType<Base>::name);
    throw ValueError("unknown type " + in_quotes(given->text) + suggestion(given->text, names), given->line);
  }
  std::shared_ptr<Base> part = type->make();
  part->type = type->name;
  part->help = type->help;
  part->name = table.find("name") != nullptr ? read_name(*table.find("name"), "name") : type->name;
  return part;
}

class TraitsBuilder {
 public:
  TraitsBuilder(const BuildTools& tools, const Model& model, References& references,
                const std::vector<Declared>& lineage)
      : tools_(tools), model_(model), references_(references), lineage_(lineage) {}

  BuiltTraits build(int kind, const std::vector<std::string>& own_keys, std::span<const LinkEnd> links) {
    traits_->kind = kind;
    read_keys(own_keys);
    if (!trimmed(traits_->motion).empty()) compile_motion();
    if (const Value* leader = lineage_.back().table->find("leader")) {
      placing_errors(lineage_.back().owner + ": leader", leader->line,
                     [&] { leader_ = references_.critter(leader->text); });
      add_to_fingerprint(leader->text);
    }
    choose_policy(traits_->blend, lineage_.back());
    for (const Declared& force : merged_parts(lineage_, "forces")) add_force(force, nullptr, -1, true);
    add_links(links);
    add_listener();
    read_states();
    for (const Declared& rule : merged_parts(lineage_, "rules")) add_rule(rule);
    try {
      complete();
    } catch (const ValueError& flaw) {
      built_.flaw = flaw;
    }
    built_.traits = traits_;
    return std::move(built_);
  }

 private:
  int dimensions() const { return model_.world.dimensions(); }

  void add_to_fingerprint(std::string_view text) { built_.fingerprint = mix(built_.fingerprint, hash_text(text)); }

  void add_to_fingerprint(const Value& value) {
    built_.fingerprint = mix(mix(built_.fingerprint, std::bit_cast<std::uint64_t>(value.number)), value.items.size());
    add_to_fingerprint(value.text);
    for (const Value& item : value.items) add_to_fingerprint(item);
  }

  std::string read_file(const std::string& name) {
    std::string text = tools_.read_file(name);
    add_to_fingerprint(text);
    return text;
  }

  void read_keys(const std::vector<std::string>& own_keys) {
    const Params params = traits_->params();
    for (const Declared& level : lineage_) {
      std::vector<std::string> others = &level == &lineage_.back() ? own_keys : std::vector<std::string>{"parent"};
      others.insert(others.end(), trait_list_keys().begin(), trait_list_keys().end());
      read_table(*level.table, params, others, level.owner, dimensions());
      note_angles(*level.table, params, level.owner, built_.angle_notes);
      const Value* density = level.table->find("density");
      if (density != nullptr && level.table->find("mass") != nullptr) {
        throw ValueError(level.owner + ": give mass or density, not both", density->line);
      }
      if (density != nullptr) traits_->mass = unlimited;
      if (level.owner.starts_with("kind.")) add_to_fingerprint(level.owner);
    }
    if (traits_->mass == unlimited)
      traits_->mass = traits_->density * traits_->radius * traits_->radius * traits_->radius;
    for (const Param& param : params) {
      if (param.type != ParamType::colour) add_to_fingerprint(value_of(param, 3));
    }
  }

  void compile_motion() {
    const auto level = std::find_if(lineage_.rbegin(), lineage_.rend(),
                                    [](const Declared& each) { return each.table->find("motion") != nullptr; });
    placing_errors(level->owner + ": motion", level->table->find("motion")->line, [&] {
      if (!tools_.registry.compile_formula) throw ValueError("this program runs no scripts");
      traits_->motion_formula = tools_.registry.compile_formula(traits_->motion);
      ++built_.formula_count;
      check_motion(*traits_->motion_formula, model_.world);
    });
  }

  void read_states() {
    traits_->machine = states_.read(lineage_);
    if (traits_->machine.is_set()) add_to_fingerprint(Value::of_number(traits_->machine.first));
    for (const std::string& name : traits_->machine.names) add_to_fingerprint(name);
    for (Transition& transition : traits_->machine.transitions) {
      for (const Param& param : transition.params()) add_to_fingerprint(value_of(param, 3));
    }
    built_.part_count += traits_->machine.transitions.size();
  }

  void add_gate(Force& force, const Value& table) {
    states_.add_force(force, table);
    if (!force.gate.is_set() && (force.parent < 0 || traits_->force(force.parent).gate_at < 0)) return;
    force.gate_at = traits_->reserve(force.path + " gate", 1);
    traits_->has_gates = true;
  }

  void choose_policy(Blend& blend, const Declared& where) {
    const auto builtin = std::ranges::find(policies(), blend.policy_name, &Policy::name);
    if (builtin != policies().end()) {
      blend.policy = *builtin;
      return;
    }
    placing_errors(where.owner + ": policy", where.table->line, [&] {
      if (!tools_.registry.load_policy) throw ValueError("this program runs no scripts");
      blend.policy =
          tools_.registry.load_policy(blend.policy_name, [this](const std::string& name) { return read_file(name); });
    });
  }

  /// Reads a part's table, resolves its names, and sets its memory aside.
  void read_part(Part& part, const Declared& declared, const std::vector<std::string>& other_keys) {
    const Value& table = *declared.table;
    part.owner = declared.owner;
    part.key = hash_text(part.path);
    placing_errors(part.owner + "." + part.path, table.line, [&] {
      part.open(table, [this](const std::string& name) { return read_file(name); });
      const Params params = all_params(part);
      read_table(table, params, other_keys, "", dimensions());
      note_angles(table, params, part.owner + "." + part.path, built_.angle_notes);
      for (const Param& param : params) {
        const Value* given = table.find(param.name);
        placing_errors(param.name, given == nullptr ? 0 : given->line, [&] { resolve(part, param, table); });
        add_to_fingerprint(value_of(param, 3));
      }
      if (!part.spawned_kind().empty())
        built_.spawned_kinds.push_back(references_.kind(std::string(part.spawned_kind())));
    });
    add_to_fingerprint(part.path + " " + part.type);
    built_.reads_scenery = built_.reads_scenery || part.reads_scenery();
    ++built_.part_count;
    parts_.emplace_back(&part, table.line);
  }

  void resolve(Part& part, const Param& param, const Value& table) {
    const Value* children = table.find("include_children");
    if (auto* const* path = std::get_if<PathName*>(&param.field)) {
      references_.resolve(**path);
      built_.reads_scenery = true;
    }
    if (auto* const* set = std::get_if<KindSet*>(&param.field)) {
      if (children != nullptr) (*set)->include_children = children->number != 0;
      references_.resolve(**set, traits_->kind);
    }
    if (auto* const* field = std::get_if<Target*>(&param.field)) {
      Target& target = **field;
      if (children != nullptr) target.include_children = children->number != 0;
      references_.resolve(target, leader_);
      if (target.type == Target::Type::nearest) target.memory_at = traits_->reserve(part.path + " " + param.name, 1);
      part.targets.push_back(&target);
    }
  }

  void add_force(const Declared& declared, Force* group, int group_index, bool is_live) {
    std::shared_ptr<Force> force;
    placing_errors(declared.owner + ".forces", declared.table->line,
                   [&] { force = make_part(tools_.registry.forces, *declared.table); });
    force->label = group == nullptr ? force->name : group->label + "." + force->name;
    force->path = (group == nullptr ? "forces." : group->path + ".forces.") + force->name;
    force->parent = group_index;
    std::vector<std::string> other_keys{"type", "name", "before"};
    if (force->blend() != nullptr) other_keys.emplace_back("forces");
    read_part(*force, declared, other_keys);
    add_gate(*force, *declared.table);
    if (group != nullptr && !force->steers()) {
      throw ValueError(declared.owner + "." + force->path + ": only steering forces go in a group",
                       declared.table->line);
    }

    const int index = traits_->force_count();
    traits_->forces.push_back(force);
    is_live = is_live && force->enabled;
    Blend& blend = group == nullptr ? traits_->blend : *group->blend();
    if (is_live && force->steers()) {
      force->turn = static_cast<int>(blend.members.size());
      blend.members.push_back(index);
    }
    if (force->blend() == nullptr) return;
    groups_.emplace_back(force->blend(), &blend);
    choose_policy(*force->blend(), declared);
    for (const Declared& member : merged_parts({declared}, "forces")) add_force(member, force.get(), index, is_live);
  }

  void add_links(std::span<const LinkEnd> ends) {
    if (ends.empty()) return;
    traits_->forces.push_back(make_links_force({ends.begin(), ends.end()}));
    built_.links_fingerprint = fingerprint_of(ends);
    built_.fingerprint = mix(built_.fingerprint, built_.links_fingerprint);
  }

  void add_listener() {
    const auto level = std::find_if(lineage_.rbegin(), lineage_.rend(),
                                    [](const Declared& each) { return each.table->find("listener") != nullptr; });
    if (level == lineage_.rend()) return;
    Value table = *level->table->find("listener");
    if (table.is(Value::Type::text)) {
      const Value type = std::exchange(table, {.type = Value::Type::table, .line = table.line});
      table.set("type", type);
    }
    if (lower_case(table.text_at("type")) == "none") return;
    std::shared_ptr<Force> listener;
    placing_errors(level->owner + ".listener", table.line,
                   [&] { listener = make_part(tools_.registry.listeners, table); });
    listener->name = listener->label = listener->path = "listener";
    read_part(*listener, {&table, level->owner}, {"type"});
    add_gate(*listener, table);
    traits_->forces.push_back(listener);
  }

  void add_rule(const Declared& declared) {
    std::shared_ptr<Rule> rule;
    placing_errors(declared.owner + ".rules", declared.table->line,
                   [&] { rule = make_part(tools_.registry.rules, *declared.table); });
    rule->label = rule->name;
    rule->path = "rules." + rule->name;
    read_part(*rule, declared, {"type", "name", "before"});
    traits_->rules.push_back(rule);
  }

  void complete() {
    for (const auto& [inner, outer] : groups_) {
      const std::size_t turns = outer->policy->pick == Policy::Pick::in_turn ? outer->members.size() : 1;
      inner->thinks_per_turn = std::max(1U, outer->thinks_per_turn * static_cast<std::uint32_t>(turns));
    }
    states_.check_names(traits_->machine, lineage_.back().owner);
    built_.reads_scenery = built_.reads_scenery || states_.names_paths();
    const Declared& own = lineage_.back();
    placing_errors(own.owner, own.table->line, [&] {
      if (!std::isnormal(traits_->mass)) throw ValueError("density × radius³ is too large or small to be a mass");
      traits_->shape.complete(traits_->radius, traits_->mass, dimensions());
    });
    for (const auto& entry : parts_) {
      Part& part = *entry.first;
      placing_errors(own.owner + "." + part.path, entry.second, [&] { part.prepare(model_, *traits_); });
      part.memory_at = traits_->reserve(part.path + " " + part.type, part.memory_size());
    }
    traits_->complete();
  }

  const BuildTools& tools_;
  const Model& model_;
  References& references_;
  const std::vector<Declared>& lineage_;
  std::shared_ptr<Traits> traits_ = std::make_shared<Traits>();
  StatesBuilder states_{tools_.registry, references_};
  CritterName leader_;
  std::vector<std::pair<Part*, int>> parts_;             ///< Each with its line.
  std::vector<std::pair<Blend*, const Blend*>> groups_;  ///< Each group's blend, and the one around it.
  BuiltTraits built_;
};

}  // namespace

const std::vector<std::string>& trait_list_keys() {
  static const std::vector<std::string> keys{"forces", "listener", "rules", "state", "states", "transitions"};
  return keys;
}

BuiltTraits build_traits(const BuildTools& tools, const Model& model, References& references,
                         const std::vector<Declared>& lineage, int kind, const std::vector<std::string>& own_keys,
                         std::span<const LinkEnd> links) {
  return TraitsBuilder(tools, model, references, lineage).build(kind, own_keys, links);
}

}  // namespace feelforce
