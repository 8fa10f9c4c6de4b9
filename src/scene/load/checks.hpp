// What a scene says should be true of its run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace feelforce {

/// One [[expect]].
struct Expectation {
  enum class When { always, never, eventually };

  std::string name;  ///< Empty if not given.
  When when = When::always;
  std::string expression;
  double from = 0;        ///< Earlier moments do not count.
  double by = unlimited;  ///< Later moments do not count.
  int line = 0;
};

/// The [recording] table: where a saved run ended.
struct RecordedEnd {
  std::int64_t steps = 0;
  std::string hash;
  std::int64_t physics = 1;     ///< Which corrections to the motion the program that recorded it had.
  std::string build = "Linux";  ///< Where it was recorded.
};

struct Checks {
  /// The file that states them, if that is not the one that is run: a log's level.
  std::string file;
  std::vector<Expectation> expectations;
  /// From [check]: "FINDING", or "FINDING:NAME" for one critter, spawn or kind.
  std::vector<std::string> silence;
  int silence_line = 0;
  std::optional<RecordedEnd> recording;
};

/// Throws ValueError.
Checks read_checks(const Value& document);

}  // namespace feelforce
