// One matrix of an operand, read in extended precision and as the operation reads it.
#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <shoal/core/options.hpp>

#include "command/operand.hpp"

namespace shoal::command {

/// Its range also holds the squares and products of any doubles, so nothing needs scaling.
using WideReal = long double;
using Wide = std::complex<WideReal>;

/// The square of the modulus, without the root that std::norm may take.
inline WideReal squared(Wide value) {
  return value.real() * value.real() + value.imag() * value.imag();
}

inline Wide load_entry(const Operand& operand, Index offset) {
  switch (operand.scalar) {
    case Scalar::f32:
      return operand.data.as<float>()[offset];
    case Scalar::f64:
      return operand.data.as<double>()[offset];
    case Scalar::c64:
      return operand.data.as<std::complex<float>>()[offset];
    case Scalar::c128:
      return operand.data.as<std::complex<double>>()[offset];
    default:
      return operand.data.as<int>()[offset];
  }
}

/// Copies nothing. A vector is one column, and a scalar is 1×1.
class Matrix {
 public:
  /// The matrix at these coordinates of the broadcast batch.
  Matrix(const Operand& operand, const Shape& coordinates)
      : operand_(&operand),
        rows_{operand.layout.extents[Layout::rows], operand.layout.strides[Layout::rows]},
        cols_{operand.layout.extents[Layout::cols], operand.layout.strides[Layout::cols]} {
    std::size_t d = max_batch_rank - coordinates.size();
    for (const Index coordinate : coordinates) offset_ += coordinate * operand.layout.strides[d++];
  }

  static Matrix identity(Index order) { return Matrix(order); }

  [[nodiscard]] Scalar scalar() const { return operand_->scalar; }
  [[nodiscard]] Index rows() const { return rows_.extent; }
  [[nodiscard]] Index cols() const { return cols_.extent; }
  [[nodiscard]] bool empty() const { return rows() == 0 || cols() == 0; }

  [[nodiscard]] WideReal frobenius_norm() const {
    WideReal sum = 0;
    for (Index i = 0; i < rows(); ++i) {
      for (Index j = 0; j < cols(); ++j) sum += squared((*this)(i, j));
    }
    return std::sqrt(sum);
  }

  [[nodiscard]] WideReal norm_of_row(Index i) const {
    WideReal sum = 0;
    for (Index j = 0; j < cols(); ++j) sum += squared((*this)(i, j));
    return std::sqrt(sum);
  }

  /// The top left corner.
  [[nodiscard]] Matrix leading(Index row_count, Index col_count) const {
    Matrix result = *this;
    result.rows_.extent = row_count;
    result.cols_.extent = col_count;
    return result;
  }

  /// Row i is this matrix's row order[i]. The order must outlive the result.
  [[nodiscard]] Matrix with_row_order(const std::vector<Index>& order) const {
    Matrix result = *this;
    result.rows_.order = order.data();
    return result;
  }

  /// The square matrix with this vector on its diagonal.
  [[nodiscard]] Matrix as_diagonal() const {
    Matrix result = *this;
    result.form_ = Form::diagonal;
    result.cols_ = {rows(), 0};
    return result;
  }

  [[nodiscard]] Matrix adjoint() const {
    Matrix result = *this;
    std::swap(result.rows_, result.cols_);
    result.conjugated_ = !conjugated_;
    result.lower_ = !lower_;
    return result;
  }

  /// Zeros in place of the other triangle.
  [[nodiscard]] Matrix triangular(Triangle triangle, bool unit_diagonal = false) const {
    return with_form(unit_diagonal ? Form::unit_triangular : Form::triangular, triangle);
  }

  /// This triangle's mirror image in place of the other, and a real diagonal.
  [[nodiscard]] Matrix hermitian(Triangle triangle) const {
    return with_form(Form::hermitian, triangle);
  }

  Wide operator()(Index i, Index j) const {
    if (form_ == Form::identity) return i == j ? 1 : 0;
    if (form_ == Form::diagonal) return i == j ? stored(i, i) : 0;
    if (form_ == Form::general || (lower_ ? i > j : i < j)) return stored(i, j);
    if (form_ == Form::hermitian) return i == j ? stored(i, i).real() : std::conj(stored(j, i));
    if (i != j) return 0;
    return form_ == Form::unit_triangular ? 1 : stored(i, i);
  }

 private:
  enum class Form : std::uint8_t {
    general,
    triangular,
    unit_triangular,
    hermitian,
    diagonal,
    identity
  };

  struct Axis {
    Index extent;
    Index stride;
    const Index* order = nullptr;

    [[nodiscard]] Index offset(Index i) const { return (order == nullptr ? i : order[i]) * stride; }
  };

  explicit Matrix(Index order) : rows_{order, 0}, cols_{order, 0}, form_(Form::identity) {}

  [[nodiscard]] Matrix with_form(Form form, Triangle triangle) const {
    Matrix result = *this;
    result.form_ = form;
    result.lower_ = triangle == Triangle::lower;
    return result;
  }

  [[nodiscard]] Wide stored(Index i, Index j) const {
    const Wide value = load_entry(*operand_, offset_ + rows_.offset(i) + cols_.offset(j));
    return conjugated_ ? std::conj(value) : value;
  }

  const Operand* operand_ = nullptr;
  Axis rows_;
  Axis cols_;
  Index offset_ = 0;
  Form form_ = Form::general;
  bool lower_ = true;
  bool conjugated_ = false;
};

}  // namespace shoal::command
