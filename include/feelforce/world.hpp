// The engine, for a game: link feelforce::sim. A scene runs here exactly as it does in the sandbox.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelforce/force.hpp"

namespace feelforce {
inline namespace v1 {

struct CritterState : Body {
  std::string name;
  std::string kind;
  double orientation_w = 1;  ///< With `orientation`, a quaternion.
  Vec3 orientation;
  Vec3 spin;            ///< In world axes.
  std::string state{};  ///< Empty if it has no states.
};

/// How one force will fare in the next step.
struct ForceShare {
  std::string name;
  std::string status;  ///< applied, clipped, starved, skipped, held, idle or off.
  Vec3 asked;
  Vec3 applied;
};

struct WorldOptions {
  /// The scene may name these as well as the built-in forces.
  std::vector<CustomForce> forces;
  /// 0 is one for each core. Results do not depend on it.
  int threads = 1;
};

/// A scene in motion. Failures throw Error. A copy is a snapshot: stepping it gives the same bits again.
/// Use each World from one thread at a time.
class FEELFORCE_API World {
 public:
  /// From a scene file, or the name of a built-in scene.
  static World load(const std::string& scene, const WorldOptions& options = {});
  /// From a scene's TOML. Empty text is an empty world, to be built with `set`.
  static World parse(std::string toml, const WorldOptions& options = {});

  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(World other) noexcept;
  ~World();

  /// Changes whatever a path names, such as "kind.prey.max_speed", "critter.wolf.position" or, to add or replace a
  /// whole table, "critter.wolf". Before the first step it acts as --set does; after it, as a slider does. If it
  /// throws, nothing has changed. `toml` is a TOML value or a bare word: "true", "rk4", "{ kind = 'prey' }".
  void set(const std::string& path, std::string_view toml);
  void set(const std::string& path, double number);
  void set(const std::string& path, Vec3 vector);
  /// Removes a key, a force or a critter.
  void remove(const std::string& path);

  /// Holds or releases one of the player's keys: up, down, left, right, fire or button.
  void press(const std::string& key, bool is_down = true);
  void point_at(Vec3 pointer);

  /// After a blow-up it throws, and the state is the last good one.
  void step(std::int64_t count = 1);
  /// Takes the whole steps that fit in a frame's time, and carries the rest over. Returns how many it took.
  std::int64_t advance(double seconds);

  double time() const;
  double dt() const;
  std::int64_t steps() const;
  double score() const;
  /// What `feelforce run` prints as the state hash.
  std::uint64_t hash() const;
  /// Things that loaded but will probably not do what was meant.
  std::vector<std::string> warnings() const;

  /// The living critters, in order of id.
  std::vector<CritterState> critters() const;
  /// Empty if it is not alive.
  std::optional<CritterState> critter(std::string_view name) const;
  /// The inspector's table for a critter; empty if it is not alive.
  std::vector<ForceShare> forces(std::string_view critter) const;

 private:
  class Engine;
  explicit World(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
};

}  // namespace v1
}  // namespace feelforce
