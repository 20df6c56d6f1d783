// lstsq and pinv: a decomposition whose small values count as zero.
#pragma once

#include <shoal/backends/openmp/lanes/decomposition.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/core/divisor.hpp>
#include <shoal/core/rank.hpp>

namespace shoal::detail::openmp {

/// Holds A⁺ as 2^−exponent·V·W, where W is Uᴴ with each row over its value, or zero.
template <class T>
class TruncatedSvd {
  using Value = Lanes<T>;
  using Real = RealOf<Value>;
  using Number = RealOf<T>;

 public:
  TruncatedSvd(Index m, Index n, RankRule rule, Scratch& scratch)
      : rule_(rule),
        a_(scratch.by_columns<T>(m, n)),
        u_(scratch.by_columns<T>(m, smaller(m, n))),
        vh_(scratch.by_rows<T>(smaller(m, n), n)),
        spectrum_(smaller(m, n), scratch) {}

  /// Where to load the matrix, and which part of it.
  [[nodiscard]] const Matrix<Value>& a() const { return a_; }
  [[nodiscard]] Part part() const { return rule_.hermitian ? Part::lower : Part::all; }

  void decompose() {
    found_ = rule_.hermitian ? scaled_eigh(a_, u_, spectrum_) : scaled_svd(a_, u_, vh_, spectrum_);
    for (Index p = 0; p < vh_.rows; ++p) {
      for (Index j = 0; j < vh_.cols; ++j) {
        vh_(p, j) = rule_.hermitian ? u_(j, p) : conjugate(vh_(p, j));
      }
    }
    divide_by_values();
  }

  [[nodiscard]] Integers<T> info() const { return found_.info; }
  [[nodiscard]] Integers<T> rank() const { return rank_; }

  void write_pseudo_inverse(const Matrix<Value>& x) const {
    multiply(v(), w(), x);
    scale(x, -found_.exponent);
  }

  /// Replaces the leading rows of one column of B with the least-squares solution of least norm.
  /// Returns the verdict on B.
  Integers<T> solve(const Matrix<Value>& column) const {
    const Matrix<Value> b = column.top_rows(a_.rows);
    const Matrix<Value> x = column.top_rows(a_.cols);
    const Scaled<Value> given = bring_into_range<Arithmetic::squares>(b);
    multiply(w(), b, spectrum_.work);
    multiply(v(), spectrum_.work, x);
    scale(x, given.exponent - found_.exponent);
    return given.info;
  }

 private:
  [[nodiscard]] Matrix<Value> v() const { return vh_.transposed(); }
  [[nodiscard]] Matrix<Value> w() const { return u_.transposed(); }

  [[nodiscard]] Real cutoff() const {
    const Real largest = largest_entry(spectrum_.values);
    Real cutoffs = 0;
    for (int lane = 0; lane < lane_count<T>; ++lane) {
      const auto exponent = static_cast<int>(found_.exponent.lanes[lane]);
      cutoffs.lanes[lane] = rule_.cutoff(get_lane(largest, lane), exponent, a_.rows, a_.cols);
    }
    return cutoffs;
  }

  void divide_by_values() {
    const Matrix<Real>& values = spectrum_.values;
    const Real least = cutoff();
    const auto counts = [&](Index p) { return magnitude(values[p]) > least; };

    // A value that counts can be too small to invert. Then all move to the middle of the range.
    Integers<T> centre = 0;
    rank_ = 0;
    for (Index p = 0; p < values.rows; ++p) {
      const auto is_tiny = magnitude(values[p]) < std::sqrt(Limits<Number>::smallest_normal);
      centre = select(counts(p) & is_tiny, Integers<T>(-Limits<Number>::max_exponent / 2), centre);
      rank_ = select(counts(p), rank_ + 1, rank_);
    }
    found_.exponent = found_.exponent + centre;

    for (Index p = 0; p < values.rows; ++p) {
      const Real value = select(counts(p), values[p], 1) * power_of_two<Number>(-centre);
      const Real inverse = select(counts(p), reciprocal(value), 0);
      for_each_entry(u_.column(p), [&](Value& entry) { entry = conjugate(entry) * inverse; });
    }
  }

  RankRule rule_;
  Matrix<Value> a_;
  Matrix<Value> u_;
  Matrix<Value> vh_;
  Spectrum<Value> spectrum_;
  Scaled<Value> found_;
  Integers<T> rank_ = 0;
};

}  // namespace shoal::detail::openmp
