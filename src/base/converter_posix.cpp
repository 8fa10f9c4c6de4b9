#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/converter.hpp"

namespace feelforce {
namespace {

bool convert_bytes(void* converter, std::string& bytes, std::string& text) {
  constexpr std::size_t most_growth = 4;  // One byte never becomes more than one code point.
  char* from = bytes.data();
  std::size_t left = bytes.size();
  std::size_t room = most_growth * left;
  text.resize(text.size() + room);
  char* to = text.data() + text.size() - room;
  const bool is_good = iconv(converter, &from, &left, &to, &room) != SIZE_MAX || errno != EILSEQ;
  text.resize(text.size() - room);
  bytes.erase(0, bytes.size() - left);
  return is_good;
}

}  // namespace

Converter find_converter(const std::string& from, const std::string& to) {
  // A slash would ask iconv to drop what it cannot convert.
  if (from.find('/') != std::string::npos) return nullptr;
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return nullptr;
  return [converter = std::shared_ptr<void>(opened, iconv_close)](std::string& bytes, std::string& text) {
    return convert_bytes(converter.get(), bytes, text);
  };
}

}  // namespace feelforce
