// One game's connection, by TCP or by WebSocket on the same port. It has no thread, and works only inside its calls.
#pragma once

#include <memory>
#include <optional>

#include "trace/link/link_options.hpp"

namespace feelforce {

struct LinkEvent {
  enum class Kind {
    connected,  ///< `text` is the game's address.
    bytes,      ///< A WebSocket's message is given a newline at its end.
    ended,      ///< `text` says what went wrong, if anything did.
    refused,    ///< `text` says who was turned away, and why.
  };

  Kind kind = Kind::bytes;
  std::string text;
};

class LinkServer {
 public:
  /// Listens from now until it is destroyed. Throws InputError.
  explicit LinkServer(const LinkOptions& options);
  ~LinkServer();

  /// "127.0.0.1:7878".
  std::string endpoint() const;
  std::uint16_t port() const;
  bool is_loopback() const;

  /// Waits up to so many seconds for something to happen. A connection that has sent nothing is not yet a game.
  std::optional<LinkEvent> next(double wait);
  /// False while there is no game, or it has left too many lines unread.
  bool can_send() const;
  /// Call it only if `can_send`. It never waits.
  void send(std::string line);

 private:
  class Sockets;
  std::unique_ptr<Sockets> sockets_;
};

}  // namespace feelforce
