#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "base/function_ref.hpp"

namespace feelforce {

/// Sandboxes that are all alike, so that each thread can borrow one of its own.
template <class Sandbox>
class SandboxPool {
 public:
  void add(std::unique_ptr<Sandbox> sandbox) const {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(sandbox));
  }

  /// Lends `work` an idle sandbox, or a new one. If `work` throws, the sandbox is dropped, as the call may have changed
  /// it.
  void lend(FunctionRef<std::unique_ptr<Sandbox>()> make, FunctionRef<void(Sandbox&)> work) const {
    std::unique_ptr<Sandbox> sandbox = take_idle();
    if (!sandbox) sandbox = make();
    // An Expression restarts its own clock at each evaluation.
    if constexpr (requires { sandbox->restart_clock(); }) sandbox->restart_clock();
    work(*sandbox);
    add(std::move(sandbox));
  }

 private:
  std::unique_ptr<Sandbox> take_idle() const {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Sandbox> sandbox = std::move(idle_.back());
    idle_.pop_back();
    return sandbox;
  }

  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Sandbox>> idle_;
};

}  // namespace feelforce
