#pragma once

#include <shoal/backends/cuda/crew/crew.cuh>

namespace shoal::detail::cuda {

/// Calls `take(i, j, entry)` for each entry of A·B. The caller synchronises.
template <class T, class Take>
SHOAL_DEVICE void multiply(const Crew& crew, const StridedMatrix<T>& a, const StridedMatrix<T>& b,
                           const Take& take) {
  const Share share = crew.share_of(a.rows, b.cols);
#pragma unroll 1
  for (int j = share.first_col; j < b.cols; j += share.cols_apart) {
    for_runs(share.begin, share.end, [&]<int Run>(int first, Count<Run>) {
      T sums[Run] = {};
#pragma unroll 2
      for (int p = 0; p < a.cols; ++p) {
        SHOAL_UNROLL
        for (int r = 0; r < Run; ++r) add_product(sums[r], a(first + r, p), b(p, j));
      }
      SHOAL_UNROLL
      for (int r = 0; r < Run; ++r) take(first + r, j, sums[r]);
    });
  }
}

}  // namespace shoal::detail::cuda
