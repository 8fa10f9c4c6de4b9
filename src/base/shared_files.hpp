// Files and pipes that another program has open. Windows treats them in its own way; see platform.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <system_error>

namespace feelforce::platform {

/// Why the last call on a file or stream failed. It is errno, but where that would mislead: Windows gives the same for
/// a file that another program holds as for a lack of permission, and calls a closed pipe or a
/// wildcard an invalid argument.
std::error_code last_file_error();

/// Includes all that a program which still has the file open has written. Empty if it is no ordinary file.
std::optional<std::uintmax_t> present_size(const std::filesystem::path& file);

/// A name for the file to which the shell has sent standard output, if it has.
std::filesystem::path standard_output_file();

}  // namespace feelforce::platform
