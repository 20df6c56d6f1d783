// From the harness's run-time descriptions to the types that Kokkos and Shoal take.
#pragma once

#include <stdexcept>

#include <Kokkos_Core.hpp>

#include <shoal/core/kernel.hpp>
#include <shoal/core/kokkos/adaptors.hpp>

#include "harness/operand.hpp"

namespace shoal::bench {

/// Calls `visitor` with the default instance of the backend's execution space.
template <class Visitor>
auto with_space(Backend backend, const Visitor& visitor) {
#if SHOAL_ENABLE_CUDA
  if (backend == Backend::cuda) return visitor(Kokkos::Cuda());
#endif
  if (backend == Backend::openmp) return visitor(Kokkos::DefaultHostExecutionSpace());
  throw std::logic_error("this build lacks the backend to be timed");
}

template <class Space>
inline constexpr bool is_host = std::is_same_v<typename Space::memory_space, Kokkos::HostSpace>;

template <class Space, class T>
auto as_matrices(const Operand& operand) {
  return strided<Space>(operand.at<T>(0), {operand.count, operand.rows, operand.cols},
                        {operand.batch_stride, operand.row_stride, operand.col_stride});
}

template <class Space, class T>
auto as_vectors(const Operand& operand) {
  return strided<Space>(operand.at<T>(0), {operand.count, operand.rows},
                        {operand.batch_stride, operand.row_stride});
}

template <class Space>
auto as_info(const Operand& operand) {
  return strided<Space>(operand.at<int>(0), {operand.count}, {operand.batch_stride});
}

}  // namespace shoal::bench
