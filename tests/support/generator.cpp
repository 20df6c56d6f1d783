#include "support/generator.hpp"

#include <cmath>

namespace shoal::test {
namespace {

constexpr int reflections = 3;

Dense reflect(const Dense& direction, const Dense& a) {
  return a - direction * (Number(2) * (direction.adjoint() * a));
}

Dense with_diagonal_values(int rows, int cols, const std::vector<Real>& values) {
  return Dense::tabulate(rows, cols, [&](int i, int j) { return i == j ? values.at(i) : 0; });
}

}  // namespace

int Generator::integer(int bound) {
  return static_cast<int>((key_[drawn_++].uniform<double>() + 1) / 2 * bound);
}

Dense Generator::general(int rows, int cols) {
  const detail::RandomKey matrix = key_[drawn_++];
  return precision_.round(Dense::tabulate(rows, cols, [&](int i, int j) {
    const auto entry = matrix[i][j].uniform<detail::Complex<double>>();
    return Number(entry.re, entry.im);
  }));
}

Matrices Generator::general(int count, int rows, int cols) {
  return batch_of(count, [&](int) { return general(rows, cols); });
}

Dense Generator::direction(int n) {
  const Dense v = general(n, 1);
  return n == 0 ? v : Number(1 / std::sqrt((v.adjoint() * v).norm())) * v;
}

Dense Generator::with_singular_values(int rows, int cols, const std::vector<Real>& values) {
  Dense a = with_diagonal_values(rows, cols, values);
  for (int step = 0; step < reflections; ++step) {
    const Dense left = direction(rows);
    a = reflect(direction(cols), reflect(left, a).adjoint()).adjoint();
  }
  return precision_.round(a);
}

Dense Generator::with_eigenvalues(const std::vector<Real>& values) {
  const int n = static_cast<int>(values.size());
  Dense a = with_diagonal_values(n, n, values);
  for (int step = 0; step < reflections; ++step) {
    const Dense v = direction(n);
    a = reflect(v, reflect(v, a).adjoint());
  }
  return precision_.round(Number(0.5) * (a + a.adjoint()));
}

Dense Generator::positive_definite(int n, Real condition, Real scale) {
  return with_eigenvalues(geometric_spectrum(n, condition, scale));
}

Dense Generator::lower_triangular(int n) {
  Dense a = Number(Real(2) / std::max(n, 2)) * general(n, n).lower();
  const Dense diagonal = general(n, 1);
  for (int i = 0; i < n; ++i) a(i, i) = diagonal(i, 0) + Real(i % 2 == 0 ? 3 : -3);
  return precision_.round(a);
}

std::vector<Real> geometric_spectrum(int n, Real condition, Real scale) {
  std::vector<Real> values(n);
  for (int i = 0; i < n; ++i) {
    values[i] = scale * std::pow(condition, -Real(i) / std::max(n - 1, 1));
  }
  return values;
}

}  // namespace shoal::test
