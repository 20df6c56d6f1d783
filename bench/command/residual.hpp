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
  /// that alone would exceed the budget, it takes evenly spaced columns.
  void compare(Product left, Product right);

  /// NaN once any comparison has met NaN or infinity.
  [[nodiscard]] double worst() const { return worst_; }
  [[nodiscard]] Index work() const { return work_; }
  [[nodiscard]] bool skipped_columns() const { return skipped_columns_; }

 private:
  double worst_ = 0;
  Index work_ = 0;
  bool skipped_columns_ = false;
};

}  // namespace shoal::command
