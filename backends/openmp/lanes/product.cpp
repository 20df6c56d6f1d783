#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/lanes/product_tiles.hpp>

namespace shoal::detail::openmp {

template <class Value>
SHOAL_FLATTEN void multiply(const Matrix<Value>& a, const Matrix<Value>& b,
                            const Matrix<Value>& c) {
  update_in_tiles<Update::assign>(a, b, c, [](int) {});
}

template <class Value>
SHOAL_FLATTEN void subtract_products(const Matrix<Value>& a, const Matrix<Value>& b,
                                     const Matrix<Value>& c) {
  update_in_tiles<Update::subtract>(a, b, c, [](int) {});
}

SHOAL_INSTANTIATE_IN_LANES(multiply)
SHOAL_INSTANTIATE_IN_LANES(subtract_products)

}  // namespace shoal::detail::openmp
