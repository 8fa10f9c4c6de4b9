// Small helpers for users' text, and for messages about it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/encoding.hpp"

namespace feelforce {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// A whole string as a number, or as a fraction such as "1/60".
std::optional<double> parse_number(std::string_view text);

/// The number nearest to `value` that has so many significant decimal digits.
double to_digits(double value, int digits);

/// The text made safe for a terminal: control characters other than newline and tab, and bytes that are not UTF-8,
/// become visible escapes.
std::string printable(std::string_view text);

/// The text for use in a message: in quotes, on one line, and shortened if it is very long.
std::string in_quotes(std::string_view text);

/// One word of a command line, in the quotes that the system's shell takes if it needs them.
std::string shell_word(std::string_view word);

/// What follows "unknown name" in a message: the nearest valid name if one is close, else the valid ones.
std::string suggestion(std::string_view given, std::span<const std::string> valid);

}  // namespace feelforce
