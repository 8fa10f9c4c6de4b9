// What other steering libraries call our forces and their keys, and how the numbers convert.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/terms.hpp"

namespace feelforce {

// Yuka is both a steering library and an engine whose logs can be read, so two tables share these.
inline constexpr ParamWord yuka_max_speed{"max_speed", "maxSpeed"};
inline constexpr ParamWord yuka_max_force{"max_force", "maxForce"};

/// What a conversion needs to know besides the value.
struct ConversionBasis {
  double mass = 1;
  double max_speed = unlimited;
  double units_per_metre = 1;  ///< The game's unit of length, such as 64 for pixels.
};

/// A library's counterpart of one of our keys.
struct LibraryTerm {
  enum class Conversion {
    same,
    per_mass,     ///< A force as an acceleration.
    per_speed,    ///< A distance as the time that it takes at top speed.
    mass_over,    ///< A gain as a time constant.
    half_cosine,  ///< A field of view as the cosine of half of it.
  };

  struct Unit {
    const char* name = "";
    int lengths = 0;  ///< The power of length in it.
  };

  std::string_view key;
  std::string_view name;
  Unit unit;
  Conversion conversion = Conversion::same;
  bool is_on_agent = false;  ///< The library keeps one such value for the whole agent, and not one for each force.

  double to_library(double ours, const ConversionBasis& basis) const;
  double from_library(double theirs, const ConversionBasis& basis) const;
};

/// A library's counterpart of a critter, a type of force or a policy.
struct LibraryClass {
  std::string_view ours;  ///< The name of the force's type or of the policy.
  std::string_view name;
  std::vector<LibraryTerm> terms;
  std::string_view remark;  ///< What the game must do or know, beyond the values.
  /// A force in its first style computes the same as the library, unless the key `differs_by` is changed.
  bool is_like_first_style = false;
  std::string_view differs_by;

  /// Null if the library has nothing for this key.
  const LibraryTerm* term(std::string_view key) const;
};

struct SteeringLibrary {
  std::string_view name;  ///< Also the name of the forces' style that follows it.
  std::string_view title;
  std::string_view infinity;  ///< As its language writes it.
  bool needs_max_force = false;
  bool has_simple_vehicle = false;
  LibraryClass agent;
  std::vector<LibraryClass> policies;  ///< The first is its usual way to combine behaviours.
  std::vector<LibraryClass> forces;

  // Null if the library has no counterpart.
  const LibraryClass* policy(std::string_view policy_name) const;
  const LibraryClass* force(std::string_view type) const;
};

std::span<const SteeringLibrary> steering_libraries();
/// Null if there is none of that name.
const SteeringLibrary* find_library(std::string_view name);

}  // namespace feelforce
