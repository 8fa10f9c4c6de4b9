// A build has three passes, and each skips what an edit cannot have reached:
//  1. The groups are listed. If no table came, went or was renamed, only the edited tables are read again.
//  2. Traits are built for each group whose own table or kinds changed, or whose names now have other indices.
//  3. What depends on all the groups together is worked out, unless the new traits are like the old in those respects.
#include "scene/load/build_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scene/load/build_links.hpp"
#include "scene/load/build_scenery.hpp"
#include "scene/load/build_states.hpp"
#include "scene/load/groups.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/param_values.hpp"
#include "sim/navigation/nav_cache.hpp"

namespace feelforce {
namespace {

ValueError too_many_parts(int line) {
  return past_limit(max_built_parts, "forces and rules, counting those that each table inherits", line);
}

ValueError too_many_formulas(int line) { return past_limit(max_formulas, "conditions and motions", line); }

std::size_t conditions_in(const Value& value) {
  std::size_t count = value.key == "if" && value.is(Value::Type::text) ? 1 : 0;
  for (const Value& item : value.items) count += conditions_in(item);
  return count;
}

/// Zero unless it plans routes.
double navigating_radius(const Traits& traits) {
  const auto plans = [](const auto& force) { return force->abilities().plans_route; };
  return std::ranges::any_of(traits.forces, plans) ? traits.shape.extent : 0;
}

/// Everything about one group's traits that `update_totals` reads.
auto inputs_to_totals(const BuiltTraits& built) {
  return std::tuple(built.traits->kind, built.traits->fixed, built.traits->is_body(), built.flaw.has_value(),
                    built.spawned_kinds, built.part_count, built.formula_count, navigating_radius(*built.traits),
                    built.reads_scenery, built.traits->motion_formula != nullptr);
}

void refuse_self_target(const Group& group, const Traits& traits, int index) {
  for (const auto& force : traits.forces) {
    const auto is_itself = [&](const Target* target) { return target->critter.group == index; };
    if (force->enabled && std::ranges::any_of(force->targets, is_itself)) {
      throw ValueError(
          fmt::format("{}: the target of {}.{} is this critter itself", group.path(), force->owner, force->path),
          group.line);
    }
  }
}

bool may_name_states(const Traits& traits) { return traits.has_gates || traits.machine.is_set(); }

class ModelBuilder {
 public:
  ModelBuilder(BuiltModel next, const BuiltModel& old, const BuildTools& tools)
      : old_(old), tools_(tools), built_(std::move(next)) {}

  BuiltModel build() {
    has_new_scenery_ = read_scenery(built_.document, old_.document, tools_.registry, built_.model);
    has_new_order_ = !keeps_group_order(old_, built_);
    std::vector<std::size_t> stale;
    if (has_new_order_) {
      list_groups(old_, tools_.registry, built_);
    } else {
      stale = read_edited_groups(old_, built_);
    }
    const bool has_new_kinds = has_new_order_ || !built_.document.shares(old_.document, {"kind"});
    for (std::size_t kind = 0; has_new_kinds && kind < model_.kinds.size(); ++kind) {
      if (has_new_order_ || built_.traits(kind) == nullptr) read_parent(kind);
    }
    if (has_new_kinds || (has_new_scenery_ && old_.reads_scenery)) stale = stale_groups();
    if (!model_.links.empty() || !old_.model.links.empty()) add_relinked_groups(stale);
    for (const std::size_t index : stale) build_group(index);
    if (std::ranges::any_of(stale, [&](std::size_t index) { return may_name_states(*model_.groups[index].traits); }))
      refuse_slips_for_others_states(model_, [&](std::size_t index) -> const Value& { return built_.table(index); });
    if (has_new_order_ || has_stale_totals_ || built_.crowds != old_.crowds) update_totals();
    return std::move(built_);
  }

 private:
  /// The kind that a key of a group's table names, or -1.
  int kind_at(std::size_t group, const char* key) {
    const Value* name = built_.table(group).find(key);
    if (name == nullptr) return -1;
    int kind = -1;
    placing_errors(model_.groups[group].path() + ": " + key, name->line,
                   [&] { kind = references_.kind(name->is(Value::Type::text) ? name->text : to_text(*name)); });
    return kind;
  }

  void read_parent(std::size_t kind) {
    const int parent = kind_at(kind, "parent");
    if (std::exchange(built_.model.kinds[kind].parent, parent) != parent) has_stale_totals_ = true;
  }

  /// Whether a group's traits are out of date, leaving aside what it inherits.
  bool is_stale_itself(std::size_t index) const {
    const BuiltTraits* built = built_.traits(index);
    if (built == nullptr || (has_new_scenery_ && built->reads_scenery)) return true;
    return has_new_order_ &&
           !std::ranges::all_of(built->lookups, [&](const auto& holds) { return holds(references_); });
  }

  std::vector<std::size_t> stale_groups() const {
    std::vector<bool> is_stale_kind;
    for (std::size_t kind = 0; kind < model_.kinds.size(); ++kind) is_stale_kind.push_back(is_stale_itself(kind));
    const auto inherits_staleness = [&](int kind) {
      // The bound ends a cycle of parents, which building the stale kind in it then reports.
      for (int depth = 0; kind >= 0 && depth <= max_nesting; ++depth) {
        if (is_stale_kind[static_cast<std::size_t>(kind)]) return true;
        kind = model_.kinds[static_cast<std::size_t>(kind)].parent;
      }
      return kind >= 0;
    };
    std::vector<std::size_t> stale;
    for (std::size_t index = 0; index < model_.groups.size(); ++index) {
      if (is_stale_itself(index) || inherits_staleness(model_.groups[index].traits->kind)) stale.push_back(index);
    }
    return stale;
  }

  std::span<const LinkEnd> links_on(std::size_t group) const {
    const auto found = link_ends_.find(static_cast<int>(group));
    return found == link_ends_.end() ? std::span<const LinkEnd>() : found->second;
  }

  /// Adds the groups whose members' links have changed, and keeps `stale` in order.
  void add_relinked_groups(std::vector<std::size_t>& stale) {
    link_ends_ = link_ends(model_, references_);
    std::set<std::size_t> all(stale.begin(), stale.end());
    for (std::size_t index = 0; index < model_.groups.size(); ++index) {
      const BuiltTraits* built = built_.traits(index);
      if (built != nullptr && built->links_fingerprint != fingerprint_of(links_on(index))) all.insert(index);
    }
    stale.assign(all.begin(), all.end());
  }

  void build_group(std::size_t index) {
    references_.take_lookups();
    BuiltTraits built = index < model_.kinds.size() ? traits_of_kind(index) : traits_of_placed(index);
    built.lookups = references_.take_lookups();
    if (std::ranges::any_of(built.angle_notes, &AngleNote::is_degrees)) built_.reads_degrees = true;
    built.formula_count += conditions_in(built_.table(index));
    formulas_built_ += built.formula_count;
    if (formulas_built_ > max_formulas) throw too_many_formulas(built_.table(index).line);
    parts_built_ += built.part_count;
    if (parts_built_ > max_built_parts) throw too_many_parts(built_.table(index).line);
    if (!has_new_order_ && inputs_to_totals(built) != inputs_to_totals(*old_.traits(index))) {
      has_stale_totals_ = true;
    }
    built_.model.groups[index].traits = built.traits;
    built_.sources[index].traits = std::make_shared<const BuiltTraits>(std::move(built));
  }

  std::vector<Declared> lineage(std::size_t index) {
    const auto find_kind = [&](const std::string& name) {
      return name.empty() ? nullptr : &built_.table(static_cast<std::size_t>(references_.kind(name)));
    };
    return lineage_among(find_kind, {&built_.table(index), model_.groups[index].path()});
  }

  BuiltTraits traits_of_kind(std::size_t index) {
    const int kind = references_.kind(model_.groups[index].name);
    return build_traits(tools_, model_, references_, lineage(index), kind, {"parent"});
  }

  BuiltTraits traits_of_placed(std::size_t index) {
    const Group& group = model_.groups[index];
    const int kind = kind_at(index, "kind");
    const std::vector<std::string>& keys = start_keys(group.origin);
    const bool overrides = std::ranges::any_of(built_.table(index).items, [&](const Value& entry) {
      return entry.key == "leader" || std::ranges::find(keys, entry.key) == keys.end();
    });
    BuiltTraits built;
    if (kind < 0 || overrides || !links_on(index).empty()) {
      built = build_traits(tools_, model_, references_, lineage(index), kind, keys, links_on(index));
    } else {
      // Sharing the kind's traits lets neighbouring critters be stepped as one run.
      const BuiltTraits& of_kind = *built_.traits(static_cast<std::size_t>(kind));
      built = {of_kind.traits, of_kind.fingerprint, of_kind.flaw};
    }
    if (built.flaw) throw ValueError(*built.flaw);
    // Only the names and units are read, so it does no harm that the fields are gone.
    static const Params start_params = Start().critter_params();
    note_angles(built_.table(index), start_params, group.path(), built.angle_notes);
    if (!is_zero(group.start.spin) && !built.traits->is_body()) {
      throw ValueError(group.path() + ": spin needs a shape, such as shape = \"box\"",
                       built_.table(index).find("spin")->line);
    }
    if (group.origin == Group::Origin::critter) refuse_self_target(group, *built.traits, static_cast<int>(index));
    return built;
  }

  void check_limits() const {
    std::size_t parts = 0;
    std::size_t formulas = 0;
    std::set<double> radii;
    for (std::size_t index = 0; index < model_.groups.size(); ++index) {
      const BuiltTraits& built = *built_.traits(index);
      const int line = built_.table(index).line;
      if (parts += built.part_count; parts > max_built_parts) throw too_many_parts(line);
      if (formulas += built.formula_count; formulas > max_formulas) throw too_many_formulas(line);
      if (const double radius = navigating_radius(*built.traits); radius > 0) radii.insert(radius);
      if (radii.size() > max_navigating_radii)
        throw past_limit(max_navigating_radii, "sizes of critter that navigate", line);
      if (!radii.empty() && model_.walls.size() > max_navigated_walls)
        throw past_limit(max_navigated_walls, "walls to navigate round", line);
    }
  }

  /// Works out what depends on all the groups together: the limits, unusable kinds, and the crowds.
  void update_totals() {
    check_limits();
    std::set<int> spawned;
    std::set<int> built_on;
    built_.model.has_bodies = built_.model.has_driven = built_.reads_scenery = false;
    for (std::size_t index = 0; index < model_.groups.size(); ++index) {
      const BuiltTraits& built = *built_.traits(index);
      spawned.insert(built.spawned_kinds.begin(), built.spawned_kinds.end());
      built_on.insert(index < model_.kinds.size() ? model_.kinds[index].parent : built.traits->kind);
      built_.model.has_bodies = built_.model.has_bodies || built.traits->is_body();
      built_.model.has_driven = built_.model.has_driven || built.traits->motion_formula;
      built_.reads_scenery = built_.reads_scenery || built.reads_scenery;
    }
    // A kind may leave a max_speed, say, to its members, unless something spawns critters of the bare kind.
    for (int kind = 0; kind < std::ssize(model_.kinds); ++kind) {
      const auto& flaw = built_.traits(static_cast<std::size_t>(kind))->flaw;
      if (flaw && (spawned.contains(kind) || !built_on.contains(kind))) throw ValueError(*flaw);
    }
    built_.model.crowds = references_.crowd_members();
  }

  const BuiltModel& old_;
  const BuildTools& tools_;
  BuiltModel built_;
  const Model& model_ = built_.model;  ///< For reading, which must not unshare its groups.
  References references_{built_.document, model_, built_.crowds};

  std::map<int, std::vector<LinkEnd>> link_ends_;
  bool has_new_scenery_ = false;
  bool has_new_order_ = false;
  bool has_stale_totals_ = false;
  std::size_t parts_built_ = 0;
  std::size_t formulas_built_ = 0;
};

}  // namespace

BuiltModel build_model(const SharedDocument& document, const BuiltModel& old, const BuildTools& tools) {
  return ModelBuilder({document, old.model, old.sources, old.crowds, old.reads_scenery, old.reads_degrees}, old, tools)
      .build();
}

}  // namespace feelforce
