// Eigenvalues and singular values, with their vectors.
#pragma once

#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/backends/openmp/lanes/exchange.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>

namespace shoal::detail::openmp {

/// The lanes that either decomposition of a matrix with n values works in.
template <class Value>
struct Spectrum {
  Spectrum(Index n, Scratch& scratch)
      : values(scratch.vector<RealOf<Value>>(n)),
        second_diagonal(scratch.vector<RealOf<Value>>(n)),
        tau(scratch.vector<Value>(n)),
        work(scratch.vector<Value>(n)),
        exchanges(scratch.vector<Integers<Value>>(n)) {}

  Matrix<RealOf<Value>> values;
  Matrix<RealOf<Value>> second_diagonal;
  Matrix<Value> tau;
  Matrix<Value> work;
  Pivots<Value> exchanges;
};

/// A·2^−exponent = V·diag(values)·Vᴴ, ascending. Reads A's lower triangle, and destroys it. V may
/// have no columns.
template <class Value>
Scaled<Value> scaled_eigh(const Matrix<Value>& a, const Matrix<Value>& v,
                          const Spectrum<Value>& spectrum);

/// A·2^−exponent = U·diag(values)·Vh, descending. Destroys A. U and Vh are thin, full, or both
/// empty.
template <class Value>
Scaled<Value> scaled_svd(const Matrix<Value>& a, const Matrix<Value>& u, const Matrix<Value>& vh,
                         const Spectrum<Value>& spectrum);

/// Brings the values to their true scale, or makes them NaN after a failure.
template <class Value>
SHOAL_INLINE void finish_values(const Spectrum<Value>& spectrum, const Scaled<Value>& found) {
  scale(spectrum.values, found.exponent);
  blank_flagged(spectrum.values, found.info);
}

}  // namespace shoal::detail::openmp
