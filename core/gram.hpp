#pragma once

#include <shoal/core/gemm.hpp>

namespace shoal {

/// The vectors whose inner products make the matrix: Aᴴ·A for columns, and A·Aᴴ for rows.
enum class GramOf { columns, rows };

struct GramOptions {
  GramOf of = GramOf::columns;

  bool operator==(const GramOptions&) const = default;
};

namespace detail {

/// A product, whose lower triangle is then mirrored, since rounding can leave it a little off
/// Hermitian.
template <class T>
struct GramProblem {
  static constexpr const char* label = "shoal::gram";

  GemmProblem<T> product;
  BatchShape batch = product.batch;

  [[nodiscard]] bool has_work() const { return product.has_work(); }
};

template <class T>
GramProblem<T> make_gram_problem(const Array<const T>& a_array, const Array<T>& g_array,
                                 const GramOptions& options);

}  // namespace detail
}  // namespace shoal
