#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct TraceOptions {};

namespace detail {

/// The sum of the diagonal.
template <class T>
struct TraceProblem {
  static constexpr const char* label = "shoal::trace";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> result;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
TraceProblem<T> make_trace_problem(const Array<const T>& a_array, const Array<T>& result_array);

}  // namespace detail
}  // namespace shoal
