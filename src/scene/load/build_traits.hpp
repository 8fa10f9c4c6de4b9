#pragma once

#include <optional>

#include "base/error.hpp"
#include "scene/load/angles.hpp"
#include "scene/load/lineage.hpp"
#include "scene/load/references.hpp"
#include "sim/forces/links.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {

/// What building a model needs from outside it.
struct BuildTools {
  const Registry& registry;
  ReadFile read_file;
};

/// A group's traits, with what the build of the next version needs to know about them.
struct BuiltTraits {
  std::shared_ptr<const Traits> traits;
  /// A hash of its kinds, its parts, their scripts, and every value in force but its colour.
  std::uint64_t fingerprint = 0;
  /// Why no critter could have these traits. That is no error in a kind that leaves the rest to its members.
  std::optional<ValueError> flaw;
  std::vector<int> spawned_kinds;  ///< Those whose critters its parts can add to the world.
  std::size_t part_count = 0;      ///< Of forces and rules; 0 if it shares its kind's traits.
  std::size_t formula_count = 0;   ///< Its own conditions, and its motion.
  bool reads_scenery = false;
  std::uint64_t links_fingerprint = 0;
  std::vector<References::Lookup> lookups;
  std::vector<AngleNote> angle_notes;  ///< On its parts and its own table.
};

/// The keys of a kind, critter or spawn that are not plain parameters of Traits.
const std::vector<std::string>& trait_list_keys();

/// Works out the traits at the end of a lineage. `own_keys` are the other keys that its last table may have.
/// Throws ValueError.
BuiltTraits build_traits(const BuildTools& tools, const Model& model, References& references,
                         const std::vector<Declared>& lineage, int kind, const std::vector<std::string>& own_keys,
                         std::span<const LinkEnd> links = {});

}  // namespace feelforce
