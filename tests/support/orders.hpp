// The sizes to cover. The CUDA kernels have more size classes than the others, and the reference is
// slow at those sizes, so only calls that may reach them get the extra orders.
#pragma once

#include <algorithm>
#include <vector>

#include "support/every_operation.hpp"
#include "support/gallery.hpp"
#include "support/runner.hpp"

namespace shoal::test {

inline std::vector<int> extended_for_cuda(const Launch<Exec>& exec, std::vector<int> sizes,
                                          const std::vector<int>& more) {
  if (!tries_cuda_kernels(exec)) return sizes;
  for (const int size : more) {
    if (std::find(sizes.begin(), sizes.end(), size) == sizes.end()) sizes.push_back(size);
  }
  return sizes;
}

/// Both sides of each size class, each tile, and the limit of scratch memory.
inline std::vector<int> orders(const Launch<Exec>& exec) {
  if (wants_all_sizes()) return gallery_orders();
  return extended_for_cuda(exec, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 16, 17, 31, 32, 33, 45, 65, 90},
                           {64, 128, 129});
}

/// One order for each kernel, to embed a small case in.
inline std::vector<int> kernel_orders() { return {3, 4, 8, 16, 32, 40, 90}; }
inline std::vector<int> kernel_orders(const Launch<Exec>& exec) {
  return extended_for_cuda(exec, kernel_orders(), {64, 128});
}

/// The gallery's sample, and both sides of each size class.
inline std::vector<int> gallery_orders(const Launch<Exec>& exec) {
  return extended_for_cuda(exec, gallery_orders(),
                           {4, 5, 8, 9, 16, 17, 32, 33, 64, 65, 91, 128, 129});
}

/// `common`, and `blocked` too if the operation has CUDA kernels for them.
template <class T>
std::vector<int> orders_for(const Operation<T>& operation, const Launch<Exec>& exec,
                            const std::vector<int>& common, const std::vector<int>& blocked) {
  return operation.has_fast_path() ? extended_for_cuda(exec, common, blocked) : common;
}

/// Enough right-hand sides that they go through a kernel in several chunks.
inline int many_columns(const Launch<Exec>& exec) { return tries_cuda_kernels(exec) ? 150 : 35; }

/// Where to put a case of order `size` on a diagonal of n: in the first, a middle and the last
/// panel.
inline std::vector<int> diagonal_offsets(int n, int size) {
  std::vector<int> offsets{0, (n - size) / 2, n - size};
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  return offsets;
}

/// Enough small matrices to fill some groups and leave one partly empty, but few large ones.
inline int count_for(int n) {
  if (n <= 8) return 37;
  return n <= 32 ? 19 : 3;
}

}  // namespace shoal::test
