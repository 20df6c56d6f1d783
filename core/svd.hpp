#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct SvdOptions {};
struct SvdvalsOptions {};

namespace detail {

/// A = U·diag(s)·Vh. For svdvals, U and Vh are empty.
template <class T>
struct SvdProblem {
  const char* label;
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> u;
  MatrixBatch<RealOf<T>> s;
  MatrixBatch<T> vh;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
SvdProblem<T> make_svd_problem(const Array<const T>& a_array, const Array<T>& u_array,
                               const Array<RealOf<T>>& s_array, const Array<T>& vh_array,
                               const Array<int>& info_array);

template <class T>
SvdProblem<T> make_svdvals_problem(const Array<const T>& a_array, const Array<RealOf<T>>& s_array,
                                   const Array<int>& info_array);

}  // namespace detail
}  // namespace shoal
