#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.hpp"

namespace feelforce {

/// Cuts a stream into lines, however its bytes arrive, and holds no more than one line of the greatest length.
class LineSplitter {
 public:
  explicit LineSplitter(std::size_t longest) : longest_(longest) {}

  /// `take` is given each line without its newline. `overflow` is called once for each that is too long, as soon as it
  /// is; the rest of that line is dropped.
  void add(std::string_view bytes, FunctionRef<void(std::string_view)> take, FunctionRef<void()> overflow) {
    while (!bytes.empty()) {
      const std::size_t end = bytes.find('\n');
      const std::string_view part = bytes.substr(0, end);
      if (!is_dropping_ && unfinished_.size() + part.size() > longest_) {
        is_dropping_ = true;
        unfinished_ = {};
        overflow();
      }
      const bool is_whole = end != std::string_view::npos;
      if (!is_dropping_ && (!is_whole || !unfinished_.empty())) unfinished_ += part;
      if (!is_whole) return;
      if (!is_dropping_) take(unfinished_.empty() ? part : unfinished_);
      unfinished_.clear();
      is_dropping_ = false;
      bytes.remove_prefix(end + 1);
    }
  }

  /// The start of a line whose newline has not come.
  const std::string& unfinished() const { return unfinished_; }

 private:
  std::size_t longest_;
  std::string unfinished_;
  bool is_dropping_ = false;
};

}  // namespace feelforce
