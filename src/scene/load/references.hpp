#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "scene/load/shared_document.hpp"
#include "sim/model/model.hpp"

namespace feelforce {

/// Who is in a crowd: a kind and perhaps its children, or one of the other defaults.
using CrowdKey = std::tuple<KindSet::Default, int, bool>;
/// Each crowd's index in the model. Edits only add to it, so that traits which are kept still name the right crowds.
using CrowdIndices = std::map<CrowdKey, int>;

/// Finds what the names in parameters refer to, while a model is being built. Each public function that takes a name
/// throws ValueError if the scene lacks it.
class References {
 public:
  /// Says whether a name that was looked up has the same index in another version of the scene.
  using Lookup = std::function<bool(const References&)>;

  References(const SharedDocument& document, const Model& model, std::shared_ptr<const CrowdIndices>& crowds)
      : kinds_(document.section("kind")), paths_(document.section("path")), model_(model), crowds_(crowds) {}

  int kind(const std::string& name);
  CritterName critter(const std::string& name);
  /// For a name in a condition, which may be a critter's, a kind's or a spawn's, or "wall".
  void require(const std::string& name);
  void resolve(PathName& path) const;
  void resolve(KindSet& set, int own_kind);
  void resolve(Target& target, CritterName leader);
  /// The lookups of kinds and critters since the last call.
  std::vector<Lookup> take_lookups() { return std::exchange(lookups_, {}); }

  /// Works out who is in each crowd, once every group has traits.
  SharedVector<Crowd> crowd_members() const;

 private:
  int find_kind(const std::string& name) const;
  std::optional<CritterName> find_critter(const std::string& name) const;
  int crowd(const CrowdKey& key);

  const SharedDocument::Section& kinds_;
  const SharedDocument::Section& paths_;
  const Model& model_;
  std::shared_ptr<const CrowdIndices>& crowds_;
  std::shared_ptr<CrowdIndices> own_crowds_;
  std::vector<Lookup> lookups_;
};

}  // namespace feelforce
