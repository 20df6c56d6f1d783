// What Shoal does when Kokkos is finalised.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include <Kokkos_Core.hpp>

namespace shoal::detail {

/// In order: a thread that is finishing its work may still use the caches, or make new ones.
enum class FinalizeStep { stop_threads, free_memory };

/// Kokkos's own list of hooks has neither a lock nor that order, so it gets one hook for them all.
class FinalizeHooks {
 public:
  void add(FinalizeStep step, std::function<void()> hook) {
    const std::lock_guard lock(mutex_);
    if (!known_to_kokkos_) Kokkos::push_finalize_hook([this] { run_all(); });
    known_to_kokkos_ = true;
    hooks_.emplace(step, std::move(hook));
  }

 private:
  void run_all() {
    std::unique_lock lock(mutex_);
    while (!hooks_.empty()) {
      const auto first = hooks_.extract(hooks_.begin());
      lock.unlock();
      first.mapped()();
      lock.lock();
    }
    known_to_kokkos_ = false;
  }

  std::mutex mutex_;
  std::multimap<FinalizeStep, std::function<void()>> hooks_;
  bool known_to_kokkos_ = false;
};

inline void at_finalize(FinalizeStep step, std::function<void()> hook) {
  // Never destroyed, since Kokkos may be finalised after static objects are.
  static auto& hooks = *new FinalizeHooks;
  hooks.add(step, std::move(hook));
}

}  // namespace shoal::detail
