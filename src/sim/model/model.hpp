// The scene as the engine sees it: checked, with names resolved. Stepping never changes it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/shared_vector.hpp"
#include "sim/model/scenery.hpp"
#include "sim/model/terms.hpp"
#include "sim/model/traits.hpp"

namespace feelforce {

class LoggedValues;
class NavCache;
class WallIndex;

/// The most critters that a world holds at once.
inline constexpr std::int64_t max_critters = 4'000'000;

/// The [sim] table.
struct Settings {
  double dt = 1.0 / 60;
  std::string integrator = "semi-implicit-euler";
  std::int64_t seed = 1;
  double duration = 10;
  double tolerance = 1e-9;

  Params params(std::vector<std::string> integrator_names);
};

/// The [world] table: a box about the origin.
struct Bounds {
  enum class Edges { open, wrap, bounce, clamp };

  std::int64_t dimension_count = 2;
  Vec size{40, 30, 30};
  Edges edges = Edges::open;

  Params params();
  int dimensions() const { return static_cast<int>(dimension_count); }
  bool wraps() const { return edges == Edges::wrap; }

  /// From one point to another, the short way round if the world wraps.
  Vec offset(const Vec& from, const Vec& to) const { return wraps() ? wrapped(to - from) : to - from; }

  /// `point`, shifted by whole worlds until it is inside.
  Vec wrapped(const Vec& point) const {
    return {wrapped(point.x, size.x), wrapped(point.y, size.y), wrapped(point.z, size.z)};
  }
  static double wrapped(double x, double width) {
    if (std::abs(x) <= width / 2) [[likely]] {
      return x;
    }
    return x - width * std::round(x / width);
  }
};

/// Where and how a [[critter]] or the members of a [[spawn]] start.
struct Start {
  Vec position{};
  Vec velocity{};
  double heading = 0;
  Quat orientation = no_rotation;
  Vec spin{};

  // Spawns only.
  std::int64_t count = 1;
  double speed = 0;
  Vec spacing{};
  std::int64_t columns = 0;  ///< 0 for one line.
  Vec row_spacing{};
  Vec region_centre{};
  Vec region_size{};

  // Set by the loader.
  bool is_scattered = false;  ///< Placed at random in the region.
  bool has_random_heading = false;

  /// Where a member starts, unless the spawn is scattered.
  Vec place_of(std::int64_t member) const;

  Params critter_params();
  Params spawn_params();
  Params region_params();
};

/// Critters that come from one table of the scene, and so share traits and the stem of a name.
struct Group {
  enum class Origin {
    kind,     ///< Made while the scene runs, by an emitter for instance.
    critter,  ///< One [[critter]].
    spawn,    ///< One [[spawn]].
  };

  Origin origin = Origin::kind;
  std::string name;
  std::string stem;  ///< Members are called stem-0, stem-1, ...; a [[critter]] just has its name.
  std::uint64_t key = 0;
  int line = 0;
  std::shared_ptr<const Traits> traits;
  Start start;

  /// The table's path: "kind.prey", "critter.wolf", "spawn.herd".
  std::string path() const;
  std::string member_name(std::uint32_t number) const;
};

struct Kind {
  std::string name;
  int parent = -1;
  bool is_builtin = false;  ///< One of the registry's `builtin_kinds`.
};

/// The groups that a neighbour search looks among. Forces and rules that want the same groups share one search.
struct Crowd {
  std::vector<bool> has_group;
};

struct Model {
  Settings settings;
  Bounds world;
  Terms terms;
  std::vector<Kind> kinds;
  /// First one for each kind, at the kind's index; then the critters; then the spawns.
  SharedVector<Group> groups;
  SharedVector<Crowd> crowds;
  std::vector<Wall> walls;
  std::shared_ptr<const WallIndex> wall_index;  ///< Whoever sets the walls must set this too.
  std::shared_ptr<NavCache> nav_cache;          ///< Versions of a scene share it, so that an edit keeps their meshes.
  std::vector<Path> paths;
  std::vector<Link> links;
  std::vector<Ground> ground;
  std::shared_ptr<const Terrain> terrain;  ///< Null if the scene has none.
  bool has_bodies = false;
  bool has_driven = false;  ///< Some group has a `motion`.
  /// It describes a game's log and is never stepped, so its states have no contacts.
  bool is_log = false;
  const LoggedValues* logged = nullptr;  ///< A log's other columns. It lives as long as the log.
  /// The groups' indices in the order of their stems, for `find_name`.
  std::vector<int> by_stem;

  const Traits& traits(int group) const { return *groups[static_cast<std::size_t>(group)].traits; }
  const Group& group(int index) const { return groups[static_cast<std::size_t>(index)]; }
  /// Empty for critters of no kind.
  std::string_view kind_name(const Traits& traits) const;
  /// Who has or would have this name. Whether that critter is alive is for the state to say.
  std::optional<CritterName> find_name(std::string_view name) const;
  /// The group with this path, or -1.
  int find_group(std::string_view path) const;
};

}  // namespace feelforce
