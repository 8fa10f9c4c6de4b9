// Reading numbers from text. No function here depends on the locale.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>

#include <cmath>
#endif

namespace feelforce {

using std::from_chars;

#ifdef __EMSCRIPTEN__
/// Emscripten's library has no from_chars for doubles. GCC's is made of fast_float too.
inline std::from_chars_result from_chars(const char* first, const char* last, double& number) {
  const auto [end, error] = fast_float::from_chars(first, last, number);
  const bool has_overflowed = error == std::errc() && std::isinf(number) && end[-1] <= '9';
  return {end, has_overflowed ? std::errc::result_out_of_range : error};
}
#endif

/// A whole string as a double or an integer type, in C's notation, with no spaces and no plus sign.
template <class Number = double>
std::optional<Number> parse_exactly(std::string_view text) {
  Number number{};
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace feelforce
