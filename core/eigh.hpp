#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct EighOptions {
  Triangle triangle = Triangle::lower;

  bool operator==(const EighOptions&) const = default;
};

struct EigvalshOptions {
  Triangle triangle = Triangle::lower;

  bool operator==(const EigvalshOptions&) const = default;
};

namespace detail {

/// A = V·diag(w)·Vᴴ, from A's lower triangle. For eigvalsh, V is empty.
template <class T>
struct EighProblem {
  const char* label;
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<RealOf<T>> w;
  MatrixBatch<T> v;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
EighProblem<T> make_eigh_problem(const Array<const T>& a_array, const Array<RealOf<T>>& w_array,
                                 const Array<T>& v_array, const Array<int>& info_array,
                                 const EighOptions& options);

template <class T>
EighProblem<T> make_eigvalsh_problem(const Array<const T>& a_array, const Array<RealOf<T>>& w_array,
                                     const Array<int>& info_array, const EigvalshOptions& options);

}  // namespace detail
}  // namespace shoal
