// A shared link. Its checksum would turn nearly every input away, so the input is also sealed as a sender would do it.
#include <fmt/format.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/crc.hpp>

#include "harness.hpp"
#include "session/files/share_link.hpp"

namespace {

std::string sealed(const std::string& packed) {
  namespace base64 = boost::beast::detail::base64;
  std::string digits(base64::encoded_size(packed.size()), '=');
  base64::encode(digits.data(), packed.data(), packed.size());
  boost::crc_32_type crc;
  crc.process_bytes(digits.data(), digits.size());
  return fmt::format("v1.{}.{:08x}", digits, crc.checksum());
}

/// DEFLATE's last block, stored as it is: a mark, the length, and the length's complement.
std::string stored_block(const std::string& bytes) {
  const auto low = static_cast<char>(bytes.size());
  const auto high = static_cast<char>(bytes.size() >> 8U);
  return std::string{1, low, high, static_cast<char>(~low), static_cast<char>(~high)} + bytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace feelforce;
  fuzz(data, size, [](const std::string& text) { decode_link(text); });
  fuzz(data, size, [](const std::string& text) { decode_link(sealed(text)); });
  return fuzz(data, size, [](const std::string& text) {
    const SharedRun run = decode_link(sealed(stored_block(text)));
    if (decode_link(encode_link(run)) != run) std::abort();
  });
}
