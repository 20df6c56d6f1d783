// Memory for one call whose problem does not fit on chip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>

#include <Kokkos_Core.hpp>

#include <shoal/core/kokkos/finalize.hpp>
#include <shoal/core/workspace_limit.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <shoal/core/cuda_runtime.hpp>
#endif

namespace shoal::detail {

inline constexpr const char* workspace_label = "shoal::workspace";

/// Valid for the work that is queued on the instance during its lifetime. Each instance keeps its
/// buffer for later calls, until Kokkos is finalised.
template <class Space>
class Workspace {
 public:
  Workspace(const Space& space, std::size_t bytes, const char* /*label*/) {
    if (bytes == 0) return;
    Buffer& buffer = buffer_of(space);
    in_use_ = std::unique_lock(buffer.mutex);
    if (buffer.memory.size() < bytes) {
      space.fence();  // Earlier calls may still be using the smaller one.
      buffer.memory = {};
      buffer.memory = Memory(
          Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string(workspace_label)), bytes);
    }
    data_ = buffer.memory.data();
  }

  [[nodiscard]] void* data() const { return data_; }

 private:
  using Memory = Kokkos::View<char*, typename Space::memory_space>;

  struct Buffer {
    std::mutex mutex;
    Memory memory;
  };

  static Buffer& buffer_of(const Space& space) {
    static std::mutex mutex;
    // Never destroyed, since Kokkos may be finalised after static objects are. It is empty by then.
    static auto& buffers = *new std::map<std::uint32_t, Buffer>;
    const std::lock_guard lock(mutex);
    if (buffers.empty()) at_finalize(FinalizeStep::free_memory, [] { buffers.clear(); });
    return buffers[Kokkos::Tools::Experimental::device_id(space)];
  }

  std::unique_lock<std::mutex> in_use_;
  void* data_ = nullptr;
};

#ifdef KOKKOS_ENABLE_CUDA
/// Stream-ordered, so it needs no fence and can be captured in a graph.
template <>
class Workspace<Kokkos::Cuda> {
 public:
  Workspace(const Kokkos::Cuda& space, std::size_t bytes, const char* label)
      : stream_(space.cuda_stream()), bytes_(bytes) {
    if (bytes == 0) return;
    const CudaDeviceScope device(space.cuda_device(), label);
    check_cuda(cudaMallocAsync(&data_, bytes, stream_), label, "allocating the workspace");
    Kokkos::Profiling::allocateData(space_handle(), workspace_label, data_, bytes_);
  }

  ~Workspace() {
    if (data_ == nullptr) return;
    Kokkos::Profiling::deallocateData(space_handle(), workspace_label, data_, bytes_);
    cudaFreeAsync(data_, stream_);
  }

  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] void* data() const { return data_; }

 private:
  static Kokkos::Profiling::SpaceHandle space_handle() {
    return Kokkos::Profiling::make_space_handle(Kokkos::CudaSpace::name());
  }

  cudaStream_t stream_;
  std::size_t bytes_;
  void* data_ = nullptr;
};
#endif

}  // namespace shoal::detail
