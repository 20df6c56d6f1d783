#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/options.hpp>

namespace shoal {

struct SpdSolveOptions {
  Triangle triangle = Triangle::lower;

  bool operator==(const SpdSolveOptions&) const = default;
};

namespace detail {

/// X = A⁻¹·B by Cholesky's method, from A's lower triangle.
template <class T>
struct SpdSolveProblem {
  static constexpr const char* label = "shoal::spd_solve";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
SpdSolveProblem<T> make_spd_solve_problem(const Array<const T>& a_array,
                                          const Array<const T>& b_array, const Array<T>& x_array,
                                          const Array<int>& info_array,
                                          const SpdSolveOptions& options);

}  // namespace detail
}  // namespace shoal
