#include "harness/residuals.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

#include "harness/spectrum.hpp"

namespace shoal::bench {
namespace {

using Entry = Matrix::Entry;

constexpr double plainly_wrong = std::numeric_limits<double>::infinity();

/// An exact result is right even where the operands are zero.
double relative(double error, double scale) { return error == 0 ? 0 : error / scale; }

Matrix unit_lower(const Matrix& a) {
  return {a.rows(), a.cols(), [&](int i, int j) { return i > j ? a(i, j) : i == j ? 1.0 : 0.0; }};
}

/// diag(values)·x.
Matrix scaled(const Matrix& values, const Matrix& x) {
  return {x.rows(), x.cols(), [&](int i, int j) { return values(i, 0) * x(i, j); }};
}

std::vector<double> real_parts(const Matrix& vector) {
  std::vector<double> parts(vector.rows());
  for (int i = 0; i < vector.rows(); ++i) parts[i] = vector(i, 0).real();
  return parts;
}

double loss_of_orthogonality(const Matrix& q) {
  const Matrix x = probe(q.cols());
  return norm(adjoint(q) * (q * x) - x) / norm(x);
}

/// Pivoting keeps multipliers within 1, or within √2 if it compares |re| + |im|.
bool was_pivoted(const Matrix& lower) {
  constexpr double largest_square = 2.01;
  for (int i = 0; i < lower.rows(); ++i) {
    for (int j = 0; j < i; ++j) {
      if (std::norm(lower(i, j)) > largest_square) return false;
    }
  }
  return true;
}

/// P·a, or nothing if a pivot is out of range.
std::optional<Matrix> with_rows_swapped(const Matrix& a, const Matrix& pivots, int first_row) {
  const int n = a.rows();
  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  for (int k = 0; k < n; ++k) {
    const double other = pivots(k, 0).real() - first_row;
    if (other < k || other >= n) return std::nullopt;
    std::swap(order[k], order[static_cast<int>(other)]);
  }
  return Matrix(n, a.cols(), [&](int i, int j) { return a(order[i], j); });
}

double reflectors_residual(const Matrix& a, const Matrix& factors, const Matrix& taus,
                           const Conventions& conventions) {
  const Matrix reflectors = unit_lower(factors);
  const int m = a.rows();
  const Matrix x = probe(a.cols());
  Matrix product = triangle_of(factors, Triangle::upper) * x;
  const double length = norm(product);
  for (int k = a.cols() - 1; k >= 0; --k) {
    const Entry tau = conventions.reciprocal_tau ? 1.0 / taus(k, 0) : taus(k, 0);
    const Matrix v(m, 1, [&](int i, int /*j*/) { return reflectors(i, k); });
    const Entry weight = tau * (adjoint(v) * product)(0, 0);
    product = Matrix(m, 1, [&](int i, int j) { return product(i, j) - weight * v(i, j); });
  }
  const double stretch = std::abs(norm(product) - length);  // None, if Q is unitary.
  return relative(norm(a * x - product) + stretch, norm(a));
}

}  // namespace

double product_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& b = sample.before[1];
  const Matrix& c = sample.after[2];
  const Matrix x = probe(c.cols());
  return relative(norm(c * x - a * (b * x)), norm(a) * norm(b));
}

double cholesky_residual(const Sample& sample) {
  const Triangle triangle = sample.conventions.triangle;
  const Matrix& a = sample.before[0];
  const Matrix factor = triangle_of(sample.after[0], triangle);
  const Matrix x = probe(a.cols());
  const Matrix product =
      triangle == Triangle::lower ? factor * (adjoint(factor) * x) : adjoint(factor) * (factor * x);
  return norm(a * x - product) / norm(a);
}

double solve_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& b = sample.before[1];
  const Matrix& x = sample.after[1];
  return relative(norm(b - a * x), norm(a) * norm(x));
}

double lu_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix lower = unit_lower(sample.after[0]);
  const Matrix upper = triangle_of(sample.after[0], Triangle::upper);
  const Matrix x = probe(a.cols());
  const auto permuted = with_rows_swapped(a * x, sample.after[1], sample.conventions.first_row);
  if (!permuted || !was_pivoted(lower)) return plainly_wrong;
  return norm(*permuted - lower * (upper * x)) / norm(a);
}

double lu_solve_residual(const Sample& sample) {
  const Matrix lower = unit_lower(sample.before[0]);
  const Matrix upper = triangle_of(sample.before[0], Triangle::upper);
  const Matrix& x = sample.after[3];
  const auto permuted = with_rows_swapped(sample.before[2], sample.before[1], /*first_row=*/0);
  if (!permuted) return plainly_wrong;
  return norm(*permuted - lower * (upper * x)) / (norm(lower) * norm(upper) * norm(x));
}

double inv_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& inverse = sample.after[0];
  const Matrix x = probe(a.cols());
  // A stable method promises a small residual on one side only.
  return std::min(norm(a * (inverse * x) - x), norm(inverse * (a * x) - x)) /
         (norm(a) * norm(inverse));
}

double qr_residual(const Sample& sample) {
  return reflectors_residual(sample.before[0], sample.after[0], sample.after[1],
                             sample.conventions);
}

double qr_compact_residual(const Sample& sample) {
  return reflectors_residual(sample.before[0], sample.after[1], sample.after[2],
                             sample.conventions);
}

double qr_thin_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& q = sample.after[1];
  const Matrix& r = sample.after[2];
  if (norm(r - triangle_of(r, Triangle::upper)) != 0) return plainly_wrong;
  const Matrix x = probe(a.cols());
  return norm(a * x - q * (r * x)) / norm(a) + loss_of_orthogonality(q);
}

double lstsq_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& b = sample.before[1];
  const Matrix x = block(sample.after[1], 0, 0, a.cols(), b.cols());
  // A random matrix has full rank, so the normal equations have no other solution.
  const double rank = sample.after[2](0, 0).real();
  if (!sample.conventions.assumes_full_rank && rank != a.cols()) return plainly_wrong;
  return norm(adjoint(a) * (b - a * x)) / (norm(a) * (norm(a) * norm(x) + norm(b)));
}

double eigh_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& v = sample.after[0];
  const Matrix& w = sample.after[1];
  if (!std::ranges::is_sorted(real_parts(w))) return plainly_wrong;
  const Matrix x = probe(a.cols());
  return relative(norm(a * (v * x) - v * scaled(w, x)), norm(a)) + loss_of_orthogonality(v);
}

double eigvalsh_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  return norm(sample.after[1] - eigenvalues(a)) / norm(a);
}

double svd_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  const Matrix& u = sample.after[1];
  const Matrix& s = sample.after[2];
  const Matrix vh = sample.conventions.v_for_vh ? adjoint(sample.after[3]) : sample.after[3];
  const std::vector<double> values = real_parts(s);
  if (!std::ranges::is_sorted(values, std::greater()) || values.back() < 0) return plainly_wrong;
  const Matrix x = probe(a.cols());
  return relative(norm(a * x - u * scaled(s, vh * x)), norm(a)) + loss_of_orthogonality(u) +
         loss_of_orthogonality(vh);
}

double svdvals_residual(const Sample& sample) {
  const Matrix& a = sample.before[0];
  return norm(sample.after[1] - singular_values(a)) / norm(a);
}

double copy_residual(const Sample& sample) {
  return norm(sample.after[1] - sample.before[0]) == 0 ? 0 : plainly_wrong;
}

}  // namespace shoal::bench
