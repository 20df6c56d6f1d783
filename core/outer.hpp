#pragma once

#include <shoal/core/gemm.hpp>

namespace shoal {

struct OuterOptions {
  Coefficient alpha = 1;  ///< With zero, x and y are not read.
  Coefficient beta = 0;   ///< With zero, A is not read.
  /// Gives x·yᴴ.
  bool conjugate = false;

  bool operator==(const OuterOptions&) const = default;
};

namespace detail {

template <class T>
GemmProblem<T> make_outer_problem(const Array<const T>& x_array, const Array<const T>& y_array,
                                  const Array<T>& a_array, const OuterOptions& options);

}  // namespace detail
}  // namespace shoal
