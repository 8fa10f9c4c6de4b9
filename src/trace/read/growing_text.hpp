#pragma once

#include <cstdint>
#include <fstream>
#include <string>

#include "base/encoding.hpp"

namespace feelforce {

/// The name that stands for standard input.
inline constexpr std::string_view standard_input = "-";

/// A file's text as UTF-8, a piece at a time. Another program may still be writing it.
class GrowingText {
 public:
  /// Throws InputError.
  GrowingText(const std::string& name, const std::string& encoding);

  /// Appends the next piece to `text`. False if there is no more for now. Throws ValueError if it has too many lines,
  /// or is not in its encoding.
  bool read_more(std::string& text);
  /// From 0 to 1.
  double share_read() const;
  bool ends_mid_letter() const { return !cut_letter_.empty() || decoder_.is_mid_letter(); }
  /// Whether the file's size differs from what has been read. Nothing is read.
  bool has_changed() const;
  /// Whether the file no longer holds what has been read, as when the game has started it afresh.
  bool was_rewritten() const;

 private:
  bool reopen();
  void decode(std::string_view bytes, std::string& text);

  std::string name_;
  std::ifstream file_;  ///< Closed between the pieces that a game adds.
  TextDecoder decoder_;
  std::uintmax_t bytes_read_ = 0;
  std::size_t lines_read_ = 0;
  std::string piece_;
  std::string last_bytes_;
  std::string cut_letter_;  ///< The start of a letter whose other bytes are still to come.
};

}  // namespace feelforce
