#include "command/determinant.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace shoal::command {
namespace {

/// An elimination cannot be sampled, and one of this order takes about a second.
constexpr Index largest_order = 512;

Index elimination_work(Index n) { return n * n * n / 2 + 16 * n; }

struct Limits {
  WideReal epsilon;
  WideReal smallest;
  WideReal largest;

  template <class Real>
  static Limits of() {
    using Standard = std::numeric_limits<Real>;
    return {Standard::epsilon(), Standard::denorm_min(), Standard::max()};
  }
};

Limits limits_of(Scalar scalar) {
  return traits_of(scalar).real == Scalar::f32 ? Limits::of<float>() : Limits::of<double>();
}

using Rows = std::vector<std::vector<Wide>>;

Rows copy_rows(const Matrix& a) {
  Rows rows(a.rows(), std::vector<Wide>(a.cols()));
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j) rows[i][j] = a(i, j);
  }
  return rows;
}

/// The row and column of the largest entry from (k, k) onwards.
std::pair<Index, Index> find_pivot(const Rows& rows, Index k) {
  std::pair<Index, Index> place{k, k};
  WideReal largest = 0;
  for (Index i = k; i < std::ssize(rows); ++i) {
    for (Index j = k; j < std::ssize(rows); ++j) {
      if (squared(rows[i][j]) <= largest) continue;
      largest = squared(rows[i][j]);
      place = {i, j};
    }
  }
  return place;
}

/// Numbers whose product is the determinant. Complete pivoting makes their moduli estimates of the
/// singular values.
std::vector<Wide> signed_pivots(const Matrix& a) {
  const Index n = a.rows();
  Rows rows = copy_rows(a);
  std::vector<Wide> pivots(n);
  for (Index k = 0; k < n; ++k) {
    const auto [pivot_row, pivot_col] = find_pivot(rows, k);
    std::swap(rows[k], rows[pivot_row]);
    for (std::vector<Wide>& row : rows) std::swap(row[k], row[pivot_col]);
    const Wide pivot = rows[k][k];
    if (pivot == Wide(0)) break;
    const bool swapped_once = (pivot_row == k) != (pivot_col == k);
    pivots[k] = swapped_once ? -pivot : pivot;
    for (Index i = k + 1; i < n; ++i) {
      const Wide multiplier = rows[i][k] / pivot;
      for (Index j = k + 1; j < n; ++j) rows[i][j] -= multiplier * rows[k][j];
    }
  }
  return pivots;
}

/// The true determinant, in units of its sensitivity. It works with logarithms, since even WideReal
/// cannot hold every determinant.
class Reference {
 public:
  explicit Reference(const Matrix& a) {
    const Limits limits = limits_of(a.scalar());
    const WideReal norm = std::max(a.frobenius_norm(), limits.smallest);
    WideReal condition = 1;
    for (const Wide pivot : signed_pivots(a)) {
      // Rounding may turn a zero pivot into one of this size.
      const WideReal modulus = std::abs(pivot) + limits.epsilon * norm;
      value_ *= pivot / modulus;
      log_unit_ += std::log(modulus);
      condition += norm / modulus;
    }
    value_ /= condition;
    log_unit_ += std::log(condition);
  }

  [[nodiscard]] Wide value() const { return value_; }

  [[nodiscard]] WideReal exp_in_units(WideReal logarithm) const {
    return std::exp(logarithm - log_unit_);
  }

  [[nodiscard]] WideReal in_units(WideReal x) const {
    return std::copysign(exp_in_units(std::log(std::abs(x))), x);
  }

 private:
  Wide value_ = 1;
  WideReal log_unit_ = 0;
};

}  // namespace

void check_determinant(Residual& residual, const Matrix& a, Wide determinant) {
  if (a.rows() > largest_order) return residual.give_up();
  const Reference reference(a);
  const Limits limits = limits_of(a.scalar());
  // The distance from the true part to the nearest number that would be stored as the found one.
  const auto error = [&](WideReal found, WideReal truth) {
    const WideReal distance =
        std::isinf(found)
            ? reference.in_units(limits.largest) - (found > 0 ? truth : -truth)
            : std::abs(reference.in_units(found) - truth) - reference.in_units(limits.smallest);
    return std::max<WideReal>(distance, 0);
  };
  residual.record(std::hypot(error(determinant.real(), reference.value().real()),
                             error(determinant.imag(), reference.value().imag())),
                  elimination_work(a.rows()));
}

void check_log_determinant(Residual& residual, const Matrix& a, Wide sign, WideReal log_modulus) {
  if (a.rows() > largest_order) return residual.give_up();
  const Reference reference(a);
  const Wide found = sign * reference.exp_in_units(log_modulus);
  // Merely storing a logarithm changes its number by ε times that logarithm.
  const WideReal storage = found == Wide(0) ? 0 : std::abs(found * log_modulus);
  residual.record(std::abs(found - reference.value()) / (1 + storage), elimination_work(a.rows()));
}

}  // namespace shoal::command
