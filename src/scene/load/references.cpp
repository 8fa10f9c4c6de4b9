#include "scene/load/references.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

template <class List>
[[noreturn]] void refuse_unknown(const List& list, const std::string& name, const std::string& what) {
  std::vector<std::string> names;
  for (const auto& each : list) names.push_back(each.name);
  throw ValueError("no " + what + " is called " + in_quotes(name) + suggestion(name, names));
}

}  // namespace

/// A built-in kind, like other built-in names, is matched in any letter case.
int References::find_kind(const std::string& name) const {
  if (const int written = kinds_.find(name); written >= 0) return written;
  const std::string lower = lower_case(name);
  const auto is_meant = [&](const Kind& kind) { return kind.is_builtin && kind.name == lower; };
  const auto found = std::find_if(model_.kinds.rbegin(), model_.kinds.rend(), is_meant);
  return static_cast<int>(model_.kinds.rend() - found) - 1;
}

std::optional<CritterName> References::find_critter(const std::string& name) const {
  const auto found = model_.find_name(name);
  return found && model_.group(found->group).origin != Group::Origin::kind ? found : std::nullopt;
}

int References::kind(const std::string& name) {
  const int found = find_kind(name);
  if (found < 0) refuse_unknown(model_.kinds, name, "kind");
  lookups_.emplace_back([name, found](const References& later) { return later.find_kind(name) == found; });
  return found;
}

CritterName References::critter(const std::string& name) {
  if (const auto found = find_critter(name)) {
    lookups_.emplace_back([name, found](const References& later) { return later.find_critter(name) == found; });
    return *found;
  }
  std::vector<std::string> names;
  for (const Group& group : model_.groups) {
    if (group.origin != Group::Origin::kind && group.start.count > 0) names.push_back(group.member_name(0));
  }
  throw ValueError("no critter is called " + in_quotes(name) + suggestion(name, names));
}

void References::require(const std::string& name) {
  const auto is_known = [name](const References& scene) {
    return name == "wall" || scene.model_.find_name(name) || scene.find_kind(name) >= 0 ||
           scene.model_.find_group("spawn." + name) >= 0;
  };
  if (!is_known(*this)) refuse_unknown(model_.groups, name, "critter, kind or spawn");
  lookups_.emplace_back(is_known);
}

void References::resolve(PathName& path) const {
  if (path.name.empty()) return;
  path.index = paths_.find(path.name);
  if (path.index < 0) refuse_unknown(model_.paths, path.name, "path");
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
    if (find_kind(target.name) >= 0 && !model_.find_name(target.name)) {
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
  if (!crowds_->contains(key)) {
    // The first new crowd of a build copies the old version's index. Later ones add to the copy.
    if (!own_crowds_) crowds_ = own_crowds_ = std::make_shared<CrowdIndices>(*crowds_);
    own_crowds_->emplace(key, static_cast<int>(crowds_->size()));
  }
  return crowds_->at(key);
}

SharedVector<Crowd> References::crowd_members() const {
  SharedVector<Crowd> crowds;
  while (crowds.size() < crowds_->size()) crowds.push_back({std::vector<bool>(model_.groups.size())});
  for (std::size_t group = 0; group < model_.groups.size(); ++group) {
    const auto join = [&](const CrowdKey& key) {
      const auto found = crowds_->find(key);
      if (found != crowds_->end()) crowds[static_cast<std::size_t>(found->second)].has_group[group] = true;
    };
    const Traits& traits = *model_.groups[group].traits;
    join({KindSet::Default::everyone, -1, false});
    if (traits.fixed) join({KindSet::Default::fixed_critters, -1, false});
    join({KindSet::Default::own_kind, traits.kind, false});
    join({KindSet::Default::own_kind, traits.kind, true});
    for (int kind = traits.kind; kind >= 0; kind = model_.kinds[static_cast<std::size_t>(kind)].parent) {
      join({KindSet::Default::own_kind, kind, true});
    }
  }
  return crowds;
}

}  // namespace feelforce
