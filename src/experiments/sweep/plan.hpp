// Which runs a sweep is made of. Each has a number, from which everything about it follows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "run/evaluate.hpp"

namespace feelforce::sweep {

inline constexpr std::int64_t most_runs = 10'000'000;

/// One path and the values that it takes.
struct Axis {
  std::string path;
  std::vector<Value> values;
  bool is_logarithmic = false;
  /// The values with their unit written in wherever they need it to be read alike. May be empty.
  std::vector<Value> with_unit;

  const std::vector<Value>& values_to_set() const { return with_unit.empty() ? values : with_unit; }
};

/// Reads "PATH=FROM:TO:COUNT", with ":log" for equal ratios, or "PATH=A,B,C". Throws InputError.
Axis parse_axis(std::string_view text);

/// Reads the value of --over. Throws InputError.
Over parse_over(std::string_view text);

/// Cuts at the separators that are outside brackets and quotes.
std::vector<std::string> split_list(std::string_view text, char separator = ',');

struct Plan {
  Scene scene;
  std::vector<Edit> edits;  ///< Of the state at step 0, for what the scene has no place to say.
  std::vector<Axis> axes;
  std::int64_t seeds = 1;  ///< Counted up from the scene's own.
  std::string score;       ///< An expression.
  Over over = Over::end;
  bool lowest_is_best = false;
  std::optional<StopRule> stop;  ///< Without one, a run lasts its scene's duration.

  /// Adds what `parse_axis` reads. Its angles share one unit, though a bare 5 alone is radians and a bare 10 degrees.
  /// Returns a sentence on how they were read, or an empty one if there is no doubt. Throws InputError.
  std::string add_axis(std::string_view text) { return add_axis(parse_axis(text)); }
  std::string add_axis(Axis parsed);

  /// A setting is one value of each axis. The last axis changes fastest, and a setting's runs are consecutive.
  std::int64_t setting_count() const;
  std::int64_t run_count() const { return setting_count() * seeds; }
  std::vector<Edit> edits_of(std::int64_t setting) const;
  /// All that a run changes in the scene: `edits`, its setting and its seed.
  std::vector<Edit> edits_of_run(std::int64_t run) const;
  std::int64_t seed_of(std::int64_t run) const { return scene.model().settings.seed + run % seeds; }

  /// Differs between plans whose runs could score differently.
  std::string fingerprint() const;
  /// Throws InputError for a mistake that would spoil every run.
  void check() const;
  /// Likewise, but with no limit on the number of runs.
  void check_runs() const;
};

}  // namespace feelforce::sweep
