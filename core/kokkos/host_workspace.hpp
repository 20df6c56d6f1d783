// Memory for kernels that run on the host, outside Kokkos's launches.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <new>

#include <shoal/core/kokkos/workspace.hpp>

namespace shoal::detail {

/// Keeps buffers between calls, until Kokkos is finalised. Calls that run at once each get their
/// own. Nothing here fences, as a View would, so it works inside a parallel region.
class HostWorkspace {
 public:
  static std::shared_ptr<std::byte> borrow(std::size_t bytes) {
    HostWorkspace& pool = instance();
    auto lent = std::make_unique<std::list<Buffer>>();
    {
      const std::lock_guard lock(pool.mutex_);
      if (!pool.idle_.empty()) lent->splice(lent->end(), pool.idle_, pool.idle_.begin());
    }
    if (!lent->empty() && lent->front().bytes < bytes) lent->clear();
    if (lent->empty()) lent->emplace_back(bytes);

    std::byte* const data = lent->front().data;
    return {data, [&pool, lent = std::move(lent)](std::byte*) {
              const std::lock_guard lock(pool.mutex_);
              pool.idle_.splice(pool.idle_.begin(), *lent);
            }};
  }

 private:
  struct Buffer {
    explicit Buffer(std::size_t size)
        : bytes(size), data(static_cast<std::byte*>(::operator new(size, alignment))) {
      Kokkos::Profiling::allocateData(space_handle(), workspace_label, data, bytes);
    }
    ~Buffer() {
      Kokkos::Profiling::deallocateData(space_handle(), workspace_label, data, bytes);
      ::operator delete(data, alignment);
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    std::size_t bytes;
    std::byte* data;
  };

  static constexpr std::align_val_t alignment{64};

  static Kokkos::Profiling::SpaceHandle space_handle() {
    return Kokkos::Profiling::make_space_handle(Kokkos::HostSpace::name());
  }

  HostWorkspace() {
    at_finalize(FinalizeStep::free_memory, [this] { idle_.clear(); });
  }

  static HostWorkspace& instance() {
    // Never destroyed, since Kokkos may be finalised after static objects are. It is empty by then.
    static auto& pool = *new HostWorkspace;
    return pool;
  }

  std::mutex mutex_;
  std::list<Buffer> idle_;
};

}  // namespace shoal::detail
