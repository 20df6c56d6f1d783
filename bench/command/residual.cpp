#include "command/residual.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <limits>
#include <span>
#include <vector>

namespace shoal::command {
namespace {

using Column = std::vector<Wide>;

Column multiply(const Matrix& matrix, const Column& column) {
  Column product(matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    Wide sum = 0;
    for (Index j = 0; j < matrix.cols(); ++j) sum += matrix(i, j) * column[j];
    product[i] = sum;
  }
  return product;
}

/// Forms a product column by column, so that no matrix is ever held in extended precision.
class ProductColumns {
 public:
  explicit ProductColumns(Residual::Product factors)
      : leading_(factors.begin(), factors.size() - 1), last_(*std::prev(factors.end())) {}

  [[nodiscard]] Index work_per_column() const {
    Index work = last_.rows();
    for (const Matrix& factor : leading_) work += factor.rows() * factor.cols();
    return work;
  }

  Column take(Index j) {
    Column column(last_.rows());
    for (Index i = 0; i < last_.rows(); ++i) {
      column[i] = last_(i, j);
      taken_squares_ += squared(column[i]);
    }
    for (std::size_t f = leading_.size(); f-- > 0;) column = multiply(leading_[f], column);
    return column;
  }

  /// The product of the factors' norms, with the last factor cut down to the columns taken.
  [[nodiscard]] WideReal scale() const {
    WideReal product = std::sqrt(taken_squares_);
    for (const Matrix& factor : leading_) product *= factor.frobenius_norm();
    return product;
  }

 private:
  std::span<const Matrix> leading_;
  Matrix last_;
  WideReal taken_squares_ = 0;
};

}  // namespace

void Residual::compare(Product left, Product right, WideReal allowance) {
  const Index rows = left.begin()->rows();
  const Index cols = std::prev(left.end())->cols();
  if (rows == 0 || cols == 0 || std::isnan(worst_)) return;

  ProductColumns left_columns(left);
  ProductColumns right_columns(right);
  constexpr Index overhead = 16;  // A column's allocations, in multiply-adds.
  const Index work = left_columns.work_per_column() + right_columns.work_per_column() + overhead;
  const Index step = detail::divide_rounding_up(cols, std::max<Index>(budget / work, 1));
  skipped_columns_ = skipped_columns_ || step > 1;

  WideReal squares = 0;
  for (Index j = step / 2; j < cols; j += step) {
    const Column a = left_columns.take(j);
    const Column b = right_columns.take(j);
    for (Index i = 0; i < rows; ++i) squares += squared(a[i] - b[i]);
    work_ += work;
    if (!std::isfinite(squares)) return record(squares, 0);
  }
  const WideReal excess = std::sqrt(squares) - allowance;
  if (excess > 0) record(excess / (left_columns.scale() + right_columns.scale()), work);
}

void Residual::record(WideReal relative, Index work) {
  work_ += work;
  worst_ = std::isfinite(relative) ? std::max(worst_, static_cast<double>(relative))
                                   : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace shoal::command
