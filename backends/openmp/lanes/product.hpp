// Products in register tiles. Each entry takes its terms in order, one after another.
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>

namespace shoal::detail::openmp {

/// C = A·B
template <class Value>
void multiply(const Matrix<Value>& a, const Matrix<Value>& b, const Matrix<Value>& c);

/// C = C − A·B
template <class Value>
void subtract_products(const Matrix<Value>& a, const Matrix<Value>& b, const Matrix<Value>& c);

/// sums = alpha·sums + beta·C. With a beta of zero, C is not read.
template <class T>
SHOAL_INLINE void apply_coefficients(T alpha, const Matrix<Lanes<T>>& sums, T beta,
                                     const Matrix<Lanes<T>>& c) {
  if (alpha != T(1)) for_each_entry(sums, [&](Lanes<T>& sum) { sum = in_every_lane(alpha) * sum; });
  if (beta == T(0)) return;
  for (Index i = 0; i < sums.rows; ++i) {
    for (Index j = 0; j < sums.cols; ++j) add_product(sums(i, j), in_every_lane(beta), c(i, j));
  }
}

}  // namespace shoal::detail::openmp
