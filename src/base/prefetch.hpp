#pragma once

namespace feelforce {

/// Starts to bring memory into the cache, for an access that the processor could not guess.
#ifdef __GNUC__
// Unless it is inlined at once, GCC finds that the function has no effect, and drops the calls.
[[gnu::always_inline]] inline void prefetch(const void* address) { __builtin_prefetch(address); }
#else
inline void prefetch(const void* /*address*/) {}
#endif

}  // namespace feelforce
