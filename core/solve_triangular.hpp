#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/options.hpp>

namespace shoal {

struct SolveTriangularOptions {
  Triangle triangle = Triangle::lower;
  Side side = Side::left;
  /// Takes the diagonal to be ones, without reading it.
  bool unit_diagonal = false;

  bool operator==(const SolveTriangularOptions&) const = default;
};

namespace detail {

/// The substitutions to make with a lower triangular L, in this order.
struct Sweeps {
  bool forward;   ///< Solves with L.
  bool backward;  ///< Solves with Lᴴ.
  bool unit_diagonal = false;

  /// The entries of L that they read.
  SHOAL_INLINE Part part() const { return unit_diagonal ? Part::strictly_lower : Part::lower; }
};

/// X = L⁻¹·B, L⁻ᴴ·B or L⁻ᴴ·L⁻¹·B. The last is cholesky_solve, hence the label that varies.
template <class T>
struct SolveTriangularProblem {
  const char* label;
  BatchShape batch;
  MatrixBatch<const T> l;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  Sweeps sweeps;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && x.rows > 0 && x.cols > 0; }
};

template <class T>
SolveTriangularProblem<T> make_solve_triangular_problem(const Array<const T>& a_array,
                                                        const Array<const T>& b_array,
                                                        const Array<T>& x_array,
                                                        const SolveTriangularOptions& options);

}  // namespace detail
}  // namespace shoal
