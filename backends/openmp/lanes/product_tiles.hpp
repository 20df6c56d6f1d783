// The loops of a product in lanes, for the files that compile them.
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>

namespace shoal::detail::openmp {

enum class Update { assign, subtract };

template <Update Kind, class Value>
SHOAL_INLINE void take_term(Value& sum, Value a, Value b) {
  if constexpr (Kind == Update::assign) {
    add_product(sum, a, b);
  } else {
    subtract_product(sum, a, b);
  }
}

template <Update Kind, int Rows, int Cols, class Value>
SHOAL_INLINE void update_tile(const Matrix<Value>& a, const Matrix<Value>& b,
                              const Matrix<Value>& c) {
  Value sums[Rows * Cols];
  SHOAL_UNROLL
  for (int s = 0; s < Rows * Cols; ++s) {
    sums[s] = Kind == Update::assign ? Value(0) : c(s / Cols, s % Cols);
  }
  for (Index p = 0; p < a.cols; ++p) {
    Value row[Cols];
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) row[j] = loaded_once(b(p, j));
    SHOAL_UNROLL
    for (int i = 0; i < Rows; ++i) {
      const Value weight = loaded_once(a(i, p));
      SHOAL_UNROLL
      for (int j = 0; j < Cols; ++j) take_term<Kind>(sums[i * Cols + j], weight, row[j]);
    }
  }
  SHOAL_UNROLL
  for (int s = 0; s < Rows * Cols; ++s) c(s / Cols, s % Cols) = sums[s];
}

/// A strip of B stays in the first-level cache while A passes by. Each tile of C begins with
/// `announce(its size in bytes, as a constant)`.
template <Update Kind, class Value, class Announce>
SHOAL_INLINE void update_in_tiles(const Matrix<Value>& a, const Matrix<Value>& b,
                                  const Matrix<Value>& c, const Announce& announce) {
  in_pieces<tile_cols<Value>>(c.cols, [&](Index j, auto cols) {
    in_pieces<tile_rows<Value>>(c.rows, [&](Index i, auto rows) {
      announce(Constant<rows * cols * sizeof(Value)>());
      update_tile<Kind, rows, cols>(a.from(i, 0), b.from(0, j), c.from(i, j));
    });
  });
}

}  // namespace shoal::detail::openmp
