#include <shoal/backends/openmp/lanes/cholesky.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>

namespace shoal::detail::openmp {

template <class Value>
SHOAL_FLATTEN void cholesky_in_panels(const Matrix<Value>& a) {
  in_pieces<block_order>(a.cols, [&](Index j, auto cols) {
    const Matrix<Value> panel = a.block(j, j, a.rows, cols);
    if (j > 0) {
      zero_above_diagonal(panel.top_rows(cols));  // The update takes whole rows.
      const Matrix<Value> left = a.block(j, 0, a.rows, j);
      subtract_products(left, left.top_rows(cols).adjoint(), panel);
    }
    cholesky_panel<cols>(panel);
  });
}

SHOAL_INSTANTIATE_IN_LANES(cholesky_in_panels)

}  // namespace shoal::detail::openmp
