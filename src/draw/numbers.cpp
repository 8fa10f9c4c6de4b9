#include "draw/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace feelforce::draw {
namespace {

std::string followed_by_unit(std::string number, std::string_view unit) {
  if (unit.empty()) return number;
  return fmt::format("{}{}{}", number, unit == "°" || unit == "×" ? "" : " ", unit);
}

}  // namespace

double round_down(double value) {
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  const double lead = value / power * (1 + 1e-12);
  if (lead >= 5) return 5 * power;
  return lead >= 2 ? 2 * power : power;
}

std::string short_text(double value, std::string_view unit) {
  const bool is_plain_whole = std::abs(value) < 1e7 && value == std::round(value);
  return followed_by_unit(is_plain_whole ? fmt::format("{:.0f}", value + 0.0) : fmt::format("{:.4g}", value), unit);
}

std::string reading_text(double value, std::string_view unit) {
  if (std::isnan(value)) return "NaN";
  const double size = std::abs(value);
  if (size < 1e-12) return followed_by_unit("0.00", unit);
  if (size < 1e-3 || size >= 1e5) {
    std::string number = fmt::format("{:.1e}", value);
    std::erase(number, '+');  // It makes room for the third digit of an explosion's exponent.
    return followed_by_unit(std::move(number), unit);
  }
  const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(size))), 0, size < 0.1 ? 3 : 2);
  return followed_by_unit(fmt::format("{:.{}f}", value, decimals), unit);
}

std::string degrees_text(double angle) {
  const double degrees = angle * 180 / pi;
  return fmt::format("{:.{}f}°", degrees, std::abs(degrees) < 9.95 ? 1 : 0);
}

std::string vector_text(const Vec& vector, int dimensions) {
  std::string text;
  for (int axis = 0; axis < dimensions; ++axis) {
    // Rounding error beside a large component would be noise to the reader.
    const double shown = std::abs(vector[axis]) < 1e-3 * length(vector) ? 0 : vector[axis];
    text += (axis == 0 ? "" : ", ") + reading_text(shown);
  }
  return text;
}

void AutoScale::update(double size, double elapsed) {
  if (std::isnan(size) || size < 1e-12 || size > 1e100) return;
  // The scale holds while the size is between these multiples of it. Any shorter, and an arrow is all head.
  constexpr double least_ratio = 0.5;
  constexpr double most_ratio = 3;
  constexpr double patience = 2;        // Seconds for which the size must stay small before the scale follows.
  constexpr double least_share = 1e-3;  // Of the greatest size. What has died away is not magnified for ever.
  greatest_ = std::max(greatest_, size);
  if (size > most_ratio * typical_) typical_ = round_down(size);
  const bool is_small = size < least_ratio * typical_;
  peak_ = is_small ? std::max(peak_, size) : 0;
  waiting_ = is_small ? waiting_ + elapsed : 0;
  if (waiting_ <= patience) return;
  typical_ = round_down(std::max(peak_, least_share * greatest_));
  peak_ = waiting_ = 0;
}

}  // namespace feelforce::draw
