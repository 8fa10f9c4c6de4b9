#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <string_view>

namespace feelforce {

/// A number with three significant digits, and its unit.
inline std::string quantity(double value, std::string_view unit) {
  const bool is_whole = std::abs(value) >= 999.5 && std::abs(value) < 1e6;
  return fmt::format("{}{}{}", is_whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value),
                     unit.empty() ? "" : " ", unit);
}

}  // namespace feelforce
