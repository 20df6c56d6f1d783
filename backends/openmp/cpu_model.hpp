// How particular CPUs want memory to be moved. No result depends on it.
#pragma once

namespace shoal::detail::openmp {

/// Skylake servers have few buffers for cache misses, so a burst of streaming stores stalls the
/// loads.
inline bool streams_bursts_slowly() {
#if defined(__x86_64__)
  return __builtin_cpu_is("skylake-avx512") || __builtin_cpu_is("cascadelake") ||
         __builtin_cpu_is("cooperlake");
#else
  return false;
#endif
}

/// Zen 4 fetches memory that is read in order faster by itself than when it is asked to.
inline bool prefetches_best_unaided() {
#if defined(__x86_64__)
  return __builtin_cpu_is("amdfam19h") && __builtin_cpu_supports("avx512f");
#else
  return false;
#endif
}

}  // namespace shoal::detail::openmp
