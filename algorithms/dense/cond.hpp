#pragma once

#include <shoal/algorithms/dense/norm.hpp>
#include <shoal/algorithms/dense/solve.hpp>
#include <shoal/algorithms/dense/svd.hpp>

namespace shoal::detail::dense {

template <class Real>
struct Condition {
  Real number;
  int info;
};

SHOAL_INLINE constexpr Index cond_workspace(Index m, Index n, Norm kind) {
  return kind == Norm::two ? svd_workspace(m, n) : n * n + inv_workspace(n);
}

/// ‖A‖·‖A⁻¹‖: infinite for a singular matrix, and zero for an empty one. Destroys A.
template <class Worker, class T>
KOKKOS_FUNCTION Condition<RealOf<T>> cond(const Worker& worker, const Matrix<T>& a, Norm kind,
                                          T* work) {
  using Real = RealOf<T>;
  const Condition<Real> singular{Limits<Real>::infinity, 0};
  if (a.shorter_side() == 0) return {0, 0};

  if (kind == Norm::two) {
    const int info = scaled_svd(worker, a, Matrix<T>{}, Matrix<T>{}, work).info;
    if (info != 0) return {not_a_number<Real>(), info};
    const Real* const values = reinterpret_cast<const Real*>(work);
    const Real largest = values[0];
    const Real smallest = values[a.shorter_side() - 1];
    worker.sync();
    return smallest == 0 ? singular : Condition<Real>{largest / smallest, 0};
  }

  // The number does not depend on the scale, but each of the two norms could overflow.
  if (!bring_into_range<Arithmetic::squares>(worker, a).finite) {
    return {not_a_number<Real>(), info_not_finite};
  }
  const Real size = norm(worker, a.read_only(), kind);
  const Matrix<T> inverse = columns_at(work, a.rows, a.cols);
  if (inv(worker, a, inverse, work + a.rows * a.cols) != 0) return singular;
  const Real number = size * norm(worker, inverse.read_only(), kind);
  return std::isnan(number) ? singular : Condition<Real>{number, 0};
}

}  // namespace shoal::detail::dense
