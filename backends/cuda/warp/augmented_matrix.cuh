// A tiny linear system in one warp's registers, a lane to each column of [A | B].
#pragma once

#include <cstring>

#include <shoal/backends/cuda/thread/elimination.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::cuda {

/// A has the first N lanes and B the others, both padded with zeros. Every entry meets the very
/// arithmetic that InRegisters gives it. The whole warp calls each function.
template <class T, int N>
struct AugmentedMatrix {
  T column[N];

  /// Turns A into U, with anything below the diagonal, and B into L⁻¹PB.
  SHOAL_DEVICE void eliminate() {
    SHOAL_UNROLL
    for (int k = 0; k + 1 < N; ++k) {
      // Every lane repeats the search and the divisions, so a step waits for only one exchange.
      T candidates[N];
      SHOAL_UNROLL
      for (int i = k; i < N; ++i) candidates[i] = Warp::broadcast(column[i], k);
      const auto [row, size] = find_pivot_alone<N>(k, N, [&](int i) { return candidates[i]; });
      SHOAL_UNROLL
      for (int i = k + 1; i < N; ++i) {
        exchange_if(i == row, candidates[k], candidates[i]);
        exchange_if(i == row, column[k], column[i]);
      }

      const PivotDivisor<T> divisor(candidates[k], {size_key(size)});
      SHOAL_UNROLL
      for (int i = k + 1; i < N; ++i)
        subtract_product(column[i], divisor.divide(candidates[i]), column[k]);
    }
  }

  /// In a lane of A, its entry of the diagonal.
  SHOAL_DEVICE T own_pivot() const {
    T pivot = column[0];
    SHOAL_UNROLL
    for (int i = 1; i < N; ++i) pivot = i == Warp::rank() ? column[i] : pivot;
    return pivot;
  }

  /// After `eliminate`, gives a lane of B its column of X. A lane of A supplies its pivot.
  SHOAL_DEVICE void substitute(const Divisor<T>& pivot, T (&x)[N]) const {
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) x[i] = column[i];
    SHOAL_UNROLL
    for (int j = N - 1; j >= 0; --j) {
      x[j] = broadcast(pivot, j).divide(x[j]);
      SHOAL_UNROLL
      for (int i = 0; i < j; ++i) subtract_product(x[i], Warp::broadcast(column[i], j), x[j]);
    }
  }

 private:
  static SHOAL_DEVICE Divisor<T> broadcast(Divisor<T> divisor, int lane) {
    int words[sizeof(divisor) / sizeof(int)];
    std::memcpy(words, &divisor, sizeof(divisor));
    SHOAL_UNROLL
    for (int& word : words) word = Warp::broadcast(word, lane);
    std::memcpy(&divisor, words, sizeof(divisor));
    return divisor;
  }
};

}  // namespace shoal::detail::cuda
