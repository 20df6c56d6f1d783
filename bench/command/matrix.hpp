// One matrix of an operand, read in extended precision and as the operation reads it.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <shoal/core/options.hpp>

#include "command/operand.hpp"

namespace shoal::command {

/// Its range also holds the squares and products of any doubles, so nothing needs scaling.
using WideReal = long double;
using Wide = std::complex<WideReal>;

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

  [[nodiscard]] Index rows() const { return rows_.extent; }
  [[nodiscard]] Index cols() const { return cols_.extent; }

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
    if (form_ == Form::general || (lower_ ? i > j : i < j)) return stored(i, j);
    if (form_ == Form::hermitian) return i == j ? stored(i, i).real() : std::conj(stored(j, i));
    if (i != j) return 0;
    return form_ == Form::unit_triangular ? 1 : stored(i, i);
  }

 private:
  enum class Form : std::uint8_t { general, triangular, unit_triangular, hermitian };

  [[nodiscard]] Matrix with_form(Form form, Triangle triangle) const {
    Matrix result = *this;
    result.form_ = form;
    result.lower_ = triangle == Triangle::lower;
    return result;
  }

  [[nodiscard]] Wide stored(Index i, Index j) const {
    const Wide value = load(offset_ + i * rows_.stride + j * cols_.stride);
    return conjugated_ ? std::conj(value) : value;
  }

  [[nodiscard]] Wide load(Index offset) const {
    const Buffer& data = operand_->data;
    switch (operand_->scalar) {
      case Scalar::f32:
        return data.as<float>()[offset];
      case Scalar::f64:
        return data.as<double>()[offset];
      case Scalar::c64:
        return data.as<std::complex<float>>()[offset];
      case Scalar::c128:
        return data.as<std::complex<double>>()[offset];
      default:
        return data.as<int>()[offset];
    }
  }

  const Operand* operand_;
  detail::Dimension rows_;
  detail::Dimension cols_;
  Index offset_ = 0;
  Form form_ = Form::general;
  bool lower_ = true;
  bool conjugated_ = false;
};

}  // namespace shoal::command
