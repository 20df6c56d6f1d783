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

/// Older compilers have no name for it. It is AMD's first with this extension.
inline bool is_zen5_or_later() {
#if defined(__x86_64__)
  return __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512vp2intersect");
#else
  return false;
#endif
}

/// Zen 5 has enough buffers for misses to prefetch from memory straight to the first-level cache.
inline bool prefetches_best_to_first_cache() { return is_zen5_or_later(); }

/// In the batch layout, Zen 5 gains more from long runs than it loses when they outgrow its
/// second-level cache.
inline bool prefers_long_runs() { return is_zen5_or_later(); }

}  // namespace shoal::detail::openmp
