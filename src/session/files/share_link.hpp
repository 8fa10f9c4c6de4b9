// A scene, its edits and a moment of its run, as the fragment of a web page's address.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace feelforce {

/// Browsers take longer addresses, but few forums take a longer post.
inline constexpr std::size_t max_link_characters = 64'000;
/// What a link may unpack to. Without a limit, one of the longest could fill 50 MB.
inline constexpr std::size_t max_shared_bytes = std::size_t{2} << 20U;

struct SharedRun {
  std::string name;                          ///< Of the scene's file, with no folder.
  std::string scene;                         ///< Its text, with an event for each edit that was made while it ran.
  std::map<std::string, std::string> files;  ///< Its scripts, by their paths from the scene's folder.
  std::int64_t step = 0;
  std::string hash;      ///< Of the state at that step.
  std::string selected;  ///< A critter's name, or empty.

  bool operator==(const SharedRun&) const = default;
};

/// "v1.", the fields in DEFLATE and base64url, "." and the CRC-32 of those digits. Throws InputError if it is too long.
std::string encode_link(const SharedRun& run);
/// Anyone may have written the fragment. No path in the result leads out of its folder. Throws InputError.
SharedRun decode_link(std::string_view fragment);

}  // namespace feelforce
