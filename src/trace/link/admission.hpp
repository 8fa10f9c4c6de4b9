// Who may connect. Any page that the user has open can make the browser send bytes to a port of this machine, so what a
// browser can send must be told from a game's lines.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace feelforce {

enum class Opening {
  undecided,  ///< More bytes are needed.
  lines,
  http,       ///< Of which only a WebSocket's handshake is let in.
  encrypted,  ///< TLS or WebRTC, in whose first packet a page can place text of its choice.
};

Opening classify_opening(std::string_view first_bytes);

/// For a handshake's Origin header, which a browser always sends and a page cannot change.
bool is_allowed_origin(std::string_view origin, std::span<const std::string> allowed);

}  // namespace feelforce
