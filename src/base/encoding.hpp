// Turning a file's bytes into text. The encoding comes from the byte order mark or from the user, and is never guessed.
// The conversions are iconv's.
#pragma once

#include <string>
#include <string_view>

#include "base/converter.hpp"

namespace feelforce {

/// Gives a file's bytes as UTF-8, a piece at a time.
class TextDecoder {
 public:
  /// `encoding` is for a file with no byte order mark, and empty for UTF-8. Throws InputError if there is no such
  /// encoding.
  explicit TextDecoder(const std::string& encoding = "");

  /// Appends to `text`, without the mark. A letter that is cut in two waits for the next piece. UTF-8 is passed on
  /// unchecked. Throws ValueError at bytes that are not in the encoding, once the text before them is appended.
  void decode(std::string_view bytes, std::string& text);
  /// Whether the last piece ended in the middle of a letter.
  bool is_mid_letter() const { return !waiting_.empty(); }

 private:
  bool take_mark();

  std::string encoding_;
  Converter converter_;  ///< Null for UTF-8.
  std::string waiting_;
  bool is_past_mark_ = false;
};

/// A whole file through a `TextDecoder`. Throws ValueError, with the line.
std::string as_utf8(std::string_view bytes, const std::string& encoding = "");

/// Throws ValueError, with the line and the option that mends it, unless the text is UTF-8. A letter that is cut off at
/// the end is let be if `may_go_on`. Returns how many bytes are whole letters.
std::size_t require_utf8(std::string_view text, int first_line = 1, bool may_go_on = false);

/// Throws ValueError if a text starts as no scene or trace does, with a zero in its first two bytes.
void refuse_zeros(std::string_view text);

/// UTF-8 text in the encoding of `original`'s byte order mark, and with that mark; unchanged if it has none.
std::string encoded_like(std::string_view original, const std::string& text);

}  // namespace feelforce
