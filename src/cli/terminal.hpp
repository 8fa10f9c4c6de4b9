// Talking to whoever ran the command: results on standard output, everything else on standard error.
#pragma once

#include <string>
#include <string_view>

namespace feelforce {

/// The control code that clears a terminal's line of progress.
inline constexpr const char* erase_line = "\r\x1b[K";

/// Writes a line to standard error.
void tell(std::string_view message);

/// Writes a command's result to standard output, with any control codes made visible. Throws OutputError.
void print_result(std::string_view text);

}  // namespace feelforce
