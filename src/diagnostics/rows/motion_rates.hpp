// The rates of an agent's motion that should not depend on the frame time, as measured over a block of its rows.
#pragma once

#include <span>
#include <string_view>

#include "diagnostics/rows/track.hpp"

namespace feelforce {

struct MeasuredRate {
  double value = 0;  ///< 0 if the block does not show this rate.
  double error = 0;
};

struct MotionRate {
  std::string_view name;
  std::string_view unit;
  MeasuredRate (*measure)(const Track& track, int first, int count);
  std::string_view if_left_out;  ///< The mistake that gives a negative power.
  std::string_view if_twice;     ///< The one that gives a positive power; empty if a sound method can give that too.

  bool is_decay() const { return unit == "1/s"; }
};

/// In the order in which to suspect them, since a fault in an early one shows in the later ones too.
std::span<const MotionRate> motion_rates();

}  // namespace feelforce
