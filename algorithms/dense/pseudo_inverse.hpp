// lstsq, pinv and matrix_rank: a decomposition whose small values count as zero.
#pragma once

#include <shoal/algorithms/dense/eigh.hpp>
#include <shoal/algorithms/dense/svd.hpp>
#include <shoal/core/rank.hpp>

namespace shoal::detail::dense {

SHOAL_INLINE constexpr Index truncated_svd_workspace(Index m, Index n, bool with_vectors) {
  const Index k = smaller(m, n);
  // U, Vh, and one right-hand side before and after Uᴴ.
  const Index vectors = (m + n) * k + m + k;
  return larger(svd_workspace(m, n), eigh_workspace(k)) + (with_vectors ? vectors : 0);
}

/// A ≈ 2^exponent·U·diag(values)·Vh, over the values that count. It lives in the workspace.
template <class T>
class TruncatedSvd {
  using Real = RealOf<T>;

 public:
  TruncatedSvd() = default;

  /// Destroys A.
  template <class Worker>
  KOKKOS_FUNCTION TruncatedSvd(const Worker& worker, const Matrix<T>& a, RankRule rule,
                               bool with_vectors, T* work)
      : values_(reinterpret_cast<Real*>(work)), count_(static_cast<int>(a.shorter_side())) {
    Matrix<T> u{};
    Matrix<T> vh{};
    if (with_vectors) {
      u = columns_at(work + truncated_svd_workspace(a.rows, a.cols, false), a.rows, count_);
      vh = columns_at(u.data + a.rows * count_, a.cols, count_).transposed();
      spare_ = vh.data + a.cols * count_;
    }
    factored_ =
        rule.hermitian ? scaled_eigh(worker, a, u, work) : scaled_svd(worker, a, u, vh, work);
    u_ = u.read_only();
    vh_ = (rule.hermitian ? u.adjoint() : vh).read_only();
    if (factored_.info != 0) return;

    const Real largest = worker.template fold_lanes<Largest<Real>>(
        0, count_, [&](int p) { return magnitude(values_[p]); });
    cutoff_ = rule.cutoff(largest, factored_.exponent, a.rows, a.cols);
    rank_ =
        worker.template fold_lanes<Sum<int>>(0, count_, [&](int p) { return counts(p) ? 1 : 0; });
    const int tiny_values = worker.template fold_lanes<Sum<int>>(0, count_, [&](int p) {
      return counts(p) && magnitude(values_[p]) < square_root(Limits<Real>::smallest_normal) ? 1
                                                                                             : 0;
    });
    if (tiny_values > 0) centre_ = -Limits<Real>::max_exponent / 2;
    worker.sync();
  }

  SHOAL_INLINE int info() const { return factored_.info; }
  /// Zero after a failure.
  SHOAL_INLINE int rank() const { return rank_; }

  /// Or NaN, after a failure.
  template <class Worker>
  KOKKOS_FUNCTION void write_pseudo_inverse(const Worker& worker, const Matrix<T>& x) const {
    if (info() != 0) return fill_with_nan(worker, x);
    for_each_entry(worker, x, [&](Index i, Index j) {
      const T entry = times_v(i, [&](int p) { return conjugate(u_(j, p)) * inverse_value(p); });
      x(i, j) = times_power_of_two(entry, -centre_ - factored_.exponent);
    });
  }

  /// The least-squares solution of least norm, or NaN. X and B may share their leading rows.
  /// Returns the system's `info`.
  template <class Worker>
  KOKKOS_FUNCTION int solve(const Worker& worker, const Matrix<const T>& b,
                            const Matrix<T>& x) const {
    const int status = all_finite(worker, b) ? info() : info_not_finite;
    if (status != 0) {
      fill_with_nan(worker, x);
      return status;
    }
    for (Index j = 0; j < x.cols; ++j) solve_column(worker, b.column(j), x.column(j));
    return 0;
  }

 private:
  SHOAL_INLINE bool counts(int p) const { return magnitude(values_[p]) > cutoff_; }

  /// Times 2^centre_, since a value that counts can be too small to invert.
  SHOAL_INLINE Real inverse_value(int p) const {
    return 1 / times_power_of_two(values_[p], -centre_);
  }

  /// Row i of V times the vector of `coefficient(p)`.
  template <class Coefficients>
  SHOAL_INLINE T times_v(Index i, const Coefficients& coefficient) const {
    T sum(0);
    for (int p = 0; p < count_; ++p) {
      if (counts(p)) add_product(sum, conjugate(vh_.value(p, i)), coefficient(p));
    }
    return sum;
  }

  template <class Worker>
  KOKKOS_FUNCTION void solve_column(const Worker& worker, const Matrix<const T>& b,
                                    const Matrix<T>& x) const {
    const Matrix<T> given = columns_at(spare_, b.rows);
    T* const coefficients = spare_ + b.rows;
    copy(worker, b, given);
    const Scaling scaling = bring_into_range<Arithmetic::squares>(worker, given);
    worker.for_all(0, count_, [&](int p) {
      if (!counts(p)) return;
      T projection(0);
      for (Index i = 0; i < b.rows; ++i) add_product(projection, conjugate(u_(i, p)), given[i]);
      coefficients[p] = projection * inverse_value(p);
    });
    worker.sync();
    for_each_entry(worker, x, [&](Index i, Index) {
      const T entry = times_v(i, [&](int p) { return coefficients[p]; });
      x[i] = times_power_of_two(entry, scaling.exponent - centre_ - factored_.exponent);
    });
  }

  const Real* values_ = nullptr;
  int count_ = 0;
  Matrix<const T> u_{};
  Matrix<const T> vh_{};
  T* spare_ = nullptr;
  Factored factored_{};
  Real cutoff_ = 0;
  int rank_ = 0;
  /// An exponent near the middle of those of the values that count.
  int centre_ = 0;
};

}  // namespace shoal::detail::dense
