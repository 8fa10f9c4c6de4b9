#include "scene/references.hpp"

#include <algorithm>

#include "scene/text.hpp"
#include "sim/error.hpp"

namespace feelforce {
namespace {

template <class Named>
int index_named(const std::vector<Named>& list, const std::string& name, const std::string& what) {
  const auto found = std::ranges::find(list, name, &Named::name);
  if (found != list.end()) return static_cast<int>(found - list.begin());
  std::vector<std::string> names(list.size());
  std::ranges::transform(list, names.begin(), &Named::name);
  throw ValueError("no " + what + " is called " + in_quotes(name) + suggestion(name, names));
}

}  // namespace

int References::kind(const std::string& name) const {
  // The built-in kind, like other built-in names, is matched in any letter case.
  const bool is_own = std::ranges::find(model_.kinds, name, &Kind::name) != model_.kinds.end();
  return index_named(model_.kinds, !is_own && lower_case(name) == "bullet" ? "bullet" : name, "kind");
}

CritterName References::critter(const std::string& name) const {
  const auto found = model_.find_name(name);
  if (found && model_.group(found->group).origin != Group::Origin::kind) return *found;
  std::vector<std::string> names;
  for (const Group& group : model_.groups) {
    if (group.origin != Group::Origin::kind && group.start.count > 0) names.push_back(group.member_name(0));
  }
  throw ValueError("no critter is called " + in_quotes(name) + suggestion(name, names));
}

void References::resolve(PathName& path) const {
  if (!path.name.empty()) path.index = index_named(model_.paths, path.name, "path");
}

void References::resolve(KindSet& set, int own_kind) {
  if (!set.name.empty()) set.kind = kind(set.name);
  if (!set.name.empty() || set.otherwise == KindSet::Default::own_kind) {
    set.crowd = crowd({KindSet::Default::own_kind, set.name.empty() ? own_kind : set.kind, set.include_children});
  } else if (set.otherwise != KindSet::Default::nobody) {
    set.crowd = crowd({set.otherwise, -1, false});
  }
}

void References::resolve(Target& target, CritterName leader) {
  if (target.type == Target::Type::critter) {
    const bool is_kind = std::ranges::find(model_.kinds, target.name, &Kind::name) != model_.kinds.end();
    if (is_kind && !model_.find_name(target.name)) {
      throw ValueError("no critter is called " + in_quotes(target.name) +
                       ", which is a kind; for the closest one, write { nearest = \"" + target.name + "\" }");
    }
    target.critter = critter(target.name);
  }
  if (target.type == Target::Type::previous) target.critter = leader;
  if (target.type == Target::Type::nearest) {
    target.crowd = crowd({KindSet::Default::own_kind, kind(target.name), target.include_children});
  }
}

int References::crowd(const CrowdKey& key) {
  return crowds_.emplace(key, static_cast<int>(crowds_.size())).first->second;
}

bool References::is_member(const CrowdKey& key, const Traits& traits) const {
  const auto [who, wanted, include_children] = key;
  if (who != KindSet::Default::own_kind) return who == KindSet::Default::everyone || traits.fixed;
  int kind = traits.kind;
  while (include_children && wanted >= 0 && kind >= 0 && kind != wanted) {
    kind = model_.kinds[static_cast<std::size_t>(kind)].parent;
  }
  return kind == wanted;
}

void References::fill_crowds() {
  model_.crowds.resize(crowds_.size());
  for (const auto& [key, index] : crowds_) {
    std::vector<bool>& has_group = model_.crowds[static_cast<std::size_t>(index)].has_group;
    for (const Group& group : model_.groups) has_group.push_back(is_member(key, *group.traits));
  }
}

}  // namespace feelforce
