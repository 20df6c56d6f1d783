#include "support/precision.hpp"

#include <algorithm>

namespace shoal::test {

Dense Precision::round(const Dense& a) const {
  const auto round_part = [&](Real x) -> Real {
    return is_single ? static_cast<float>(x) : static_cast<double>(x);
  };
  return Dense::tabulate(a.rows(), a.cols(), [&](int i, int j) {
    return Number(round_part(a(i, j).real()), is_complex ? round_part(a(i, j).imag()) : 0);
  });
}

Real Precision::ratio(Real error, int n, Real scale) const {
  return error == 0 ? 0 : error / (std::max(n, 1) * epsilon() * scale);
}

Real Precision::solve_ratio(const Dense& a, const Dense& x, const Dense& b) const {
  return ratio((a * x - b).norm(), std::max(a.rows(), a.cols()), a.norm() * x.norm());
}

Real Precision::difference_ratio(const Dense& actual, const Dense& expected) const {
  return ratio((actual - expected).norm(), std::max(expected.rows(), expected.cols()),
               expected.norm());
}

Real Precision::orthogonality_ratio(const Dense& q) const {
  return ratio((Dense::identity(q.cols()) - q.adjoint() * q).norm(), q.rows(), 1);
}

bool Precision::agree(const Dense& actual, const Dense& expected) const {
  Real largest = 0;
  for (const Number& entry : expected.entries()) largest = std::max(largest, std::abs(entry));
  const Dense errors = actual - expected;
  return std::all_of(errors.entries().begin(), errors.entries().end(),
                     [&](Number error) { return std::abs(error) <= 16 * epsilon() * largest; });
}

}  // namespace shoal::test
