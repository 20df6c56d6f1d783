// Products in register tiles. Each entry takes its terms in order, one after another.
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>

namespace shoal::detail::openmp {

/// C = A·B
template <class Value>
void multiply(Matrix<Value> a, Matrix<Value> b, Matrix<Value> c);

/// C = C − A·B, with B conjugated if its flag says so.
template <class Value>
void subtract_products(Matrix<Value> a, Matrix<Value> b, Matrix<Value> c);

}  // namespace shoal::detail::openmp
