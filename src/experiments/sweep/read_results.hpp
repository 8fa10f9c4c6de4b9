// Reading a sweep's CSV file back: as it was written, as several shards' files joined, or as a spreadsheet has saved
// it.
#pragma once

#include <array>

#include "experiments/sweep/sweep.hpp"

namespace feelforce::sweep {

/// They follow `run` and a column for each axis.
inline constexpr std::array<std::string_view, 6> last_columns{"seed", "score", "status", "time", "message", "sweep"};

/// A last row that is cut off is left out. Throws InputError if the file holds anything but this sweep.
Evaluations read_results(const Plan& plan, const std::string& name);

}  // namespace feelforce::sweep
