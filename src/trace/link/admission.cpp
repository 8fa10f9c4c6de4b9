#include "trace/link/admission.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace feelforce {
namespace {

bool starts_as_http(std::string_view bytes) {
  const std::size_t end = bytes.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ-");
  return end > 0 && end != std::string_view::npos &&
         (bytes.substr(end).starts_with(" /") || bytes.substr(end).starts_with(" *") ||
          bytes.substr(end).starts_with(" http"));
}

/// A STUN packet has its magic cookie at byte 4, or at 6 behind a length (RFC 8489 and RFC 4571).
bool starts_as_tls_or_stun(std::string_view bytes) {
  const std::size_t cookie = bytes.find("\x21\x12\xa4\x42");
  return bytes.starts_with("\x16\x03") || cookie == 4 || cookie == 6;
}

std::string plain_origin(std::string_view origin) {
  return lower_case(origin.substr(0, origin.find_last_not_of('/') + 1));
}

bool is_local_origin(std::string_view origin) {
  if (!origin.starts_with("http://") && !origin.starts_with("https://")) return false;
  std::string_view host = origin.substr(origin.find("//") + 2);
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

}  // namespace

Opening classify_opening(std::string_view first_bytes) {
  // Longer than any method that a page can send unasked, with the start of its target.
  constexpr std::size_t enough_bytes = 16;
  if (first_bytes.starts_with('{')) return Opening::lines;
  if (starts_as_http(first_bytes)) return Opening::http;
  if (starts_as_tls_or_stun(first_bytes)) return Opening::encrypted;
  return first_bytes.size() < enough_bytes ? Opening::undecided : Opening::lines;
}

bool is_allowed_origin(std::string_view origin, std::span<const std::string> allowed) {
  const std::string plain = plain_origin(origin);
  return is_local_origin(plain) ||
         std::ranges::any_of(allowed, [&](const std::string& each) { return plain_origin(each) == plain; });
}

}  // namespace feelforce
