// How big a trace may be. docs/scenes.md states these, and a test holds it to them.
#pragma once

#include "scene/load/limits.hpp"

namespace feelforce {

/// Of lines too, which are counted by an int. It is nine hours of 1,000 agents at 60 frames a second.
inline constexpr int max_trace_rows = 2'000'000'000;
inline constexpr int max_trace_agents = 1'000'000;
/// In JSON, of different keys. There is room for a full list of forces, each asked and applied in 3D.
inline constexpr std::size_t max_trace_columns = 2000;
/// Of different names of forces, over all agents.
inline constexpr int max_trace_forces = 1000;
inline constexpr std::size_t max_csv_record_bytes = std::size_t{1} << 20U;
/// An object may hold a whole frame.
inline constexpr std::size_t max_json_object_bytes = std::size_t{32} << 20U;

/// The limits that a live link sets lower than a file's, since whatever connects decides how much is sent.
struct ReadingLimits {
  int names = max_trace_agents;  ///< Of agents, and likewise of kinds, states and targets.
  std::size_t keys = max_trace_columns;
  std::size_t name_bytes = max_json_object_bytes;  ///< Of one name or key.
};

}  // namespace feelforce
