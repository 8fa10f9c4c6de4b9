// Takes the place of link_server.cpp in a browser, which lets no page listen on a port. No LinkServer can be made.
#include "base/error.hpp"
#include "trace/link/link_server.hpp"

namespace feelforce {

class LinkServer::Sockets {};

LinkServer::LinkServer(const LinkOptions& /*options*/) { throw InputError("a web page cannot listen for a game"); }
LinkServer::~LinkServer() = default;

std::string LinkServer::endpoint() const { return {}; }
std::uint16_t LinkServer::port() const { return 0; }
bool LinkServer::is_loopback() const { return true; }
std::optional<LinkEvent> LinkServer::next(double /*wait*/) { return std::nullopt; }
bool LinkServer::can_send() const { return false; }
void LinkServer::send(std::string /*line*/) {}

}  // namespace feelforce
