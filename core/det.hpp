#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct DetOptions {};
struct SlogdetOptions {};

namespace detail {

/// The determinant, or for slogdet its sign and the logarithm of its modulus.
template <class T>
struct DetProblem {
  const char* label;
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> value;
  /// Null, but for slogdet.
  MatrixBatch<RealOf<T>> log_modulus;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
DetProblem<T> make_det_problem(const Array<const T>& a_array, const Array<T>& det_array,
                               const Array<int>& info_array);

template <class T>
DetProblem<T> make_slogdet_problem(const Array<const T>& a_array, const Array<T>& sign_array,
                                   const Array<RealOf<T>>& logabsdet_array,
                                   const Array<int>& info_array);

}  // namespace detail
}  // namespace shoal
