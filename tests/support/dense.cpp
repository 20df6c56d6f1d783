#include "support/dense.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <stdexcept>

namespace shoal::test {
namespace {

bool is_nan(Number z) { return std::isnan(z.real()) || std::isnan(z.imag()); }

bool is_real(const Dense& a) {
  return std::ranges::all_of(a.entries(), [](const Number& z) { return z.imag() == 0; });
}

void require(bool shapes_fit) {
  if (!shapes_fit) throw std::logic_error("the reference was given shapes that do not fit");
}

}  // namespace

Dense::Dense(int rows, int cols, Number value)
    : rows_(rows), cols_(cols), entries_(place(rows, 0), value) {}

Dense::Dense(std::initializer_list<std::initializer_list<Number>> rows)
    : rows_(static_cast<int>(rows.size())), cols_(static_cast<int>(rows.begin()->size())) {
  for (const auto& row : rows) entries_.insert(entries_.end(), row);
  require(entries_.size() == place(rows_, 0));
}

Dense Dense::identity(int n) { return Dense(n, n).with_diagonal(1); }

Dense Dense::column(const std::vector<Number>& entries) {
  return tabulate(static_cast<int>(entries.size()), 1, [&](int i, int) { return entries[i]; });
}

Dense Dense::diagonal(const std::vector<Number>& entries) {
  const int n = static_cast<int>(entries.size());
  return tabulate(n, n, [&](int i, int j) { return i == j ? entries[i] : 0; });
}

Dense Dense::transposed() const {
  return tabulate(cols_, rows_, [&](int i, int j) { return (*this)(j, i); });
}

Dense Dense::adjoint() const {
  return tabulate(cols_, rows_, [&](int i, int j) { return std::conj((*this)(j, i)); });
}

Dense Dense::block(int first_row, int first_col, int rows, int cols) const {
  require(first_row + rows <= rows_ && first_col + cols <= cols_);
  return tabulate(rows, cols, [&](int i, int j) { return (*this)(first_row + i, first_col + j); });
}

Dense Dense::lower(Number elsewhere) const {
  return tabulate(rows_, cols_, [&](int i, int j) { return j <= i ? (*this)(i, j) : elsewhere; });
}

Dense Dense::upper(Number elsewhere) const { return transposed().lower(elsewhere).transposed(); }

Dense Dense::with_diagonal(Number value) const {
  return tabulate(rows_, cols_, [&](int i, int j) { return i == j ? value : (*this)(i, j); });
}

Dense Dense::moduli() const {
  return tabulate(rows_, cols_, [&](int i, int j) { return std::abs((*this)(i, j)); });
}

Dense Dense::columns_times(const Dense& factors) const {
  require(factors.rows_ <= cols_);
  return tabulate(rows_, factors.rows_,
                  [&](int i, int j) { return (*this)(i, j) * factors(j, 0); });
}

Dense Dense::embedded(int rows, int cols, Number diagonal) const {
  const int top = rows - rows_;
  const int left = cols - cols_;
  require(top >= 0 && left >= 0);
  return tabulate(rows, cols, [&](int i, int j) {
    if (i >= top && j >= left) return (*this)(i - top, j - left);
    return i == j ? diagonal : 0;
  });
}

Dense Dense::within_identity(int n, int offset) const {
  require(rows_ == cols_ && offset >= 0 && offset + rows_ <= n);
  Dense result = identity(n);
  for (int i = 0; i < rows_; ++i) {
    for (int j = 0; j < cols_; ++j) result(offset + i, offset + j) = (*this)(i, j);
  }
  return result;
}

Real Dense::norm() const {
  Real largest = 0;
  for (int j = 0; j < cols_; ++j) {
    Real sum = 0;
    for (int i = 0; i < rows_; ++i) {
      const Number z = (*this)(i, j);
      sum += std::sqrt(z.real() * z.real() + z.imag() * z.imag());
    }
    if (std::isnan(sum)) return sum;
    largest = std::max(largest, sum);
  }
  return largest;
}

bool Dense::all_nan() const { return std::all_of(entries_.begin(), entries_.end(), is_nan); }

bool Dense::has_bits_of(const Dense& other) const {
  const auto have_same_signs = [](Number x, Number y) {
    return is_nan(x) || (std::signbit(x.real()) == std::signbit(y.real()) &&
                         std::signbit(x.imag()) == std::signbit(y.imag()));
  };
  return *this == other && std::ranges::equal(entries_, other.entries_, have_same_signs);
}

bool operator==(const Dense& a, const Dense& b) {
  return a.rows_ == b.rows_ && a.cols_ == b.cols_ &&
         std::equal(a.entries_.begin(), a.entries_.end(), b.entries_.begin(),
                    [](Number x, Number y) { return x == y || (is_nan(x) && is_nan(y)); });
}

Dense operator+(const Dense& a, const Dense& b) {
  require(a.rows_ == b.rows_ && a.cols_ == b.cols_);
  return Dense::tabulate(a.rows_, a.cols_, [&](int i, int j) { return a(i, j) + b(i, j); });
}

Dense operator-(const Dense& a, const Dense& b) { return a + Number(-1) * b; }

Dense operator*(const Dense& a, const Dense& b) {
  require(a.cols_ == b.rows_);
  const Dense columns = b.transposed();
  // A quarter of the work. Products take most of the tests' time.
  if (is_real(a) && is_real(b)) {
    return Dense::tabulate(a.rows_, b.cols_, [&](int i, int j) {
      Real sum = 0;
      for (int p = 0; p < a.cols_; ++p) sum += a(i, p).real() * columns(j, p).real();
      return sum;
    });
  }
  return Dense::tabulate(a.rows_, b.cols_, [&](int i, int j) {
    // By parts: std::complex's product is a slow library call.
    Real re = 0;
    Real im = 0;
    for (int p = 0; p < a.cols_; ++p) {
      const Number& x = a(i, p);
      const Number& y = columns(j, p);
      re += x.real() * y.real() - x.imag() * y.imag();
      im += x.real() * y.imag() + x.imag() * y.real();
    }
    return Number(re, im);
  });
}

Dense operator*(Number factor, const Dense& a) {
  return Dense::tabulate(a.rows_, a.cols_, [&](int i, int j) { return factor * a(i, j); });
}

std::ostream& operator<<(std::ostream& stream, const Dense& a) {
  constexpr int shown = 4;
  stream << a.rows_ << 'x' << a.cols_ << " matrix ending";
  for (int i = std::max(0, a.rows_ - shown); i < a.rows_; ++i) {
    stream << '\n';
    for (int j = std::max(0, a.cols_ - shown); j < a.cols_; ++j) stream << ' ' << a(i, j);
  }
  return stream;
}

}  // namespace shoal::test
