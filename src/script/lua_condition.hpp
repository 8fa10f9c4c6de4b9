#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "sim/model/formula.hpp"

namespace feelforce {

/// An edit builds a kind again, so a condition that some scene still uses is not compiled again.
class ConditionCache {
 public:
  /// Throws ValueError for text that cannot be a condition.
  std::shared_ptr<const Condition> compile(const std::string& text);

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const Condition>> by_text_;
};

}  // namespace feelforce
