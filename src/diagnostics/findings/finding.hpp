// A fault that was found in a run, and the change that should cure it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diagnostics/findings/cause.hpp"
#include "diagnostics/findings/symptom.hpp"
#include "scene/edit/edit.hpp"
#include "sim/model/state.hpp"

namespace feelforce {

/// One figure of a critter's run, without and with a change.
struct BeforeAndAfter {
  std::string what;
  std::string before;
  std::string after;
};

/// A change to one of a game's own values, in the game's units.
struct GameValue {
  std::string name;  ///< The game's word: "maxForce".
  std::string key;   ///< The scene's word: "max_force".
  double from = 0;
  double value = 0;
  bool is_declared = false;  ///< The numbers follow one that the game has declared, in a unit that it did not say.
};

struct Suggestion {
  std::string label;        ///< The change in a sentence, or advice where there is no change to make.
  std::vector<Edit> edits;  ///< To be applied together. None for a game's log, which has no parameters.
  bool is_proved = false;   ///< The run was made again with the edits, and they cured it.
  /// For each edit, the value that it replaces. Of the type `none` where it adds or replaces a whole force.
  std::vector<Value> replaced;
  std::vector<GameValue> game_values;  ///< For a log, in place of edits.
  std::vector<BeforeAndAfter> figures;
  std::string caveat;  ///< Why it is not proved, or what the search left untried.
  Value guard;         ///< An [[expect]] table that fails without the edits and holds with them, if one has been found.
};

/// A note is for what may be meant, or is harmless. It never fails a check.
enum class Severity { fault, note };

/// One kind of fault, with one force, in one kind of critter. The details are those of the first that showed it.
struct Finding {
  std::string name;  ///< "jitter", "stuck", ...
  std::string critter;
  Id id = nobody;
  std::string force;  ///< Its label; empty if no force is to blame.
  double time = 0;    ///< When the fault began.
  std::int64_t step = 0;
  double certain_at = 0;  ///< When there was enough evidence to report it.
  int count = 1;          ///< How many of the watched critters show it.
  std::string message;
  Suggestion suggestion;
  std::vector<std::string> critters;  ///< The first several of those counted, starting with `critter`.
  bool is_failure = false;            ///< A blow-up or a failed expectation, which is wrong whatever was meant.
  std::string expression;             ///< Of a failed expectation.
  Severity severity = Severity::fault;
  Cause cause = Cause::unknown;
  std::string evidence;         ///< Why that is the cause, in sentences with the numbers. `message` tells the symptom.
  bool is_consequence = false;  ///< It follows from the nearest finding before it in the list that is not one.
  Symptom symptom;
  /// Changes that only the detector can spell, such as a rewritten condition. They are tried in order, before any
  /// other.
  std::vector<Suggestion> candidates;

  bool is_fault() const { return severity == Severity::fault; }
  /// "a", "a, b and c" or "a, b and 7 more".
  std::string who() const;
};

}  // namespace feelforce
