// The reference: plain matrices in extended precision, complex whatever the type under test.
#pragma once

#include <complex>
#include <initializer_list>
#include <iosfwd>
#include <vector>

namespace shoal::test {

using Real = long double;
using Number = std::complex<Real>;

class Dense {
 public:
  Dense() = default;
  Dense(int rows, int cols, Number value = 0);
  /// By rows.
  Dense(std::initializer_list<std::initializer_list<Number>> rows);

  static Dense identity(int n);
  static Dense column(const std::vector<Number>& entries);
  static Dense diagonal(const std::vector<Number>& entries);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  Number& operator()(int i, int j) { return entries_[place(i, j)]; }
  const Number& operator()(int i, int j) const { return entries_[place(i, j)]; }
  [[nodiscard]] const std::vector<Number>& entries() const { return entries_; }

  [[nodiscard]] Dense transposed() const;
  [[nodiscard]] Dense adjoint() const;
  [[nodiscard]] Dense block(int first_row, int first_col, int rows, int cols) const;
  /// The triangle, with `elsewhere` in the other one.
  [[nodiscard]] Dense lower(Number elsewhere = 0) const;
  [[nodiscard]] Dense upper(Number elsewhere = 0) const;
  [[nodiscard]] Dense with_diagonal(Number value) const;
  [[nodiscard]] Dense moduli() const;
  /// Each column times its entry of the column vector `factors`, dropping columns that have none.
  [[nodiscard]] Dense columns_times(const Dense& factors) const;
  /// In the bottom right corner of a larger matrix, to reach the kernels of that size. The rest is
  /// zero, but for `diagonal` on the part of the diagonal before it.
  [[nodiscard]] Dense embedded(int rows, int cols, Number diagonal = 0) const;
  /// In place of the block of an identity of order n that starts at (offset, offset).
  [[nodiscard]] Dense within_identity(int n, int offset) const;

  /// The largest column sum. NaN if any entry is.
  [[nodiscard]] Real norm() const;
  [[nodiscard]] bool all_nan() const;
  /// As ==, and zeros must have the same sign.
  [[nodiscard]] bool has_bits_of(const Dense& other) const;

  /// Exact, except that NaN equals NaN.
  friend bool operator==(const Dense& a, const Dense& b);
  friend Dense operator+(const Dense& a, const Dense& b);
  friend Dense operator-(const Dense& a, const Dense& b);
  friend Dense operator*(const Dense& a, const Dense& b);
  friend Dense operator*(Number factor, const Dense& a);
  friend std::ostream& operator<<(std::ostream& stream, const Dense& a);

  /// The matrix whose entries are `entry(i, j)`.
  template <class Entry>
  static Dense tabulate(int rows, int cols, const Entry& entry) {
    Dense result(rows, cols);
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < cols; ++j) result(i, j) = entry(i, j);
    }
    return result;
  }

 private:
  [[nodiscard]] std::size_t place(int i, int j) const { return std::size_t(i) * cols_ + j; }

  int rows_ = 0;
  int cols_ = 0;
  std::vector<Number> entries_;
};

using Matrices = std::vector<Dense>;

/// `make(0)`, `make(1)`, …
template <class Make>
Matrices batch_of(int count, const Make& make) {
  Matrices batch;
  batch.reserve(count);
  for (int index = 0; index < count; ++index) batch.push_back(make(index));
  return batch;
}

}  // namespace shoal::test
