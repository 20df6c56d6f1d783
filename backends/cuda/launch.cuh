// From a problem to a grid, within the limits of the device.
#pragma once

#include <optional>

#include <shoal/backends/cuda/architecture.hpp>
#include <shoal/backends/cuda/backend.hpp>
#include <shoal/backends/cuda/grid.cuh>
#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/config.hpp>
#include <shoal/core/cuda_runtime.hpp>

// Declares a kernel whose blocks have this shape.
#define SHOAL_KERNEL(Shape) \
  __global__ __launch_bounds__(Shape::threads, possible_resident_blocks<Shape>) void
// Declares its plan, whose address functions may then take without a copy being made.
#define SHOAL_PLAN const __grid_constant__

namespace shoal::detail::cuda {

struct KernelShape {
  const char* name;
  int threads;
  /// The shared memory in its tiles, and in its `__shared__` variables.
  int shared_bytes;
  int static_bytes = 0;
  /// As in Kernel.
  int tile = 0;

  [[nodiscard]] int all_bytes() const { return shared_bytes + static_bytes; }
};

/// What every device gives a block without being asked.
inline constexpr int default_shared_bytes = 48 * 1024;

inline constexpr Index max_blocks = INT32_MAX;

inline bool can_start_early() {
  // Older drivers cannot record an early start in a graph.
  static const bool driver_can = [] {
    int version = 0;
    return cudaDriverGetVersion(&version) == cudaSuccess && version >= 12030;
  }();
  return oldest_architecture.early_starts && driver_can;
}

inline int shared_bytes_of_device(int device, const char* label) {
  int bytes = 0;
  check_cuda(cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device), label,
             "asking for the device's shared memory");
  return bytes;
}

inline bool fits(const Queue& queue, const char* label, const KernelShape& shape) {
  if (static_cast<std::size_t>(shape.all_bytes()) > queue.max_shared_bytes) return false;
  return shape.all_bytes() <= default_shared_bytes ||
         shape.all_bytes() <= shared_bytes_of_device(queue.device, label);
}

/// The matrices in as many blocks as the device holds at once.
inline Index matrices_per_wave(const Queue& queue, const char* label, const void* kernel,
                               const KernelShape& shape, const Grid& grid) {
  int blocks = 0;
  int multiprocessors = 0;
  check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, shape.threads,
                                                           shape.shared_bytes),
             label, "asking how many blocks fit");
  check_cuda(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, queue.device),
             label, "counting the multiprocessors");
  return Index{blocks} * multiprocessors * grid.capacity / grid.parts;
}

/// Runs `kernel(grid, plan)` with a block for each part of each group, or declines if a block does
/// not fit the device.
template <class Plan>
std::optional<Kernel> launch(const Queue& queue, const char* label, void (*kernel)(Grid, Plan),
                             const KernelShape& shape, Grid grid, const Plan& plan) {
  if (!fits(queue, label, shape)) return std::nullopt;
  Kernel chosen{Backend::cuda, shape.name, shape.tile};
  if (queue.choose_only && !queue.finds_wave) return chosen;

  const CudaDeviceScope device(queue.device, label);
  if (shape.all_bytes() > default_shared_bytes) {
    // For all of it, or another thread's smaller request could come in between.
    const int available = shared_bytes_of_device(queue.device, label);
    check_cuda(cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel),
                                    cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    available - shape.static_bytes),
               label, "asking for more shared memory");
  }
  if (queue.choose_only) {
    chosen.wave =
        matrices_per_wave(queue, label, reinterpret_cast<const void*>(kernel), shape, grid);
    return chosen;
  }

  const Index groups = grid.batch.group_count(grid.capacity);
  // Starting is much of a small kernel's time. A large one would only crowd the last one's end.
  grid.starts_early = can_start_early() && groups <= blocks_at_once / grid.parts;
  cudaLaunchAttribute early_start{};
  early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early_start.val.programmaticStreamSerializationAllowed = 1;

  cudaLaunchConfig_t config{};
  config.blockDim = shape.threads;
  config.dynamicSmemBytes = shape.shared_bytes;
  config.stream = queue.stream;
  config.attrs = &early_start;
  config.numAttrs = grid.starts_early ? 1 : 0;
  const Index max_groups = max_blocks / grid.parts;
  for (; grid.first_group < groups; grid.first_group += max_groups) {
    config.gridDim =
        static_cast<unsigned>(smaller(max_groups, groups - grid.first_group)) * grid.parts;
    check_cuda(cudaLaunchKernelEx(&config, kernel, grid, plan), label, "launching the kernel");
  }
  return chosen;
}

}  // namespace shoal::detail::cuda

#define SHOAL_INSTANTIATE_TRY_RUN(T, Problem) \
  template std::optional<Kernel> try_run(const Queue&, const Problem<T>&);
