// The algorithms in this folder work on one matrix, for a worker from core/kokkos/workers.hpp.
// Each expects the worker to be synchronised, and leaves it so.
//
// This file has the loops over all the entries. Threads take columns, and their lanes take rows.
#pragma once

#include <shoal/core/kokkos/workers.hpp>
#include <shoal/core/matrix.hpp>
#include <shoal/core/scaling.hpp>

namespace shoal::detail::dense {

template <class T>
struct Sum {
  static SHOAL_INLINE T start() { return T(0); }
  static SHOAL_INLINE T join(T a, T b) { return a + b; }
};

/// Of numbers that are not negative. NaN wins.
template <class Real>
struct Largest {
  static SHOAL_INLINE Real start() { return 0; }
  static SHOAL_INLINE Real join(Real a, Real b) { return larger_or_nan(a, b); }
};

/// Calls `visit(i, j)` once for each entry of the part.
template <class Worker, class T, class Visit>
SHOAL_INLINE void for_each_entry(const Worker& worker, const Matrix<T>& a, const Visit& visit,
                                 Part part = Part::all) {
  if (a.cols == 1) {
    worker.for_all(start_of_column(part, 0), a.rows, [&](Index i) { visit(i, Index{0}); });
  } else {
    worker.for_threads(Index{0}, a.cols, [&](Index j) {
      worker.for_lanes(smaller(start_of_column(part, j), a.rows), a.rows,
                       [&](Index i) { visit(i, j); });
    });
  }
  worker.sync();
}

/// Folds `term(i, j)` over the entries of the part.
template <class Fold, class Worker, class T, class Term>
SHOAL_INLINE auto fold_entries(const Worker& worker, const Matrix<T>& a, const Term& term,
                               Part part = Part::all) {
  const auto fold_column = [&](Index j) {
    return worker.template fold_lanes<Fold>(smaller(start_of_column(part, j), a.rows), a.rows,
                                            [&](Index i) { return term(i, j); });
  };
  const auto total = a.cols == 1
                         ? fold_column(0)
                         : worker.template fold_threads<Fold>(Index{0}, a.cols, fold_column);
  worker.sync();
  return total;
}

template <class Worker, class T>
KOKKOS_FUNCTION void fill(const Worker& worker, const Matrix<T>& a, T value,
                          Part part = Part::all) {
  for_each_entry(
      worker, a, [&](Index i, Index j) { a(i, j) = value; }, part);
}

template <class Worker, class T>
KOKKOS_FUNCTION void fill_with_nan(const Worker& worker, const Matrix<T>& a,
                                   Part part = Part::all) {
  fill(worker, a, not_a_number<T>(), part);
}

template <class Worker, class T>
KOKKOS_FUNCTION void set_identity(const Worker& worker, const Matrix<T>& a) {
  for_each_entry(worker, a, [&](Index i, Index j) { a(i, j) = T(i == j ? 1 : 0); });
}

/// Applies the source's conjugation.
template <class Worker, class Source, class T>
KOKKOS_FUNCTION void copy(const Worker& worker, Matrix<Source> from, Matrix<T> to,
                          Part part = Part::all) {
  // Lanes should run along the rows of a row-major matrix.
  if (part == Part::all && to.cols > 1 && (from.col_stride == 1 || to.col_stride == 1)) {
    from = from.transposed();
    to = to.transposed();
  }
  for_each_entry(
      worker, to, [&](Index i, Index j) { to(i, j) = from.value(i, j); }, part);
}

/// Makes A exactly Hermitian, from its lower triangle and the real part of its diagonal.
template <class Worker, class T>
KOKKOS_FUNCTION void mirror_lower_triangle(const Worker& worker, const Matrix<T>& a) {
  for_each_entry(
      worker, a,
      [&](Index i, Index j) { a(j, i) = i == j ? T(real_part(a(i, i))) : conjugate(a(i, j)); },
      Part::lower);
}

template <class T>
SHOAL_INLINE void exchange(T& a, T& b) {
  const T first = a;
  a = b;
  b = first;
}

}  // namespace shoal::detail::dense
