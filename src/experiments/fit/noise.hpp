// Telling a logged series' noise from its motion.
#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace feelforce::fit {

/// The standard deviation of one coordinate's white noise. It is taken from the calmest stretches of motion, since an
/// agent that jitters is as rough as noise while it does.
/// Motion is where `positions` change, since at rest a rounded number looks exact.
double noise_of(std::span<const double> time, std::span<const Vec> series, std::span<const Vec> positions,
                int dimensions);

/// The mean of each point and those within `reach` of it, or as many as there are on both sides.
std::vector<Vec> smoothed(std::span<const Vec> series, int reach);

}  // namespace feelforce::fit
