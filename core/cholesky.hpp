#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/options.hpp>

namespace shoal {

struct CholeskyOptions {
  /// Lower reads A's lower triangle and gives A = L·Lᴴ. Upper reads the upper and gives A = Uᴴ·U.
  Triangle triangle = Triangle::lower;

  bool operator==(const CholeskyOptions&) const = default;
};

namespace detail {

/// A = L·Lᴴ, from A's lower triangle.
template <class T>
struct CholeskyProblem {
  static constexpr const char* label = "shoal::cholesky";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> l;
  MatrixBatch<int> info;
  /// The lower triangle in place, and otherwise all of L, zeros included.
  Part written;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
CholeskyProblem<T> make_cholesky_problem(const Array<const T>& a_array,
                                         const Array<T>& factor_array, const Array<int>& info_array,
                                         const CholeskyOptions& options);

}  // namespace detail
}  // namespace shoal
