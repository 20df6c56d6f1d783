#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/lanes/substitution.hpp>

namespace shoal::detail::openmp {

template <class Value>
SHOAL_FLATTEN void solve_lower(const Matrix<Value>& l, const Diagonal<Value>& diagonal,
                               const Matrix<Value>& x) {
  for (Index j = 0; j < x.cols; j += resident_columns<Value>) {
    const Matrix<Value> columns = x.block(0, j, l.rows, resident_columns<Value>);
    in_pieces<block_order>(l.rows, [&]<int N>(Index i, Constant<N>) {
      const Matrix<Value> rows = columns.block(i, 0, N, columns.cols);
      if (i > 0) subtract_products(l.block(i, 0, N, i), columns, rows);
      solve_lower(SmallMatrix<Value, N>{l.from(i, i)}, diagonal.from(i, 0), rows);
    });
  }
}

// By its full type, since the name is overloaded.
#define SHOAL_INSTANTIATE_SOLVE_LOWER(T, ...)                                   \
  template void solve_lower(const Matrix<Lanes<T>>&, const Diagonal<Lanes<T>>&, \
                            const Matrix<Lanes<T>>&);
SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_SOLVE_LOWER, )

}  // namespace shoal::detail::openmp
