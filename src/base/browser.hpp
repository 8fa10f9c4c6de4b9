// What the layers below the window ask of a web page. Its files are in the page's memory, and not on the user's disk.
#pragma once

#include <filesystem>
#include <string>

namespace feelforce::browser {

/// Whether the program is running in one. The functions below exist only then, so call them under `if constexpr`.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_host = true;
#else
inline constexpr bool is_host = false;
#endif

/// The page's address, without its query and fragment.
std::string page_address();
/// Gives the user a file that has just been saved.
void download(const std::filesystem::path& file);
/// As `download`, unless the user has opened or been given that file already.
void download_once(const std::filesystem::path& file);

}  // namespace feelforce::browser
