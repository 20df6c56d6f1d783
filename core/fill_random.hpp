#pragma once

#include <cstdint>

#include <shoal/core/batch.hpp>
#include <shoal/core/random.hpp>

namespace shoal {

enum class RandomKind {
  /// Real and imaginary parts uniform in [−1, 1).
  general,
  /// Hermitian, with a dominant positive diagonal. Either triangle is a well-conditioned
  /// triangular matrix too.
  positive_definite,
};

struct FillRandomOptions {
  std::uint64_t seed = 0;
  RandomKind kind = RandomKind::general;
  /// The index of the first matrix, for making a large batch piece by piece.
  Index first_index = 0;

  bool operator==(const FillRandomOptions&) const = default;
};

namespace detail {

template <class T>
struct FillRandomProblem {
  static constexpr const char* label = "shoal::fill_random";

  BatchShape batch;
  MatrixBatch<T> out;
  FillRandomOptions options;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && out.rows > 0 && out.cols > 0; }

  /// Entry (i, j) of the matrix at this position in the batch.
  SHOAL_INLINE T entry(Index position, Index i, Index j) const {
    const RandomKey matrix = RandomKey(options.seed)[options.first_index + position];
    if (options.kind == RandomKind::general || i > j) return matrix[i][j].uniform<T>();
    if (i < j) return conjugate(matrix[j][i].uniform<T>());
    using Real = RealOf<T>;
    return T(static_cast<Real>(2 * out.rows) + matrix[i][i].uniform<Real>());
  }
};

template <class T>
FillRandomProblem<T> make_fill_random_problem(const Array<T>& out_array, Holds holds,
                                              const FillRandomOptions& options);

}  // namespace detail
}  // namespace shoal
