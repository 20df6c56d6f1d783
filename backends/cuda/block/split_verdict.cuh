// The verdict on a system whose right-hand sides are split among blocks. It gathers in `info`,
// which one small kernel clears beforehand, and another reads afterwards.
#pragma once

#include <shoal/backends/cuda/block/solve_operands.cuh>

namespace shoal::detail::cuda {

/// The blocks can differ only in whether they met a non-finite entry, and that verdict comes first.
SHOAL_DEVICE void merge_verdict(int* info, int verdict) {
  static_assert(info_not_finite == -1, "as an unsigned number, it is the largest");
  if (verdict != 0) atomicMax(reinterpret_cast<unsigned*>(info), static_cast<unsigned>(verdict));
}

template <class T>
__global__ void clear_verdicts_kernel(Grid grid, SolveOperands<T> operands) {
  *grid.group().start_of(operands.info) = 0;
}

template <class T>
__global__ void spread_verdicts_kernel(Grid grid, SolveOperands<T> operands) {
  const BlockGroup group = grid.group();
  if (*group.start_of(operands.info) != info_not_finite) return;
  const Index step = Index{group.parts} * blockDim.x;
  for (Index j = Index{group.part} * blockDim.x + threadIdx.x; j < operands.x.cols; j += step) {
    for (Index i = 0; i < operands.x.rows; ++i)
      *group.corner_of(operands.x, i, j) = not_a_number<T>();
  }
}

template <class T>
void clear_verdicts(const Queue& queue, const char* label, const SolveOperands<T>& operands) {
  launch(queue, label, clear_verdicts_kernel<T>, {"", 1, 0}, {operands.batch, 1}, operands);
}

/// Fills all of X with NaN where only some blocks knew to.
template <class T>
void spread_verdicts(const Queue& queue, const char* label, const SolveOperands<T>& operands,
                     unsigned parts) {
  launch(queue, label, spread_verdicts_kernel<T>, {"", streaming_threads, 0},
         {operands.batch, 1, parts}, operands);
}

}  // namespace shoal::detail::cuda
