// The one file that includes Asio and Beast, which are slow to compile.
#include "trace/link/link_server.hpp"

#include <fmt/format.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "trace/link/admission.hpp"
#include "trace/read/game_statements.hpp"

namespace feelforce {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using asio::use_awaitable;
using asio::ip::tcp;
using boost::system::error_code;

/// Small enough to be parsed well within one of the window's frames.
constexpr std::size_t bytes_per_read = std::size_t{64} << 10U;
/// Of connections that have not yet said what they are. Past it, the oldest is closed.
constexpr std::size_t most_waiting_peers = 16;
/// Past this, the game is not reading.
constexpr std::size_t most_unsent_lines = 16;

std::string endpoint_text(const tcp::endpoint& endpoint) {
  const std::string address = endpoint.address().to_string();
  return fmt::format("{}:{}", endpoint.address().is_v6() ? "[" + address + "]" : address, endpoint.port());
}

/// One connection, which closes when the last coroutine that holds it ends.
struct Peer {
  explicit Peer(tcp::socket accepted) : web(std::move(accepted)) {}

  tcp::socket& socket() { return web.next_layer(); }
  std::string_view received() const { return {static_cast<const char*>(buffer.data().data()), buffer.size()}; }

  websocket::stream<tcp::socket, false> web;  ///< For plain TCP, only its socket is used.
  bool is_web = false;
  boost::beast::flat_buffer buffer;
  std::deque<std::string> outgoing;  ///< The first is being written.
};

using PeerPtr = std::shared_ptr<Peer>;

/// Asio tries a write at once, so the first line leaves before any handler runs. On a WebSocket, each is a message.
void write_outgoing(const PeerPtr& peer) {
  const auto when_sent = [peer](error_code /*error*/, std::size_t /*bytes*/) {
    peer->outgoing.pop_front();
    if (!peer->outgoing.empty()) write_outgoing(peer);
  };
  if (peer->is_web) return peer->web.async_write(asio::buffer(peer->outgoing.front()), when_sent);
  asio::async_write(peer->socket(), asio::buffer(peer->outgoing.front()), when_sent);
}

}  // namespace

class LinkServer::Sockets {
 public:
  explicit Sockets(const LinkOptions& options) : allowed_origins_(options.allowed_origins) {
    error_code error;
    const auto address = asio::ip::make_address(options.address == "localhost" ? "127.0.0.1" : options.address, error);
    if (error) throw InputError(in_quotes(options.address) + " is not an IP address, such as 192.168.1.5 or 0.0.0.0");
    const tcp::endpoint wanted(address, options.port);
    try {
      // Elsewhere, reuse lets a port be taken again soon after its last use. On Windows it lets two listen at once.
      acceptor_ = tcp::acceptor(context_, wanted, /*reuse_addr=*/platform::build_name != "Windows");
    } catch (const boost::system::system_error& failure) {
      const bool is_taken = failure.code() == asio::error::address_in_use;
      throw InputError(fmt::format(
          "cannot listen on {}: {}", endpoint_text(wanted),
          is_taken ? "another program has that port. Stop it, or choose another port" : failure.code().message()));
    }
    asio::co_spawn(context_, accept_peers(), asio::detached);
  }

  std::optional<LinkEvent> next(double wait) {
    // A limit, so that a peer that keeps the handlers busy and says nothing cannot hold the caller here.
    constexpr int most_handlers = 64;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(std::llround(1e6 * wait));
    for (int count = 0; events_.empty() && count < most_handlers; ++count) {
      if (context_.poll_one() == 0 && context_.run_one_until(deadline) == 0) break;
    }
    if (events_.empty()) return std::nullopt;
    LinkEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

  tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }
  bool can_send() const { return game_ && game_->outgoing.size() < most_unsent_lines; }

  void send(std::string line) {
    game_->outgoing.push_back(std::move(line));
    if (game_->outgoing.size() == 1) write_outgoing(game_);
  }

 private:
  void add_event(LinkEvent::Kind kind, std::string text) { events_.push_back({kind, std::move(text)}); }

  asio::awaitable<void> accept_peers() {
    while (true) {
      error_code error;
      tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(use_awaitable, error));
      if (error) continue;
      // Without this, a small write may wait 40 ms for the one before it to be acknowledged.
      socket.set_option(tcp::no_delay(true), error);
      socket.set_option(tcp::socket::keep_alive(true), error);
      std::erase_if(waiting_, [&](const std::weak_ptr<Peer>& each) { return each.expired() || each.lock() == game_; });
      if (waiting_.size() == most_waiting_peers) {
        waiting_.front().lock()->socket().close(error);
        waiting_.pop_front();
      }
      const auto peer = std::make_shared<Peer>(std::move(socket));
      waiting_.push_back(peer);
      asio::co_spawn(context_, serve(peer), asio::detached);
    }
  }

  asio::awaitable<void> serve(PeerPtr peer) {
    error_code ending;
    try {
      const bool is_game = co_await admit(peer);
      if (is_game) co_await read_game(peer);
    } catch (const boost::system::system_error& failure) {
      ending = failure.code();
    }
    const bool is_ordinary =
        ending == asio::error::eof || ending == asio::error::connection_reset || ending == websocket::error::closed;
    if (peer == game_) {
      add_event(LinkEvent::Kind::ended, is_ordinary ? "" : ending.message());
      game_.reset();
    }
    peer->socket().close(ending);
  }

  asio::awaitable<bool> admit(PeerPtr peer) {
    Opening opening = Opening::undecided;
    while ((opening = classify_opening(peer->received())) == Opening::undecided) co_await read_some(peer);
    if (opening == Opening::encrypted) {
      add_event(LinkEvent::Kind::refused, "an encrypted connection is refused. Connect to ws://, not wss://");
      co_return false;
    }
    if (opening == Opening::http) co_return co_await admit_page(peer);
    if (game_) co_return co_await refuse(peer, second_game, text_line("error", second_game));
    start_game(peer);
    co_return true;
  }

  asio::awaitable<bool> admit_page(PeerPtr peer) {
    http::request_parser<http::empty_body> parser;
    error_code error;
    co_await http::async_read_header(peer->socket(), peer->buffer, parser, asio::redirect_error(use_awaitable, error));
    const std::string objection = error || !websocket::is_upgrade(parser.get())
                                      ? "an HTTP request is refused. A web page must connect with a WebSocket"
                                      : objection_to(parser.get());
    if (!objection.empty()) {
      const std::string reply =
          "HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\nfeelforce: " + objection +
          "\n";
      co_return co_await refuse(peer, objection, reply);
    }
    peer->buffer.clear();
    peer->is_web = true;
    // Messages are read a piece at a time, so only a line needs a limit.
    peer->web.read_message_max(0);
    co_await peer->web.async_accept(parser.get(), use_awaitable);
    if (game_) co_return co_await refuse(peer, second_game, "");
    start_game(peer);
    co_return true;
  }

  std::string objection_to(const http::request<http::empty_body>& handshake) const {
    const auto header = handshake.find(http::field::origin);
    const std::string origin = header == handshake.end() ? "" : std::string(header->value());
    if (header == handshake.end() || is_allowed_origin(origin, allowed_origins_)) return game_ ? second_game : "";
    return fmt::format("a web page from {} is refused. Serve it from localhost, or name its origin with --allow-origin",
                       in_quotes(origin));
  }

  asio::awaitable<bool> refuse(PeerPtr peer, std::string why, std::string reply) {
    add_event(LinkEvent::Kind::refused, std::move(why));
    co_await asio::async_write(peer->socket(), asio::buffer(reply), use_awaitable);
    co_return false;
  }

  void start_game(const PeerPtr& peer) {
    error_code ignored;
    game_ = peer;
    add_event(LinkEvent::Kind::connected, peer->socket().remote_endpoint(ignored).address().to_string());
  }

  asio::awaitable<void> read_game(PeerPtr peer) {
    while (true) {
      if (peer->buffer.size() == 0) co_await read_some(peer);
      std::string bytes(peer->received());
      if (peer->is_web && peer->web.is_message_done() && !bytes.ends_with('\n')) bytes += '\n';
      peer->buffer.clear();
      add_event(LinkEvent::Kind::bytes, std::move(bytes));
    }
  }

  static asio::awaitable<void> read_some(PeerPtr peer) {
    const auto room = peer->buffer.prepare(bytes_per_read);
    if (peer->is_web) {
      peer->buffer.commit(co_await peer->web.async_read_some(room, use_awaitable));
    } else {
      peer->buffer.commit(co_await peer->socket().async_read_some(room, use_awaitable));
    }
  }

  static constexpr const char* second_game =
      "a second game is refused, as one is connected already. Give it a port of its own";

  asio::io_context context_{1};
  std::vector<std::string> allowed_origins_;
  std::deque<LinkEvent> events_;
  std::deque<std::weak_ptr<Peer>> waiting_;
  PeerPtr game_;
  tcp::acceptor acceptor_{context_};
};

LinkServer::LinkServer(const LinkOptions& options) : sockets_(std::make_unique<Sockets>(options)) {}

LinkServer::~LinkServer() = default;

std::string LinkServer::endpoint() const { return endpoint_text(sockets_->endpoint()); }

std::uint16_t LinkServer::port() const { return sockets_->endpoint().port(); }

bool LinkServer::is_loopback() const { return sockets_->endpoint().address().is_loopback(); }

std::optional<LinkEvent> LinkServer::next(double wait) { return sockets_->next(wait); }

bool LinkServer::can_send() const { return sockets_->can_send(); }

void LinkServer::send(std::string line) { sockets_->send(std::move(line)); }

}  // namespace feelforce
