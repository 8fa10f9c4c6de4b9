// What an expression looked at, apart from the value that it came to.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "script/measure.hpp"
#include "sim/model/recorder.hpp"

namespace feelforce {

/// Something that an expression named, and whether it was there to look at.
struct Lookup {
  enum class Type {
    critter,       ///< The critter with this name.
    member,        ///< Any member of this kind or spawn.
    solid_member,  ///< Any solid critter that this name covers, as only those touch walls.
    wall,          ///< Any wall, terrain or solid edge.
    column,        ///< A value in one of a log's own columns. The name is in words: "'ammo' for 'bat'".
  };

  Type type;
  std::string name;
  bool is_present;
};

/// Each lookup once.
class Lookups : public std::vector<Lookup> {
 public:
  /// A lookup that was present in any of its notes counts as present.
  void note(Lookup::Type type, std::string_view name, bool is_present) {
    const auto known =
        std::ranges::find_if(*this, [&](const Lookup& each) { return each.type == type && each.name == name; });
    if (known == end()) return push_back({type, std::string(name), is_present});
    known->is_present = known->is_present || is_present;
  }
};

struct EvaluationLog {
  Lookups lookups;
  bool asks_who_is_alive = false;        ///< Then a named critter's absence is an answer, and not a failure to look.
  bool was_on = false;                   ///< What the global of that name reads.
  std::vector<Note>* figures = nullptr;  ///< If set, gets each field of view and line of sight that is tested.

  const ExpressionMemory* memory = nullptr;  ///< Of the moments before this one.
  ExpressionMemory learnt;                   ///< The entries that this moment changes, if it is kept.
  std::uint64_t members = 0;                 ///< A hash of the members of kinds that functions are being called for.

  // These are filled only when a step is being searched for its closest approaches.
  bool searches_step = false;
  const Motion* step_start = nullptr;   ///< Set while the step's end is evaluated.
  std::vector<Vec> separations;         ///< Each vector whose length was taken, in order.
  std::vector<int> located;             ///< The first few critters whose coordinates were read.
  std::vector<double> touch_fractions;  ///< How far through the step two critters overlapped that no longer do.
};

}  // namespace feelforce
