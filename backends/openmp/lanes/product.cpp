#include <shoal/backends/openmp/lanes/product.hpp>

namespace shoal::detail::openmp {
namespace {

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

/// A strip of B stays in the first-level cache while A passes by.
template <Update Kind, class Value>
SHOAL_FLATTEN void update(const Matrix<Value>& a, const Matrix<Value>& b, const Matrix<Value>& c) {
  in_pieces<tile_cols<Value>>(c.cols, [&](Index j, auto cols) {
    in_pieces<tile_rows<Value>>(c.rows, [&](Index i, auto rows) {
      update_tile<Kind, rows, cols>(a.from(i, 0), b.from(0, j), c.from(i, j));
    });
  });
}

}  // namespace

template <class Value>
void multiply(const Matrix<Value>& a, const Matrix<Value>& b, const Matrix<Value>& c) {
  update<Update::assign>(a, b, c);
}

template <class Value>
void subtract_products(const Matrix<Value>& a, const Matrix<Value>& b, const Matrix<Value>& c) {
  update<Update::subtract>(a, b, c);
}

SHOAL_INSTANTIATE_IN_LANES(multiply)
SHOAL_INSTANTIATE_IN_LANES(subtract_products)

}  // namespace shoal::detail::openmp
