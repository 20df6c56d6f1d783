#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct LuSolveOptions {
  Op op = Op::plain;

  bool operator==(const LuSolveOptions&) const = default;
};

namespace detail {

/// X = op(A)⁻¹·B, from the factors of A.
template <class T>
struct LuSolveProblem {
  static constexpr const char* label = "shoal::lu_solve";

  BatchShape batch;
  MatrixBatch<const T> factors;
  MatrixBatch<const int> pivots;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  Op op;
  /// The number that `pivots` gives the first row, which is 1 for Fortran.
  int pivot_base = 0;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && x.rows > 0 && x.cols > 0; }
};

template <class T>
LuSolveProblem<T> make_lu_solve_problem(const Array<const T>& factors_array,
                                        const Array<const int>& pivots_array,
                                        const Array<const T>& b_array, const Array<T>& x_array,
                                        const LuSolveOptions& options);

}  // namespace detail
}  // namespace shoal
