// What the user should be told about a live link. However much goes wrong, there is little to read.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/notice.hpp"

namespace feelforce {

class Notices {
 public:
  void tell(std::string text) { untold_.push_back({std::move(text), false}); }
  /// Warnings are alike if they agree up to their first quote. Of those, the 1st, 10th, 100th and so on are told.
  /// `line` is 0 for none.
  void warn(const std::string& cause, int line = 0, int times = 1);
  /// Makes every warning news again.
  void start_counting_again() { counts_.clear(); }

  std::vector<Notice> take() { return std::exchange(untold_, {}); }

 private:
  struct Count {
    std::int64_t seen = 0;
    std::int64_t next_told = 1;
  };

  std::map<std::string, Count> counts_;
  std::vector<Notice> untold_;
};

}  // namespace feelforce
