// The latest warnings, refusals and other notices.
#pragma once

#include <string>
#include <vector>

#include "base/notice.hpp"

namespace feelforce {

struct Message : Notice {
  double time = 0;  ///< In the simulation.
  int repeats = 1;
};

class Messages {
 public:
  void add(const Notice& notice, double time) {
    ++total_;
    if (!kept_.empty() && kept_.back().text == notice.text) {
      ++kept_.back().repeats;
      return;
    }
    if (kept_.size() == most_kept) kept_.erase(kept_.begin());
    kept_.push_back({notice, time});
  }

  void clear() { kept_.clear(); }

  /// The oldest first.
  const std::vector<Message>& kept() const { return kept_; }
  /// Empty if there has been none.
  std::string latest() const { return kept_.empty() ? "" : kept_.back().text; }
  /// How many there have ever been, repeats included.
  int total() const { return total_; }

 private:
  static constexpr std::size_t most_kept = 200;

  std::vector<Message> kept_;
  int total_ = 0;
};

}  // namespace feelforce
