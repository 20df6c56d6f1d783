// The reductions of a softmax, and of the scores that go into one.
#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/core/half.hpp>

namespace shoal::detail::dense {

/// Passes over NaN, which reaches the results through the sum.
template <class Real>
struct Maximum {
  static SHOAL_INLINE Real start() { return -Limits<Real>::infinity; }
  static SHOAL_INLINE Real join(Real a, Real b) { return larger(a, b); }
};

/// Evaluates each term once, so it may write.
template <class Real, class Worker, class Term>
KOKKOS_FUNCTION Real largest_of_row(const Worker& worker, Index length, const Term& term) {
  const Real largest = worker.template fold_all<Maximum<Real>>(Index{0}, length, term);
  worker.sync();
  return largest;
}

/// In double and in interleaved strands, since one thread may add up a whole long row.
template <class Real, class Worker, class Term>
KOKKOS_FUNCTION Real sum_of_row(const Worker& worker, Index length, const Term& term) {
  const Index strands = smaller<Index>(length, 256);
  const double sum = worker.template fold_all<Sum<double>>(Index{0}, strands, [&](Index first) {
    double strand = 0;
    for (Index i = first; i < length; i += strands) strand += term(i);
    return strand;
  });
  worker.sync();
  return static_cast<Real>(sum);
}

/// The product of two rows, by one thread.
template <class T>
SHOAL_INLINE Widened<T> row_dot(const Matrix<const T>& a, Index i, const Matrix<const T>& b,
                                Index j) {
  Widened<T> sum = 0;
  for (Index k = 0; k < a.cols; ++k) add_product<Widened<T>>(sum, a(i, k), b(j, k));
  return sum;
}

}  // namespace shoal::detail::dense
