// The system's conversion between encodings: iconv, or Windows' own.
#pragma once

#include <functional>
#include <string>

namespace feelforce {

/// Moves what it can from `bytes` to `text`. False if it stopped at bytes that are not in the encoding.
using Converter = std::function<bool(std::string& bytes, std::string& text)>;

/// Empty if the system knows no such encoding. One of the two is UTF-8, and `to` is a form of Unicode.
Converter find_converter(const std::string& from, const std::string& to);

}  // namespace feelforce
