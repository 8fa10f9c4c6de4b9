#include "scene/save.hpp"

#include <bit>

#include "scene/save/compare.hpp"
#include "scene/save/patch_file.hpp"
#include "scene/text.hpp"
#include "scene/toml.hpp"
#include "sim/error.hpp"

namespace feelforce {
namespace {

/// `text` is valid UTF-8.
std::string to_utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  const auto put = [&](unsigned unit) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  };
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const auto size = static_cast<unsigned>(std::countl_one(lead));
    unsigned code = lead & (0x7fU >> size);
    for (unsigned k = 1; k < size; ++k) code = code << 6U | (static_cast<unsigned char>(text[at++]) & 0x3fU);
    if (code >= 0x10000) put(0xd800U + ((code - 0x10000) >> 10U));
    put(code >= 0x10000 ? 0xdc00U + (code & 0x3ffU) : code);
  }
  return bytes;
}

/// Undoes what `as_utf8` did to `original`.
std::string encoded_like(std::string_view original, const std::string& text) {
  if (original.starts_with("\xef\xbb\xbf")) return "\xef\xbb\xbf" + text;
  if (original.starts_with("\xff\xfe")) return "\xff\xfe" + to_utf16(text, false);
  if (original.starts_with("\xfe\xff")) return "\xfe\xff" + to_utf16(text, true);
  if (original.size() >= 2 && (original[0] == 0) != (original[1] == 0)) return to_utf16(text, original[0] == 0);
  return text;
}

void check_reads_back(const std::string& text, const Value& document) {
  std::string cause = "it would not read back the same";
  try {
    if (says(parse_toml(text), document, false)) return;
  } catch (const ValueError& error) {
    cause = error.what();
  }
  throw InputError("the scene cannot be saved in this form: " + cause);
}

}  // namespace

std::string patched_text(std::string_view original, const Value& document) {
  if (!document.is(Value::Type::table)) throw InputError("only a table can be saved as a scene");
  const std::string text = as_utf8(std::string(original));
  const Value old_document = parse_toml(text);
  if (says(old_document, document)) return std::string(original);
  const std::string patched = patched_file(text, old_document, document);
  check_reads_back(patched, document);
  return encoded_like(original, patched);
}

std::string document_text(const Value& document) { return patched_text("", document); }

}  // namespace feelforce
