// The expressions in a scene, as the engine calls them. script/ compiles them, and the registry hands them down.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/math.hpp"

namespace feelforce {

class Critter;

/// A `motion`. It keeps nothing from one call to the next, so any number of threads may evaluate it at once.
class Formula {
 public:
  Formula() = default;
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;
  virtual ~Formula() = default;

  /// The point that it gives at `time`, for the member of a group with this number. Throws ScriptError.
  virtual Vec point_at(double time, std::uint32_t member) const = 0;
};

/// An `if`. Like a Formula it keeps nothing, and any number of threads may test it at once.
class Condition {
 public:
  Condition() = default;
  Condition(const Condition&) = delete;
  Condition& operator=(const Condition&) = delete;
  virtual ~Condition() = default;

  /// `was_on` is whether the force that it belongs to acted in the step before. Throws ScriptError.
  virtual bool holds(const Critter& self, bool was_on) const = 0;

  std::vector<std::string> names;   ///< Of the critters, kinds and spawns that it asks about.
  std::vector<std::string> states;  ///< The names that it compares a state with.
  std::vector<std::string> paths;
};

}  // namespace feelforce
