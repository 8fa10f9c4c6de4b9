#pragma once

namespace feelforce {

/// Starts to bring memory into the cache, for an access that the processor could not guess.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace feelforce
