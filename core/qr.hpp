#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct QrOptions {};
struct QrCompactOptions {};

namespace detail {

/// A = Q·R, thin or full.
template <class T>
struct QrProblem {
  static constexpr const char* label = "shoal::qr";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> q;
  MatrixBatch<T> r;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

/// A = Q·R, with Q as reflectors.
template <class T>
struct QrCompactProblem {
  static constexpr const char* label = "shoal::qr_compact";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> factors;
  MatrixBatch<T> tau;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
QrProblem<T> make_qr_problem(const Array<const T>& a_array, const Array<T>& q_array,
                             const Array<T>& r_array, const Array<int>& info_array);

template <class T>
QrCompactProblem<T> make_qr_compact_problem(const Array<const T>& a_array,
                                            const Array<T>& factors_array,
                                            const Array<T>& tau_array,
                                            const Array<int>& info_array);

}  // namespace detail
}  // namespace shoal
