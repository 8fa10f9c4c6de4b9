// A game's end of a real connection, to a port that the test has opened on this machine.
#pragma once

#include <arpa/inet.h>
#include <doctest/doctest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <string>

namespace feelforce {

class GameSocket {
 public:
  explicit GameSocket(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  }
  GameSocket(const GameSocket&) = delete;
  GameSocket& operator=(const GameSocket&) = delete;
  ~GameSocket() { close(socket_); }

  void send(std::string_view bytes) const {
    REQUIRE(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
  }
  /// One text message of under 64 KiB, as RFC 6455 frames it. Its mask is all zeros.
  void send_message(std::string_view text) const {
    std::string frame = "\x81";
    if (text.size() < 126) {
      frame += static_cast<char>(0x80U | text.size());
    } else {
      frame += {'\xfe', static_cast<char>(text.size() >> 8U), static_cast<char>(text.size())};
    }
    send(frame + std::string(4, '\0') + std::string(text));
  }
  void hang_up() const { shutdown(socket_, SHUT_WR); }

  /// All that has come so far. It does not wait.
  const std::string& received() {
    std::array<char, 4096> piece{};
    for (ssize_t size = 0; (size = recv(socket_, piece.data(), piece.size(), MSG_DONTWAIT)) > 0;)
      received_.append(piece.data(), static_cast<std::size_t>(size));
    return received_;
  }

 private:
  int socket_;
  std::string received_;
};

}  // namespace feelforce
