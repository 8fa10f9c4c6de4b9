#include "script/lua_condition.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "script/expression.hpp"
#include "script/expression_form.hpp"
#include "script/sandbox_pool.hpp"

namespace feelforce {
namespace {

/// An Expression serves one thread at a time, so each thread borrows a copy.
class LuaCondition final : public Condition {
 public:
  explicit LuaCondition(std::string text) : text_(std::move(text)) {
    auto first = std::make_unique<Expression>(text_);
    if (first->has_memory()) {
      throw InputError("in " + in_quotes(text_) +
                       ": a condition sees only the present moment, so it cannot use a measure or progress along a "
                       "path. To remember something, add a state; time_in_state counts the seconds in it");
    }
    names = first->names();
    states = states_compared(text_);
    pool_.add(std::move(first));
  }

  bool holds(const Critter& self, bool was_on) const override {
    double value = 0;
    try {
      pool_.lend([&] { return std::make_unique<Expression>(text_); },
                 [&](Expression& lent) { value = lent.evaluate(self.world(), self.id(), was_on); });
    } catch (const InputError& error) {
      throw ScriptError(error.what());
    }
    return value != 0 && !std::isnan(value);
  }

 private:
  std::string text_;
  SandboxPool<Expression> pool_;
};

}  // namespace

std::shared_ptr<const Condition> ConditionCache::compile(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (const auto known = by_text_.find(text); known != by_text_.end()) {
    if (auto condition = known->second.lock()) return condition;
  }
  std::erase_if(by_text_, [](const auto& entry) { return entry.second.expired(); });
  try {
    auto condition = std::make_shared<const LuaCondition>(text);
    by_text_[text] = condition;
    return condition;
  } catch (const InputError& error) {
    throw ValueError(error.what());
  }
}

}  // namespace feelforce
