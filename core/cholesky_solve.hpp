#pragma once

#include <shoal/core/solve_triangular.hpp>

namespace shoal {

struct CholeskySolveOptions {
  /// The triangle that holds the factor: L of A = L·Lᴴ, or U of A = Uᴴ·U.
  Triangle triangle = Triangle::lower;

  bool operator==(const CholeskySolveOptions&) const = default;
};

namespace detail {

/// A Cholesky solve is two triangular ones, which solve_triangular's kernels make in one launch.
template <class T>
SolveTriangularProblem<T> make_cholesky_solve_problem(const Array<const T>& factor_array,
                                                      const Array<const T>& b_array,
                                                      const Array<T>& x_array,
                                                      const CholeskySolveOptions& options);

}  // namespace detail
}  // namespace shoal
