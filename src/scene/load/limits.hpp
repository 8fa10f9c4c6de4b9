// How big a scene may be. docs/scenes.md states these, and a test holds it to them.
#pragma once

#include <cstddef>
#include <string>

#include "base/error.hpp"

namespace feelforce {

/// The size of a scene or script file.
inline constexpr std::size_t max_scene_bytes = std::size_t{16} << 20U;
/// The values in a file. One can take a hundred times more room in memory than as text.
inline constexpr std::size_t max_values = 1'000'000;
/// The dots in all of a file's keys and headers. The parser's time grows with the square of their number.
inline constexpr std::size_t max_key_dots = 100'000;
/// The depth of tables, lists, dotted keys and parents.
inline constexpr int max_nesting = 64;
inline constexpr std::size_t max_kinds = 10'000;
/// Forces, rules, states or transitions in one list.
inline constexpr std::size_t max_parts = 256;
/// Forces and rules in all, since each table that overrides a key has its own copies of those that it inherits.
inline constexpr std::size_t max_built_parts = 500'000;
/// A recording with this many events still fits in the limits above, with room for its scene.
inline constexpr std::size_t max_events = 100'000;
/// Each expectation has a Lua interpreter of its own.
inline constexpr std::size_t max_expectations = 1000;
/// Conditions that are written, and tables that have a motion. Each has a Lua interpreter too.
inline constexpr std::size_t max_formulas = 1000;
inline constexpr std::size_t max_links = 1'000'000;
/// The first step of a route builds a mesh round them all, which takes seconds at this number.
inline constexpr std::size_t max_navigated_walls = 10'000;

inline ValueError past_limit(std::size_t limit, const std::string& things, int line = 0) {
  return ValueError("more than " + std::to_string(limit) + " " + things + ", which is the limit", line);
}

}  // namespace feelforce
