// Just enough arithmetic to check a result, sharing no code with what is checked.
#pragma once

#include <cmath>
#include <complex>
#include <vector>

#include <shoal/core/options.hpp>

namespace shoal::bench {

class Matrix {
 public:
  using Entry = std::complex<double>;

  Matrix() = default;
  Matrix(int rows, int cols)
      : rows_(rows), cols_(cols), entries_(static_cast<std::size_t>(rows) * cols) {}

  /// The matrix whose entries are `entry(i, j)`.
  template <class Function>
  Matrix(int rows, int cols, const Function& entry) : Matrix(rows, cols) {
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < cols; ++j) entries_[i * cols + j] = entry(i, j);
    }
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  Entry operator()(int i, int j) const { return entries_[i * cols_ + j]; }

 private:
  int rows_ = 0;
  int cols_ = 0;
  std::vector<Entry> entries_;
};

inline Matrix operator*(const Matrix& a, const Matrix& b) {
  return {a.rows(), b.cols(), [&](int i, int j) {
            Matrix::Entry sum;
            for (int k = 0; k < a.cols(); ++k) sum += a(i, k) * b(k, j);
            return sum;
          }};
}

inline Matrix operator-(const Matrix& a, const Matrix& b) {
  return {a.rows(), a.cols(), [&](int i, int j) { return a(i, j) - b(i, j); }};
}

inline Matrix adjoint(const Matrix& a) {
  return {a.cols(), a.rows(), [&](int i, int j) { return std::conj(a(j, i)); }};
}

inline Matrix block(const Matrix& a, int first_row, int first_col, int rows, int cols) {
  return {rows, cols, [&](int i, int j) { return a(first_row + i, first_col + j); }};
}

/// A with zeros outside the triangle.
inline Matrix triangle_of(const Matrix& a, Triangle triangle) {
  return {a.rows(), a.cols(), [&](int i, int j) {
            return (triangle == Triangle::lower ? i >= j : i <= j) ? a(i, j) : Matrix::Entry();
          }};
}

/// The Frobenius norm. The wider type keeps the squares in range.
inline double norm(const Matrix& a) {
  long double sum = 0;
  for (int i = 0; i < a.rows(); ++i) {
    for (int j = 0; j < a.cols(); ++j) sum += std::norm(std::complex<long double>(a(i, j)));
  }
  return static_cast<double>(std::sqrt(sum));
}

/// A vector of irregular entries, each 0.5 to 1.5 in size. An identity between matrices is checked
/// on it, which takes n² operations in place of n³ and still involves every entry.
inline Matrix probe(int n) {
  return {n, 1, [](int i, int /*j*/) {
            const double wave = std::sin(1.0 + i * i);
            return wave + std::copysign(0.5, wave);
          }};
}

}  // namespace shoal::bench
