// Where the live link listens, and how much it takes. docs/live-link.md states these.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "trace/read/limits.hpp"

namespace feelforce {

struct LinkOptions {
  std::string address = "127.0.0.1";
  std::uint16_t port = 7878;  ///< 0 picks a free one.
  /// The origins of the web pages that may connect, besides this machine's own.
  std::vector<std::string> allowed_origins;
  /// In bytes, of rows in memory and in the temporary file. Past it, the oldest are forgotten.
  std::uint64_t disk_budget = std::uint64_t{4} << 30U;
  /// Keeps the lines as they came, within the same budget, so that they can be saved.
  bool keeps_lines = true;
};

/// A line may hold a whole frame of 10,000 agents.
inline constexpr std::size_t max_link_line_bytes = std::size_t{4} << 20U;
inline constexpr ReadingLimits link_limits{.names = 100'000, .keys = 200, .name_bytes = 200};

}  // namespace feelforce
