// A guess at what moves an agent: a critter's table, some of whose numbers are to be found.
#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace feelforce::fit {

inline constexpr const char* semi_implicit_euler_name = "semi-implicit-euler";
inline constexpr const char* explicit_euler_name = "explicit-euler";

struct Unknown {
  int force = -1;  ///< Its place in the table's `forces`; -1 for a key of the critter itself.
  std::string key;
  double value = 0;
  std::vector<double> guesses;  ///< Other values to start from.
  int component = -1;           ///< Of a vector.
  double span = 0;              ///< For a number of either sign, a large change in it. 0 for a positive number.
  double most = unlimited;
  bool is_optional = false;   ///< The table is sound without it.
  bool is_threshold = false;  ///< It switches something on or off, so a small change in it has no effect.
  bool is_start = false;      ///< It says how the run begins, and nothing of the controller.

  /// The value on a scale where 1 is a large change, whatever its unit.
  double scaled() const { return span > 0 ? value / span : std::log(value); }
  void set_scaled(double scaled);
};

struct Controller {
  std::string kind;                    ///< Of its first force, in words: "arrive", "full thrust at the target".
  std::vector<std::string> additions;  ///< Likewise of each further force: "drag".
  Value table = Value::of_table();
  std::vector<Unknown> unknowns;
  std::string integrator = semi_implicit_euler_name;
  /// 1 if the game logs its target after the update, so that each step steers for the next row's.
  std::size_t target_lead = 0;
  /// The [[path]] that it follows in place of the logged target, if it has one.
  Value path;
  /// How unusual it is, in unknowns. It settles which of two that fit equally is the simpler.
  double oddness = 0;
  bool is_common = false;  ///< So that it is worth fitting afresh with each second force.
  bool steers = false;     ///< Its first force is one that `max_force` would limit.

  /// 1 for explicit Euler, whose velocity at a row is the one that brings it to the next.
  std::size_t velocity_lead() const { return integrator == explicit_euler_name ? 1 : 0; }
  bool follows_path() const { return path.is(Value::Type::table); }
  /// "arrive, with drag".
  std::string title() const;
  double complexity() const;
  Value& force(int index) { return table.find("forces")->items.at(static_cast<std::size_t>(index)); }
  const Value& force(int index) const { return table.find("forces")->items.at(static_cast<std::size_t>(index)); }
  int force_count() const { return static_cast<int>(table.find("forces")->items.size()); }
  /// Null if there is none.
  const Unknown* find(int force_index, std::string_view key) const;

  /// The table with the unknowns' values in it.
  Value filled_table() const;
  /// Without the key of this unknown, and so without the other components of its vector.
  Controller without(const Unknown& unknown) const;
  /// For any but the first.
  Controller without_force(int index) const;
};

}  // namespace feelforce::fit
