// From a problem to a grid: the size class, and one block for each group of matrices.
#pragma once

#include <optional>
#include <type_traits>

#include <shoal/backends/cuda/backend.hpp>
#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/config.hpp>
#include <shoal/core/cuda_runtime.hpp>

namespace shoal::detail::cuda {

/// The constants of a kernel for matrices of at most N×N.
template <class T, int N>
struct SizeClass {
  using Scalar = T;
  static constexpr int order = N;
  static constexpr int threads = block_tuning(N, sizeof(T)).threads;
  static constexpr int matrices = block_tuning(N, sizeof(T)).matrices;
  static constexpr int resident_blocks = block_tuning(N, sizeof(T)).resident_blocks;
};

/// Calls `launch(SizeClass)` with the smallest class that holds `extent`, or declines.
template <class T, int N = smallest_size_class, class Launch>
std::optional<Kernel> with_size_class(const Queue& queue, Index extent, const char* name,
                                      const Launch& launch) {
  if constexpr (N > largest_size_class) {
    return std::nullopt;
  } else {
    if (extent == 0) return std::nullopt;
    if (extent > N) return with_size_class<T, 2 * N>(queue, extent, name, launch);
    if (!queue.choose_only) launch(SizeClass<T, N>{});
    return Kernel{Backend::cuda, name};
  }
}

/// Tells a block which matrices are its own.
struct Grid {
  BatchShape batch;
  Index first_group;
  int capacity;

  __device__ Group group() const { return batch.group(first_group + blockIdx.x, capacity); }
};

/// Runs `kernel(grid, problem, extras...)` with a block for every `capacity` matrices.
template <class Size, class Problem, class... Extras>
void launch_groups(const Queue& queue, void (*kernel)(Grid, Problem, Extras...), int capacity,
                   const Problem& problem, Extras... extras) {
  constexpr Index max_blocks = (Index{1} << 31) - 1;
  const CudaDeviceScope device(queue.device, problem.label);
  const Index groups = problem.batch.group_count(capacity);
  for (Index first = 0; first < groups; first += max_blocks) {
    cudaLaunchConfig_t config{};
    config.gridDim = static_cast<unsigned>(smaller(max_blocks, groups - first));
    config.blockDim = Size::threads;
    config.stream = queue.stream;
    const Grid grid{problem.batch, first, capacity};
    check_cuda(cudaLaunchKernelEx(&config, kernel, grid, problem, extras...), problem.label,
               "launching the kernel");
  }
}

/// The capacity for a solve. Where neighbouring systems share their matrix, a block takes several
/// rounds of them, and stages or factors that matrix once.
template <class Size, class T>
int capacity_for_solve(const BatchShape& batch, const MatrixBatch<T>& matrix) {
  if (matrix.member_stride() != 0) return Size::matrices;
  const Index rounds = batch.group_count(Size::matrices) / blocks_that_fill_a_device;
  return Size::matrices * static_cast<int>(smaller(larger<Index>(rounds, 1), max_rounds_per_block));
}

}  // namespace shoal::detail::cuda

#define SHOAL_INSTANTIATE_TRY_RUN(T, Problem) \
  template std::optional<Kernel> try_run(const Queue&, const Problem<T>&);
