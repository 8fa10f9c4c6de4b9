#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace feelforce {

/// The value that this share of them do not exceed; 0 if there are none. NaNs have no order, and are left out.
inline double quantile_of(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

inline double median_of(std::vector<double> values) { return quantile_of(std::move(values), 0.5); }

}  // namespace feelforce
