#include "base/encoding.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

struct ByteOrderMark {
  std::string_view bytes;
  const char* encoding;
};

/// UTF-32's little-endian mark starts with UTF-16's, so it comes first.
constexpr std::array<ByteOrderMark, 5> byte_order_marks{{{"\xef\xbb\xbf", "UTF-8"},
                                                         {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
                                                         {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
                                                         {"\xff\xfe", "UTF-16LE"},
                                                         {"\xfe\xff", "UTF-16BE"}}};

const ByteOrderMark* mark_of(std::string_view bytes) {
  const auto mark = std::ranges::find_if(byte_order_marks, [&](auto& each) { return bytes.starts_with(each.bytes); });
  return mark == byte_order_marks.end() ? nullptr : &*mark;
}

Converter open_converter(const std::string& from, const std::string& to) {
  if (lower_case(from) == lower_case(to)) return nullptr;
  if (Converter converter = find_converter(from, to)) return converter;
  throw InputError("--encoding: no encoding is called " + in_quotes(from) +
                   ". Names are such as windows-1252, windows-1251, shift_jis, gbk and utf-16le");
}

int lines_ended_in(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

}  // namespace

TextDecoder::TextDecoder(const std::string& encoding)
    : encoding_(encoding.empty() ? "UTF-8" : encoding), converter_(open_converter(encoding_, "UTF-8")) {}

/// False while the bytes so far could be the start of a mark.
bool TextDecoder::take_mark() {
  const auto is_longer = [&](const ByteOrderMark& mark) {
    return mark.bytes.size() > waiting_.size() && mark.bytes.starts_with(waiting_);
  };
  if (std::ranges::any_of(byte_order_marks, is_longer)) return false;
  if (const ByteOrderMark* mark = mark_of(waiting_)) {
    encoding_ = mark->encoding;
    converter_ = open_converter(encoding_, "UTF-8");
    waiting_.erase(0, mark->bytes.size());
  }
  return true;
}

void TextDecoder::decode(std::string_view bytes, std::string& text) {
  if (is_past_mark_ && !converter_) {
    text += bytes;
    return;
  }
  waiting_ += bytes;
  is_past_mark_ = is_past_mark_ || take_mark();
  if (!is_past_mark_) return;
  if (!converter_) {
    text += std::exchange(waiting_, {});
  } else if (!converter_(waiting_, text)) {
    throw ValueError("this is not " + printable(encoding_) + " text. Name the file's encoding with --encoding");
  }
}

std::string as_utf8(std::string_view bytes, const std::string& encoding) {
  TextDecoder decoder(encoding);
  std::string text;
  try {
    decoder.decode(bytes, text);
  } catch (const ValueError& error) {
    throw ValueError(error.what(), 1 + lines_ended_in(text));
  }
  const ByteOrderMark* mark = mark_of(bytes);
  if (decoder.is_mid_letter() && !(mark != nullptr && mark->bytes == bytes)) {
    throw ValueError("the file ends in the middle of a letter. Is it cut off, or is --encoding wrong?",
                     1 + lines_ended_in(text));
  }
  return text;
}

std::size_t require_utf8(std::string_view text, int first_line, bool may_go_on) {
  // Nearly every file is ASCII, which the compiler checks many bytes at a time.
  unsigned char all_bits = 0;
  for (const char letter : text) all_bits |= static_cast<unsigned char>(letter);
  const std::size_t valid = all_bits < 0x80 ? text.size() : std::min(utf8::find_invalid(text), text.size());
  constexpr std::size_t longest_letter = 4;
  const std::string_view rest = text.substr(valid);
  const bool is_cut = may_go_on && rest.size() < longest_letter &&
                      std::ranges::all_of(rest, [](char byte) { return (byte & 0x80) != 0; });
  if (!rest.empty() && !is_cut) {
    throw ValueError(fmt::format("the byte {} is not UTF-8. Save the file as UTF-8, or name its encoding, as in "
                                 "--encoding windows-1252 (Western) or --encoding windows-1251 (Cyrillic)",
                                 printable(rest.substr(0, 1))),
                     first_line + lines_ended_in(text.substr(0, valid)));
  }
  return valid;
}

void refuse_zeros(std::string_view text) {
  if (text.substr(0, 2).find('\0') == std::string_view::npos) return;
  throw ValueError(
      "this is not text, or it is UTF-16 with no byte order mark, which needs --encoding utf-16le or utf-16be", 1);
}

std::string encoded_like(std::string_view original, const std::string& text) {
  const ByteOrderMark* mark = mark_of(original);
  if (mark == nullptr) return text;
  std::string bytes(mark->bytes);
  const auto converter = open_converter("UTF-8", mark->encoding);
  if (!converter) return bytes + text;
  std::string rest = text;
  if (!converter(rest, bytes)) require_utf8(text);
  return bytes;
}

}  // namespace feelforce
