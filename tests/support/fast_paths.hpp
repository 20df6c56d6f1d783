// Which hand-written kernels the execution space under test has.
#pragma once

#include <limits>

#include "support/device_batch.hpp"

namespace shoal::test {

template <class Space>
constexpr Backend fast_backend() {
  if (detail::runs_on_host<Space>) return SHOAL_ENABLE_OPENMP ? Backend::openmp : Backend::portable;
  return SHOAL_ENABLE_CUDA ? Backend::cuda : Backend::portable;
}

inline bool tries_cuda_kernels(const Launch<Exec>& exec) {
  return fast_backend<Exec>() == Backend::cuda && !exec.portable_only;
}

inline constexpr int any_order = std::numeric_limits<int>::max();

/// The largest order that each backend serves.
struct FastOrders {
  int openmp = 0;
  int cuda = 0;
  int matrices_on_chip = 1;

  [[nodiscard]] constexpr int largest() const {
    if (fast_backend<Exec>() == Backend::portable) return 0;
    return fast_backend<Exec>() == Backend::cuda ? cuda : openmp;
  }
};

/// Whether a block's shared memory holds the matrix with room to spare. The host has no such limit.
inline bool fits_on_chip([[maybe_unused]] std::size_t matrix_bytes) {
#if SHOAL_ENABLE_CUDA
  int bytes = 0;
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, Exec().cuda_device());
  return matrix_bytes * 3 / 2 + (16U << 10) <= static_cast<std::size_t>(bytes);
#else
  return true;
#endif
}

}  // namespace shoal::test
