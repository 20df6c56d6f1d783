#pragma once

#include <shoal/core/complex.hpp>

namespace shoal::detail::lane {

/// C = alpha·A·B + beta·C, on dense matrices stored row after row.
template <class Value>
struct Product {
  int m;
  int n;
  int k;
  Value alpha;
  Value beta;
  bool reads_c;

  SHOAL_INLINE void operator()(const Value* a, const Value* b, Value* c) const {
    int i = 0;
    for (; i + block_rows <= m; i += block_rows) rows<block_rows>(a + i * k, b, c + i * n);
    for (; i < m; ++i) rows<1>(a + i * k, b, c + i * n);
  }

 private:
  // Eight real accumulators hide the latency of a multiply-add, and fit in sixteen registers.
  static constexpr int block_rows = 2;
  static constexpr int block_cols = is_complex<Value> ? 2 : 4;

  template <int Rows>
  SHOAL_INLINE void rows(const Value* a, const Value* b, Value* c) const {
    int j = 0;
    for (; j + block_cols <= n; j += block_cols) block<Rows, block_cols>(a, b + j, c + j);
    for (; j < n; ++j) block<Rows, 1>(a, b + j, c + j);
  }

  template <int Rows, int Cols>
  SHOAL_INLINE void block(const Value* a, const Value* b, Value* c) const {
    Value sums[Rows * Cols];
    SHOAL_UNROLL
    for (int s = 0; s < Rows * Cols; ++s) sums[s] = Value(0);
    for (int p = 0; p < k; ++p) {
      SHOAL_UNROLL
      for (int s = 0; s < Rows * Cols; ++s) {
        add_product(sums[s], a[s / Cols * k + p], b[p * n + s % Cols]);
      }
    }
    SHOAL_UNROLL
    for (int s = 0; s < Rows * Cols; ++s) {
      Value& destination = c[s / Cols * n + s % Cols];
      Value entry = alpha * sums[s];
      if (reads_c) add_product(entry, beta, destination);
      destination = entry;
    }
  }
};

}  // namespace shoal::detail::lane
