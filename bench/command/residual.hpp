// How far two products of matrices are from equal.
#pragma once

#include <initializer_list>

#include "command/matrix.hpp"

namespace shoal::command {

/// The worst relative difference among the comparisons made so far.
class Residual {
 public:
  using Product = std::initializer_list<Matrix>;

  /// The multiply-adds that a whole run spends on checking: about a tenth of a second.
  static constexpr Index budget = Index{1} << 23;

  /// Measures ‖left − right‖ / (‖left₁‖·‖left₂‖… + ‖right₁‖·‖right₂‖…) in the Frobenius norm. If
  /// that alone would exceed the budget, it takes evenly spaced columns. A difference up to
  /// `allowance` is intended, and only the excess counts.
  void compare(Product left, Product right, WideReal allowance = 0);

  /// Compares Qᴴ·Q with the identity.
  void compare_with_orthonormal(const Matrix& q) {
    compare({q.adjoint(), q}, {Matrix::identity(q.cols())});
  }

  /// Takes in a relative error that was measured in another way, at this many multiply-adds.
  void record(WideReal relative, Index work);

  /// Calls `check(i)` for every row, or for evenly spaced ones if that would exceed the budget.
  template <class Check>
  void for_some_rows(Index rows, Index work_per_row, const Check& check) {
    if (rows == 0 || work_per_row == 0) return;
    const Index step =
        detail::divide_rounding_up(rows, detail::larger<Index>(budget / work_per_row, 1));
    skipped_rows_ = skipped_rows_ || step > 1;
    for (Index i = step / 2; i < rows; i += step, work_ += work_per_row) check(i);
  }

  /// For a check that is far over the budget, and cannot be sampled.
  void give_up() { gave_up_ = true; }

  /// NaN once any comparison has met NaN or infinity.
  [[nodiscard]] double worst() const { return worst_; }
  [[nodiscard]] Index work() const { return work_; }
  [[nodiscard]] bool skipped_columns() const { return skipped_columns_; }
  [[nodiscard]] bool skipped_rows() const { return skipped_rows_; }
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  double worst_ = 0;
  Index work_ = 0;
  bool skipped_columns_ = false;
  bool skipped_rows_ = false;
  bool gave_up_ = false;
};

}  // namespace shoal::command
