#include "base/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cfenv>
#include <optional>
#include <vector>

#ifdef FEELFORCE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace feelforce {
namespace {

// oneTBB orders the workers' accesses after the caller's, and the caller's next ones after theirs, but in a library
// that ThreadSanitizer cannot see into. These tell it of that order, and of no order between two workers.
#ifdef FEELFORCE_THREAD_SANITIZER
void happens_before(void* token) { __tsan_release(token); }
void happens_after(void* token) { __tsan_acquire(token); }
#else
void happens_before(void* /*token*/) {}
void happens_after(void* /*token*/) {}
#endif

}  // namespace

/// Waking threads takes about as long as stepping this many critters.
constexpr int fewest_critters_to_share = 1000;

struct Workers::Arena {
  explicit Arena(int threads) : tasks(threads), tokens(static_cast<std::size_t>(threads)) {
    if (threads > tbb::info::default_concurrency()) {
      more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
    }
  }

  std::optional<tbb::global_control> more_than_cores;
  tbb::task_arena tasks;
  std::vector<std::int64_t> tokens;  ///< One for each worker. Only their addresses are used.
};

Workers::Workers(int threads) : count_(threads > 0 ? threads : tbb::info::default_concurrency()) {}
Workers::~Workers() = default;

void Workers::each(int items, int critters, FunctionRef<void(int item, int worker)> body) {
  if (count_ == 1 || items < 2 || critters < fewest_critters_to_share) {
    for (int item = 0; item < items; ++item) body(item, 0);
    return;
  }
  if (!arena_) arena_ = std::make_unique<Arena>(count_);
  std::int64_t* const tokens = arena_->tokens.data();
  for (int worker = 0; worker < count_; ++worker) happens_before(tokens + worker);
  // MinGW's sines and powers use the x87 unit, and a new thread on Windows starts with that at a lower precision.
  std::fenv_t rounding{};
  std::fegetenv(&rounding);
  arena_->tasks.execute([&] {
    tbb::parallel_for(tbb::blocked_range<int>(0, items),
                      [tokens, body, rounding](const tbb::blocked_range<int>& range) {
                        const int worker = tbb::this_task_arena::current_thread_index();
                        happens_after(tokens + worker);
                        std::fesetenv(&rounding);
                        for (int item = range.begin(); item < range.end(); ++item) body(item, worker);
                        happens_before(tokens + worker);
                      });
  });
  for (int worker = 0; worker < count_; ++worker) happens_after(tokens + worker);
}

}  // namespace feelforce
