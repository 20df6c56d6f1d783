#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct SolveOptions {};

namespace detail {

/// X = A⁻¹·B by elimination.
template <class T>
struct SolveProblem {
  static constexpr const char* label = "shoal::solve";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
SolveProblem<T> make_solve_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                   const Array<T>& x_array, const Array<int>& info_array);

}  // namespace detail
}  // namespace shoal
