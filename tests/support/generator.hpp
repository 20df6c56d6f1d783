// Seeded test matrices, already rounded to the type under test.
#pragma once

#include <cstdint>

#include <shoal/core/random.hpp>

#include "support/precision.hpp"

namespace shoal::test {

class Generator {
 public:
  explicit Generator(Precision precision, std::uint64_t seed = 1)
      : precision_(precision), key_(seed) {}

  [[nodiscard]] Precision precision() const { return precision_; }

  /// In [0, bound).
  int integer(int bound);

  Dense general(int rows, int cols);
  Matrices general(int count, int rows, int cols);

  /// U·diag(values)·Vᴴ, for random unitary U and V.
  Dense with_singular_values(int rows, int cols, const std::vector<Real>& values);
  /// Q·diag(values)·Qᴴ, exactly Hermitian.
  Dense with_eigenvalues(const std::vector<Real>& values);

  Dense positive_definite(int n, Real condition = 100, Real scale = 1);
  /// Well conditioned, with or without its diagonal.
  Dense lower_triangular(int n);

 private:
  /// A random unit vector. A few reflections mix well enough, and cost only O(n²) each.
  Dense direction(int n);

  Precision precision_;
  detail::RandomKey key_;
  Index drawn_ = 0;
};

/// From `scale` down to `scale / condition`, in equal ratios.
std::vector<Real> geometric_spectrum(int n, Real condition, Real scale = 1);

}  // namespace shoal::test
