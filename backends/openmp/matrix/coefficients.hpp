// The last step of a product: its sums meet alpha and beta, and are stored.
#pragma once

#include <shoal/backends/openmp/matrix/entries.hpp>
#include <shoal/backends/openmp/simd/streaming.hpp>
#include <shoal/core/gemm.hpp>

namespace shoal::detail::openmp {

template <class T>
class Coefficients {
 public:
  /// With `streams`, C's vectors must be whole and aligned.
  explicit Coefficients(const GemmProblem<T>& problem, bool streams = false)
      : problem_(problem),
        is_plain_(problem.alpha == T(1) && problem.beta == T(0)),
        streams_(streams) {}

  /// C = alpha·sums + beta·C, for rows of `Vectors` vectors, of which the last is masked.
  template <int Vectors, int Bytes, int Count>
  SHOAL_INLINE void finish(Simd<RealOf<T>, Bytes> (&sums)[Count], const Matrix<T>& c,
                           unsigned last_mask) const {
    using Run = Entries<T, Bytes>;
    const auto place = [&](int s) { return &c[s / Vectors] + s % Vectors * Run::count; };
    const auto mask = [&](int s) {
      return s % Vectors + 1 < Vectors ? Run::mask_of(Run::count) : last_mask;
    };
    if (!is_plain_) {
      const typename Run::Signs plain(false, false);
      if (const T alpha = problem_.alpha; alpha != T(1)) {
        SHOAL_UNROLL
        for (auto& sum : sums) sum = Run(sum, plain).times(alpha);
      }
      if (const T beta = problem_.beta; beta != T(0)) {
        SHOAL_UNROLL
        for (int s = 0; s < Count; ++s) {
          Run(Run::load(place(s), mask(s)), plain).add_multiple(sums[s], beta);
        }
      }
    }
    if (streams_) {
      SHOAL_UNROLL
      for (int s = 0; s < Count; ++s) stream(reinterpret_cast<RealOf<T>*>(place(s)), sums[s]);
      return;
    }
    SHOAL_UNROLL
    for (int s = 0; s < Count; ++s) {
      store_masked(reinterpret_cast<RealOf<T>*>(place(s)), mask(s), sums[s]);
    }
  }

 private:
  const GemmProblem<T>& problem_;
  bool is_plain_;
  bool streams_;
};

}  // namespace shoal::detail::openmp
