#include "trace/read/growing_text.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "base/error.hpp"
#include "base/shared_files.hpp"
#include "base/text.hpp"
#include "trace/read/limits.hpp"

namespace feelforce {
namespace {

constexpr std::size_t smallest_piece = std::size_t{1} << 13U;
constexpr std::size_t largest_piece = std::size_t{1} << 17U;  // It stays in the processor's cache.
/// A file has been started afresh if the last so many bytes that were read are no longer there.
constexpr std::size_t bytes_compared = 4096;

InputError unreadable_trace(const std::string& name) {
  return InputError{printable(name) + ": cannot be read: " + platform::last_file_error().message()};
}

std::string_view next_bytes(std::istream& stream, std::size_t most, std::string& buffer) {
  buffer.resize(most);
  stream.read(buffer.data(), static_cast<std::streamsize>(most));
  return {buffer.data(), static_cast<std::size_t>(stream.gcount())};
}

std::size_t line_ends_in(std::string_view bytes) {
  std::size_t count = 0;
  for (std::size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) ++count;
  return count;
}

}  // namespace

GrowingText::GrowingText(const std::string& name, const std::string& encoding) : name_(name), decoder_(encoding) {
  if (name == standard_input) return;
  std::error_code ignored;
  if (std::filesystem::is_directory(name, ignored))
    throw InputError(printable(name) + ": this is a folder, not a file");
  file_.open(name, std::ios::binary);
  if (!file_) throw unreadable_trace(name);
}

bool GrowingText::reopen() {
  file_.open(name_, std::ios::binary);
  return file_.is_open() && file_.seekg(static_cast<std::streamoff>(bytes_read_));
}

bool GrowingText::read_more(std::string& text) {
  if (name_ != standard_input && !file_.is_open() && !reopen()) return false;
  std::istream& stream = name_ == standard_input ? std::cin : file_;
  stream.clear();
  // Pieces grow with the file, so that a small one does not pay for a large buffer. A record that is still unfinished
  // is scanned again with each piece, so they also grow with that.
  const auto usual_piece =
      static_cast<std::size_t>(std::clamp<std::uintmax_t>(bytes_read_, smallest_piece, largest_piece));
  const std::string_view bytes = next_bytes(stream, std::max(usual_piece, text.size() / 4), piece_);
  if (stream.bad()) throw unreadable_trace(name_);
  // On Windows, a game that starts again could not rename, remove or take for itself a log that is open here.
  if (file_.eof() && platform::present_size(name_)) file_.close();
  if (bytes.empty()) return false;
  bytes_read_ += bytes.size();
  last_bytes_ += bytes.substr(bytes.size() - std::min(bytes.size(), bytes_compared));
  last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), bytes_compared));
  decode(bytes, text);
  return true;
}

double GrowingText::share_read() const {
  const std::uintmax_t size = platform::present_size(name_).value_or(0);
  return size <= bytes_read_ ? 1 : static_cast<double>(bytes_read_) / static_cast<double>(size);
}

void GrowingText::decode(std::string_view bytes, std::string& text) {
  const std::size_t start = text.size();
  const auto fresh = [&] { return std::string_view(text).substr(start); };
  const int line = 1 + static_cast<int>(lines_read_);
  text += cut_letter_;
  try {
    decoder_.decode(bytes, text);
  } catch (const ValueError& error) {
    throw ValueError(error.what(), line + static_cast<int>(line_ends_in(fresh())));
  }
  if (line == 1 && start == 0) refuse_zeros(text);
  cut_letter_ = fresh().substr(require_utf8(fresh(), line, true));
  text.resize(text.size() - cut_letter_.size());
  lines_read_ += line_ends_in(fresh());
  if (lines_read_ > max_trace_rows) throw past_limit(max_trace_rows, "lines");
}

bool GrowingText::has_changed() const {
  return name_ != standard_input && platform::present_size(name_).value_or(bytes_read_) != bytes_read_;
}

bool GrowingText::was_rewritten() const {
  if (name_ == standard_input || !platform::present_size(name_)) return false;
  std::ifstream again(name_, std::ios::binary);
  again.seekg(static_cast<std::streamoff>(bytes_read_ - last_bytes_.size()));
  std::string buffer;
  return next_bytes(again, last_bytes_.size(), buffer) != last_bytes_;
}

}  // namespace feelforce
