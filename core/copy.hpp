#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct CopyOptions {};

namespace detail {

/// Entry by entry.
template <class T>
struct CopyProblem {
  static constexpr const char* label = "shoal::copy";

  BatchShape batch;
  MatrixBatch<const T> from;
  MatrixBatch<T> to;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && to.rows > 0 && to.cols > 0; }
};

template <class T>
CopyProblem<T> make_copy_problem(const Array<const T>& from_array, const Array<T>& to_array);

}  // namespace detail
}  // namespace shoal
