// Numbers for people to read, and scales that they can follow.
#pragma once

#include <string>
#include <string_view>

#include "base/math.hpp"

namespace feelforce::draw {

/// The largest of 1, 2 or 5 times a power of ten that is no more than `value`.
double round_down(double value);

/// Writes a value that does not change by itself, with no trailing zeros: "0.5", "1200", "6.674e-11".
std::string short_text(double value, std::string_view unit = {});
/// Writes a changing value, at a steady width: "0.50", "12.3", "1.2e22".
std::string reading_text(double value, std::string_view unit = {});
/// Writes an angle in radians as degrees, with two digits or more: "33°", "2.4°".
std::string degrees_text(double angle);
std::string vector_text(const Vec& vector, int dimensions);

/// Follows the size of something that arrows show. It moves in rare steps between round numbers, because arrows
/// whose scale crept along with them would never seem to change.
class AutoScale {
 public:
  void update(double size, double elapsed);
  double typical() const { return typical_ > 0 ? typical_ : 1; }

 private:
  double typical_ = 0;
  double greatest_ = 0;
  double peak_ = 0;     ///< The largest size since the size became small.
  double waiting_ = 0;  ///< For how many seconds the size has been small.
};

}  // namespace feelforce::draw
