#include "harness/spectrum.hpp"

#include <algorithm>
#include <limits>

namespace shoal::bench {
namespace {

/// A real symmetric matrix.
struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> left{0};  ///< Of each diagonal entry.
};

/// H·a, for the reflector H that turns the column x into a multiple of the first axis.
Matrix reflected(const Matrix& x, const Matrix& a) {
  const double length = norm(x);
  if (length == 0) return a;
  const Matrix::Entry lead = x(0, 0) + std::polar(length, std::arg(x(0, 0)));
  const Matrix v(x.rows(), 1, [&](int i, int j) { return i == 0 ? lead : x(i, j); });
  const double tau = 1 / (length * std::abs(lead));
  const Matrix weights = adjoint(v) * a;
  return {a.rows(), a.cols(),
          [&](int i, int j) { return a(i, j) - tau * v(i, 0) * weights(0, j); }};
}

/// By Sylvester's law, the number of negative pivots of T − shift·I.
int count_below(const Tridiagonal& t, double shift) {
  int count = 0;
  double pivot = 1;
  for (std::size_t i = 0; i < t.diagonal.size(); ++i) {
    pivot = t.diagonal[i] - shift - t.left[i] * t.left[i] / pivot;
    if (pivot == 0) pivot = std::numeric_limits<double>::min();
    if (pivot < 0) ++count;
  }
  return count;
}

/// The eigenvalue that has k below it, by bisection. None is larger than `bound` in size.
double eigenvalue(const Tridiagonal& t, int k, double bound) {
  double value = 0;
  for (int bit = 1; bit <= std::numeric_limits<double>::digits; ++bit) {
    value += std::ldexp(count_below(t, value) > k ? -bound : bound, -bit);
  }
  return value;
}

}  // namespace

Matrix eigenvalues(const Matrix& a) {
  Tridiagonal t;
  for (Matrix rest = a; rest.rows() > 0;) {
    const int n = rest.rows() - 1;
    const Matrix below = block(rest, 1, 0, n, 1);
    t.diagonal.push_back(rest(0, 0).real());
    t.left.push_back(norm(below));
    rest = reflected(below, adjoint(reflected(below, block(rest, 1, 1, n, n))));
  }
  const double bound = norm(a);
  return {a.rows(), 1, [&](int k, int /*j*/) { return eigenvalue(t, k, bound); }};
}

Matrix singular_values(const Matrix& a) {
  // The entries of A's bidiagonal form, set beside a zero diagonal, give the eigenvalues ±σ.
  Tridiagonal t;
  for (Matrix rest = a; rest.rows() > 0 && rest.cols() > 0;) {
    const Matrix first = block(rest, 0, 0, rest.rows(), 1);
    t.left.push_back(norm(first));
    rest = adjoint(reflected(first, block(rest, 0, 1, rest.rows(), rest.cols() - 1)));
  }
  t.diagonal.resize(t.left.size());
  const int last = static_cast<int>(t.diagonal.size()) - 1;
  const double bound = norm(a);
  return {std::min(a.rows(), a.cols()), 1,
          [&](int k, int /*j*/) { return eigenvalue(t, last - k, bound); }};
}

}  // namespace shoal::bench
