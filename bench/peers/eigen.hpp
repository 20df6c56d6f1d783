// Fixed-size Eigen. It is slow to compile, so each family of operations has a source of its own.
#pragma once

#include <Eigen/Core>

#include "harness/contender.hpp"
#include "peers/host_loop.hpp"

namespace shoal::bench::eigen {

Variants gemm(const Cell& cell);
Variants gemv(const Cell& cell);
Variants cholesky(const Cell& cell);
Variants spd_solve(const Cell& cell);
Variants lu(const Cell& cell);
Variants solve(const Cell& cell);
Variants inv(const Cell& cell);
template <class T>
Variants eigh(int n);

/// Names a scalar type and an order at compile time.
template <class T, int N>
struct Fixed {
  using Scalar = T;
  using Matrix = Eigen::Matrix<T, N, N>;
  using Vector = Eigen::Matrix<T, N, 1>;
  static constexpr int n = N;

  static Eigen::Map<Matrix> matrix(const Operand& operand, Index i) {
    return Eigen::Map<Matrix>(operand.at<T>(i));
  }
  static Eigen::Map<Vector> vector(const Operand& operand, Index i) {
    return Eigen::Map<Vector>(operand.at<T>(i));
  }
};

/// The orders must ascend.
template <class T, int Order, int... Larger, class Visitor>
Variants with_order(int n, const Visitor& visitor) {
  if constexpr (Order <= SHOAL_EIGEN_LARGEST_ORDER) {
    if (n == Order) return visitor(Fixed<T, Order>{});
    if constexpr (sizeof...(Larger) > 0) return with_order<T, Larger...>(n, visitor);
  }
  return {};
}

/// Calls `visitor` with the Fixed of this order, if it is one of the grid's that were built. Beyond
/// order 32 a fixed size gains nothing over the BLAS.
template <class T, class Visitor>
Variants with_grid_order(int n, const Visitor& visitor) {
  if constexpr (std::is_same_v<T, double>) {
    return with_order<T, 3, 4, 6, 8, 12, 16, 24, 32>(n, visitor);
  } else {
    return with_order<T, 4, 8, 16, 32>(n, visitor);
  }
}

template <class Visitor>
Variants with_fixed_size(const Cell& cell, const Visitor& visitor) {
  return with_scalar(cell.type,
                     [&](auto zero) { return with_grid_order<decltype(zero)>(cell.n, visitor); });
}

}  // namespace shoal::bench::eigen
