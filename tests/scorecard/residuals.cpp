// Results that are nearly right, or right in all but one respect, must still fail their check.
#include "harness/residuals.hpp"

#include <numbers>

#include "harness/spectrum.hpp"
#include "support/catch.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr double tolerance = 1e-14;

Matrix from_rows(int cols, const std::vector<double>& entries) {
  const int rows = static_cast<int>(entries.size()) / cols;
  return {rows, cols, [&](int i, int j) { return entries[i * cols + j]; }};
}

Matrix column(const std::vector<double>& entries) { return from_rows(1, entries); }

/// The Fourier matrix, which is dense, complex and unitary.
Matrix unitary(int n) {
  return {n, n, [=](int i, int j) {
            return std::polar(1 / std::sqrt(n), 2 * std::numbers::pi * (i * j % n) / n);
          }};
}

/// U·diag(values)·Vᴴ. It is Hermitian if it is square.
Matrix with_spectrum(int rows, int cols, const Matrix& values) {
  const Matrix diagonal(rows, cols, [&](int i, int j) { return i == j ? values(i, 0) : 0.0; });
  return unitary(rows) * diagonal * adjoint(unitary(cols));
}

TEST_CASE("The reference finds repeated, tiny and zero values") {
  const Matrix w = column({-3, -3, 0, 1e-10, 2, 5});
  CHECK(norm(eigenvalues(with_spectrum(6, 6, w)) - w) < tolerance * norm(w));
  CHECK(norm(eigenvalues(from_rows(2, {1, 0, 0, 0})) - column({0, 1})) < tolerance);
  CHECK(norm(eigenvalues(column({-2})) - column({-2})) < tolerance);

  const Matrix s = column({4, 4, 1, 1e-10, 0});
  for (const auto& [rows, cols] : {std::pair{5, 5}, {9, 5}, {5, 9}}) {
    CAPTURE(rows, cols);
    CHECK(norm(singular_values(with_spectrum(rows, cols, s)) - s) < tolerance * norm(s));
  }
}

TEST_CASE("Values without vectors must each be right, and in order") {
  const auto passes = [](auto residual, const Matrix& a, const std::vector<double>& values) {
    return residual({{a}, {{}, column(values)}, {}}) < tolerance;
  };
  const Matrix hermitian = with_spectrum(3, 3, column({-3, 1, 2}));
  CHECK(passes(eigvalsh_residual, hermitian, {-3, 1, 2}));
  CHECK_FALSE(passes(eigvalsh_residual, hermitian, {1, 2, -3}));
  CHECK_FALSE(passes(eigvalsh_residual, hermitian, {-2, -1, 3}));  // The same trace and norm.

  const Matrix tall = with_spectrum(5, 3, column({2, 1, 1e-10}));
  CHECK(passes(svdvals_residual, tall, {2, 1, 1e-10}));
  CHECK_FALSE(passes(svdvals_residual, tall, {1, 2, 1e-10}));
  CHECK_FALSE(passes(svdvals_residual, tall, {2, 1, 0}));  // As good as Aᴴ·A would give.
}

TEST_CASE("Q must be orthonormal and R triangular") {
  const auto passes = [](const Matrix& q, const Matrix& r) {
    return qr_thin_residual({{q * r}, {{}, q, r}, {}}) < tolerance;
  };
  const Matrix q = block(unitary(3), 0, 0, 3, 2);
  const Matrix r = from_rows(2, {1, 2, 0, 3});
  CHECK(passes(q, r));
  CHECK_FALSE(passes(q * r, r));
  CHECK_FALSE(passes(q, adjoint(r)));
}

TEST_CASE("Least squares must minimise in every column, and give the rank if it can") {
  const Matrix a = from_rows(2, {1, 0, 0, 1, 1, 1});
  const Matrix b = from_rows(2, {0, 1, 0, 2, 3, 3});
  const auto passes = [&](const std::vector<double>& x, double rank,
                          const Conventions& given = {}) {
    return lstsq_residual({{a, b}, {{}, from_rows(2, x), column({rank})}, given}) < tolerance;
  };
  CHECK(passes({1, 1, 1, 2, 7, 7}, 2));        // The last row is no part of X.
  CHECK_FALSE(passes({0, 1, 0, 2, 7, 7}, 2));  // It solves the first two equations.
  CHECK_FALSE(passes({1, 1, 1, 2 + 1e-10, 7, 7}, 2));
  CHECK_FALSE(passes({1, 1, 1, 2, 7, 7}, 1));
  CHECK(passes({1, 1, 1, 2, 7, 7}, -1, {.assumes_full_rank = true}));
}

}  // namespace
}  // namespace shoal::bench::scorecard
