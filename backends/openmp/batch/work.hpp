// Rough costs of one matrix, in multiply-adds. They decide whether a call wakes other threads.
#pragma once

#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

inline constexpr Index work_of_exponential = 16;

template <class Element>
Index work_on(const Matrix<Element>& matrix, Index multiply_adds_per_entry) {
  const Index real_products = is_complex<std::remove_const_t<Element>> ? 4 : 1;
  return matrix.rows * matrix.cols * real_products * (work_per_entry + multiply_adds_per_entry);
}

template <class T>
Index work_of_solves(const MatrixBatch<const T>& factors, const MatrixBatch<T>& x) {
  return (factors.member_stride() == 0 ? 0 : work_on(factors, 0)) + work_on(x, factors.cols);
}

/// The QR iteration: a few roots for each entry, and a few rotations of a vector.
template <class T>
Index work_of_iteration(const Matrix<const T>& a) {
  return work_on(a, 100 + 6 * a.shorter_side());
}

}  // namespace shoal::detail::openmp
