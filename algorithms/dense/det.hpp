#pragma once

#include <shoal/algorithms/dense/lu.hpp>
#include <shoal/core/wide_number.hpp>

namespace shoal::detail::dense {

template <class T>
struct Determinant {
  WideNumber<T> number;
  int info;
};

/// Destroys A. A singular matrix is no failure: its determinant is zero.
template <class Worker, class T>
KOKKOS_FUNCTION Determinant<T> determinant(const Worker& worker, const Matrix<T>& a) {
  bool odd = false;
  const Factored factored =
      eliminate_in_range(worker, a, [&](int step, int row) { odd ^= step != row; });
  if (factored.info == info_not_finite) return {{not_a_number<T>(), 0}, info_not_finite};
  if (factored.info > 0) return {{T(0), 0}, 0};

  const int n = static_cast<int>(a.rows);
  auto product = worker.template fold_lanes<WideNumber<T>>(
      0, n, [&](int i) { return WideNumber<T>::of(a(i, i)); });
  worker.sync();
  product.exponent += n * factored.exponent;
  if (odd) product.fraction = -product.fraction;
  return {product, 0};
}

}  // namespace shoal::detail::dense
